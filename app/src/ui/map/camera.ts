import { effect, untracked } from "@preact/signals";
import type { MapLibreMap } from "maplibre-gl";
import { boxOf, distanceToBox, type Point } from "../../../../src/geo/point.ts";
import type { InstalledPack } from "../../engine/index.ts";
import { sheetCover } from "../parts/sheet.tsx";
import { isWide, remembered } from "../state/appearance.ts";
import { engineState, packs } from "../state/engine.ts";
import { mapCenter } from "../state/position.ts";
import { type Framing, framing, scene } from "../state/scene.ts";
import { viewOf } from "./pack-view.ts";

export const lastView = remembered<{ center: Point; zoom: number } | undefined>("view", undefined);

/** Room for a pin, which stands above its point with its name on top. */
const MARGIN = { top: 76, bottom: 36, side: 76 };
const FLIGHT_MS = 700;

/** The edges of the map that lie under the search box and the sheet. */
function hiddenEdges() {
  const { bottom, left } = sheetCover();
  const top = isWide.peek() ? 0 : (document.querySelector(".chips")?.getBoundingClientRect().bottom ?? 0);
  return {
    top: top + MARGIN.top,
    bottom: bottom + MARGIN.bottom,
    left: left + MARGIN.side,
    right: MARGIN.side,
  };
}

function frame(map: MapLibreMap, { points, zoom }: Framing, animate = true): void {
  if (points.length === 0) return;
  const padding = hiddenEdges();
  const { clientWidth, clientHeight } = map.getContainer();
  const isInView = (point: Point) => {
    const { x, y } = map.project(point);
    return (
      x > padding.left &&
      x < clientWidth - padding.right &&
      y > padding.top &&
      y < clientHeight - padding.bottom
    );
  };
  if (zoom === undefined && points.every(isInView)) return;
  const [south, west, north, east] = boxOf(points);
  const hasRoom = padding.top + padding.bottom < clientHeight;
  map.fitBounds([west, south, east, north], {
    padding: hasRoom ? padding : 0,
    maxZoom: zoom ?? map.getZoom(),
    bearing: map.getBearing(),
    duration: FLIGHT_MS,
    animate,
  });
}

/** Shows a pack that has just come, or at the start any pack when the map is on none. */
function followPacks(map: MapLibreMap): void {
  let known: InstalledPack[] | undefined;
  effect(() => {
    if (engineState.value.phase !== "ready" || packs.value === known) return;
    const added = packs.value.filter(({ id, bounds }) => bounds && !known?.some((pack) => pack.id === id));
    const [wasEmpty, isStart] = [!known?.length, !known];
    known = packs.value;
    untracked(() => {
      const isOnOne = added.some(({ bounds }) => bounds && distanceToBox(map.getCenter(), bounds) === 0);
      if ((isStart && lastView.value && isOnOne) || scene.value.points.length > 0) return;
      const bounds = (added.find(({ coverage }) => coverage) ?? (wasEmpty ? added[0] : undefined))?.bounds;
      if (bounds) requestAnimationFrame(() => frame(map, viewOf(bounds), false));
    });
  });
}

export function followScenes(map: MapLibreMap): void {
  const noteCenter = () => {
    const { lat, lng } = map.getCenter().wrap();
    mapCenter.value = { lat, lng };
    if (packs.peek().length > 0) lastView.value = { center: { lat, lng }, zoom: map.getZoom() };
  };
  map.on("moveend", () => untracked(noteCenter));
  if (lastView.value) mapCenter.value = lastView.value.center;
  followPacks(map);

  let framed = "";
  effect(() => {
    const shown = scene.value;
    const key = JSON.stringify([boxOf(shown.points), shown.zoom]);
    if (key === framed) return;
    framed = key;
    // By the next frame, the screen that brought the scene has set the sheet's height.
    requestAnimationFrame(() => frame(map, shown));
  });
  framing.subscribe((wanted) => wanted && requestAnimationFrame(() => frame(map, wanted)));
}
