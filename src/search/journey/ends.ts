import { findCoordinates } from "../../geo/coordinates.ts";
import { decodePlusCode, findPlusCode } from "../../geo/plus-code.ts";
import type { Point } from "../../geo/point.ts";
import type { Area, Place } from "../../pack/records.ts";
import type { Context } from "../context.ts";
import { findNearby } from "../nearby/find-nearby.ts";
import { readKindSearch } from "../nearby/kind-search.ts";
import { type Request, understand } from "../question/request.ts";
import { resolvePhrase } from "../resolve.ts";

/** Where a journey starts, stops or ends. */
export interface End {
  place: Place;
  /** Set when the end is a whole town or district. */
  area?: Area | undefined;
  /** It is the asker's own position. */
  isAsker?: true;
}

const NEAR_METERS = 50_000;

/** A bare position as a place, named by its coordinates. */
export function placeAt({ lat, lng }: Point): Place {
  return { ref: "", name: `${lat.toFixed(5)}, ${lng.toFixed(5)}`, lat, lng, kinds: [], tags: {}, fame: 0 };
}

function statedPoint(text: string, near: Point | undefined): Point | undefined {
  const code = findPlusCode(text);
  if (code) return code.short && !near ? undefined : decodePlusCode(code.code, near);
  return findCoordinates(text)?.point;
}

/** "The nearest pharmacy", "a Spar": any one will do, so the nearest is meant. */
async function nearestOfKind(request: Request, context: Context): Promise<Place | undefined> {
  const { anchor, cues, text } = request;
  const search = readKindSearch(request);
  if (!anchor || !search || search.landmark || search.leftover.length > 0) return undefined;
  if (cues.nearest.length === 0 && !search.brand && !/^(?:an?|some|any) /i.test(text)) return undefined;
  const around = { center: anchor, origin: "asker" as const, meters: NEAR_METERS };
  const [match] = await findNearby({ ...search, wants: "nearest" }, around, request, context);
  return match?.place;
}

/** The place that some words name. Of several that fit, one `near` the journey's other end is preferred. */
export async function findEnd(
  text: string,
  near: Point | undefined,
  now: Date,
  context: Context,
): Promise<End | undefined> {
  const point = statedPoint(text, near);
  if (point) return { place: placeAt(point) };
  const request = understand(text, { anchor: near, now }, context);
  if (request.words.length === 0) return undefined;
  const nearest = await nearestOfKind(request, context);
  return nearest ? { place: nearest } : resolvePhrase({ start: 0, end: text.length }, request, context);
}
