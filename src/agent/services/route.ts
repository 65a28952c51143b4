import type { Point } from "../../geo/point.ts";
import type { Mode, NoRoute, Route } from "../../route/route.ts";
import type { Context } from "../../search/context.ts";

export const TRAVEL_MODES = ["walk", "bike", "car", "bus", "motorcycle", "taxi"] as const;
export type TravelMode = (typeof TRAVEL_MODES)[number];

export interface RouteRow {
  duration_seconds: number;
  distance_meters: number;
  mode: TravelMode;
  elevation_gain_m?: number;
  elevation_loss_m?: number;
}

export type RouteHit = { found: true; row: RouteRow; route: Route } | NoRoute;

/** Packs hold no timetables, so every motor vehicle goes as a car does. */
function profileOf(mode: TravelMode): Mode {
  return mode === "walk" || mode === "bike" ? mode : "car";
}

export function findRoute({ router }: Context, from: Point, to: Point, mode: TravelMode): RouteHit {
  const route = router.route(from, to, { mode: profileOf(mode) });
  if (!route.found) return route;
  const { seconds, meters, climb } = route;
  const row = {
    duration_seconds: Math.round(seconds * 10) / 10,
    distance_meters: Math.round(meters),
    mode,
    ...(climb && { elevation_gain_m: Math.round(climb.ascent), elevation_loss_m: Math.round(climb.descent) }),
  };
  return { found: true, row, route };
}
