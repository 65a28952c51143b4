import { maxBy, minBy, unique } from "../../base/collections.ts";
import { type Box, distance, type Point } from "../../geo/point.ts";
import type { Ring } from "../../geo/shape.ts";
import type { Tags, TransitLine } from "../../pack/records.ts";
import { boxOfLines, centerOf, joinBoxes, middleOf, pointInside } from "./measure.ts";
import type { Line } from "./rings.ts";

/** Where an object lies. `lat` and `lng` are its pin. */
export interface Footprint extends Point {
  form: "point" | "line" | "area";
  /** Absent for a point. */
  box?: Box;
  /** An area's outline, when the extract holds enough of it. */
  rings?: Ring[];
}

/** One mapped object on its way to being a place, or part of one. */
export interface Feature extends Footprint {
  ref: string;
  aliases?: string[];
  name?: string;
  kinds: string[];
  /** The useful tags only. */
  tags: Tags;
  timestamp?: number;
  closed?: boolean;
  length?: number;
  lines?: TransitLine[];
}

/** The same fields in the same order every time, which keeps code that reads them quick. */
export function featureOf(
  { lat, lng, form, box, rings }: Footprint,
  { ref, aliases, name, kinds, tags, timestamp, closed, length, lines }: Omit<Feature, keyof Footprint>,
): Feature {
  return { lat, lng, form, box, rings, ref, aliases, name, kinds, tags, timestamp, closed, length, lines };
}

export function lineFootprint(lines: Line[]): Footprint {
  const { lat, lng } = middleOf(lines);
  return { lat, lng, form: "line", box: boxOfLines(lines), rings: undefined };
}

export function areaFootprint(rings: Ring[]): Footprint {
  const { lat, lng } = pointInside(rings);
  return { lat, lng, form: "area", box: boxOfLines(rings), rings };
}

export function boxOfFeature({ lat, lng, box }: Pick<Footprint, "lat" | "lng" | "box">): Box {
  return box ?? [lat, lng, lat, lng];
}

export function refsOf({ ref, aliases = [] }: Pick<Feature, "ref" | "aliases">): string[] {
  return [ref, ...aliases];
}

/** The piece whose pin is nearest to the middle of them all. */
export function middlemost<T extends Footprint>(pieces: T[]): T {
  const center = centerOf(joinBoxes(pieces.map(boxOfFeature)));
  return minBy(pieces, (piece) => distance(piece, center)) as T;
}

/** Makes `lead` stand for the others too. What it takes of their tags and kinds is up to the caller. */
export function absorb(lead: Feature, others: Feature[]): void {
  if (others.length === 0) return;
  const all = [lead, ...others];
  lead.aliases = unique([...(lead.aliases ?? []), ...others.flatMap(refsOf)]).sort();
  if (all.some(({ box }) => box)) lead.box = joinBoxes(all.map(boxOfFeature));
  lead.timestamp = maxBy(all, ({ timestamp = 0 }) => timestamp)?.timestamp;
}
