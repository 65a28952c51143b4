import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";

const LONGEST_SLUG = 80;

/** A short fingerprint of any JSON value. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

export async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(bytes);
  return hash.digest("hex");
}

/** Any label as a part of a file's name. */
export function slugOf(label: string): string {
  const slug = label
    .toLowerCase()
    .replace(/[^a-z0-9_.]+/g, "-")
    .replace(/^[-.]+|[-.]+$/g, "");
  return slug && slug.length <= LONGEST_SLUG ? slug : slug.slice(0, LONGEST_SLUG) + digestOf(label);
}

/** Namesakes are numbered, so that each has its own slug. */
export function distinctNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let distinct = name;
    for (let number = 2; taken.has(slugOf(distinct)); number++) distinct = `${name} ${number}`;
    taken.add(slugOf(distinct));
    return distinct;
  });
}
