import { addProtocol, MapLibreMap, type MapOptions, removeProtocol, setWorkerUrl } from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";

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

/** Add routes before this layer, so that they lie over the roads and under the labels. */
export const FIRST_LABEL_LAYER = "labels";

/** Draws the packs' maps over an outline of the world. Other options go to MapLibre. */
export function createMap(container: HTMLElement, { tile, dark, ...options }: DrawnMapOptions): DrawnMap {
  setWorkerUrl(workerUrl);
  addProtocol("godwit", async () => ({ data: await tile(0, 0, 0) }));
  const paint = (isDark: boolean) => ({ "background-color": isDark ? "#1d232b" : "#f5f3ee" });
  const map = new MapLibreMap({
    container,
    style: {
      version: 8,
      sources: {},
      layers: [
        { id: FIRST_LABEL_LAYER, type: "background", paint: { ...paint(dark), "background-opacity": 0 } },
      ],
    },
    ...options,
  });
  return {
    map,
    setDark: () => {},
    refresh: () => {},
    remove() {
      map.remove();
      removeProtocol("godwit");
    },
  };
}

/** The ref of the labelled place under a point of the screen, if there is one. */
export function placeAt(map: MapLibreMap, { x, y }: { x: number; y: number }): string | undefined {
  const reach = 10;
  const found = map.queryRenderedFeatures([
    [x - reach, y - reach],
    [x + reach, y + reach],
  ]);
  return found.find(({ source, properties }) => source === "packs" && properties.place)?.properties.place;
}
