import { addTo, sortedBy } from "../../base/collections.ts";
import { type Box, METERS_PER_DEGREE, RADIANS } from "../../geo/point.ts";
import { boxOfFeature, type Footprint } from "./feature.ts";
import { diagonalOf, gapBetween, joinBoxes } from "./measure.ts";

export function groupBy<T, K>(items: Iterable<T>, key: (item: T) => K): T[][] {
  const groups = new Map<K, T[]>();
  for (const item of items) addTo(groups, key(item), item);
  return [...groups.values()];
}

type Placed = Pick<Footprint, "lat" | "lng" | "box">;

/** Tells of each pair of boxes within `meters` of each other, from the south, unless it is `settled`. */
function sweep(
  boxes: Box[],
  meters: number,
  tell: (a: number, b: number, gap: number) => void,
  settled?: (a: number, b: number) => boolean,
): void {
  const order = sortedBy(boxes.keys(), (index) => (boxes[index] as Box)[0]);
  // Namesakes all across a country share a latitude, so this list is what the inner loop mostly reads.
  const edges: number[] = [];
  for (const index of order) edges.push(...(boxes[index] as Box));
  const height = meters / METERS_PER_DEGREE;
  for (let at = 0; at < order.length; at++) {
    const a = order[at] as number;
    const box = boxes[a] as Box;
    const width = (1.001 * height) / Math.cos(box[0] * RADIANS);
    const north = box[2] + height;
    const west = box[1] - width;
    const east = box[3] + width;
    for (let next = at + 1; next < order.length && (edges[4 * next] as number) <= north; next++) {
      if ((edges[4 * next + 1] as number) > east || (edges[4 * next + 3] as number) < west) continue;
      const b = order[next] as number;
      if (settled?.(a, b)) continue;
      const gap = gapBetween(box, boxes[b] as Box);
      if (gap <= meters) tell(a, b, gap);
    }
  }
}

/** Tells of each pair whose boxes lie within `meters` of each other. */
export function forNearPairs<T extends Placed>(
  items: T[],
  meters: number,
  tell: (a: T, b: T, gap: number) => void,
): void {
  if (items.length < 2) return;
  sweep(items.map(boxOfFeature), meters, (a, b, gap) => tell(items[a] as T, items[b] as T, gap));
}

/** Sets of things that turn out to be one. */
export class Unions<T> {
  readonly #sets = new Map<T, T[]>();

  setOf(item: T): T[] {
    return this.#sets.get(item) ?? [item];
  }

  areJoined(a: T, b: T): boolean {
    return a === b || (this.#sets.has(a) && this.#sets.get(a) === this.#sets.get(b));
  }

  join(a: T, b: T): void {
    if (this.areJoined(a, b)) return;
    const [first, second] = [this.setOf(a), this.setOf(b)];
    const [larger, smaller] = first.length < second.length ? [second, first] : [first, second];
    this.#sets.set(larger[0] as T, larger);
    for (const item of smaller) {
      larger.push(item);
      this.#sets.set(item, larger);
    }
  }

  /** Every set once, in the order of `items`. */
  *sets(items: T[]): Generator<T[]> {
    for (const item of items) {
      const set = this.setOf(item);
      if (set[0] === item) yield set;
    }
  }
}

/** Groups in which every item is within `meters` of another. */
export function clustersOf<T extends Placed>(items: T[], meters: number): T[][] {
  if (items.length < 2) return [items];
  const boxes = items.map(boxOfFeature);
  if (diagonalOf(joinBoxes(boxes)) <= meters) return [items];
  // `Unions` by index, which is far quicker for the thousands of houses on one street.
  const sets = items.map((_, index) => [index]);
  const join = (a: number, b: number) => {
    const [first, second] = [sets[a] as number[], sets[b] as number[]];
    const larger = first.length < second.length ? second : first;
    for (const index of larger === first ? second : first) {
      larger.push(index);
      sets[index] = larger;
    }
  };
  sweep(boxes, meters, join, (a, b) => sets[a] === sets[b]);
  return sets.filter((set, index) => set[0] === index).map((set) => set.map((index) => items[index] as T));
}
