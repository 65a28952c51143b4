import { distance, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import { UNITS_PER_DEGREE } from "./format.ts";

export const METERS_PER_UNIT = METERS_PER_DEGREE / UNITS_PER_DEGREE;

/** Up to this many units, the Earth is flat to within a few parts in a million. */
const FLAT = 20_000;

export function toPoint(lat: number, lng: number): Point {
  return { lat: lat / UNITS_PER_DEGREE, lng: lng / UNITS_PER_DEGREE };
}

/** How much narrower a unit of longitude is than one of latitude. */
export function squeezeAt(lat: number): number {
  return Math.cos((lat * RADIANS) / UNITS_PER_DEGREE);
}

/** Metres between two positions in graph units. */
export function metersBetween(latA: number, lngA: number, latB: number, lngB: number): number {
  const north = latB - latA;
  if (Math.abs(north) + Math.abs(lngB - lngA) > FLAT)
    return distance(toPoint(latA, lngA), toPoint(latB, lngB));
  const east = (lngB - lngA) * squeezeAt(latA + north / 2);
  return Math.sqrt(north * north + east * east) * METERS_PER_UNIT;
}
