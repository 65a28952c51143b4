import { sortedBy, sumBy } from "../../base/collections.ts";
import { type Box, distanceToBox, type Point, RADIANS } from "../../geo/point.ts";
import { insideRings, type Shape } from "../../geo/shape.ts";
import type { Area } from "../../pack/records.ts";
import type { WorldGazetteer } from "../gazetteer/world-gazetteer.ts";
import { partsInBoxes } from "../osm/clip.ts";
import { boxOfLines, pointInside, ringArea } from "../osm/measure.ts";
import type { Extract } from "./geofabrik.ts";

/** An extract that holds this many others is a continent or the like. */
const MANY = 3;

/** Finds the extracts that hold positions: by their outlines, or by country in an index without any. */
export class Covering {
  readonly #world: WorldGazetteer;
  readonly #smallestFirst: Extract[];
  readonly #boxes: Map<Extract, Box>;
  readonly #broad = new Map<Extract, boolean>();

  constructor(extracts: Extract[], world: WorldGazetteer) {
    this.#world = world;
    this.#smallestFirst = sortedBy(extracts, ({ outline, countries }) => sizeOf(outline) + countries.length);
    this.#boxes = new Map(extracts.map((extract) => [extract, boxOfLines(extract.outline)]));
  }

  holds(extract: Extract, point: Point & { country?: string }): boolean {
    if (extract.outline.length > 0)
      return (
        distanceToBox(point, this.#boxes.get(extract) as Box) === 0 && insideRings(extract.outline, point)
      );
    return extract.countries.includes(point.country ?? this.#world.nearestSettlement(point)?.country ?? "");
  }

  /**
   * The smallest extracts that between them hold the points. Only the first point that any holds may call
   * for a broad one, since the rest may be out at sea, where nothing smaller than a continent reaches.
   */
  smallest(points: Point[]): Extract[] {
    const needs = points
      .flatMap((point) => {
        const extract = this.#smallestFirst.find((each) => this.holds(each, point));
        return extract ? [{ point, extract }] : [];
      })
      .filter(({ extract }, index) => index === 0 || !this.#isBroad(extract));
    const chosen = new Set(needs.map(({ extract }) => extract));
    // Outlines overlap along borders, so a neighbour may have been chosen for nothing.
    for (const extract of sortedBy(chosen, ({ outline }) => -sizeOf(outline))) {
      const others = [...chosen].filter((other) => other !== extract);
      if (needs.every(({ point }) => others.some((other) => this.holds(other, point))))
        chosen.delete(extract);
    }
    return [...chosen];
  }

  /** A guess at how much of an extract's data lies in the boxes, from the towns in each. */
  shareIn(extract: Extract, boxes: Box[]): number | undefined {
    if (extract.outline.length === 0) return undefined;
    const weightIn = (frames: Box[]) =>
      sumBy(this.#world.settlementsIn(frames), (town) => (this.holds(extract, town) ? weightOf(town) : 0));
    const part = weightIn(boxes);
    return part > 0 ? part / weightIn([this.#boxes.get(extract) as Box]) : undefined;
  }

  #isBroad(extract: Extract): boolean {
    if (!this.#broad.has(extract)) {
      const smaller = this.#smallestFirst.slice(0, this.#smallestFirst.indexOf(extract));
      const held = smaller.filter(
        ({ outline }) => outline.length > 0 && this.holds(extract, pointInside(outline)),
      );
      this.#broad.set(extract, held.length >= MANY);
    }
    return this.#broad.get(extract) as boolean;
  }
}

/** A village has far more map for each of its people than a city has. */
function weightOf({ population = 500 }: Area): number {
  return Math.sqrt(population);
}

/** Roughly, in square metres. `ringArea` goes by the latitude of one corner, which is too rough for a continent. */
export function sizeOf(outline: Extract["outline"]): number {
  return sumBy(outline, (ring) => {
    const [south, , north] = boxOfLines([ring]);
    const squeeze = (lat: number) => Math.max(1e-9, Math.cos(lat * RADIANS));
    const corner = { lat: ring[0] as number, lng: ring[1] as number };
    const isHole = insideRings(
      outline.filter((other) => other !== ring),
      corner,
    );
    return ((isHole ? -1 : 1) * ringArea(ring) * squeeze((south + north) / 2)) / squeeze(corner.lat);
  });
}

/** Where a cut is complete: the part of its boxes that the extracts reach. Unknown without their outlines. */
export function coverageOf(extracts: Extract[], boxes: Box[]): Shape | undefined {
  const outlines = extracts.map(({ outline }) => outline);
  return outlines.every((outline) => outline.length > 0)
    ? { rings: partsInBoxes(outlines, boxes) }
    : undefined;
}
