import { computed, effect } from "@preact/signals";
import { Bookmark } from "lucide-preact";
import { type MapLibreMap, Marker } from "maplibre-gl";
import { type ComponentChild, render } from "preact";
import type { Pin } from "../../../../src/answer/answer.ts";
import type { Point } from "../../../../src/geo/point.ts";
import { placeKey } from "../../saved/format.ts";
import { saved } from "../../saved/store.ts";
import { sheet } from "../state/navigation.ts";
import { openPlace } from "../state/places.ts";
import { chosenPoint, devicePosition } from "../state/position.ts";
import { routeSpot, scene } from "../state/scene.ts";
import { nameOf } from "../words.ts";

/** Each is an element that moves with every frame. */
const MOST_SAVED = 200;

type Mark = [at: Point, look: ComponentChild];

/** Keeps markers on the map for whatever `marks` returns. A higher `level` lies on top. */
function keep(map: MapLibreMap, level: number, marks: () => Mark[]): void {
  effect(() => {
    const markers = marks().map(([at, look]) => {
      const element = document.createElement("div");
      element.style.zIndex = String(level);
      render(look, element);
      const marker = new Marker({ element }).setLngLat(at).addTo(map);
      // MapLibre calls every marker a button, and these hold their own or are only marks.
      for (const name of ["role", "aria-label", "tabindex"]) element.removeAttribute(name);
      return marker;
    });
    return () => {
      for (const marker of markers) {
        render(null, marker.getElement());
        marker.remove();
      }
    };
  });
}

function PinMark({ pin, number, isMain }: { pin: Pin; number?: number; isMain: boolean }) {
  return (
    <button
      type="button"
      class={["pin", isMain && "main", pin.approximate && "approximate"].filter(Boolean).join(" ")}
      aria-label={`Pin${number ? ` ${number}` : ""}: ${nameOf(pin)}`}
      onClick={() => sheet.value.type !== "place" && openPlace(pin)}
    >
      <svg viewBox="0 0 32 42" aria-hidden="true">
        <path d="M16 40.5C13 33 1.5 26 1.5 16a14.5 14.5 0 0 1 29 0c0 10-11.5 17-14.5 24.5z" />
        {number ? (
          <text x="16" y="21.5">
            {number}
          </text>
        ) : (
          <circle cx="16" cy="16" r="5" />
        )}
      </svg>
      {isMain && pin.ref && <span class="pin-name" data-name={nameOf(pin)} />}
    </button>
  );
}

function dot(at: Point | undefined, sort: string, label: string): Mark[] {
  return at ? [[at, <div key={sort} class={`dot ${sort}`} role="img" aria-label={label} />]] : [];
}

const pinMarks = computed(() =>
  scene.value.pins.map((pin, index, { length }): Mark => {
    const number = length > 1 ? index + 1 : undefined;
    return [pin, <PinMark key={index} pin={pin} number={number} isMain={index === 0} />];
  }),
);

function savedMarks(): Mark[] {
  const pinned = scene.value.pins.map(placeKey);
  const places = saved.value.places.filter((place) => !pinned.includes(placeKey(place)));
  return places.slice(0, MOST_SAVED).map((place) => [
    place,
    // The list of saved places is the keyboard's way to these.
    <button
      key={placeKey(place)}
      type="button"
      class="saved-mark"
      tabIndex={-1}
      aria-label={`Saved: ${nameOf(place)}`}
      onClick={() => openPlace(place)}
    >
      <Bookmark size={13} fill="currentColor" />
    </button>,
  ]);
}

export function showMarkers(map: MapLibreMap): void {
  keep(map, 1, savedMarks);
  keep(map, 2, () => dot(scene.value.routes[0]?.geometry[0], "start", "Start of the route"));
  keep(map, 3, () => dot(devicePosition.value, "device", "Your location"));
  keep(map, 3, () => dot(chosenPoint.value, "chosen", "Chosen point"));
  keep(map, 4, () => dot(routeSpot.value, "spot", "This part of the route"));
  keep(map, 5, () => pinMarks.value.slice(1));
  keep(map, 6, () => pinMarks.value.slice(0, 1));
  scene.subscribe(() => {
    routeSpot.value = undefined;
  });
}
