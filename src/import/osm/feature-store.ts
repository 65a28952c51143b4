import { Column } from "../scratch/column.ts";
import { hashOf, IdLists, IdMap } from "../scratch/id-map.ts";
import { Numbering } from "../scratch/numbering.ts";
import type { Scratch } from "../scratch/scratch.ts";
import { type Feature, type Footprint, featureOf, refsOf } from "./feature.ts";
import { FootprintLog } from "./footprint-log.ts";
import { keyOfRef } from "./members.ts";
import { identitiesOf } from "./merge.ts";

const REMOVED = -1;

/** A map's features, by number. Memory holds just enough to tell which of them a step must read. */
export class FeatureStore {
  readonly footprints: FootprintLog<Omit<Feature, keyof Footprint>>;
  readonly #kinds = new Numbering();
  readonly #kindNumbers = new Column();
  readonly #byIdentity = new IdLists();
  readonly #byAddressedRef = new IdMap();

  constructor(scratch: Scratch) {
    this.footprints = new FootprintLog(scratch);
  }

  /** Returns the feature's number. */
  add(feature: Feature): number {
    const index = this.footprints.length;
    this.set(index, feature);
    return index;
  }

  set(index: number, feature: Feature): void {
    const { ref, aliases, name, kinds, tags, timestamp, closed, length, lines } = feature;
    this.footprints.set(index, feature, {
      ref,
      aliases,
      name,
      kinds,
      tags,
      timestamp,
      closed,
      length,
      lines,
    });
    this.#kindNumbers.set(index, this.#kinds.add(kinds[0] as string));
    for (const identity of identitiesOf(feature)) this.#byIdentity.add(hashOf(identity), index);
    if (isAddressed(feature))
      for (const each of refsOf(feature)) this.#byAddressedRef.set(keyOfRef(each), index);
  }

  remove(index: number): void {
    this.#kindNumbers.set(index, REMOVED);
  }

  /** A copy, so `set` it after a change. */
  at(index: number, withRings = true): Feature {
    return featureOf(this.footprints.footprintAt(index, withRings), this.footprints.factsAt(index));
  }

  /** The first of its kinds. */
  kindAt(index: number): string {
    return this.#kinds.at(this.#kindNumbers.at(index));
  }

  /** The numbers of those that have not been removed. */
  indexes(): Int32Array {
    const indexes = new Int32Array(this.footprints.length);
    let count = 0;
    for (let index = 0; index < indexes.length; index++) if (this.#has(index)) indexes[count++] = index;
    return indexes.subarray(0, count);
  }

  /** Those that have this among their `identitiesOf`, and perhaps others. */
  mayGoBy(identity: string): number[] {
    return this.#byIdentity.get(hashOf(identity)).filter((index) => this.#has(index));
  }

  /** `mayGoBy` for every identity that is shared. */
  *likelyNamesakes(): Generator<number[]> {
    for (const list of this.#byIdentity.lists()) {
      if (list.length > 1) yield list.filter((index) => this.#has(index));
    }
  }

  /** The feature with a name and a house number that an object is, or is part of. */
  addressedAs(refKey: number): Feature | undefined {
    const index = this.#byAddressedRef.get(refKey);
    const feature = index !== undefined && this.#has(index) ? this.at(index, false) : undefined;
    return feature && isAddressed(feature) ? feature : undefined;
  }

  #has(index: number): boolean {
    return this.#kindNumbers.at(index) !== REMOVED;
  }
}

function isAddressed({ name, tags }: Feature): boolean {
  return Boolean(name && tags["addr:housenumber"]);
}
