// What is open is a stack. The browser's history is kept as deep as it, so Back closes the top.

import { computed, type Signal, signal } from "@preact/signals";
import type { Source } from "../../../../src/answer/answer.ts";
import type { Point } from "../../../../src/geo/point.ts";
import type { PlaceCard } from "../../engine/index.ts";
import type { Turn } from "./conversation.ts";
import type { Trip } from "./trip.ts";

export type SheetScreen =
  | { type: "home" | "menu" | "saved" | "history" | "packs" | "model" }
  | { type: "answer"; turn: Turn }
  | { type: "source"; source: Source }
  /** Without `zoom`, the map moves only if the place is hidden. */
  | { type: "place"; card: Signal<PlaceCard>; zoom?: number }
  | { type: "share"; place: PlaceCard }
  | { type: "route"; trip: Trip }
  | { type: "pick"; onPick: (point: Point) => void };

type Overlay = { type: "search" } | { type: "driver"; place: PlaceCard };
type Screen = SheetScreen | Overlay;

const HOME: SheetScreen = { type: "home" };

export const stack = signal<Screen[]>([]);
export const top = computed(() => stack.value.at(-1) ?? HOME);
export const sheet = computed(
  () => stack.value.findLast((each): each is SheetScreen => !/^(?:search|driver)$/.test(each.type)) ?? HOME,
);

const historyDepth = (): number => history.state?.depth ?? 0;
let isRewinding = false;

function show(screens: Screen[]): void {
  stack.value = screens;
  if (isRewinding) return;
  for (let depth = historyDepth() + 1; depth <= screens.length; depth++) history.pushState({ depth }, "");
  isRewinding = historyDepth() > screens.length;
  if (isRewinding) history.go(screens.length - historyDepth());
}

/** Opens a screen over the others. The suggestions, and a top screen of the type `replacing`, give way to it. */
export function open(screen: Screen, replacing?: Screen["type"]): void {
  const under = stack.value.filter(({ type }) => type !== "search");
  show([...(replacing && under.at(-1)?.type === replacing ? under.slice(0, -1) : under), screen]);
}

/** Closes the top screen; with `type`, only if it is of that type. */
export function close(type?: Screen["type"]): void {
  if (!type || top.value.type === type) show(stack.value.slice(0, -1));
}

export function closeAll(): void {
  show([]);
}

addEventListener("popstate", () => {
  const wasOurs = isRewinding;
  isRewinding = false;
  show(wasOurs ? stack.value : stack.value.slice(0, historyDepth()));
});

// A reload keeps the history of screens that are gone.
closeAll();
