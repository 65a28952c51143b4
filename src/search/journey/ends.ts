import { maxBy, minBy } from "../../base/collections.ts";
import { findCoordinates } from "../../geo/coordinates.ts";
import { decodePlusCode, findPlusCode } from "../../geo/plus-code.ts";
import { boxesAround, distance, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { namesOf } from "../../pack/names.ts";
import type { Area, Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { nameKey, words } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { findNearby } from "../nearby/find-nearby.ts";
import { type KindSearch, readKindSearch } from "../nearby/kind-search.ts";
import { type Request, understand } from "../question/request.ts";
import { type Word, wordsOutside } from "../question/words.ts";
import type { Candidate } from "../rank/candidates.ts";
import { quickRanking } from "../rank/rank.ts";
import { resolvePhrase } from "../resolve.ts";
import type { Sense } from "../where/mentions.ts";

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
/** "The airport" may be well out of town, but not in another region. */
const SAME_REGION_METERS = 100_000;
/** Travellers name a lesser town only when it is within a day's trip. */
const DAY_TRIP_METERS = 300_000;
const IN_TOWN_METERS = 10_000;
export const FAMOUS = 0.6;
const NOTABLE = 0.3;
const SCRAP_OF_NAME = 0.3;
const IN_THE_HILLS = /^(?:natural\/(?:peak|volcano|saddle)|tourism\/(?:alpine|wilderness)_hut)/;
const SIGHT = /^(?:building|historic|amenity\/place_of_worship|tourism\/(?:attraction|museum))/;
/** These bear the name of the place that they point to. */
const SIGNPOST = /^tourism\/information\/(?:board|guidepost|map|route_marker)/;
const AIRPORT = /airport|a[eé]ro(?:port|puerto)|flughafen/i;
const MINOR_AIRFIELD = /heli|(?:sea|float)plane/i;
const STREET = /^highway\/(?!bus_stop)/;
const SETTLEMENT = /^place\/(?:city|town|village|hamlet|suburb|islet)$/;

export function isInTheHills({ kinds }: Place): boolean {
  return kinds.some((kind) => IN_THE_HILLS.test(kind));
}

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

/** The peak or hut that has the words in its name: on a hike, "Alder" is Alder Peak and not the Alder Brook. */
export function summitNamed(text: string, near: Point, { library }: Context): End | undefined {
  const said = words(text.replace(/^(?:the|mount|mt\.?) /i, ""));
  const summits = library
    .shelves("places")
    .flatMap((shelf) => shelf.withTerm(term.nameWord(said.at(-1) ?? ""), boxesAround(near, NEAR_METERS)))
    .filter((place) => isInTheHills(place) && distance(near, place) < NEAR_METERS)
    .filter(({ name = "" }) => said.every((word) => words(name).includes(word)));
  const place = maxBy(summits, ({ fame }) => fame);
  return place && { place, ...(summits.length > 1 && { isGuess: true }) };
}

/** A street or a shop named after the place asked for, or any station in Alder for "Alder station". */
function fitsLoosely({ place, name }: Candidate, { words: all, kinds, mentions }: Request): boolean {
  if (STREET.test(place.kinds[0] ?? "") && !name.whole) return true;
  if (name.words.length > 0 && name.cover < SCRAP_OF_NAME && place.fame < NOTABLE) return true;
  const cities = mentions.filter(({ senses: [sense] }) => !!sense && sense.area.name === place.town);
  const proper = wordsOutside(all, [...kinds, ...cities]).filter((word) => word.proper > 0.5);
  return proper.length > 0 && !proper.some(({ start }) => name.words.some((word) => word.start === start));
}

/** The areas that the words name, with nothing left over. */
function sensesOfAll({ mentions, words: all }: Request): Sense[] {
  return mentions.flatMap(({ words: said, spelling, senses }) =>
    said.length === all.length && spelling === "exact" ? senses : [],
  );
}

/** "Paris" is the city, even where a shop has it in its name. */
function namesFarTown(request: Request): boolean {
  return sensesOfAll(request).some(({ area }) => area.fame > FAMOUS);
}

/** The town or island outside every pack that the words name, if a traveller at the anchor could mean it. */
export function townBeyond(request: Request): Area | undefined {
  const { anchor } = request;
  const isNear = (area: Area) =>
    !!anchor && area.kind !== "district" && distance(anchor, area) < DAY_TRIP_METERS;
  const areas = sensesOfAll(request).flatMap(({ area, covered }) =>
    !covered && (area.fame > FAMOUS || isNear(area)) ? [area] : [],
  );
  return maxBy(areas, (area) => area.fame + 0.3 * Number(isNear(area)));
}

/** "The airport", "the main station": a kind, which means the one that is here. */
export function isKindAlone({ words: all, kinds }: Request): boolean {
  const sure = kinds.filter(({ strength }) => strength > 0.9);
  const isPlain = (word: Word) => word.stop || /^(?:main|central)$/.test(word.word);
  return sure.length > 0 && wordsOutside(all, sure).every(isPlain) && !all.some((word) => word.capital);
}

/** The airport that airlines use. Maps tag heliports, seaplane docks and gliding fields in the same way. */
export function airportNear(near: Point, { library }: Context): End | undefined {
  const isForAirlines = ({ name = "", tags, listings = [], closed, approximate }: Place) =>
    !(closed || approximate || MINOR_AIRFIELD.test(name)) &&
    (!!tags.iata || AIRPORT.test(name) || listings.some(({ alt }) => alt?.includes("IATA")));
  const airports = library
    .shelves("places")
    .flatMap((shelf) => [...shelf.nearest(near, SAME_REGION_METERS, [term.kind("aeroway/aerodrome")])])
    .map(({ record }) => record)
    .filter(isForAirlines);
  const place = maxBy(airports, (each) => each.fame - distance(near, each) / SAME_REGION_METERS);
  return place && { place };
}

export function isCalled(text: string, place: Place): boolean {
  return namesOf(place).some((name) => nameKey(name) === nameKey(text.replace(/^the /i, "")));
}

/** A place here that bears just the name said, when the best ranked bears another and is hardly better known. */
function trulyNamed(ranked: Place, request: Request, context: Context): Place | undefined {
  if (isKindAlone(request) || isCalled(request.text, ranked)) return undefined;
  const exact = exactlyNamed(request.text, ranked, context);
  const isRival = exact && distance(exact, ranked) < NEAR_METERS && exact.fame > ranked.fame - 0.1;
  return isRival && !SIGNPOST.test(exact.kinds[0] ?? "") && !STREET.test(exact.kinds[0] ?? "")
    ? exact
    : undefined;
}

/** "The cathedral" may be mapped as a plain church, with the word only in its name. */
function namedAsKind({ words: all, anchor }: Request, { library }: Context): End | undefined {
  const word = all.at(-1)?.word ?? "";
  const town = anchor ? boxesAround(anchor, IN_TOWN_METERS) : [];
  const places = library.shelves("places").flatMap((shelf) => shelf.withTerm(term.nameWord(word), town));
  const sights = places.filter(
    (place) =>
      !!anchor &&
      distance(anchor, place) < IN_TOWN_METERS &&
      place.fame > NOTABLE &&
      SIGHT.test(place.kinds[0] ?? ""),
  );
  const place = maxBy(sights, ({ fame }) => fame);
  return place && { place, isGuess: true };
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
  if (near && /^(?:the )?airport$/i.test(text)) return airportNear(near, context);
  const request = understand(text, { anchor: near, now }, context);
  if (request.words.length === 0) return undefined;
  const nearest = await nearestOfKind(request, context);
  if (nearest) return { place: nearest };
  const resolved = await resolvePhrase({ start: 0, end: text.length }, request, context);
  if (resolved?.area)
    return { place: centreOf(resolved.area, text, context) ?? resolved.place, area: resolved.area };
  if (resolved?.candidate && !resolved.candidate.name.whole && namesFarTown(request)) return undefined;
  const exact = resolved?.candidate && trulyNamed(resolved.place, request, context);
  if (exact) return { place: exact };
  const place = resolved?.place ?? exactlyNamed(text, near, context);
  const isMissing = !place || (!!near && distance(near, place) > SAME_REGION_METERS);
  if (isMissing && isKindAlone(request)) return namedAsKind(request, context);
  const [kind = ""] = place?.kinds ?? [];
  if (place && SIGNPOST.test(kind)) return { place: pointedTo(request, context) ?? place, isGuess: true };
  // "The nearest" was not measured if it came to this.
  const isLoose =
    request.cues.nearest.length > 0 || (!!resolved?.candidate && fitsLoosely(resolved.candidate, request));
  return place && { place, ...(isLoose && { isGuess: true }) };
}
