import fc from "fast-check";

const degrees = (limit: number) =>
  fc.integer({ min: -limit * 1e5, max: limit * 1e5 }).map((units) => units / 1e5);

/** Anywhere on Earth, with the poles and the antimeridian well represented. */
export const anyPoint = fc.record({ lat: degrees(90), lng: degrees(180) });

/** A point within a degree of another, wrapped around the antimeridian. */
export function pointNear({ lat, lng }: { lat: number; lng: number }) {
  return fc.tuple(degrees(1), degrees(1)).map(([north, east]) => ({
    lat: Math.max(-90, Math.min(90, lat + north)),
    lng: ((lng + east + 540) % 360) - 180,
  }));
}
