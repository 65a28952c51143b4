import { createHash } from "node:crypto";
import type { Area } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";

/** A `G` ref that depends only on what identifies the area, such as its URL. */
export function stableRef(identity: string): string {
  return `G${createHash("sha256").update(identity).digest().readUIntBE(0, 5)}`;
}

export function asFame(value: number): number {
  return Math.round(Math.min(1, Math.max(0.02, value)) * 100) / 100;
}

/** A village of 500 has 0.15, a town of 100,000 has 0.55, a city of ten million 0.9. */
export function fameOfPopulation(population: number): number {
  return 0.15 + 0.175 * Math.log10(Math.max(200, population) / 500);
}

export function townRadius(population: number): number {
  return 1000 + 9 * Math.sqrt(population);
}

/** The first spelling of each name, leaving out those that search reads as the same as `name`. */
export function otherNames(name: string, candidates: string[]): string[] | undefined {
  if (candidates.length === 0) return undefined;
  const seen = new Set([nameKey(name), ""]);
  const names = candidates.filter((candidate) => {
    const key = nameKey(candidate);
    return !seen.has(key) && seen.add(key);
  });
  return names.length > 0 ? names : undefined;
}

export function allNames({ name, names = [] }: Pick<Area, "name" | "names">): string[] {
  return [name, ...names];
}

/** Towns and districts, as against the wider areas that hold them. */
export function isSettlement({ kind }: Pick<Area, "kind">): boolean {
  return kind === "town" || kind === "district";
}

/** How far the middle of a town reaches: the radius of its first disc. */
export function radiusOf({ shape }: Pick<Area, "shape">): number {
  return shape.discs?.[0]?.[2] ?? 1000;
}

export function isInLatin(name: string): boolean {
  return /^[\p{sc=Latin}\P{L}]+$/u.test(name);
}
