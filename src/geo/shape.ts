import { type Box, boxesAround, boxOf, distance, METERS_PER_DEGREE, type Point, RADIANS } from "./point.ts";

/** A closed outline as `lat, lng, lat, lng…`; the last point joins the first. */
export type Ring = number[];
export type Disc = [lat: number, lng: number, meters: number];

/** A part of the Earth: what lies inside an odd number of the rings, and inside any disc. */
export interface Shape {
  rings?: Ring[];
  discs?: Disc[];
}

export function discShape({ lat, lng }: Point, meters: number): Shape {
  return { discs: [[lat, lng, meters]] };
}

export function* pointsOf(ring: Ring): Generator<Point> {
  for (let i = 0; i < ring.length; i += 2) yield { lat: ring[i] as number, lng: ring[i + 1] as number };
}

export function insideRings(rings: Ring[], { lat, lng }: Point): boolean {
  let inside = false;
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const latA = ring[i] as number;
      const latB = ring[j] as number;
      if (latA > lat === latB > lat) continue;
      const lngA = ring[i + 1] as number;
      if (lng < lngA + (((ring[j + 1] as number) - lngA) * (lat - latA)) / (latB - latA)) inside = !inside;
    }
  }
  return inside;
}

function distanceToRing(ring: Ring, { lat, lng }: Point): number {
  const squeeze = Math.cos(lat * RADIANS);
  let nearest = Number.POSITIVE_INFINITY;
  for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
    const y = (ring[i] as number) - lat;
    const x = ((ring[i + 1] as number) - lng) * squeeze;
    const dy = (ring[j] as number) - lat - y;
    const dx = ((ring[j + 1] as number) - lng) * squeeze - x;
    const along = Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
    nearest = Math.min(nearest, (x + along * dx) ** 2 + (y + along * dy) ** 2);
  }
  return Math.sqrt(nearest) * METERS_PER_DEGREE;
}

/** Metres from a point to a shape: 0 inside, infinite for an empty shape. */
export function distanceToShape(point: Point, { rings = [], discs = [] }: Shape): number {
  if (insideRings(rings, point)) return 0;
  let nearest = Number.POSITIVE_INFINITY;
  for (const [lat, lng, meters] of discs) {
    // Latitude alone rules out most discs of a large region without any trigonometry.
    if (Math.abs(lat - point.lat) * METERS_PER_DEGREE - meters >= nearest) continue;
    nearest = Math.min(nearest, distance(point, { lat, lng }) - meters);
    if (nearest <= 0) return 0;
  }
  for (const ring of rings) nearest = Math.min(nearest, distanceToRing(ring, point));
  return nearest;
}

/** Boxes that together hold the shape and everything within `margin` metres of it. */
export function boxesOf({ rings = [], discs = [] }: Shape, margin = 0): Box[] {
  const ringBoxes = rings.map((ring): Box => {
    const [south, west, north, east] = boxOf(pointsOf(ring));
    const height = margin / METERS_PER_DEGREE;
    const width = height / Math.max(0.01, Math.cos(Math.max(-south, north) * RADIANS));
    return [south - height, west - width, north + height, east + width];
  });
  return [...ringBoxes, ...discs.flatMap(([lat, lng, meters]) => boxesAround({ lat, lng }, meters + margin))];
}
