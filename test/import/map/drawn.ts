import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";
import type { Point } from "../../../src/geo/point.ts";
import { insideRings } from "../../../src/geo/shape.ts";
import type { MapTiles } from "../../../src/pack/map/map-tiles.ts";

/** Reads the tile under a point with Mapbox's decoder: all that it holds, and the areas over the point. */
export function drawnAt(tiles: MapTiles, z: number, point: Point) {
  const x = Math.floor((point.lng / 360 + 0.5) * 2 ** z);
  const y = Math.floor((0.5 - Math.asinh(Math.tan((point.lat * Math.PI) / 180)) / (2 * Math.PI)) * 2 ** z);
  const { layers } = new VectorTile(new PbfReader(tiles.tile(z, x, y) ?? new Uint8Array()));
  const features = Object.values(layers).flatMap((layer) =>
    Array.from({ length: layer.length }, (_, at) => {
      const { properties, geometry } = layer.feature(at).toGeoJSON(x, y, z);
      return { layer: layer.name, ...properties, geometry };
    }),
  );
  const covers = ({ geometry: { type, coordinates } }) =>
    (type === "Polygon" ? [coordinates] : type === "MultiPolygon" ? coordinates : []).some((rings) => {
      const [outer, ...holes] = rings.map((ring) => ring.flatMap(([lng, lat]) => [lat, lng]));
      return insideRings([outer], point) && !holes.some((hole) => insideRings([hole], point));
    });
  const areas = features.filter(covers).map(({ kind }) => kind);
  // The style's order: lakes over land over sea.
  return { features, areas, surface: ["water", "land", "sea"].find((kind) => areas.includes(kind)) };
}
