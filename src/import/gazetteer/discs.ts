import { minBy, sortedBy, sumBy } from "../../base/collections.ts";
import { distance, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import type { Disc } from "../../geo/shape.ts";

/** To about 100 m, which is all that a town's middle means, and keeps records short. */
export function roughly({ lat, lng }: Point): Point {
  return { lat: Math.round(lat * 1000) / 1000, lng: Math.round(lng * 1000) / 1000 };
}

export function discAround(center: Point, meters: number): Disc {
  const { lat, lng } = roughly(center);
  return [lat, lng, Math.ceil(meters / 100) * 100];
}

/** The point nearest to the centre of mass of at least one; sound across the antimeridian. */
export function mostCentral<T extends Point>(points: T[]): T {
  const x = sumBy(points, ({ lat, lng }) => Math.cos(lat * RADIANS) * Math.cos(lng * RADIANS));
  const y = sumBy(points, ({ lat, lng }) => Math.cos(lat * RADIANS) * Math.sin(lng * RADIANS));
  const z = sumBy(points, ({ lat }) => Math.sin(lat * RADIANS));
  const middle = { lat: Math.atan2(z, Math.hypot(x, y)) / RADIANS, lng: Math.atan2(y, x) / RADIANS };
  return minBy(points, (point) => distance(middle, point)) as T;
}

/** A member of a region, which reaches `meters` from its middle. */
export interface Spot extends Point {
  meters: number;
}

function holds([lat, lng, meters]: Disc, spot: Spot): boolean {
  if (Math.abs(lat - spot.lat) * METERS_PER_DEGREE > meters) return false;
  return distance({ lat, lng }, spot) + spot.meters <= meters;
}

function cover<T extends Spot>(spots: T[], radiusOf: (spot: T) => number): Map<T, Disc> {
  const chosen = new Map<T, Disc>();
  const discs: Disc[] = [];
  for (const spot of spots) {
    if (discs.some((disc) => holds(disc, spot))) continue;
    // The extra 100 m makes up for rounding the centre.
    const disc = discAround(spot, Math.max(spot.meters + 100, radiusOf(spot)));
    discs.push(disc);
    chosen.set(spot, disc);
  }
  return chosen;
}

/**
 * At most `limit` discs that hold every spot. Each is as wide as `roomAround` its spot allows, so they
 * are large inside a region and small along its border. Only if they are too many do the small ones grow.
 */
export function discsOver<T extends Spot>(
  spots: T[],
  limit: number,
  roomAround: (spot: T) => number,
): Disc[] {
  // Room is costly to measure, so a first pass measures it only where no disc reaches yet.
  const first = cover(spots, roomAround);
  const room = (spot: T) => first.get(spot)?.[2] ?? 0;
  const widestFirst = sortedBy(spots, (spot) => -room(spot));
  for (let least = 0; ; least = Math.max(4000, least * 1.5)) {
    const discs = cover(widestFirst, (spot) => Math.max(least, room(spot)));
    if (discs.size <= limit) return [...discs.values()];
  }
}
