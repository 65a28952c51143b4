import type { Feature, FeatureCollection, Geometry, MultiPolygon, Polygon, Position } from "geojson";
import { feature, mesh } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import { maxBy } from "../../../src/base/collections.ts";
import { signedArea } from "../../../src/pack/map/geometry.ts";

/** Natural Earth's countries, as the world-atlas package has them. */
export type Atlas = Topology<{ countries: GeometryCollection<{ name: string }>; land: GeometryCollection }>;

/** A country of this many square degrees is named from zoom 2, and one a quarter the size a zoom later. */
const LARGE_COUNTRY = 150;
const LAST_NAMED_ZOOM = 5;

/** The atlas lets lines jump from 180° east to 180° west, which on a flat map would cross the whole world. */
function unwrapped(line: Position[]): Position[] {
  let previous = line[0]?.[0] ?? 0;
  return line.map(([lng = 0, lat = 0]) => {
    previous = lng + 360 * Math.round((previous - lng) / 360);
    return [previous, lat];
  });
}

function flatRing(ring: Position[]): Position[] {
  const points = unwrapped(ring);
  const [first, last] = [points[0], points.at(-1)] as [[number, number], [number, number]];
  // Antarctica goes right round, and is closed through the pole.
  return Math.abs(first[0] - last[0]) < 180 ? points : [...points, [last[0], -90], [first[0], -90], first];
}

function polygonsOf(geometry: Geometry): Position[][][] {
  const { type, coordinates } = geometry as Polygon | MultiPolygon;
  return (type === "Polygon" ? [coordinates] : coordinates).flatMap((rings) => {
    const flat = rings.map(flatRing);
    // Antarctica's coast comes as a hole in a ring around the pole.
    if (rings[0]?.every(([, lat = 0]) => lat < -89)) return [flat.slice(1)];
    const [outer = [], ...holes] = flat;
    const middle = centerOf(outer)[0] as number;
    const beside = (hole: Position[]) => 360 * Math.round((middle - (hole[0]?.[0] ?? 0)) / 360);
    return [[outer, ...holes.map((hole) => hole.map(([lng = 0, lat = 0]) => [lng + beside(hole), lat]))]];
  });
}

function centerOf(ring: Position[]): Position {
  let [x, y, weight] = [0, 0, 0];
  for (let i = 1; i < ring.length; i++) {
    const [[ax, ay], [bx, by]] = [ring[i - 1], ring[i]] as [[number, number], [number, number]];
    const cross = ax * by - bx * ay;
    [x, y, weight] = [x + (ax + bx) * cross, y + (ay + by) * cross, weight + 3 * cross];
  }
  return weight ? [x / weight, y / weight] : (ring[0] ?? [0, 0]);
}

/** Land, borders and the names of countries, each with a `kind`. */
export function worldOutline(atlas: Atlas): FeatureCollection {
  const { countries, land } = atlas.objects;
  const of = (geometry: Geometry, properties: object): Feature => ({ type: "Feature", geometry, properties });
  const size = (ring: Position[] = []) => Math.abs(signedArea(ring.flat()));
  const names = feature(atlas, countries).features.map(({ geometry, properties: { name } }) => {
    const [mainland = []] = maxBy(polygonsOf(geometry), ([outer]) => size(outer)) ?? [];
    const zoom = Math.max(1, 2 + Math.log2(LARGE_COUNTRY / size(mainland)) / 2);
    const [lng = 0, lat = 0] = centerOf(mainland);
    return of(
      { type: "Point", coordinates: [((lng + 540) % 360) - 180, lat] },
      { kind: "country", name, minzoom: Math.min(LAST_NAMED_ZOOM, Math.floor(zoom)), fame: 1 / zoom },
    );
  });
  const shores = feature(atlas, land).features.flatMap(({ geometry }) => polygonsOf(geometry));
  const borders = mesh(atlas, countries, (one, other) => one !== other).coordinates.map(unwrapped);
  return {
    type: "FeatureCollection",
    features: [
      ...shores.map((coordinates) => of({ type: "Polygon", coordinates }, { kind: "land" })),
      of({ type: "MultiLineString", coordinates: borders }, { kind: "border" }),
      ...names,
    ],
  };
}
