import { lowerBound, sumBy } from "../../base/collections.ts";
import type { MapWay } from "./elements.ts";
import { type NodeBatch, UNITS_PER_DEGREE } from "./map-file.ts";

/** Ids are kept as offsets from the chunk's first, which usually fit 32 bits: 12 bytes a node in all. */
interface Chunk {
  first: number;
  offsets: Uint32Array | Float64Array;
  positions: Int32Array;
}

/** The positions of one file's nodes. Add every batch, call `seal`, then locate ways. */
export class NodeStore {
  #chunks: Chunk[] = [];
  #lastIds: number[] = [];
  #ascending = true;
  #chunk = 0;
  #index = 0;

  add({ ids, positions }: Pick<NodeBatch, "ids" | "positions">): void {
    const first = ids[0];
    if (first === undefined) return;
    let last = this.#lastIds.at(-1) ?? Number.NEGATIVE_INFINITY;
    for (const id of ids) {
      if (id < last) this.#ascending = false;
      last = id;
    }
    const fits = this.#ascending && last - first < 2 ** 32;
    const offsets = fits ? new Uint32Array(ids.length) : new Float64Array(ids.length);
    for (let i = 0; i < ids.length; i++) offsets[i] = (ids[i] as number) - first;
    this.#chunks.push({ first, offsets, positions });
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

  /** Gives the way's node at `index` its position, if this file has it. */
  locate(way: MapWay, index: number): boolean {
    const id = way.nodeIds[index] as number;
    let chunk = this.#chunks[this.#chunk];
    // A way's nodes were mostly made together, so the next is usually beside the last.
    let found = this.#index + 1;
    if (
      chunk?.offsets[found] !== id - (chunk?.first ?? 0) ||
      chunk.offsets[found - 1] === chunk.offsets[found]
    ) {
      this.#chunk = lowerBound(this.#lastIds, id);
      chunk = this.#chunks[this.#chunk];
      if (!chunk) return false;
      found = lowerBound(chunk.offsets, id - chunk.first);
      if (chunk.offsets[found] !== id - chunk.first) return false;
    }
    this.#index = found;
    way.lats[index] = (chunk.positions[2 * found] as number) / UNITS_PER_DEGREE;
    way.lngs[index] = (chunk.positions[2 * found + 1] as number) / UNITS_PER_DEGREE;
    return true;
  }
}

/** Remembers ids cheaply when they mostly arrive in ascending order. */
export class SeenIds {
  readonly #ascending: number[] = [];
  readonly #others = new Set<number>();

  /** Whether this is the first time that the id is added. */
  add(id: number): boolean {
    if (id > (this.#ascending.at(-1) ?? Number.NEGATIVE_INFINITY)) this.#ascending.push(id);
    else if (this.#ascending[lowerBound(this.#ascending, id)] === id || this.#others.has(id)) return false;
    else this.#others.add(id);
    return true;
  }
}
