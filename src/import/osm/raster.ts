import { type Box, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import type { Ring } from "../../geo/shape.ts";
import { IdMap } from "../scratch/id-map.ts";
import { crossings } from "./measure.ts";
import { assembleRings, type Line } from "./rings.ts";

const FINEST_CELL_DEGREES = 0.0005;
const MAX_CELLS = 100_000;

/** A box of square cells, each on or off, with `margin` spare cells on every side. */
export class Raster {
  readonly #south: number;
  readonly #west: number;
  readonly #cellHeight: number;
  readonly #cellWidth: number;
  readonly #rows: number;
  readonly #columns: number;
  #cells: Uint8Array;

  constructor([south, west, north, east]: Box, cellMeters: number, margin: number) {
    this.#cellHeight = cellMeters / METERS_PER_DEGREE;
    this.#cellWidth = this.#cellHeight / Math.max(0.01, Math.cos(((south + north) / 2) * RADIANS));
    this.#south = south - margin * this.#cellHeight;
    this.#west = west - margin * this.#cellWidth;
    this.#rows = Math.ceil((north - south) / this.#cellHeight) + 2 * margin + 1;
    this.#columns = Math.ceil((east - west) / this.#cellWidth) + 2 * margin + 1;
    this.#cells = new Uint8Array(this.#rows * this.#columns);
  }

  mark({ lat, lng }: Point): void {
    this.#cells[Math.floor((lat - this.#south) / this.#cellHeight) * this.#columns + this.#column(lng)] = 1;
  }

  /** Turns on the cells whose centres pass a test. The outermost three stay off. */
  markWhere(test: (center: Point) => boolean): void {
    for (let row = 3; row < this.#rows - 3; row++) {
      const lat = this.#south + (row + 0.5) * this.#cellHeight;
      for (let column = 3; column < this.#columns - 3; column++) {
        const at = row * this.#columns + column;
        if (!this.#cells[at] && test({ lat, lng: this.#west + (column + 0.5) * this.#cellWidth }))
          this.#cells[at] = 1;
      }
    }
  }

  paint(rings: Ring[]): void {
    for (let row = 0; row < this.#rows; row++) {
      const lngs = crossings(rings, this.#south + (row + 0.5) * this.#cellHeight);
      const start = row * this.#columns;
      for (let i = 0; i < lngs.length; i += 2) {
        this.#cells.fill(
          1,
          start + this.#column(lngs[i] as number),
          start + this.#column(lngs[i + 1] as number) + 1,
        );
      }
    }
  }

  /** Spreads the cells that are on (1) or off (0) by about `steps` cells in every direction. */
  spread(value: 0 | 1, steps: number): void {
    // A chamfer distance: 3 for a step sideways and 4 for one across a corner, swept forwards and back.
    const cells = this.#cells;
    const width = this.#columns;
    const away = new Uint16Array(cells.length);
    for (let at = 0; at < cells.length; at++) away[at] = cells[at] === value ? 0 : 0xfff0;
    for (const back of [1, -1]) {
      const [first, last] = back === 1 ? [width + 1, cells.length] : [cells.length - width - 2, -1];
      for (let at = first; at !== last; at += back) {
        const above = at - back * width;
        const beside = Math.min(away[at - back] as number, away[above] as number) + 3;
        const across = Math.min(away[above - 1] as number, away[above + 1] as number) + 4;
        away[at] = Math.min(away[at] as number, beside, across);
      }
    }
    for (let at = 0; at < cells.length; at++) if ((away[at] as number) <= 3 * steps + 1) cells[at] = value;
  }

  /** Turns on every cell that cannot be reached from the margin. */
  fillHoles(): void {
    const filled = new Uint8Array(this.#cells.length).fill(1);
    const pending = [0];
    for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
      if (this.#cells[at] !== 0 || filled[at] === 0) continue;
      filled[at] = 0;
      pending.push(at - 1, at + 1, at - this.#columns, at + this.#columns);
    }
    this.#cells = filled;
  }

  /** The edges between cells that are on and off, joined into rings. */
  outline(): Ring[] {
    const edges: Line[] = [];
    for (let row = 1; row < this.#rows; row++) {
      for (let column = 1; column < this.#columns; column++) {
        const at = row * this.#columns + column;
        if (this.#cells[at] !== this.#cells[at - 1]) edges.push([row, column, row + 1, column]);
        if (this.#cells[at] !== this.#cells[at - this.#columns]) edges.push([row, column, row, column + 1]);
      }
    }
    return assembleRings(edges).rings.map((ring) =>
      ring.map((value, index) =>
        index % 2 ? this.#west + value * this.#cellWidth : this.#south + value * this.#cellHeight,
      ),
    );
  }

  #column(lng: number): number {
    return Math.floor((lng - this.#west) / this.#cellWidth);
  }
}

/** The cells of a grid over the Earth that hold anything. The grid coarsens as they grow in number. */
export class Cells {
  #degrees = FINEST_CELL_DEGREES;
  #keys = new IdMap();
  #lastKey = -1;

  get size(): number {
    return this.#keys.size;
  }

  get meters(): number {
    return this.#degrees * METERS_PER_DEGREE;
  }

  add(lat: number, lng: number): void {
    const key = Math.round((lat + 90) / this.#degrees) * 1e6 + Math.round((lng + 180) / this.#degrees);
    if (key === this.#lastKey) return;
    this.#lastKey = key;
    this.#keys.set(key, 0);
    if (this.#keys.size <= MAX_CELLS) return;
    const points = this.points();
    this.#degrees *= 2;
    this.#keys = new IdMap();
    for (const point of points) this.add(point.lat, point.lng);
  }

  points(): Point[] {
    return Array.from(this.#keys.ids(), (key) => ({
      lat: Math.floor(key / 1e6) * this.#degrees - 90,
      lng: (key % 1e6) * this.#degrees - 180,
    }));
  }
}
