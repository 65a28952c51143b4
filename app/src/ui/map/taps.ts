import type { MapLibreMap, MapMouseEvent } from "maplibre-gl";
import { distance } from "../../../../src/geo/point.ts";
import { placeAt } from "../../map/index.ts";
import { sheetSize } from "../parts/sheet.tsx";
import { engine } from "../state/engine.ts";
import { close, sheet } from "../state/navigation.ts";
import { dropPin, openPlace } from "../state/places.ts";
import { attempt } from "../state/toast.ts";

const FINGER_PIXELS = 14;
/** From this zoom, a tap finds a place even if it has no label. */
const CLOSE_ZOOM = 16;
const LONG_PRESS_MS = 550;
/** A tap waits this long, in case it is half of a double tap that zooms. */
const DOUBLE_TAP_MS = 280;

async function tap(map: MapLibreMap, { point, lngLat }: MapMouseEvent): Promise<void> {
  const screen = sheet.value;
  if (screen.type === "pick") return void map.easeTo({ center: lngLat });
  const ref = placeAt(map, point);
  const meters = distance(lngLat, map.unproject([point.x + FINGER_PIXELS, point.y]));
  const place =
    (ref ? await engine.place(ref) : undefined) ??
    (map.getZoom() >= CLOSE_ZOOM ? await engine.placeAt(lngLat.wrap(), { meters }) : undefined);
  if (sheet.value !== screen) return;
  if (place) openPlace(place);
  else if (screen.type === "place") close("place");
  else sheetSize.value = "peek";
}

/** A tap opens a place, or else clears the view. A long press or a right click drops a pin. */
export function listenForTaps(map: MapLibreMap): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let wasLong = false;
  const cancel = () => clearTimeout(timer);
  const after = (delay: number, action: () => void) => {
    cancel();
    timer = setTimeout(action, delay);
  };
  const press = ({ lngLat }: Pick<MapMouseEvent, "lngLat">) => {
    cancel();
    if (!wasLong) dropPin(lngLat.wrap());
    wasLong = true;
  };
  map.getCanvas().addEventListener("pointerdown", () => {
    wasLong = false;
  });
  map.on("click", (event) => {
    if (wasLong || event.originalEvent.target !== map.getCanvas()) return;
    after(DOUBLE_TAP_MS, () => attempt(() => tap(map, event)));
  });
  map.on("contextmenu", press);
  // iOS sends no contextmenu event.
  map.on("touchstart", (event) =>
    event.points.length === 1 ? after(LONG_PRESS_MS, () => press(event)) : cancel(),
  );
  for (const type of ["touchend", "touchcancel", "movestart", "dblclick"] as const) map.on(type, cancel);
}
