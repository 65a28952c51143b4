import { GodwitError } from "../base/errors.ts";
import { distance, type Point } from "../geo/point.ts";
import { kindLabel } from "../kinds/catalog.ts";
import { namesOf } from "../pack/names.ts";
import type { Place } from "../pack/records.ts";
import type { Context } from "../search/context.ts";
import { type End, findEnd, placeAt } from "../search/journey/ends.ts";
import { readKindSearch } from "../search/nearby/kind-search.ts";
import { type Request, understand } from "../search/question/request.ts";
import { visibleText } from "../text/markup.ts";
import { nameKey } from "../text/words.ts";
import type { AskOptions, Pin } from "./answer.ts";
import { BLANK } from "./conversation/memory.ts";
import { attempt } from "./conversation/query.ts";
import { checkInput, pinOf } from "./direct.ts";
import { checksFor, type NeedCheck, readNeeds, withNeeds } from "./needs.ts";
import { clipped } from "./wording/phrases.ts";
import { mainKind } from "./wording/places.ts";

const WIDEST_RADIUS = 50_000;

export interface SearchOptions extends Pick<AskOptions, "at" | "now"> {
  /** The most places to return: 10 unless given. */
  limit?: number;
  /** Where to look instead of around `at`: a position, or the name of a town, landmark or address. */
  near?: Point | string;
  /** How far from `near`, or else from `at`, in a straight line. At most 50,000. */
  radiusMeters?: number;
  /** Conditions in plain words, one each: "vegan", "wheelchair accessible", "open on Sunday at 9:00". */
  needs?: string[];
}

export interface FoundPlace extends Pin {
  /** What it is, in English: "café". */
  kind: string;
  town?: string;
  /** In a straight line from `near`, or from `at` when `near` is missing or a whole town. */
  meters?: number;
  /** Its OpenStreetMap tags; none for a place known only from a guide. */
  tags: Record<string, string>;
  /** How it stands with each condition. One that fails any is listed only when the query names it. */
  checks?: NeedCheck[];
}

export interface Findings {
  places: FoundPlace[];
  /** What `near` was taken to be. */
  near?: Pin;
  /** Why nothing was found, or why the first place is doubtful. */
  note?: string;
}

export function foundPlace(place: Place, from?: Point): FoundPlace {
  return {
    ...pinOf(place),
    kind: kindLabel(mainKind(place)),
    ...(place.town && { town: place.town }),
    ...(from && { meters: Math.round(distance(from, place)) }),
    tags: { ...place.tags },
  };
}

/** Rejects with a `GodwitError` when a name is not found. */
export async function locate(near: Point | string, at: Point | undefined, context: Context): Promise<End> {
  if (typeof near !== "string") {
    checkInput("near", { at: near });
    return { place: placeAt(near) };
  }
  checkInput(near, {});
  const end = await findEnd(near.trim(), at, new Date(), context);
  if (end) return end;
  const name = clipped(near.replace(/[\s\p{Cc}]+/gu, " ").trim(), 80);
  throw new GodwitError(`The packs cannot place "${name}"; check the spelling, or give coordinates.`);
}

function checkOptions({ at, near, limit = 1, radiusMeters }: SearchOptions): void {
  if (!Number.isInteger(limit) || limit < 1)
    throw new GodwitError("The limit must be a whole number from 1 up.");
  if (radiusMeters === undefined) return;
  if (!(radiusMeters > 0 && radiusMeters <= WIDEST_RADIUS))
    throw new GodwitError(`The radius must be over 0 and at most ${WIDEST_RADIUS} metres.`);
  if (!at && !near) throw new GodwitError('A radius needs a centre; give "near" or "at".');
}

/** Around a known place, a bare "bar" or "cafe" is the kind, and not a far town of that name. */
function withKindsFirst(request: Request): Request {
  const isKind = ({ start, end, stated }: Request["mentions"][0]) =>
    !stated && request.kinds.some((kind) => kind.start <= start && end <= kind.end);
  return { ...request, mentions: request.mentions.filter((mention) => !isKind(mention)) };
}

/** The candidates behind a quick answer, held to the conditions given. */
export async function findPlaces(query: string, options: SearchOptions, context: Context): Promise<Findings> {
  const { at, now = new Date(), limit = 10, radiusMeters, needs = [] } = options;
  checkInput(query, { at, now });
  checkOptions(options);
  const near = options.near === undefined ? undefined : await locate(options.near, at, context);
  const area = radiusMeters === undefined ? near?.area : undefined;
  const anchor = near && !area ? near.place : at;
  const reach = radiusMeters ?? (near && !area ? WIDEST_RADIUS : undefined);
  const admits = (place: Place) => !anchor || reach === undefined || distance(anchor, place) <= reach;

  const read = (request: Request) => (anchor || area ? withKindsFirst(request) : request);
  const asked = read(understand(query, { anchor, now }, context));
  const byKind = readKindSearch(asked);
  const isKind = byKind?.leftover.length === 0;
  const conditions = readNeeds(needs, isKind ? { ...asked, wishes: byKind.wishes } : undefined, context);
  const landmark = isKind && !area ? near?.place : undefined;
  const talk = { request: asked, context, memory: BLANK };
  const { reply } = await attempt({ text: query, area, landmark }, talk, (request) => ({
    ...(isKind ? withNeeds(read(request), conditions) : request),
    ...(reach && { admits }),
  }));

  const { status, places: pinned, considered = pinned } = reply;
  const candidates = status === "absent" || status === "clarify" ? pinned : considered;
  const isNamed = (place: Place) => namesOf(place).some((name) => nameKey(query).includes(nameKey(name)));
  const places: FoundPlace[] = [];
  for (const place of candidates.filter(admits)) {
    const checks = await checksFor(place, conditions, now);
    if (checks.some(({ verdict }) => verdict === "unmet") && !isNamed(place)) continue;
    if (places.push({ ...foundPlace(place, anchor), ...(checks.length > 0 && { checks }) }) >= limit) break;
  }
  // The reply knows nothing of the radius, or of places dropped since.
  const isReplyTrue = pinned[0]?.ref === places[0]?.ref && !(radiusMeters && status === "absent");
  const doubt = isReplyTrue && status !== "answered" && visibleText(reply.text);
  const note = doubt || (places.length === 0 && "Nothing in the packs fits all of that.");
  return { places, ...(near && { near: pinOf(near.place) }), ...(note && { note }) };
}

export async function searchPlaces(
  query: string,
  options: SearchOptions,
  context: Context,
): Promise<FoundPlace[]> {
  return (await findPlaces(query, options, context)).places;
}
