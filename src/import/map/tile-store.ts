import Sqlite from "better-sqlite3";
import { PbfReader, PbfWriter } from "pbf";
import {
  BUFFER,
  EXTENT,
  type Figure,
  LEVELS,
  type Look,
  readParts,
  TOP_LEVEL,
  tileKey,
  writeParts,
} from "../../pack/map/format.ts";
import {
  areaOf,
  clipBand,
  type Part,
  type Path,
  type Rect,
  rectOf,
  toGrid,
} from "../../pack/map/geometry.ts";
import { WORLD } from "../../pack/map/mercator.ts";
import { coarsened } from "./looks.ts";
import { stitch, thinned } from "./paths.ts";

/** Below the top level a line may stray by this many units: half a pixel at the closest zoom served. */
const TOLERANCE = 2.5;
/** Holes and islands of fewer square units than this are too small to see. */
const SPECK = 100;
const HELD_BYTES = 32e6;

/** Cuts things into tiles as they are met. What outgrows memory waits in a nameless scratch database. */
export class TileStore {
  readonly #looks: Look[] = [];
  readonly #lookNumbers = new Map<string, number>();
  readonly #held = new Map<number, PbfWriter>();
  readonly #heldLimit: number;
  #heldBytes = 0;
  #scratch: Sqlite.Database | undefined;

  constructor(heldLimit = HELD_BYTES) {
    this.#heldLimit = heldLimit;
  }

