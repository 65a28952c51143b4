import type { StyleSpecification } from "maplibre-gl";
import { FINEST_ZOOM, LEVELS } from "../../../src/pack/map/format.ts";
import { PACKS, WORLD } from "./expressions.ts";
import { groundLayers } from "./ground-layers.ts";
import { labelLayers } from "./label-layers.ts";
import { paletteOf } from "./palette.ts";
import { roadLayers } from "./road-layers.ts";

const link = (url: string, text: string) => `<a href="${url}" target="_blank" rel="noopener">${text}</a>`;
const CREDITS = [
  link("https://www.openstreetmap.org/copyright", "© OpenStreetMap contributors"),
  link("https://www.geonames.org/", "GeoNames"),
].join(" | ");

/** The whole style. `tiles` is the URL template of the packs' tiles. The world's source starts empty. */
export function styleOf(dark: boolean, tiles: string): StyleSpecification {
  const palette = paletteOf(dark);
  return {
    version: 8,
    sources: {
      [WORLD]: {
        type: "geojson",
        data: { type: "FeatureCollection", features: [] },
        maxzoom: 7,
        tolerance: 0.2,
        attribution: "Natural Earth",
      },
      [PACKS]: {
        type: "vector",
        tiles: [tiles],
        minzoom: Math.min(...LEVELS),
        maxzoom: FINEST_ZOOM,
        attribution: CREDITS,
      },
    },
    layers: [...groundLayers(palette), ...roadLayers(palette), ...labelLayers(palette, dark)],
  };
}
