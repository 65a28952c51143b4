import { addTo } from "../../base/collections.ts";
import type { Box } from "../../geo/point.ts";
import type { Ring } from "../../geo/shape.ts";
import type { MapWay } from "./elements.ts";

/** Positions as `lat, lng, lat, lng…`. Unlike a ring, a closed line repeats its first point. */
export type Line = number[];

export function ringOfBox([south, west, north, east]: Box): Ring {
  return [south, west, south, east, north, east, north, west];
}

/** The stretches of a way whose nodes the extract holds: one, unless the way is cut. */
export function linesOf({ lats, lngs }: MapWay): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (let i = 0; i < lats.length; i++) {
    const lat = lats[i] as number;
    if (Number.isNaN(lat)) line = undefined;
    else if (line) line.push(lat, lngs[i] as number);
    else {
      line = [lat, lngs[i] as number];
      lines.push(line);
    }
  }
  return lines;
}

export function isClosed(line: Line): boolean {
  return line.length >= 8 && line[0] === line.at(-2) && line[1] === line.at(-1);
}

const startOf = (line: Line) => `${line[0]},${line[1]}`;
const endOf = (line: Line) => `${line.at(-2)},${line.at(-1)}`;

/**
 * Joins lines end to end, by position. Roles and directions are often wrong in the map, and a shape is what
 * lies inside an odd number of its rings, so neither is needed.
 */
export function assembleRings(lines: Line[]): { rings: Ring[]; unclosed: Line[] } {
  const rings: Ring[] = [];
  const unclosed: Line[] = [];
  const unused = new Set<Line>();
  const meetingAt = new Map<string, Line[]>();
  for (const line of lines) {
    if (isClosed(line)) rings.push(line.slice(0, -2));
    else {
      unused.add(line);
      for (const end of [startOf(line), endOf(line)]) addTo(meetingAt, end, line);
    }
  }
  for (const first of unused) {
    unused.delete(first);
    const chain = [...first];
    for (let end = endOf(chain); end !== startOf(chain); end = endOf(chain)) {
      const next = meetingAt.get(end)?.find((line) => unused.has(line));
      if (!next) break;
      unused.delete(next);
      const forward = startOf(next) === end;
      for (let step = 2; step < next.length; step += 2) {
        const at = forward ? step : next.length - 2 - step;
        chain.push(next[at] as number, next[at + 1] as number);
      }
    }
    if (isClosed(chain)) rings.push(chain.slice(0, -2));
    else if (chain.length === 2 || startOf(chain) !== endOf(chain)) unclosed.push(chain);
  }
  return { rings, unclosed };
}
