import {
  addProtocol,
  type GeoJSONSource,
  MapLibreMap,
  type MapOptions,
  removeProtocol,
  setWorkerUrl,
} from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";
import { PACKS, WORLD } from "./expressions.ts";
import { OUTLINE_GONE } from "./ground-layers.ts";
import { supplyImage } from "./images.ts";
import { styleOf } from "./style.ts";
import { worldOutline } from "./world.ts";

export { FIRST_LABEL_LAYER } from "./label-layers.ts";

export interface DrawnMapOptions extends Omit<MapOptions, "container" | "style"> {
  /** An uncompressed vector tile from all the packs, or undefined where none has one. */
  tile(z: number, x: number, y: number): Promise<Uint8Array | undefined>;
  dark: boolean;
}

export interface DrawnMap {
  /** Sources, layers and images that are added to it, once it has loaded, outlast `setDark` and `refresh`. */
  map: MapLibreMap;
  setDark(dark: boolean): void;
  /** Asks for every tile again. Call it after a pack is added, updated or removed. */
  refresh(): void;
  remove(): void;
}

const CLOSEST_ZOOM = 19.5;
/** A finger may miss a label by this many pixels. */
const TAP_REACH = 10;

/** Protocols are shared by every map on a page, so each map has its own. */
let mapsMade = 0;

/** Draws the packs' maps over an outline of the world. Other options go to MapLibre. */
export function createMap(container: HTMLElement, { tile, dark, ...options }: DrawnMapOptions): DrawnMap {
  const protocol = `packs${++mapsMade}`;
  const tiles = `${protocol}://tile/{z}/{x}/{y}`;
  setWorkerUrl(workerUrl);
  addProtocol(protocol, async ({ url }) => {
    const [z, x, y] = url.split("/").slice(-3).map(Number) as [number, number, number];
    return { data: new Uint8Array((await tile(z, x, y)) ?? []).buffer };
  });
  const map = new MapLibreMap({
    container,
    style: styleOf(dark, tiles),
    maxZoom: CLOSEST_ZOOM,
    localIdeographFontFamily: false,
    ...options,
  });
  map.setMissingStyleImageResolver((id) => supplyImage(map, id));
  const styled = map.once("style.load");
  styled.then(() => outlineWhenSeen(map)).catch((error) => map.fire("error", { error }));
  return {
    map,
    setDark(isDark) {
      void styled.then(() => restyle(map, isDark, tiles));
    },
    refresh() {
      void styled.then(() => map.getSource(PACKS) && map.refreshTiles(PACKS));
    },
    remove() {
      map.remove();
      removeProtocol(protocol);
    },
  };
}

/** The outline is costly to load, and a map that stays within a town never shows it. */
async function outlineWhenSeen(map: MapLibreMap): Promise<void> {
  while (map.getZoom() >= OUTLINE_GONE) await map.once("zoom");
  const atlas = await import("world-atlas/countries-50m.json?raw");
  await map.getSource<GeoJSONSource>(WORLD)?.setData(worldOutline(JSON.parse(atlas.default)));
}

/** Recolours the map's own layers in place, which leaves pins and routes as they are. */
function restyle(map: MapLibreMap, dark: boolean, tiles: string): void {
  for (const layer of styleOf(dark, tiles).layers) {
    if (!map.getLayer(layer.id)) continue;
    for (const [name, value] of Object.entries(layer.paint ?? {}))
      map.setPaintProperty(layer.id, name as never, value as never);
    if (layer.type === "symbol") map.setLayoutProperty(layer.id, "icon-image", layer.layout?.["icon-image"]);
  }
}

/** The ref of the labelled place under a point of the screen, if there is one. */
export function placeAt(map: MapLibreMap, { x, y }: { x: number; y: number }): string | undefined {
  const within = (reach: number) =>
    map
      .queryRenderedFeatures([
        [x - reach, y - reach],
        [x + reach, y + reach],
      ])
      .find(({ source, properties }) => source === PACKS && properties.place);
  return (within(1) ?? within(TAP_REACH))?.properties.place;
}
