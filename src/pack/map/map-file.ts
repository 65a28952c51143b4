import { inflateSync } from "fflate";
import QuickLRU from "quick-lru";
import { GodwitError } from "../../base/errors.ts";
import type { Database } from "../database.ts";
import { BUFFER, decodeFigures, EXTENT, type Figure, LEVELS, tileKey } from "./format.ts";
import { clipRect, type Rect, rectOf, toGrid } from "./geometry.ts";
import { WORLD } from "./mercator.ts";

/** A stored tile of a city decodes to a few megabytes, and a screen shows at most four. */
const CACHED_TILES = 4;

/** The drawn map of one pack. */
export class MapFile {
  readonly #database: Database;
  /** The ground and sea that the map covers, on the plane. */
  readonly #base: Figure[];
  /** Nothing is drawn outside the box around them. */
  readonly #frame: Rect;
  readonly #tiles = new QuickLRU<number, Figure[]>({ maxSize: CACHED_TILES });

  constructor(database: Database) {
    this.#database = database;
    this.#base = this.#read("SELECT directory FROM layers WHERE name = ?", "map");
    this.#frame = rectOf(this.#base.flatMap(({ parts }) => parts.flat(2)));
  }

  /** What to draw in a tile, in its own units. With `isFinest`, also what is meant for closer zooms. */
  figures(z: number, x: number, y: number, isFinest: boolean): Figure[] {
    const size = WORLD / 2 ** z;
    const margin = (size * BUFFER) / EXTENT;
    const [left, top] = [x * size, y * size];
    const shown: Rect = [
      Math.max(left - margin, this.#frame[0]),
      Math.max(top - margin, this.#frame[1]),
      Math.min(left + size + margin, this.#frame[2]),
      Math.min(top + size + margin, this.#frame[3]),
    ];
    const level = LEVELS.find((each) => each <= z);
    if (level === undefined || shown[0] >= shown[2] || shown[1] >= shown[3]) return [];

    /** `figures` are counted from a corner on the plane, in units of `unit`. */
    const cut = (figures: Figure[], cornerX: number, cornerY: number, unit: number): Figure[] => {
      const rect = shown.map((edge, side) => (edge - (side % 2 ? cornerY : cornerX)) / unit) as Rect;
      const origin = [(left - cornerX) / unit, (top - cornerY) / unit] as const;
      return figures.flatMap(({ look, parts }) => {
        if (look.minzoom > z && !isFinest) return [];
        const inTile = toGrid(clipRect(parts, look.form, rect), look.form, ...origin, (unit * EXTENT) / size);
        return inTile.length > 0 ? [{ look, parts: inTile }] : [];
      });
    };
    const storedSize = WORLD / 2 ** level;
    const [column, row] = [Math.floor(left / storedSize), Math.floor(top / storedSize)];
    return [
      ...cut(this.#base, 0, 0, 1),
      ...cut(
        this.#stored(tileKey(level, column, row)),
        column * storedSize,
        row * storedSize,
        storedSize / EXTENT,
      ),
    ];
  }

  #stored(key: number): Figure[] {
    const figures = this.#tiles.get(key) ?? this.#read("SELECT figures FROM map_tiles WHERE tile = ?", key);
    this.#tiles.set(key, figures);
    return figures;
  }

  #read(sql: string, key: string | number): Figure[] {
    const [row] = this.#database.rows<[Uint8Array]>(sql, key);
    try {
      return row ? decodeFigures(inflateSync(row[0])) : [];
    } catch (cause) {
      throw new GodwitError(`${this.#database.label} is damaged; build or copy it again.`, { cause });
    }
  }
}
