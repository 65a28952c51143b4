import type { Part, Path } from "../../pack/map/geometry.ts";
import { Column } from "../scratch/column.ts";
import { IdLists } from "../scratch/id-map.ts";
import type { Scratch } from "../scratch/scratch.ts";

// A part is stored as its style's number and its count of paths, then each path's count of points and its
// points. A tile's coordinates fit 16 bits, so a point is one 32-bit value.

interface Chunk {
  values: Int32Array;
  length: number;
}

const WIDTH = Int32Array.BYTES_PER_ELEMENT;
/** A tile's first array is this long, which is small enough to live on the heap and so is quick to make. */
const FIRST_VALUES = 16;
const CHUNK_OVERHEAD_BYTES = 300;

/** The parts in each tile, in the order of adding. What outgrows memory waits in the scratch file. */
export class TileChunks {
  readonly #scratch: Scratch;
  readonly #heldLimit: number;
  readonly #keys = new Set<number>();
  readonly #held = new Map<number, Chunk>();
  #heldBytes = 0;
  /** Each spilt chunk's start and length. */
  readonly #extents = new Column();
  readonly #spilt = new IdLists();
  #lastKey = -1;
  #lastChunk: Chunk | undefined;

  constructor(scratch: Scratch, heldLimit: number) {
    this.#scratch = scratch;
    this.#heldLimit = heldLimit;
  }

  keys(): number[] {
    return [...this.#keys];
  }

  /** `part` is on the tile's grid. */
  add(key: number, style: number, part: Part): void {
    let count = 2 + part.length;
    for (const path of part) count += path.length >> 1;
    const chunk = this.#chunkWithRoom(key, count);
    const { values } = chunk;
    let at = chunk.length;
    values[at++] = style;
    values[at++] = part.length;
    for (const path of part) {
      values[at++] = path.length >> 1;
      for (let i = 0; i < path.length; i += 2)
        values[at++] = ((path[i] as number) << 16) | ((path[i + 1] as number) & 0xffff);
    }
    chunk.length = at;
    if (this.#heldBytes > this.#heldLimit) this.#spill();
  }

  /** Tells of each part in a tile, and forgets them. */
  take(key: number, tell: (style: number, part: Part) => void): void {
    for (const extent of this.#spilt.get(key)) {
      const values = new Int32Array(this.#extents.at(extent + 1));
      this.#scratch.read(new Uint8Array(values.buffer), this.#extents.at(extent), values.byteLength);
      readChunk({ values, length: values.length }, tell);
    }
    const held = this.#held.get(key);
    if (held) readChunk(held, tell);
    this.#held.delete(key);
  }

  #chunkWithRoom(key: number, count: number): Chunk {
    // Neighbours in a file are mostly neighbours on the ground.
    let chunk = key === this.#lastKey ? this.#lastChunk : this.#held.get(key);
    if (!chunk) {
      chunk = { values: new Int32Array(FIRST_VALUES), length: 0 };
      this.#keys.add(key);
      this.#held.set(key, chunk);
      this.#heldBytes += CHUNK_OVERHEAD_BYTES;
    }
    if (chunk.length + count > chunk.values.length) {
      const larger = new Int32Array(2 * (chunk.length + count));
      larger.set(chunk.values);
      this.#heldBytes += larger.byteLength - chunk.values.byteLength;
      chunk.values = larger;
    }
    this.#lastKey = key;
    this.#lastChunk = chunk;
    return chunk;
  }

  #spill(): void {
    for (const [key, { values, length }] of this.#held) {
      const start = this.#scratch.append(new Uint8Array(values.buffer, 0, length * WIDTH));
      this.#spilt.add(key, this.#extents.push(start));
      this.#extents.push(length);
    }
    this.#held.clear();
    this.#heldBytes = 0;
    this.#lastChunk = undefined;
  }
}

function readChunk({ values, length }: Chunk, tell: (style: number, part: Part) => void): void {
  for (let at = 0; at < length; ) {
    const style = values[at++] as number;
    const part: Part = new Array(values[at++]);
    for (let number = 0; number < part.length; number++) {
      const path: Path = new Array(2 * (values[at++] as number));
      for (let i = 0; i < path.length; i += 2) {
        const point = values[at++] as number;
        path[i] = point >> 16;
        path[i + 1] = (point << 16) >> 16;
      }
      part[number] = path;
    }
    tell(style, part);
  }
}
