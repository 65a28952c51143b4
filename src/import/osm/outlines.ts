import { maxBy } from "../../base/collections.ts";
import type { MapRelation, MapWay } from "./elements.ts";
import { areaFootprint, type Footprint, lineFootprint } from "./feature.ts";
import { pointInside, ringArea } from "./measure.ts";
import { type MemberWays, wayIdsIn } from "./members.ts";
import { enclosesArea } from "./place-rules.ts";
import { assembleRings, isClosed, type Line, linesOf } from "./rings.ts";

const RING_ROLES = /^(?:outer|inner|exclave|enclave|)$/i;
const SIDE_ROLES = /^(?:side_stream|tributary)$/;

export function isMultipolygon({ tags }: MapRelation): boolean {
  return tags.type === "multipolygon" || tags.type === "boundary";
}

export function formOf({ tags, nodeIds, lats, lngs }: MapWay): "line" | "area" {
  const last = nodeIds.length - 1;
  const loops =
    last >= 3 && (nodeIds[0] === nodeIds[last] || (lats[0] === lats[last] && lngs[0] === lngs[last]));
  return loops && enclosesArea(tags) ? "area" : "line";
}

/** Undefined when the extract holds none of the way's nodes. */
export function wayFootprint(way: MapWay, form: "line" | "area"): Footprint | undefined {
  const lines = linesOf(way);
  const [first] = lines;
  if (!first) return undefined;
  if (form === "line") return lineFootprint(lines);
  return isClosed(first) ? areaFootprint([first.slice(0, -2)]) : partialFootprint(lines);
}

/** It has `rings` only for a multipolygon that closes, and is undefined when the extract holds none of it. */
export function relationFootprint(relation: MapRelation, ways: MemberWays): Footprint | undefined {
  const isArea = isMultipolygon(relation);
  const members = relation.members.filter(({ role }) =>
    isArea ? RING_ROLES.test(role) : !SIDE_ROLES.test(role),
  );
  const all = ways.linesOf(wayIdsIn(members));
  const { lines } = all;
  if (lines.length === 0) return undefined;
  if (relation.tags.type === "waterway") return lineFootprint(lines);
  const outers = members.filter(({ role }) => role !== "inner");
  const outer = outers.length === members.length ? all : ways.linesOf(wayIdsIn(outers));
  // A missing hole leaves an outline nearly right, but with outer ways missing the holes would pass for it.
  if (isArea && outer.whole) {
    const { rings, unclosed } = assembleRings(lines);
    const closes = unclosed.length === 0 || assembleRings(outer.lines).unclosed.length === 0;
    if (rings.length > 0 && closes) return areaFootprint(rings);
  }
  return partialFootprint(outer.lines.length > 0 ? outer.lines : lines);
}

/** Pins an area inside its largest whole part. With none, its inside is unknown, so the pin is on its edge. */
function partialFootprint(lines: Line[]): Footprint {
  const largest = maxBy(assembleRings(lines).rings, ringArea);
  return { ...lineFootprint(lines), form: "area", ...(largest && pointInside([largest])) };
}
