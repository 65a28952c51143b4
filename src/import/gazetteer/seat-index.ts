import Flatbush from "flatbush";
import { type Box, isInBox, type Point } from "../../geo/point.ts";
import { boxesOf } from "../../geo/shape.ts";
import type { Seat } from "./seat.ts";

/** A search is widened by this many degrees, and serves every later position that it holds. */
const SPARE_DEGREES = 0.01;

/** Finds the areas whose boxes hold a position. It is quickest when neighbours are asked in turn. */
export class SeatIndex {
  readonly #entries: { seat: Seat; box: Box }[];
  readonly #tree: Flatbush | undefined;
  #searched: Box = [90, 180, -90, -180];
  #near: { seat: Seat; box: Box }[] = [];

  /** An area with no outline has its boxes widened by `margin` metres. */
  constructor(seats: Seat[], margin: number) {
    this.#entries = seats.flatMap((seat) =>
      boxesOf(seat.area.shape, seat.hasOutline ? 0 : margin).map((box) => ({ seat, box })),
    );
    if (this.#entries.length === 0) return;
    this.#tree = new Flatbush(this.#entries.length);
    for (const { box } of this.#entries) this.#tree.add(box[1], box[0], box[3], box[2]);
    this.#tree.finish();
  }

  /** An area with several such boxes is there once for each. */
  around(point: Point): Seat[] {
    if (!isInBox(point, this.#searched)) {
      const { lat, lng } = point;
      const box: Box = [lat - SPARE_DEGREES, lng - SPARE_DEGREES, lat + SPARE_DEGREES, lng + SPARE_DEGREES];
      const found = this.#tree?.search(box[1], box[0], box[3], box[2]) ?? [];
      this.#searched = box;
      this.#near = found.map((index) => this.#entries[index] as { seat: Seat; box: Box });
    }
    const seats: Seat[] = [];
    for (const { seat, box } of this.#near) if (isInBox(point, box)) seats.push(seat);
    return seats;
  }
}
