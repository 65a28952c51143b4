import Flatbush from "flatbush";
import type { Box } from "../../geo/point.ts";
import { IdLists } from "../scratch/id-map.ts";
import { forNearPairs } from "./clusters.ts";
import type { FeatureStore } from "./feature-store.ts";
import {
  areTwinKinds,
  combine,
  mayBeTwinOutline,
  mayBeTwinPoint,
  reachAmong,
  setsOfOnePlace,
} from "./merge.ts";

const BATCH_FEATURES = 2000;

/** Makes one feature of each real place that is mapped as several objects, reading only those that may be. */
export function mergeFeatures(store: FeatureStore): void {
  for (const indexes of batchesOf(store)) {
    const indexOf = new Map(indexes.map((index) => [store.at(index), index]));
    for (const parts of setsOfOnePlace([...indexOf.keys()])) {
      if (parts.length === 1) continue;
      const [first, ...others] = parts.map((part) => indexOf.get(part) as number);
      store.set(first as number, combine(parts));
      for (const index of others) store.remove(index);
    }
  }
}

/** Batches of features' numbers, such that none has a bearing on one in another batch. */
function* batchesOf(store: FeatureStore): Generator<number[]> {
  const ties = new Ties(store.footprints.length);
  tieNamesakes(store, ties);
  tieTwins(store, ties);
  let batch: number[] = [];
  for (const group of ties.groups()) {
    for (const index of group) batch.push(index);
    if (batch.length < BATCH_FEATURES) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

function tieNamesakes(store: FeatureStore, ties: Ties): void {
  const { footprints } = store;
  for (const indexes of store.likelyNamesakes()) {
    const namesakes = indexes.map((index) => {
      const { lat, lng } = footprints.pointAt(index);
      return { lat, lng, box: footprints.boxAt(index), index };
    });
    const reach = reachAmong(indexes.map((index) => store.kindAt(index)));
    forNearPairs(namesakes, reach, (a, b) => ties.add(a.index, b.index));
  }
}

function tieTwins(store: FeatureStore, ties: Ties): void {
  const { footprints } = store;
  const all = store.indexes();
  const points = all.filter(
    (index) => footprints.formAt(index) === "point" && mayBeTwinPoint(store.kindAt(index)),
  );
  if (points.length === 0) return;
  const tree = new Flatbush(points.length);
  for (const index of points) {
    const { lat, lng } = footprints.pointAt(index);
    tree.add(lat, lng);
  }
  tree.finish();
  for (const outline of all) {
    const kind = store.kindAt(outline);
    if (!footprints.hasRings(outline) || !mayBeTwinOutline(kind)) continue;
    for (const found of tree.search(...(footprints.boxAt(outline) as Box))) {
      const point = points[found] as number;
      if (areTwinKinds(kind, store.kindAt(point))) ties.add(outline, point);
    }
  }
}

/** A union-find over numbers, in which most are tied to nothing. */
class Ties {
  /** -1 for a number with no tie. */
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).fill(-1);
  }

  add(a: number, b: number): void {
    if (this.#parents[a] === -1) this.#parents[a] = a;
    if (this.#parents[b] === -1) this.#parents[b] = b;
    this.#parents[this.#rootOf(b)] = this.#rootOf(a);
  }

  /** Each group in ascending order. */
  groups(): Iterable<number[]> {
    const groups = new IdLists();
    for (let each = 0; each < this.#parents.length; each++) {
      if (this.#parents[each] !== -1) groups.add(this.#rootOf(each), each);
    }
    return groups.lists();
  }

  #rootOf(number: number): number {
    const parents = this.#parents;
    let root = number;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root] as number] as number;
      root = parents[root] as number;
    }
    return root;
  }
}
