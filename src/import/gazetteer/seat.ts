import { distance, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import type { Area, AreaKind } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";
import { allNames, radiusOf } from "./area-basics.ts";

/** A sphere takes less than this off a distance that is measured on a flat map, up to `FLAT_METERS`. */
const FLAT_ERROR = 0.95;
const FLAT_METERS = 100_000;

/** An area's middle, in a form that is quick to test: each place of a country is set against hundreds. */
export class Seat implements Point {
  readonly area: Area;
  readonly lat: number;
  readonly lng: number;
  readonly kind: AreaKind;
  readonly country: string | undefined;
  readonly radius: number;
  readonly hasOutline: boolean;
  /** No more than the share of the equator's length that any parallel within `FLAT_METERS` has. */
  readonly #squeeze: number;
  #keys: Set<string> | undefined;

  constructor(area: Area) {
    this.area = area;
    this.lat = area.lat;
    this.lng = area.lng;
    this.kind = area.kind;
    this.country = area.country;
    this.radius = radiusOf(area);
    this.hasOutline = area.shape.rings !== undefined;
    this.#squeeze = Math.max(0, Math.cos((Math.abs(area.lat) + FLAT_METERS / METERS_PER_DEGREE) * RADIANS));
  }

  /** No more than the distance to a point, and far quicker to find. */
  leastDistance({ lat, lng }: Point): number {
    const turn = Math.abs(lng - this.lng);
    const north = lat - this.lat;
    const east = Math.min(turn, 360 - turn, 30) * this.#squeeze;
    return Math.min(FLAT_METERS, FLAT_ERROR * Math.sqrt(north * north + east * east) * METERS_PER_DEGREE);
  }

  isWithin(meters: number, point: Point): boolean {
    return this.leastDistance(point) <= meters && distance(point, this) <= meters;
  }

  reaches(point: Point): boolean {
    return this.isWithin(this.radius, point);
  }

  /** How far out in a town a point lies: 0 in its middle, 1 at its edge. Near a middle, the larger town wins. */
  remoteness(meters: number): number {
    return (meters + 400) / this.radius;
  }

  goesBy(key: string): boolean {
    this.#keys ??= new Set(allNames(this.area).map(nameKey));
    return this.#keys.has(key);
  }
}

/** The first of the accepted seats that a point is least remote from, with at most `beyond` metres to its edge. */
export function deepestIn(
  point: Point,
  seats: Seat[],
  beyond: number,
  accept: (seat: Seat) => boolean = () => true,
): Seat | undefined {
  let best: Seat | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const seat of seats) {
    if (Math.abs(point.lat - seat.lat) * METERS_PER_DEGREE > seat.radius + beyond + 1) continue;
    const floor = seat.leastDistance(point);
    if (floor > seat.radius + beyond || seat.remoteness(floor) >= least) continue;
    const meters = distance(point, seat);
    if (meters > seat.radius + beyond || seat.remoteness(meters) >= least || !accept(seat)) continue;
    best = seat;
    least = seat.remoteness(meters);
  }
  return best;
}
