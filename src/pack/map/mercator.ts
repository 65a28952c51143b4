import { type Point, RADIANS } from "../../geo/point.ts";
import { EXTENT, TOP_LEVEL } from "./format.ts";
import type { Path } from "./geometry.ts";

/** The width of the Web Mercator plane in the units of the finest tiles: 30 cm at the equator. */
export const WORLD = 2 ** TOP_LEVEL * EXTENT;
const EQUATOR_METERS = 40_075_017;
const LAST_LATITUDE = 85.051;
const TILE_PIXELS = 512;

/** Turns `lat, lng, lat, lng…` into a path on the plane. */
export function project(line: number[]): Path {
  const path: Path = [];
  for (let i = 0; i < line.length; i += 2) {
    const sine = Math.sin(Math.max(-LAST_LATITUDE, Math.min(LAST_LATITUDE, line[i] as number)) * RADIANS);
    const y = 0.5 - Math.log((1 + sine) / (1 - sine)) / (4 * Math.PI);
    path.push(((line[i + 1] as number) / 360 + 0.5) * WORLD, y * WORLD);
  }
  return path;
}

export function unproject(x: number, y: number): Point {
  return {
    lat: Math.atan(Math.sinh(Math.PI * (1 - (2 * y) / WORLD))) / RADIANS,
    lng: (x / WORLD - 0.5) * 360,
  };
}

export function unitsPerMeter(lat: number): number {
  return WORLD / EQUATOR_METERS / Math.cos(lat * RADIANS);
}

/** The first whole zoom at which a length on the plane takes up so many pixels. */
export function zoomShowing(units: number, pixels: number): number {
  return Math.ceil(Math.log2((pixels * WORLD) / (units * TILE_PIXELS)));
}