  /** `parts` are on the plane. */
  add(look: Look, parts: Part[]): void {
    let [shown, number] = [look, this.#numberOf(look)];
    for (const level of LEVELS) {
      if (level < TOP_LEVEL) {
        if (look.minzoom > level + 1) break;
        const plainer = coarsened(shown, level);
        if (plainer !== shown) [shown, number] = [plainer, this.#numberOf(plainer)];
        parts = generalised(parts, look, WORLD / 2 ** level / EXTENT);
      }
      for (const part of parts) this.#cut(number, level, [part], tilesUnder(part, look, level));
    }
  }

  /** Empties the store, giving the key and figures of each tile that touches a frame, and how many there are. */
  *drain(frame: Rect): Generator<{ key: number; figures: Figure[]; total: number }> {
    if (this.#scratch) this.#spill().exec("CREATE INDEX by_tile ON chunks (tile)");
    const spilt = this.#scratch
      ?.prepare<[number], Uint8Array>("SELECT bytes FROM chunks WHERE tile = ?")
      .pluck();
    const keys = this.#scratch?.prepare<[], number>("SELECT DISTINCT tile FROM chunks").pluck().all();
    const wanted = (keys ?? [...this.#held.keys()])
      .filter((key) => touches(key, frame))
      .sort((a, b) => a - b);
    for (const key of wanted) {
      const chunks = spilt?.all(key) ?? [(this.#held.get(key) as PbfWriter).finish()];
      this.#held.delete(key);
      yield { key, figures: this.#figuresOf(chunks, key < tileKey(TOP_LEVEL, 0, 0)), total: wanted.length };
    }
  }

  close(): void {
    this.#scratch?.close();
  }

  #numberOf(look: Look): number {
    // No two places look alike.
    if (look.place) return this.#looks.push(look) - 1;
    const text = JSON.stringify(look);
    let number = this.#lookNumbers.get(text);
    if (number === undefined) {
      number = this.#looks.push(look) - 1;
      this.#lookNumbers.set(text, number);
    }
    return number;
  }

  /** Halves a range of tiles until it is one, so that a long coast is not walked once for every tile. */
  #cut(number: number, level: number, parts: Part[], tiles: Rect): void {
    const { form } = this.#looks[number] as Look;
    const size = WORLD / 2 ** level;
    const [left, top, right, bottom] = tiles;
    if (left === right && top === bottom) {
      this.#keep(
        tileKey(level, left, top),
        number,
        toGrid(parts, form, left * size, top * size, EXTENT / size),
      );
      return;
    }
    const axis = right - left >= bottom - top ? 0 : 1;
    const [first, last] = axis === 0 ? [left, right] : [top, bottom];
    const middle = Math.floor((first + last) / 2);
    const margin = (size * BUFFER) / EXTENT;
    for (const [from, to] of [
      [first, middle],
      [middle + 1, last],
    ] as const) {
      const half = clipBand(parts, form, axis, from * size - margin, (to + 1) * size + margin);
      if (half.length > 0)
        this.#cut(number, level, half, axis === 0 ? [from, top, to, bottom] : [left, from, right, to]);
    }
  }

  #keep(key: number, number: number, parts: Part[]): void {
    if (parts.length === 0) return;
    let writer = this.#held.get(key);
    if (!writer) {
      writer = new PbfWriter();
      this.#held.set(key, writer);
    }
    const before = writer.pos;
    writer.writeVarint(number);
    writeParts(writer, parts);
    this.#heldBytes += writer.pos - before;
    if (this.#heldBytes > this.#heldLimit) this.#spill();
  }

  #spill(): Sqlite.Database {
    this.#scratch ??= new Sqlite("").exec("CREATE TABLE chunks (tile INTEGER, bytes BLOB)");
    const insert = this.#scratch.prepare("INSERT INTO chunks VALUES (?, ?)");
    this.#scratch.transaction(() => {
      for (const [key, writer] of this.#held) insert.run(key, writer.finish());
    })();
    this.#held.clear();
    this.#heldBytes = 0;
    return this.#scratch;
  }

  #figuresOf(chunks: Uint8Array[], isCoarse: boolean): Figure[] {
    const figures = new Map<number, Figure>();
    for (const chunk of chunks) {
      for (const reader = new PbfReader(chunk); reader.pos < reader.length; ) {
        const number = reader.readVarint();
        const figure = figures.get(number) ?? { look: this.#looks[number] as Look, parts: [] };
        figures.set(number, figure);
        for (const part of readParts(reader)) figure.parts.push(part);
      }
    }
    for (const figure of figures.values()) {
      if (figure.look.form !== "line") continue;
      // A street is mapped in many short ways; whole, it has room for its name and keeps its dashes even.
      const lines = stitch(figure.parts.flat(), figure.look.name !== undefined && !figure.look.oneway);
      figure.parts = lines.map((line) => [isCoarse ? thinned(line, TOLERANCE / 2) : line]);
    }
    // Large areas go first, so that small ones are drawn over them.
    return [...figures.values()].sort((a, b) => a.look.minzoom - b.look.minzoom);
  }
}

function generalised(parts: Part[], { form }: Look, unit: number): Part[] {
  if (form === "point") return parts;
  const isSeen = (path: Path) => form === "line" || areaOf([path]) >= SPECK * unit * unit;
  return parts
    .filter((part) => isSeen(part[0] as Path))
    .map((part) => part.filter(isSeen).map((path) => thinned(path, TOLERANCE * unit)));
}

/** The first and last columns and rows of the tiles that a part may show in. */
function tilesUnder(part: Part, { form }: Look, level: number): Rect {
  const size = WORLD / 2 ** level;
  const margin = form === "point" ? 0 : (size * BUFFER) / EXTENT;
  const [left, top, right, bottom] = rectOf(part[0] as Path);
  const tileAt = (units: number) => Math.min(2 ** level - 1, Math.max(0, Math.floor(units / size)));
  return [tileAt(left - margin), tileAt(top - margin), tileAt(right + margin), tileAt(bottom + margin)];
}

function touches(key: number, [left, top, right, bottom]: Rect): boolean {
  const side = 2 ** TOP_LEVEL;
  const size = WORLD / 2 ** Math.floor(key / side / side);
  const [x, y] = [(Math.floor(key / side) % side) * size, (key % side) * size];
  return x <= right && x + size >= left && y <= bottom && y + size >= top;
}
