import { lowerBound } from "../../base/collections.ts";

/** 2²⁶ bits, so that most of a large extract's ids are turned away without a search. */
const FILTER_BYTES = 2 ** 23;
/** From this many ids, dropping the repeats is worth a sort. */
const MANY = 2 ** 22;

/** Millions of OSM ids, at 8 bytes each. A `Set` takes several times that, and holds only 2²⁴. */
export class IdSet {
  #ids = new Float64Array(1024);
  #count = 0;
  #isSorted = true;
  readonly #filter = new Uint8Array(FILTER_BYTES);

  /** Asking sorts the ids, so add them all first. */
  add(id: number): void {
    const byte = (id >>> 3) % FILTER_BYTES;
    if (this.#count === this.#ids.length) this.#makeRoom();
    this.#ids[this.#count++] = id;
    this.#isSorted = false;
    this.#filter[byte] = (this.#filter[byte] as number) | (1 << (id & 7));
  }

  has(id: number): boolean {
    if (!((this.#filter[(id >>> 3) % FILTER_BYTES] as number) & (1 << (id & 7)))) return false;
    if (!this.#isSorted) this.#sort();
    const at = lowerBound(this.#ids, id, this.#count);
    return at < this.#count && this.#ids[at] === id;
  }

  /** Drops repeats too. */
  #sort(): void {
    const ids = this.#ids.subarray(0, this.#count).sort();
    this.#count = 0;
    for (let at = 0; at < ids.length; at++) {
      if (at === 0 || ids[at] !== ids[this.#count - 1]) ids[this.#count++] = ids[at] as number;
    }
    this.#isSorted = true;
  }

  #makeRoom(): void {
    if (this.#count >= MANY) this.#sort();
    if (this.#count <= this.#ids.length / 2) return;
    const grown = new Float64Array(2 * this.#ids.length);
    grown.set(this.#ids.subarray(0, this.#count));
    this.#ids = grown;
  }
}
