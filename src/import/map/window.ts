import Flatbush from "flatbush";
import { type Path, type Rect, rectOf, reversed, signedArea } from "../../pack/map/geometry.ts";
import { rectHolds, ringHolds } from "./paths.ts";

/** A place on a window's edge: `along` is the number of a side plus the share of it that is passed. */
export interface EdgePoint {
  along: number;
  x: number;
  y: number;
}

/** A stretch of a line in a window. An end that is not on the edge is where the data stops. */
export interface Stretch {
  path: Path;
  start?: EdgePoint;
  end?: EdgePoint;
}

/** Moves the edge off the points that an extract's maker may have put exactly on it. */
const NUDGE = [0.000_137, 0.000_291];

/** About 2 km. */
const VICINITY_UNITS = 8192;

/** One patch of the map's coverage. Outlines that the extract cuts are closed along its edge. */
export class Window {
  /** Anticlockwise, so that the inside is on the left, as land is of a coastline. */
  readonly ring: Path;
  readonly rect: Rect;
  readonly #count: number;
  readonly #sides: Flatbush;
  /** The surroundings of a recent point, with the answer for all of them if the edge does not pass through. */
  #vicinity: { rect: Rect; isInside: boolean | undefined } | undefined;

  constructor(ring: Path) {
    this.ring = (signedArea(ring) > 0 ? reversed(ring) : ring).map(
      (value, i) => value + (NUDGE[i % 2] as number),
    );
    this.rect = rectOf(this.ring);
    this.#count = ring.length / 2;
    this.#sides = new Flatbush(this.#count);
    for (let side = 0; side < this.#count; side++) this.#sides.add(...rectOf(this.#side(side)));
    this.#sides.finish();
  }

  holds(x: number, y: number): boolean {
    if (!rectHolds(this.rect, x, y)) return false;
    if (!this.#vicinity || !rectHolds(this.#vicinity.rect, x, y)) {
      const rect: Rect = [x - VICINITY_UNITS, y - VICINITY_UNITS, x + VICINITY_UNITS, y + VICINITY_UNITS];
      const isClear = this.#sides.search(...rect).length === 0;
      this.#vicinity = { rect, isInside: isClear ? ringHolds(this.ring, x, y) : undefined };
    }
    return this.#vicinity.isInside ?? ringHolds(this.ring, x, y);
  }

  stretchesOf(line: Path): Stretch[] {
    const [left, top, right, bottom] = rectOf(line);
    const startsInside = this.holds(line[0] as number, line[1] as number);
    if (this.#sides.search(left, top, right, bottom).length === 0)
      return startsInside ? [{ path: line }] : [];
    const stretches: Stretch[] = [];
    let current: Stretch | undefined = startsInside ? { path: line.slice(0, 2) } : undefined;
    for (let i = 2; i < line.length; i += 2) {
      for (const point of this.#crossings(line.slice(i - 2, i + 2) as Rect)) {
        if (current) {
          current.path.push(point.x, point.y);
          stretches.push({ ...current, end: point });
          current = undefined;
        } else current = { path: [point.x, point.y], start: point };
      }
      current?.path.push(line[i] as number, line[i + 1] as number);
    }
    return current ? [...stretches, current] : stretches;
  }

  nearest(x: number, y: number): EdgePoint & { distance: number } {
    let best = { along: 0, x, y, distance: Number.POSITIVE_INFINITY };
    for (let side = 0; side < this.#count; side++) {
      const [ax, ay, bx, by] = this.#side(side);
      const [dx, dy] = [bx - ax, by - ay];
      const share = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)));
      const point = { along: side + share, x: ax + share * dx, y: ay + share * dy };
      const distance = Math.hypot(point.x - x, point.y - y);
      if (distance < best.distance) best = { ...point, distance };
    }
    return best;
  }

  /** The way along the edge from one point to another, anticlockwise. */
  walk(from: EdgePoint, to: EdgePoint): Path {
    const path = [from.x, from.y];
    const last = to.along < from.along ? to.along + this.#count : to.along;
    for (let corner = Math.floor(from.along) + 1; corner <= last; corner++) {
      path.push(...this.#side(corner).slice(0, 2));
    }
    return [...path, to.x, to.y];
  }

  #side(side: number): Rect {
    const at = (offset: number) => this.ring[(2 * side + offset) % this.ring.length] as number;
    return [at(0), at(1), at(2), at(3)];
  }

  /** Where a segment crosses the edge, in order from its start. */
  #crossings(segment: Rect): EdgePoint[] {
    const [px, py, qx, qy] = segment;
    const found: (EdgePoint & { share: number })[] = [];
    for (const side of this.#sides.search(...rectOf(segment))) {
      const [ax, ay, bx, by] = this.#side(side);
      const [p, q] = [
        (bx - ax) * (py - ay) - (by - ay) * (px - ax),
        (bx - ax) * (qy - ay) - (by - ay) * (qx - ax),
      ];
      const [a, b] = [
        (qx - px) * (ay - py) - (qy - py) * (ax - px),
        (qx - px) * (by - py) - (qy - py) * (bx - px),
      ];
      if (p > 0 === q > 0 || a > 0 === b > 0) continue;
      const onSide = a / (a - b);
      found.push({
        share: p / (p - q),
        along: side + onSide,
        x: ax + onSide * (bx - ax),
        y: ay + onSide * (by - ay),
      });
    }
    return found.sort((one, other) => one.share - other.share);
  }
}
