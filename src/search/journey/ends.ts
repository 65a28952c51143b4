import { maxBy, minBy } from "../../base/collections.ts";
import { findCoordinates } from "../../geo/coordinates.ts";
import { decodePlusCode, findPlusCode } from "../../geo/plus-code.ts";
import { distance, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { namesOf } from "../../pack/names.ts";
import type { Area, Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { nameKey, words } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { findNearby } from "../nearby/find-nearby.ts";
import { type KindSearch, readKindSearch } from "../nearby/kind-search.ts";
import { type Request, understand } from "../question/request.ts";
import { wordsOutside } from "../question/words.ts";
import type { Candidate } from "../rank/candidates.ts";
import { quickRanking } from "../rank/rank.ts";
import { resolvePhrase } from "../resolve.ts";

/** Where a journey starts, stops or ends. */
export interface End {
  place: Place;
  /** Set when the end is a whole town or district. */
  area?: Area | undefined;
  /** It is the asker's own position. */
  isAsker?: true;
  /** It was described, or the words fit its name only loosely. */
  isGuess?: true;
}

const NEAR_METERS = 50_000;
const FAMOUS = 0.6;
/** These bear the name of the place that they point to. */
const SIGNPOST = /^tourism\/information\/(?:board|guidepost|map|route_marker)/;
const STREET = /^highway\/(?!bus_stop)/;
const SETTLEMENT = /^place\/(?:city|town|village|hamlet|suburb)$/;

/** A bare position as a place, named by its coordinates. */
export function placeAt({ lat, lng }: Point): Place {
  return { ref: "", name: `${lat.toFixed(5)}, ${lng.toFixed(5)}`, lat, lng, kinds: [], tags: {}, fame: 0 };
}

function statedPoint(text: string, near: Point | undefined): Point | undefined {
  const code = findPlusCode(text);
  if (code) return code.short && !near ? undefined : decodePlusCode(code.code, near);
  return findCoordinates(text)?.point;
}

/** A brand and no more, as there is not in "Alder Gate" although Gate is one. */
export function isBrandAlone({ brand }: KindSearch, { words: all, kinds, cues }: Request): boolean {
  return !!brand && wordsOutside(all, [brand, ...kinds, ...cues.nearest]).every((word) => word.stop);
}

/** "The nearest pharmacy", "a Spar": any one will do, so the nearest is meant. */
async function nearestOfKind(request: Request, context: Context): Promise<Place | undefined> {
  const { anchor, cues, text } = request;
  const search = readKindSearch(request);
  if (!anchor || !search || search.landmark || search.leftover.length > 0) return undefined;
  if (cues.nearest.length === 0 && !isBrandAlone(search, request) && !/^(?:an?|some|any) /i.test(text))
    return undefined;
  const around = { center: anchor, origin: "asker" as const, meters: NEAR_METERS };
  const [match] = await findNearby({ ...search, wants: "nearest" }, around, request, context);
  return match?.place;
}

function placesNamed(name: string, { library }: Context): Place[] {
  const key = nameKey(name);
  return library.shelves("places").flatMap((shelf) => {
    const [rarest] = minBy(shelf.knownTerms(words(name).map(term.nameWord)), ([, count]) => count) ?? [];
    const places = rarest ? shelf.withTerm(rarest) : [];
    return places.filter((place) => namesOf(place).some((each) => nameKey(each) === key));
  });
}

/** A name made of a region and a kind, such as "Brandenburg Gate", can pass for no name at all. */
function exactlyNamed(text: string, near: Point | undefined, context: Context): Place | undefined {
  const places = placesNamed(text.replace(/^the /i, ""), context);
  return maxBy(places, (place) => place.fame - (near ? distance(near, place) / NEAR_METERS : 0));
}

/** The village itself, since the middle of its boundary may lie on a mountainside. */
function centreOf(area: Area, text: string, context: Context): Place | undefined {
  return [text, area.name]
    .flatMap((name) => placesNamed(name, context))
    .find((place) => SETTLEMENT.test(place.kinds[0] ?? "") && distanceToShape(place, area.shape) === 0);
}

/** What a signpost most likely points to: the best-known place that shares the rarest word of its name. */
function pointedTo(request: Request, context: Context): Place | undefined {
  const rarest = maxBy(request.words, (word) => word.rarity);
  return quickRanking(request, context).find(
    ({
      place: {
        kinds: [kind = ""],
      },
      name,
    }) => !SIGNPOST.test(kind) && !STREET.test(kind) && name.words.some((word) => word === rarest),
  )?.place;
}

/** A street named after the place asked for, or any station in Alder for "Alder station". */
function fitsLoosely({ place, name }: Candidate, { words: all, kinds, mentions }: Request): boolean {
  if (STREET.test(place.kinds[0] ?? "") && !name.whole) return true;
  const cities = mentions.filter(({ senses: [sense] }) => !!sense && sense.area.name === place.town);
  const proper = wordsOutside(all, [...kinds, ...cities]).filter((word) => word.proper > 0.5);
  return proper.length > 0 && !proper.some(({ start }) => name.words.some((word) => word.start === start));
}

/** "Paris" is the city, even where a shop has it in its name. */
function namesFarTown({ mentions, words: all }: Request): boolean {
  return mentions.some(
    ({ words: said, spelling, senses }) =>
      said.length === all.length && spelling === "exact" && senses.some(({ area }) => area.fame > FAMOUS),
  );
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
  if (nearest) return { place: nearest };
  const resolved = await resolvePhrase({ start: 0, end: text.length }, request, context);
  if (resolved?.area)
    return { place: centreOf(resolved.area, text, context) ?? resolved.place, area: resolved.area };
  if (resolved?.candidate && !resolved.candidate.name.whole && namesFarTown(request)) return undefined;
  const place = resolved?.place ?? exactlyNamed(text, near, context);
  const [kind = ""] = place?.kinds ?? [];
  if (place && SIGNPOST.test(kind)) return { place: pointedTo(request, context) ?? place, isGuess: true };
  const isLoose = !!resolved?.candidate && fitsLoosely(resolved.candidate, request);
  return place && { place, ...(isLoose && { isGuess: true }) };
}
