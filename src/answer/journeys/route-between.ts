import { GodwitError } from "../../base/errors.ts";
import { isOnEarth, type Point } from "../../geo/point.ts";
import type { Mode, NoRoute, Route, RouteOptions } from "../../route/route.ts";
import type { Context } from "../../search/context.ts";
import { findEnd, placeAt } from "../../search/journey/ends.ts";
import type { Pin } from "../answer.ts";
import { LONGEST_QUESTION, pinOf } from "../direct.ts";
import { clipped } from "../wording/phrases.ts";

/** A position, or text: a name, an address, coordinates or a plus code. */
export type RouteEnd = Point | string;

export interface RouteRequest extends Omit<RouteOptions, "mode"> {
  /** `walk` by default. */
  mode?: Mode;
  /** Where the traveller is: what "here" means, and which of several namesakes is meant. */
  at?: Point;
}

/** A route or the reason for none, with the places that the two ends were taken to be. */
export type RouteResult = (Route | NoRoute) & { from: Pin; to: Pin };

const HERE = /^\s*(?:here|me|my (?:location|position))\s*$/i;
const PAIR = /^\s*([+-]?\d+(?:\.\d+)?)\s*,\s*([+-]?\d+(?:\.\d+)?)\s*$/;

function pinAt(point: Point): Pin {
  if (typeof point?.lat === "number" && typeof point.lng === "number" && isOnEarth(point))
    return pinOf(placeAt(point));
  throw new GodwitError("A position needs a latitude within ±90 and a longitude within ±180.");
}

async function pinFor(end: RouteEnd, near: Point | undefined, at: Point | undefined, context: Context) {
  if (typeof end !== "string") return pinAt(end);
  if (!end.trim()) throw new GodwitError("An end of the route is empty; give a name or coordinates.");
  if (end.length > LONGEST_QUESTION)
    throw new GodwitError(`A name has ${end.length} characters, and the limit is ${LONGEST_QUESTION}.`);
  const [, lat, lng] = PAIR.exec(end) ?? [];
  if (lat) return pinAt({ lat: Number(lat), lng: Number(lng) });
  if (HERE.test(end)) {
    if (at) return pinAt(at);
    throw new GodwitError(`"${end.trim()}" needs your position; give it with --at.`);
  }
  const found = await findEnd(end.trim(), near, new Date(), context);
  return found && !found.place.approximate ? pinOf(found.place) : undefined;
}

function unknown(end: RouteEnd): never {
  const name = clipped(String(end).replace(/[\s\p{Cc}]+/gu, " "), 80).trim();
  throw new GodwitError(`The packs cannot place "${name}"; check the spelling, or give coordinates.`);
}

/** Finds a route between two ends. Each name is looked for near the other end. */
export async function routeBetween(
  start: RouteEnd,
  end: RouteEnd,
  { mode = "walk", stepFree, maxGrade, at }: RouteRequest,
  context: Context,
): Promise<RouteResult> {
  if (at) pinAt(at);
  const rough = await pinFor(start, at, at, context);
  const to = (await pinFor(end, rough ?? at, at, context)) ?? unknown(end);
  const from = (at && rough) ?? (await pinFor(start, to, at, context)) ?? rough ?? unknown(start);
  return { from, to, ...context.router.route(from, to, { mode, stepFree, maxGrade }) };
}
