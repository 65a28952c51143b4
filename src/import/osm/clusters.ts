import { addTo, sortedBy } from "../../base/collections.ts";
import { METERS_PER_DEGREE } from "../../geo/point.ts";
import { boxOfFeature, type Footprint } from "./feature.ts";
import { diagonalOf, gapBetween, joinBoxes } from "./measure.ts";

export function groupBy<T, K>(items: Iterable<T>, key: (item: T) => K): T[][] {
  const groups = new Map<K, T[]>();
  for (const item of items) addTo(groups, key(item), item);
  return [...groups.values()];
}

type Placed = Pick<Footprint, "lat" | "lng" | "box">;

/** Tells of each pair whose boxes lie within `meters` of each other. */
export function forNearPairs<T extends Placed>(
  items: T[],
  meters: number,
  tell: (a: T, b: T, gap: number) => void,
): void {
  if (items.length < 2) return;
  const sorted = sortedBy(
    items.map((item) => ({ item, box: boxOfFeature(item) })),
    ({ box }) => box[0],
  );
  for (const [index, { item, box }] of sorted.entries()) {
    const northmost = box[2] + meters / METERS_PER_DEGREE;
    for (
      let next = index + 1, other = sorted[next];
      other && other.box[0] <= northmost;
      other = sorted[++next]
    ) {
      const gap = gapBetween(box, other.box);
      if (gap <= meters) tell(item, other.item, gap);
    }
  }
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
  if (items.length < 2 || diagonalOf(joinBoxes(items.map(boxOfFeature))) <= meters) return [items];
  const unions = new Unions<T>();
  forNearPairs(items, meters, (a, b) => unions.join(a, b));
  return [...unions.sets(items)];
}
