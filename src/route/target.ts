import { boxOf, type Point } from "../geo/point.ts";
import { UNITS_PER_DEGREE } from "./graph/format.ts";
import { METERS_PER_UNIT, squeezeAt } from "./graph/units.ts";

const AROUND_THE_EARTH = 360 * UNITS_PER_DEGREE;

/** Allows for rounding, so that an estimate is never too long. */
const SLACK = 0.999;

/** The box around some positions, which gives a quick lower bound on the distance to any of them. */
export class Target {
  readonly #lat: number;
  readonly #lng: number;
  readonly #halfHeight: number;
  readonly #halfWidth: number;
  readonly #squeeze: number;

  /** `others` are the journey's other ends: they show how near to a pole a path might stray. */
  constructor(points: Point[], others: Point[]) {
    const [south, west, north, east] = boxOf(points);
    this.#lat = ((south + north) / 2) * UNITS_PER_DEGREE;
    this.#lng = ((west + east) / 2) * UNITS_PER_DEGREE;
    this.#halfHeight = ((north - south) / 2) * UNITS_PER_DEGREE + 1;
    this.#halfWidth = ((east - west) / 2) * UNITS_PER_DEGREE + 1;
    const all = boxOf([...points, ...others]);
    const furthest = Math.max(-all[0], all[2]) + 0.5 + (all[3] - all[1]) / 4;
    this.#squeeze = squeezeAt(Math.min(90, furthest) * UNITS_PER_DEGREE);
  }

  /** From a position in graph units. */
  metersFrom(lat: number, lng: number): number {
    const across = Math.abs(lng - this.#lng);
    const north = Math.max(0, Math.abs(lat - this.#lat) - this.#halfHeight);
    const east = Math.max(0, Math.min(across, AROUND_THE_EARTH - across) - this.#halfWidth) * this.#squeeze;
    return Math.sqrt(north * north + east * east) * METERS_PER_UNIT * SLACK;
  }
}
