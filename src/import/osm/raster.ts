import { type Box, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import type { Ring } from "../../geo/shape.ts";
import { crossings } from "./measure.ts";
import { assembleRings, type Line } from "./rings.ts";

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

  /** Spreads the cells that are on (1) or off (0) by some steps, alternating so as to spread in an octagon. */
  spread(value: 0 | 1, steps: number): void {
    const width = this.#columns;
    for (let step = 0; step < steps; step++) {
      const [before, after] = [this.#cells, this.#cells.slice()];
      for (let at = 0; at < before.length; at++) {
        if (before[at] === value) continue;
        const beside =
          before[at - 1] === value ||
          before[at + 1] === value ||
          before[at - width] === value ||
          before[at + width] === value;
        const diagonal =
          step % 2 === 0 &&
          (before[at - width - 1] === value ||
            before[at - width + 1] === value ||
            before[at + width - 1] === value ||
            before[at + width + 1] === value);
        if (beside || diagonal) after[at] = value;
      }
      this.#cells = after;
    }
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
