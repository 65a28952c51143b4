import { computed, signal } from "@preact/signals";
import type { Answer, Pin } from "../../../../src/answer/answer.ts";
import type { Point } from "../../../../src/geo/point.ts";
import type { Route } from "../../../../src/route/route.ts";
import { stack } from "./navigation.ts";
import { STREET_ZOOM } from "./places.ts";

/** Points to bring into view. Without `zoom`, the closest allowed, the map only pans, and only if it must. */
export interface Framing {
  points: Point[];
  zoom?: number;
}

/** What the open screens put on the map. The first pin is the main one. */
export interface Scene extends Framing {
  pins: Pin[];
  routes: Route[];
}

const TOWN_ZOOM = 12;
const EMPTY: Scene = { pins: [], routes: [], points: [] };

export function routesOf({ route, legs }: Answer): Route[] {
  return legs ?? (route ? [route] : []);
}

function sceneOf(pins: Pin[], routes: Route[], from?: Point): Scene {
  const points = [...pins, ...routes.flatMap(({ geometry }) => geometry), ...(from ? [from] : [])];
  return { pins, routes, points, zoom: pins.some((pin) => pin.approximate) ? TOWN_ZOOM : STREET_ZOOM };
}

const subject = computed(() => stack.value.findLast(({ type }) => /^(?:answer|place|route)$/.test(type)));

export const scene = computed((): Scene => {
  const screen = subject.value;
  if (screen?.type === "place") {
    const pins = [screen.card.value];
    return { pins, routes: [], points: pins, zoom: screen.zoom };
  }
  if (screen?.type === "route") {
    const [{ to }, result] = [screen.trip.plan.value, screen.trip.result.value];
    const pins = typeof to === "string" ? [] : [to];
    return result?.found ? sceneOf(pins, [result]) : { ...EMPTY, pins };
  }
  const answer = screen?.type === "answer" && screen.turn.shown.value;
  if (!answer) return EMPTY;
  const isFromHere = answer.sources.some(({ title }) => /your position/i.test(title));
  return sceneOf(answer.pins, routesOf(answer), isFromHere ? screen.turn.at : undefined);
});

/** Set it to move the map. */
export const framing = signal<Framing>();
/** A spot on a route that the user is pointing at, in its steps or its profile. */
export const routeSpot = signal<Point>();
