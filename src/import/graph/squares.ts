import { sortedBy, sumBy } from "../../base/collections.ts";
import { metersBetween } from "../../route/graph/units.ts";
import type { WayStore } from "./way-store.ts";

/** A pedestrian area: the lines of its outline and of its holes, as node numbers. */
export interface Square {
  outlines: number[][];
  facts: number;
  names: number;
}

/** Larger areas are walked around: the work grows with the corners and the square of the entrances. */
const MAX_CORNERS = 1000;
const MAX_ENTRANCES = 80;

/** A line is added only where going without it would be this much longer. */
const WORTHWHILE = 1.15;

type Side = [latA: number, lngA: number, latB: number, lngB: number];

/** Which side of a line a position is on: 1, -1, or 0 on it. */
function sideOf(line: Side, lat: number, lng: number): number {
  return Math.sign((line[2] - line[0]) * (lng - line[1]) - (line[3] - line[1]) * (lat - line[0]));
}

function staysInside(line: Side, sides: Side[]): boolean {
  const [lat, lng] = [(line[0] + line[2]) / 2, (line[1] + line[3]) / 2];
  let inside = false;
  for (const side of sides) {
    const straddles = sideOf(line, side[0], side[1]) * sideOf(line, side[2], side[3]) < 0;
    if (straddles && sideOf(side, line[0], line[1]) * sideOf(side, line[2], line[3]) < 0) return false;
    if (side[0] > lat !== side[2] > lat && sideOf(side, lat, lng) === Math.sign(side[2] - side[0]))
      inside = !inside;
  }
  return inside;
}

/** The shortest distances between a few points, kept up to date as links are added. */
class Distances {
  readonly #size: number;
  readonly #meters: Float32Array;

  constructor(size: number) {
    this.#size = size;
    this.#meters = new Float32Array(size * size).fill(Number.POSITIVE_INFINITY);
    for (let i = 0; i < size; i++) this.#meters[i * size + i] = 0;
  }

  between(a: number, b: number): number {
    return this.#meters[a * this.#size + b] as number;
  }

  link(a: number, b: number, meters: number): void {
    for (let i = 0; i < this.#size; i++) {
      const toB = this.between(i, a) + meters;
      if (toB >= this.between(i, b)) continue;
      for (let j = 0; j < this.#size; j++) {
        const through = toB + this.between(b, j);
        if (through >= this.between(i, j)) continue;
        this.#meters[i * this.#size + j] = this.#meters[j * this.#size + i] = through;
      }
    }
  }
}

/** Straight lines across a square between the places where other ways meet it, as few as will do. */
export function linesAcross({ outlines }: Square, { nodes, arms }: WayStore): [number, number][] {
  const entrances = [...new Set(outlines.flat())].filter((node) => (arms[node] as number) > 2);
  if (entrances.length > MAX_ENTRANCES || sumBy(outlines, ({ length }) => length) > MAX_CORNERS) return [];
  const lineOf = (a: number, b: number) =>
    [nodes.lats[a], nodes.lngs[a], nodes.lats[b], nodes.lngs[b]] as Side;
  const distances = new Distances(entrances.length);
  const sides: Side[] = [];
  for (const outline of outlines) {
    let [previous, meters] = [entrances.indexOf(outline[0] as number), 0];
    for (let i = 1; i < outline.length; i++) {
      const side = lineOf(outline[i - 1] as number, outline[i] as number);
      sides.push(side);
      meters += metersBetween(...side);
      const entrance = entrances.indexOf(outline[i] as number);
      if (entrance < 0) continue;
      if (previous >= 0) distances.link(previous, entrance, meters);
      [previous, meters] = [entrance, 0];
    }
  }
  const pairs = entrances.flatMap((from, a) =>
    entrances.slice(0, a).map((to, b) => ({ from, to, a, b, meters: metersBetween(...lineOf(from, to)) })),
  );
  const lines: [number, number][] = [];
  for (const { from, to, a, b, meters } of sortedBy(pairs, (pair) => pair.meters)) {
    if (distances.between(a, b) <= meters * WORTHWHILE || !staysInside(lineOf(from, to), sides)) continue;
    distances.link(a, b, meters);
    lines.push([from, to]);
  }
  return lines;
}
