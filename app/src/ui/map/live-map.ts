// Keeps the map in step with what is open.

import { effect } from "@preact/signals";
import { NavigationControl } from "maplibre-gl";
import { createMap } from "../../map/index.ts";
import { isDark } from "../state/appearance.ts";
import { engine, packs } from "../state/engine.ts";
import { followScenes, lastView } from "./camera.ts";
import { showMarkers } from "./markers.tsx";
import { showRoutes } from "./route-lines.ts";
import { listenForTaps } from "./taps.ts";

export function startMap(container: HTMLElement): void {
  const drawn = createMap(container, {
    tile: (z, x, y) => engine.tile(z, x, y),
    dark: isDark.value,
    maxPitch: 0,
    attributionControl: { compact: false },
    ...lastView.value,
  });
  const { map } = drawn;
  map.addControl(new NavigationControl(), "top-right");
  const showBearing = () => container.classList.toggle("turned", map.getBearing() !== 0);
  map.on("rotate", showBearing);

  let [dark, installed] = [isDark.value, packs.value];
  effect(() => {
    if (isDark.value !== dark) drawn.setDark(isDark.value);
    if (packs.value !== installed) drawn.refresh();
    [dark, installed] = [isDark.value, packs.value];
  });
  followScenes(map);
  showMarkers(map);
  map.once("style.load", () => showRoutes(map));
  listenForTaps(map);
}
