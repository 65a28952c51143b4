import Flatbush from "flatbush";
import { minBy } from "../../base/collections.ts";
import { boxesAround, distance, type Point } from "../../geo/point.ts";

const FIRST_SEARCH_METERS = 4000;
/** A search starts with no more than this share of its reach. */
const FIRST_SHARE = 1 / 4;

/** Finds the points around a position, by true distance and across the antimeridian. */
export class PointIndex<T extends Point> {
  readonly #points: T[];
  readonly #tree: Flatbush | undefined;

  constructor(points: T[]) {
    this.#points = points;
    if (points.length === 0) return;
    this.#tree = new Flatbush(points.length);
    for (const { lat, lng } of points) this.#tree.add(lng, lat);
    this.#tree.finish();
  }

  within(center: Point, meters: number, accept: (point: T) => boolean = () => true): T[] {
    const found: T[] = [];
    for (const [south, west, north, east] of boxesAround(center, meters)) {
      for (const index of this.#tree?.search(west, south, east, north) ?? []) {
        const point = this.#points[index] as T;
        if (accept(point) && distance(center, point) <= meters) found.push(point);
      }
    }
    return found;
  }

  nearest(center: Point, maxMeters: number, accept?: (point: T) => boolean): T | undefined {
    for (let meters = Math.min(FIRST_SEARCH_METERS, FIRST_SHARE * maxMeters); ; meters *= 2) {
      const found = this.within(center, Math.min(meters, maxMeters), accept);
      if (found.length > 0 || meters >= maxMeters) return minBy(found, (point) => distance(center, point));
    }
  }
}
