import { lowerBound, sumBy } from "../../base/collections.ts";
import { withRoom } from "../../route/graph/arrays.ts";
import { IdMap } from "../scratch/id-map.ts";
import type { MapWay } from "./elements.ts";
import { type NodeBatch, UNITS_PER_DEGREE } from "./map-file.ts";

/** Ids are kept as offsets from the chunk's first, which usually fit 32 bits: 12 bytes a node in all. */
interface Chunk {
  first: number;
  offsets: Uint32Array | Float64Array;
  positions: Int32Array;
}

/** Allocators hand blocks of this size back to the system when they are freed, and keep smaller ones. */
const LARGEST_SLAB_BYTES = 2 ** 26;
const POSITION_BYTES = 8;

/** `lowerBound` for the build's busiest search. The shared one meets every type of array, which slows it. */
function findOffset(offsets: Chunk["offsets"], offset: number): number {
  let low = 0;
  for (let high = offsets.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] as number) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The positions of one file's nodes. Add every batch, call `seal`, then locate ways. */
export class NodeStore {
  #chunks: Chunk[] = [];
  #lastIds: number[] = [];
  #ascending = true;
  #slab = new ArrayBuffer(0);
  #slabUsed = 0;

  add({ ids, positions }: Pick<NodeBatch, "ids" | "positions">): void {
    const first = ids[0];
    if (first === undefined) return;
    let last = this.#lastIds.at(-1) ?? Number.NEGATIVE_INFINITY;
    for (const id of ids) {
      if (id <= last) this.#ascending = false;
      last = id;
    }
    const fits = this.#ascending && last - first < 2 ** 32;
    const Offsets = fits ? Uint32Array : Float64Array;
    const start = this.#reserve(ids.length * (POSITION_BYTES + Offsets.BYTES_PER_ELEMENT));
    const kept = new Int32Array(this.#slab, start, 2 * ids.length);
    const offsets = new Offsets(this.#slab, start + kept.byteLength, ids.length);
    kept.set(positions.subarray(0, kept.length));
    for (let i = 0; i < ids.length; i++) offsets[i] = (ids[i] as number) - first;
    this.#chunks.push({ first, offsets, positions: kept });
    this.#lastIds.push(last);
  }

  /** Sorts the nodes of a file that did not list them by id. */
  seal(): void {
    if (this.#ascending) return;
    const count = sumBy(this.#chunks, ({ offsets }) => offsets.length);
    const unsorted = new Float64Array(count);
    let filled = 0;
    for (const { first, offsets } of this.#chunks)
      for (const offset of offsets) unsorted[filled++] = first + offset;
    const ids = unsorted.sort();
    const positions = new Int32Array(count * 2);
    for (const chunk of this.#chunks) {
      chunk.offsets.forEach((offset, from) => {
        const to = lowerBound(ids, chunk.first + offset);
        positions[2 * to] = chunk.positions[2 * from] as number;
        positions[2 * to + 1] = chunk.positions[2 * from + 1] as number;
      });
    }
    this.#chunks = [{ first: 0, offsets: ids, positions }];
    this.#lastIds = [ids[count - 1] as number];
    this.#ascending = true;
  }

  /** Fills in those of the way's positions that are `NaN`, and says whether it now has them all. */
  locate({ nodeIds, lats, lngs }: MapWay): boolean {
    let whole = true;
    let chunk: Chunk | undefined;
    let lastId = 0;
    let found = 0;
    for (let i = 0; i < nodeIds.length; i++) {
      if (!Number.isNaN((lats[i] as number) + (lngs[i] as number))) continue;
      const id = nodeIds[i] as number;
      // A way's nodes were mostly made together, so the next is usually beside the last.
      if (chunk && id > chunk.first && id <= lastId) {
        const offset = id - chunk.first;
        const isNext = chunk.offsets[found + 1] === offset && chunk.offsets[found] !== offset;
        found = isNext ? found + 1 : findOffset(chunk.offsets, offset);
      } else {
        const number = lowerBound(this.#lastIds, id);
        chunk = this.#chunks[number];
        lastId = this.#lastIds[number] ?? 0;
        if (chunk) found = findOffset(chunk.offsets, id - chunk.first);
      }
      if (chunk && chunk.offsets[found] === id - chunk.first) {
        lats[i] = (chunk.positions[2 * found] as number) / UNITS_PER_DEGREE;
        lngs[i] = (chunk.positions[2 * found + 1] as number) / UNITS_PER_DEGREE;
      } else {
        lats[i] = lngs[i] = Number.NaN;
        whole = false;
      }
    }
    return whole;
  }

  /** Where in `#slab` there is now room for so many bytes. */
  #reserve(bytes: number): number {
    if (this.#slabUsed + bytes > this.#slab.byteLength) {
      this.#slab = new ArrayBuffer(Math.max(bytes, Math.min(LARGEST_SLAB_BYTES, 2 * this.#slab.byteLength)));
      this.#slabUsed = 0;
    }
    const start = this.#slabUsed;
    this.#slabUsed += Math.ceil(bytes / POSITION_BYTES) * POSITION_BYTES;
    return start;
  }
}

/** Remembers ids cheaply when they mostly arrive in ascending order. */
export class SeenIds {
  #ascending = new Float64Array(0);
  #count = 0;
  readonly #others = new IdMap();

  /** Whether this is the first time that the id is added. */
  add(id: number): boolean {
    if (this.#count === 0 || id > (this.#ascending[this.#count - 1] as number)) {
      this.#ascending = withRoom(this.#ascending, this.#count + 1);
      this.#ascending[this.#count++] = id;
      return true;
    }
    if (this.#ascending[lowerBound(this.#ascending, id, this.#count)] === id || this.#others.get(id))
      return false;
    this.#others.set(id, 1);
    return true;
  }
}
