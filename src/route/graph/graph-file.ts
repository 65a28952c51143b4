import { inflateSync, strFromU8 } from "fflate";
import { PbfReader } from "pbf";
import QuickLRU from "quick-lru";
import { GodwitError } from "../../base/errors.ts";
import type { Box } from "../../geo/point.ts";
import type { SqlValue } from "../../pack/database.ts";
import type { Pack } from "../../pack/pack.ts";
import {
  type Ban,
  type Cut,
  TILE_STRIDE,
  UNITS_PER_METER,
  WAYS_PER_BLOCK,
  type WayFacts,
  type WayNames,
} from "./format.ts";

export interface TileEntry {
  file: GraphFile;
  number: number;
  tier: number;
  /** In graph units. */
  box: Box;
}

/** A tile's columns. The points of its edges follow each other, each edge with both its ends. */
export interface Tile {
  segments: Int32Array;
  ways: Int32Array;
  names: Int32Array;
  /** Two for each edge: its start's and its end's. */
  flags: Int32Array;
  lats: Int32Array;
  lngs: Int32Array;
  /** Metres, or `NaN`. */
  heights: Float32Array;
  bans: Ban[];
}

function readColumn(reader: PbfReader, length: number): Int32Array {
  if (length > reader.length - reader.pos) throw new RangeError("The edges are cut short.");
  const column = new Int32Array(length);
  for (let i = 0; i < length; i++) column[i] = reader.readVarint();
  return column;
}

function readPoints(bytes: Uint8Array, count: number) {
  const reader = new PbfReader(bytes);
  const [lats, lngs] = [new Int32Array(count), new Int32Array(count)];
  for (let i = 0, lat = 0, lng = 0; i < count; i++) {
    lats[i] = lat += reader.readSVarint();
    lngs[i] = lng += reader.readSVarint();
  }
  if (reader.pos !== reader.length) throw new RangeError("The points do not match the edges.");
  return { lats, lngs };
}

function readHeights(bytes: Uint8Array | null, count: number): Float32Array {
  const heights = new Float32Array(count).fill(Number.NaN);
  if (!bytes) return heights;
  const reader = new PbfReader(bytes);
  for (let i = 0, height = 0; i < count; i++) {
    const change = reader.readSVarint();
    if (change === 0) continue;
    height += change > 0 ? change - 1 : change;
    heights[i] = height / UNITS_PER_METER;
  }
  return heights;
}

function readJson<T>(bytes: Uint8Array): T {
  return JSON.parse(strFromU8(inflateSync(bytes))) as T;
}

/** Reads the graph layer of one pack. */
export class GraphFile {
  readonly pack: Pack;
  readonly #wayBlocks = new Map<number, WayFacts[]>();
  readonly #names = new QuickLRU<number, WayNames[]>({ maxSize: 128 });

  constructor(pack: Pack) {
    this.pack = pack;
  }

  directory(): TileEntry[] {
    return this.#read("SELECT directory FROM layers WHERE name = ?", ["graph"], ([bytes]: [Uint8Array]) => {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      return Array.from({ length: bytes.length / 4 / TILE_STRIDE }, (_, number): TileEntry => {
        const field = (index: number) => view.getInt32((number * TILE_STRIDE + index) * 4, true);
        return { file: this, number, tier: field(0), box: [field(1), field(2), field(3), field(4)] };
      });
    });
  }

  tile(number: number): Tile {
    type Row = [Uint8Array, Uint8Array, Uint8Array | null, Uint8Array | null];
    const sql = "SELECT edges, points, heights, bans FROM graph_tiles WHERE tile = ?";
    return this.#read(sql, [number], ([edges, points, heights, bans]: Row) => {
      const reader = new PbfReader(edges);
      const count = reader.readVarint();
      const segments = readColumn(reader, count);
      const pointCount = segments.reduce((sum, each) => sum + each, count);
      if (pointCount * 2 > points.length) throw new RangeError("The points do not match the edges.");
      return {
        segments,
        ways: readColumn(reader, count),
        names: readColumn(reader, count),
        flags: readColumn(reader, count * 2),
        ...readPoints(points, pointCount),
        heights: readHeights(heights, pointCount),
        bans: bans ? readJson<Ban[]>(bans) : [],
      };
    });
  }

  way(number: number): WayFacts {
    const block = Math.floor(number / WAYS_PER_BLOCK);
    let ways = this.#wayBlocks.get(block);
    if (!ways) {
      ways = this.#json<WayFacts[]>("SELECT facts FROM graph_ways WHERE block = ?", block);
      this.#wayBlocks.set(block, ways);
    }
    return ways[number % WAYS_PER_BLOCK] as WayFacts;
  }

  names(tile: number): WayNames[] {
    let names = this.#names.get(tile);
    if (!names) {
      names = this.#json<WayNames[]>("SELECT names FROM graph_tiles WHERE tile = ?", tile);
      this.#names.set(tile, names);
    }
    return names;
  }

  cuts(): Cut[] {
    return this.#json("SELECT cuts FROM graph_cuts");
  }

  #json<T>(sql: string, ...parameters: SqlValue[]): T {
    return this.#read(sql, parameters, ([bytes]: [Uint8Array]) => readJson<T>(bytes));
  }

  #read<Row extends SqlValue[], T>(sql: string, parameters: SqlValue[], decode: (row: Row) => T): T {
    const { database } = this.pack;
    const [row] = database.rows<Row>(sql, ...parameters);
    try {
      return decode(row as Row);
    } catch (cause) {
      throw new GodwitError(`${database.label} is damaged; build or copy it again.`, { cause });
    }
  }
}
