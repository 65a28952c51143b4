import { inflateSync } from "fflate";
import QuickLRU from "quick-lru";
import { lowerBound, sortedBy } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import {
  type Box,
  boxAround,
  boxesAround,
  boxesOverlap,
  distance,
  distanceToBox,
  type Point,
} from "../geo/point.ts";
import { Block } from "./block.ts";
import type { Database } from "./database.ts";
import { DIRECTORY_SCALE, DIRECTORY_STRIDE } from "./format.ts";
import { TermIndex } from "./term-index.ts";

/** Record ids from `start` up to but not including `end`. */
export type IdRange = [start: number, end: number];

/**
 * Reads one layer of records. They lie in compressed blocks in Hilbert order and are numbered from 0,
 * so a part of the map is a few ranges of ids, and an index of terms lists ids.
 */
export class Shelf<T extends Point> {
  readonly #database: Database;
  readonly #layer: string;
  readonly #blocks = new QuickLRU<number, Block<T>>({ maxSize: 64 });
  readonly #terms: TermIndex;
  #directory: { firstIds: number[]; boxes: Box[] } | undefined;
  readonly size: number;

  constructor(database: Database, layer: string, size: number) {
    this.#database = database;
    this.#layer = layer;
    this.#terms = new TermIndex(database, layer, size);
    this.size = size;
  }

  record(id: number): T {
    const { firstIds } = this.#readDirectory();
    const block = lowerBound(firstIds, id + 1) - 1;
    return this.#readRecord(block, id - (firstIds[block] as number));
  }

  /** The ascending ids of the records that hold a term. */
  ids(term: string): Uint32Array {
    return this.#terms.ids(term);
  }

  /** The same for many terms, more quickly than one by one. */
  idsOfEach(terms: string[]): Map<string, Uint32Array> {
    return this.#terms.idsOfEach(terms);
  }

  /** The records that hold a term. With boxes, those inside them and some around them. */
  withTerm(term: string, boxes?: Box[]): T[] {
    const ids = this.ids(term);
    const kept =
      boxes && ids.length > 0 ? this.rangesIn(boxes).flatMap((range) => [...idsIn(ids, range)]) : ids;
    return Array.from(kept, (id) => this.record(id));
  }

  /** Those of the terms that the index has, each with its number of records. */
  knownTerms(terms: string[]): [term: string, count: number][] {
    return this.#terms.known(terms);
  }

  /** The terms with a prefix whose length is within the bounds. */
  termsStartingWith(prefix: string, shortest = 0, longest = 1_000): string[] {
    return this.#terms.startingWith(prefix, shortest, longest);
  }

  /** Ascending ranges that hold every record inside the boxes, and some around them. */
  rangesIn(boxes: Box[]): IdRange[] {
    const ranges: IdRange[] = [];
    for (const block of this.#blocksIn(boxes)) {
      const [start, end] = this.#rangeOf(block);
      const last = ranges.at(-1);
      if (last?.[1] === start) last[1] = end;
      else ranges.push([start, end]);
    }
    return ranges;
  }

  /** Records by rising distance, read as they are asked for. With terms, only records holding one of them. */
  *nearest(center: Point, maxMeters: number, anyOf?: string[]): Generator<{ record: T; meters: number }> {
    const lists = anyOf?.map((term) => this.ids(term)).filter((ids) => ids.length > 0);
    if (lists?.length === 0) return;
    const { boxes } = this.#readDirectory();
    const blocks = this.#blocksIn(boxesAround(center, maxMeters))
      .map((block) => ({ block, meters: distanceToBox(center, boxes[block] as Box) }))
      .filter(({ meters }) => meters <= maxMeters);
    let waiting: { record: T; meters: number }[] = [];
    for (const { block, meters: blockMeters } of sortedBy(blocks, ({ meters }) => meters)) {
      while ((waiting.at(-1)?.meters ?? Number.POSITIVE_INFINITY) <= blockMeters) {
        yield waiting.pop() as { record: T; meters: number };
      }
      const range = this.#rangeOf(block);
      const records = lists
        ? [...new Set(lists.flatMap((ids) => [...idsIn(ids, range)]))].map((id) => this.record(id))
        : this.#recordsOf(block);
      if (records.length === 0) continue;
      const found = records.map((record) => ({ record, meters: distance(center, record) }));
      waiting = [...waiting, ...found.filter(({ meters }) => meters <= maxMeters)];
      waiting.sort((a, b) => b.meters - a.meters);
    }
    yield* waiting.reverse();
  }

  *[Symbol.iterator](): Generator<T> {
    for (const block of this.#readDirectory().boxes.keys()) yield* this.#recordsOf(block);
  }

  #blocksIn(wanted: Box[]): number[] {
    const bounds = boxAround(wanted);
    const { boxes } = this.#readDirectory();
    const blocks: number[] = [];
    for (let block = 0; block < boxes.length; block++) {
      const box = boxes[block] as Box;
      if (boxesOverlap(bounds, box) && wanted.some((each) => boxesOverlap(each, box))) blocks.push(block);
    }
    return blocks;
  }

  #rangeOf(block: number): IdRange {
    const { firstIds } = this.#readDirectory();
    return [firstIds[block] as number, firstIds[block + 1] ?? this.size];
  }

  #readDirectory(): { firstIds: number[]; boxes: Box[] } {
    if (this.#directory) return this.#directory;
    const [row] = this.#database.rows<[Uint8Array]>(
      "SELECT directory FROM layers WHERE name = ?",
      this.#layer,
    );
    const bytes = row?.[0] ?? new Uint8Array(0);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const directory = { firstIds: [] as number[], boxes: [] as Box[] };
    for (let offset = 0; offset < bytes.length; offset += DIRECTORY_STRIDE * 4) {
      const edge = (index: number) => view.getInt32(offset + index * 4, true) / DIRECTORY_SCALE;
      directory.firstIds.push(view.getInt32(offset, true));
      directory.boxes.push([edge(1), edge(2), edge(3), edge(4)]);
    }
    this.#directory = directory;
    return directory;
  }

  #recordsOf(block: number): T[] {
    const [start, end] = this.#rangeOf(block);
    return Array.from({ length: end - start }, (_, index) => this.#readRecord(block, index));
  }

  #readRecord(number: number, index: number): T {
    let block = this.#blocks.get(number);
    const sql = `SELECT records FROM ${this.#layer}_blocks WHERE block = ?`;
    const stored = block ? undefined : this.#database.rows<[Uint8Array]>(sql, number)[0]?.[0];
    try {
      if (!block) {
        const { inflate = inflateSync } = this.#database;
        block = new Block<T>(inflate(stored as Uint8Array));
        this.#blocks.set(number, block);
      }
      return block.record(index);
    } catch (cause) {
      throw new GodwitError(`${this.#database.label} is damaged; build or copy it again.`, { cause });
    }
  }
}

/** The part of an ascending list that falls in a range. */
export function idsIn(ids: Uint32Array, [start, end]: IdRange): Uint32Array {
  return ids.subarray(lowerBound(ids, start), lowerBound(ids, end));
}
