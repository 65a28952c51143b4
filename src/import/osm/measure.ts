import simplify from "simplify-js";
import { maxBy, sumBy } from "../../base/collections.ts";
import { type Box, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import { insideRings, pointsOf, type Ring } from "../../geo/shape.ts";
import type { Line } from "./rings.ts";

// These run on every way of a country, so they treat the ground as flat and allocate little.

export function rounded(degrees: number, decimals: 5 | 6): number {
  const scale = decimals === 5 ? 1e5 : 1e6;
  return Math.round(degrees * scale) / scale;
}

function flatMeters(lat: number, north: number, east: number): number {
  return Math.sqrt(north ** 2 + (east * Math.cos(lat * RADIANS)) ** 2) * METERS_PER_DEGREE;
}

function stepLength(line: Line, to: number): number {
  const [from, lat] = [line[to - 2] as number, line[to] as number];
  return flatMeters((from + lat) / 2, lat - from, (line[to + 1] as number) - (line[to - 1] as number));
}

export function lengthOf(line: Line): number {
  let meters = 0;
  for (let to = 2; to < line.length; to += 2) meters += stepLength(line, to);
  return meters;
}

/** The point halfway along lines that are walked one after another. */
export function middleOf(lines: Line[]): Point {
  let left = sumBy(lines, lengthOf) / 2;
  for (const line of lines) {
    for (let to = 2; to < line.length; to += 2) {
      const step = stepLength(line, to);
      if (step > 0 && step >= left) {
        const [lat, lng, toLat, toLng] = line.slice(to - 2, to + 2) as Box;
        return { lat: lat + ((toLat - lat) * left) / step, lng: lng + ((toLng - lng) * left) / step };
      }
      left -= step;
    }
  }
  return { lat: lines[0]?.[0] as number, lng: lines[0]?.[1] as number };
}

export function boxOfLines(lines: Line[]): Box {
  let south = 90;
  let west = 180;
  let north = -90;
  let east = -180;
  for (const line of lines) {
    for (let i = 0; i < line.length; i += 2) {
      south = Math.min(south, line[i] as number);
      north = Math.max(north, line[i] as number);
      west = Math.min(west, line[i + 1] as number);
      east = Math.max(east, line[i + 1] as number);
    }
  }
  return [south, west, north, east];
}

/** A box reads as a line between two of its corners. */
export function joinBoxes(boxes: Box[]): Box {
  return boxOfLines(boxes);
}

export function centerOf([south, west, north, east]: Box): Point {
  return { lat: (south + north) / 2, lng: (west + east) / 2 };
}

export function diagonalOf([south, west, north, east]: Box): number {
  return flatMeters((south + north) / 2, north - south, east - west);
}

/** Metres between two boxes; 0 when they touch. */
export function gapBetween(a: Box, b: Box): number {
  return flatMeters(a[0], Math.max(0, a[0] - b[2], b[0] - a[2]), Math.max(0, a[1] - b[3], b[1] - a[3]));
}

/** Square metres inside one ring. */
export function ringArea(ring: Ring): number {
  const lat = ring[0] as number;
  let twice = 0;
  for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
    twice +=
      ((ring[i + 1] as number) - (ring[j + 1] as number)) *
      ((ring[i] as number) + (ring[j] as number) - 2 * lat);
  }
  return (Math.abs(twice) / 2) * METERS_PER_DEGREE ** 2 * Math.cos(lat * RADIANS);
}

/** The longitudes at which rings cross a parallel, from the west. The inside lies between each pair. */
export function crossings(rings: Ring[], lat: number): number[] {
  const found: number[] = [];
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const latA = ring[i] as number;
      const latB = ring[j] as number;
      if (latA > lat === latB > lat) continue;
      const lngA = ring[i + 1] as number;
      found.push(lngA + (((ring[j + 1] as number) - lngA) * (lat - latA)) / (latB - latA));
    }
  }
  return found.sort((a, b) => a - b);
}

/** Heights at which to look for room, as shares of the box. Uneven, so that they miss corners on a grid. */
const TRIED_HEIGHTS = [0.501, 0.41, 0.59, 0.31, 0.69, 0.19, 0.81, 0.03, 0.97];

/** A point inside the largest part of a shape: its centre if that is inside, else amid a wide stretch. */
export function pointInside(rings: Ring[]): Point {
  const main = rings.length === 1 ? (rings[0] as Ring) : (maxBy(rings, ringArea) as Ring);
  const box = boxOfLines([main]);
  const center = centerOf(box);
  const margin = (box[3] - box[1]) / 20;
  const roomy = [-margin, 0, margin].every((shift) =>
    insideRings(rings, { lat: center.lat, lng: center.lng + shift }),
  );
  if (roomy) return center;
  let best = { lat: main[0] as number, lng: main[1] as number };
  let bestRoom = 0;
  for (const height of TRIED_HEIGHTS) {
    const lat = box[0] + (box[2] - box[0]) * height;
    const lngs = crossings(rings, lat);
    for (let i = 0; i < lngs.length; i += 2) {
      const [west, east] = [lngs[i] as number, lngs[i + 1] as number];
      const room = (east - west) * height * (1 - height);
      if (room > bestRoom && east > box[1] && west < box[3])
        [best, bestRoom] = [{ lat, lng: (west + east) / 2 }, room];
    }
  }
  return best;
}

/** The rings with fewer points, none of them moved by much more than `meters`. */
export function simplified(rings: Ring[], meters: number): Ring[] {
  return rings.map((ring) => {
    const squeeze = Math.cos((ring[0] as number) * RADIANS);
    const points = Array.from(pointsOf(ring), ({ lat, lng }) => ({ x: lng * squeeze, y: lat }));
    // A small islet keeps its own shape, however coarse the mainland.
    const tolerance = Math.min(meters, diagonalOf(boxOfLines([ring])) / 20) / METERS_PER_DEGREE;
    const kept = simplify([...points, ...points.slice(0, 1)], tolerance).slice(0, -1);
    return (kept.length < 3 ? points : kept).flatMap(({ x, y }) => [rounded(y, 5), rounded(x / squeeze, 5)]);
  });
}
