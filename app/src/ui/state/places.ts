import { signal } from "@preact/signals";
import type { Pin } from "../../../../src/answer/answer.ts";
import type { Point } from "../../../../src/geo/point.ts";
import type { PlaceCard } from "../../engine/index.ts";
import { placeKey } from "../../saved/format.ts";
import { addSaved, changeSaved, saved } from "../../saved/store.ts";
import { coordinates, nameOf } from "../words.ts";
import { engine } from "./engine.ts";
import { open } from "./navigation.ts";
import { position } from "./position.ts";
import { attempt, tell } from "./toast.ts";

export const STREET_ZOOM = 16;

type Known = Pin & Partial<Pick<PlaceCard, "kind" | "local">>;

/** Opens a card at once with what is known, and fills it in when a pack has the place. */
export function openPlace(known: Known, zoom?: number): void {
  const { ref, name, latinName, lat, lng, approximate, kind = "", local = { name } } = known;
  const pin = { ref, name, latinName, lat, lng, approximate };
  const card = signal<PlaceCard>({ ...pin, kind, local, facts: [], sources: [] });
  open({ type: "place", card, zoom }, "place");
  if (!ref) return;
  attempt(async () => {
    card.value = (await engine.place(ref, { at: position.value })) ?? card.value;
  });
}

export function pinAt(point: Point, name = coordinates(point)): Pin {
  return { ref: "", name, lat: point.lat, lng: point.lng };
}

export function dropPin(point: Point): void {
  openPlace({ ...pinAt(point), kind: "dropped pin" });
}

export function savedCopyOf(place: Pin) {
  return saved.value.places.find((each) => placeKey(each) === placeKey(place));
}

export function toggleSaved(place: Known): void {
  const copy = savedCopyOf(place);
  attempt(() => {
    if (copy) {
      const isOther = (each: Pin) => placeKey(each) !== placeKey(place);
      changeSaved((kept) => ({ ...kept, places: kept.places.filter(isOther) }));
      return tell(`Removed ${nameOf(place)}`, () => addSaved({ places: [copy] }));
    }
    const { ref, name, latinName, lat, lng, approximate, kind, local } = place;
    const when = new Date().toISOString();
    addSaved({ places: [{ ref, name, latinName, lat, lng, approximate, kind, local, saved: when }] });
  });
}
