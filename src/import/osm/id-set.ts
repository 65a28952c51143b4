import { lowerBound } from "../../base/collections.ts";

/** 2²⁶ bits, so that most of a large extract's ids are turned away without a search. */
const FILTER_BYTES = 2 ** 23;

/** Millions of OSM ids, at 8 bytes each. A `Set` takes several times that, and holds only 2²⁴. */
export class IdSet {
  #ids = new Float64Array(1024);
  #count = 0;
  #isSorted = true;
  readonly #filter = new Uint8Array(FILTER_BYTES);

  /** Asking sorts the ids, so add them all first. */
  add(id: number): void {
    if (this.#count === this.#ids.length) {
      const grown = new Float64Array(2 * this.#count);
      grown.set(this.#ids);
      this.#ids = grown;
    }
    this.#ids[this.#count++] = id;
    this.#isSorted = false;
    const byte = (id >>> 3) % FILTER_BYTES;
    this.#filter[byte] = (this.#filter[byte] as number) | (1 << (id & 7));
  }

  has(id: number): boolean {
    if (!((this.#filter[(id >>> 3) % FILTER_BYTES] as number) & (1 << (id & 7)))) return false;
    if (!this.#isSorted) this.#ids.subarray(0, this.#count).sort();
    this.#isSorted = true;
    const at = lowerBound(this.#ids, id, this.#count);
    return at < this.#count && this.#ids[at] === id;
  }
}
