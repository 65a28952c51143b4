import { BUFFER, EXTENT, encodeTile, LEVELS, type Look, TOP_LEVEL, tileKey } from "../../pack/map/format.ts";
import {
  clipBand,
  type Part,
  type Path,
  type Rect,
  rectOf,
  signedArea,
  toGrid,
} from "../../pack/map/geometry.ts";
import { WORLD } from "../../pack/map/mercator.ts";
import { Scratch } from "../scratch/scratch.ts";
import { stitch, thinned } from "./paths.ts";
import { type StoredLook, type Style, Styles } from "./styles.ts";
import { TileChunks } from "./tile-chunks.ts";

/** Below the top level a line may stray by this many units: half a pixel at the closest zoom served. */
const TOLERANCE = 2.5;
/** Holes and islands of fewer square units than this are too small to see. */
const SPECK = 100;
const HELD_BYTES = 48e6;

const sizeAt = (level: number) => WORLD / (1 << level);
const keyOnGrid = (path: Path, at: number) => (path[at] as number) * 2 * EXTENT + (path[at + 1] as number);

/** Cuts things into tiles as they are met. */
export class TileStore {
  readonly #scratch = new Scratch();
  readonly #styles = new Styles(this.#scratch);
  readonly #chunks: TileChunks;

  constructor(heldLimit = HELD_BYTES) {
    this.#chunks = new TileChunks(this.#scratch, heldLimit);
  }

  /** `parts` are on the plane. Passing one object for things that look alike saves time. */
  add(look: Look, parts: Part[]): void {
    const { form, minzoom } = look;
    let style = this.#styles.of(look);
    for (const level of LEVELS) {
      if (level < TOP_LEVEL) {
        if (minzoom > level + 1) break;
        style = this.#styles.below(style, level);
        if (form !== "point") parts = generalised(parts, form, sizeAt(level) / EXTENT);
      }
      for (const part of parts) this.#cut(style, form, level, [part], tilesUnder(part, form, level));
    }
  }

  /** Empties the store, giving the key and encoded figures of each tile that touches a frame, and their total. */
  *drain(frame: Rect): Generator<{ key: number; figures: Uint8Array; total: number }> {
    const wanted = this.#chunks
      .keys()
      .filter((key) => touches(key, frame))
      .sort((a, b) => a - b);
    for (const key of wanted) yield { key, figures: this.#encode(key), total: wanted.length };
  }

  close(): void {
    this.#scratch.close();
  }

  /** Halves a range of tiles until it is one, so that a long coast is not walked once for every tile. */
  #cut(style: Style, form: Look["form"], level: number, parts: Part[], tiles: Rect): void {
    const size = sizeAt(level);
    if (tiles[0] === tiles[2] && tiles[1] === tiles[3]) {
      const key = tileKey(level, tiles[0], tiles[1]);
      for (const part of toGrid(parts, form, tiles[0] * size, tiles[1] * size, EXTENT / size))
        this.#chunks.add(key, style.number, part);
      return;
    }
    const axis = tiles[2] - tiles[0] >= tiles[3] - tiles[1] ? 0 : 1;
    const middle = (tiles[axis] + (tiles[axis + 2] as number)) >> 1;
    const margin = (size * BUFFER) / EXTENT;
    for (let side = 0; side < 2; side++) {
      const range = tiles.slice() as Rect;
      if (side === 0) range[axis + 2] = middle;
      else range[axis] = middle + 1;
      const half = clipBand(
        parts,
        form,
        axis,
        range[axis] * size - margin,
        ((range[axis + 2] as number) + 1) * size + margin,
      );
      if (half.length > 0) this.#cut(style, form, level, half, range);
    }
  }

  #encode(key: number): Uint8Array {
    const byJson = new Map<string, { look: StoredLook; parts: Part[] }>();
    const byStyle = new Map<number, Part[]>();
    this.#chunks.take(key, (style, part) => {
      let parts = byStyle.get(style);
      if (!parts) {
        const look = this.#styles.stored(style);
        parts = byJson.get(look.json)?.parts ?? [];
        if (parts.length === 0) byJson.set(look.json, { look, parts });
        byStyle.set(style, parts);
      }
      parts.push(part);
    });
    const isCoarse = key < tileKey(TOP_LEVEL, 0, 0);
    // Large areas go first, so that small ones are drawn over them.
    const figures = [...byJson.values()].sort((a, b) => a.look.minzoom - b.look.minzoom);
    return encodeTile(
      `[${figures.map(({ look }) => look.json).join(",")}]`,
      figures.map(({ look, parts }) => (look.isLine ? joinedLines(parts, look.mayTurn, isCoarse) : parts)),
    );
  }
}

/** A street is mapped in many short ways; whole, it has room for its name and keeps its dashes even. */
function joinedLines(parts: Part[], mayTurn: boolean, isCoarse: boolean): Part[] {
  const paths: Path[] = [];
  for (const part of parts) for (const path of part) paths.push(path);
  return stitch(paths, mayTurn, keyOnGrid).map((line) => [isCoarse ? thinned(line, TOLERANCE / 2) : line]);
}

function generalised(parts: Part[], form: Look["form"], unit: number): Part[] {
  const seen: Part[] = [];
  for (const part of parts) {
    const paths: Part = [];
    for (const path of part) {
      if (form === "line" || Math.abs(signedArea(path)) >= SPECK * unit * unit)
        paths.push(thinned(path, TOLERANCE * unit));
      else if (paths.length === 0) break;
    }
    if (paths.length > 0) seen.push(paths);
  }
  return seen;
}

/** The first and last columns and rows of the tiles that a part may show in. */
function tilesUnder(part: Part, form: Look["form"], level: number): Rect {
  const size = sizeAt(level);
  const margin = form === "point" ? 0 : (size * BUFFER) / EXTENT;
  const tiles = rectOf(part[0] as Path);
  for (let side = 0; side < 4; side++) {
    const tile = Math.floor(((tiles[side] as number) + (side < 2 ? -margin : margin)) / size);
    tiles[side] = Math.min((1 << level) - 1, Math.max(0, tile));
  }
  return tiles;
}

function touches(key: number, [left, top, right, bottom]: Rect): boolean {
  const side = 2 ** TOP_LEVEL;
  const size = sizeAt(Math.floor(key / side / side));
  const [x, y] = [(Math.floor(key / side) % side) * size, (key % side) * size];
  return x <= right && x + size >= left && y <= bottom && y + size >= top;
}
