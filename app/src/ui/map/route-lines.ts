import { computed, effect } from "@preact/signals";
import type { GeoJSONSource, MapLibreMap } from "maplibre-gl";
import { FIRST_LABEL_LAYER } from "../../map/index.ts";
import { isDark } from "../state/appearance.ts";
import { scene } from "../state/scene.ts";

const LAYERS = [
  { id: "route-edge", width: 10, light: "#ffffff", dark: "#0b1524" },
  { id: "route", width: 6, light: "#1763d6", dark: "#6fb0ff" },
];

const lines = computed(() => ({
  type: "MultiLineString" as const,
  coordinates: scene.value.routes.map(({ geometry }) => geometry.map(({ lat, lng }) => [lng, lat])),
}));

export function showRoutes(map: MapLibreMap): void {
  map.addSource("route", { type: "geojson", data: lines.value });
  for (const { id, width } of LAYERS) {
    const layout = { "line-cap": "round", "line-join": "round" } as const;
    map.addLayer(
      { id, type: "line", source: "route", layout, paint: { "line-width": width } },
      FIRST_LABEL_LAYER,
    );
  }
  effect(() => {
    for (const { id, light, dark } of LAYERS)
      map.setPaintProperty(id, "line-color", isDark.value ? dark : light);
  });
  lines.subscribe((data) => map.getSource<GeoJSONSource>("route")?.setData(data));
  // Nothing else in the page tells what the canvas shows.
  map.on("idle", () => {
    const drawn = map.queryRenderedFeatures({ layers: ["route"] }).length > 0;
    map.getContainer().dataset.route = drawn ? "drawn" : "none";
  });
}
