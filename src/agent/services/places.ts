import { mainKind, pinName, readableName } from "../../answer/wording/places.ts";
import { sortedBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { distance, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import type { Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import type { Context } from "../../search/context.ts";
import { mergePacks, refsOf } from "../../search/merge.ts";
import { findInStraightLines } from "../../search/nearby/find-nearby.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import { type Request, understand } from "../../search/question/request.ts";
import { type Candidate, shareOf } from "../../search/rank/candidates.ts";
import { NameMatcher } from "../../search/rank/name-match.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { placeOfArea, resolveAddress } from "../../search/resolve.ts";
import { isIn, mainMention } from "../../search/where/mentions.ts";
import { checkLimit, checkPoint, checkQuery } from "./limits.ts";
import { osmIdentity } from "./refs.ts";

/** A result of `/places/search` or `/places/nearest`. */
export interface PlaceRow extends Point {
  osm_id: number;
  osm_type: "node" | "way" | "relation";
  name: string;
  name_en: string | null;
  category: string;
  distance_meters: number;
  locality: string | null;
  neighbourhood: string | null;
  street: string | null;
  fame: number;
}

/** A place as the service API gives it, and as the pack has it. */
export interface PlaceHit {
  row: PlaceRow;
  place: Place;
}

export interface PlaceQuery {
  /** A name or a category. Blank finds whatever is nearest. */
  query: string;
  at: Point;
  limit?: number | undefined;
  /** 100 by default. */
  radiusKm?: number | undefined;
  /** For a query such as "cafe open now". The present by default. */
  now?: Date | undefined;
}

const NEAREST_REACH = 25_000;
/** From each pack, this many of the nearest places with the query's rarest word are always considered. */
const NEAREST_NAMESAKES = 15;
/** A place that accounts for less of the query than this is no result. */
const LEAST_FIT = 0.3;

export function placeHit(place: Place, from: Point): PlaceHit {
  const [name, english] = [pinName(place), place.tags["name:en"] ?? readableName(place)];
  const row = {
    ...osmIdentity(place.ref),
    name,
    name_en: english && english !== name ? english : null,
    category: `${kindLabel(mainKind(place))}${place.closed ? " (closed for good)" : ""}`,
    distance_meters: Math.round(distance(from, place)),
    lat: place.lat,
    lng: place.lng,
    locality: place.town ?? null,
    neighbourhood: place.district ?? null,
    street: place.tags["addr:street"] ?? null,
    fame: place.fame,
  };
  return { row, place };
}

function nearestOf(
  { library }: Context,
  [at, meters]: [Point, number],
  count: number,
  accepts: (place: Place) => boolean,
  terms?: string[],
): Place[] {
  const lists = library.shelves("places").map((shelf) => {
    const list: Place[] = [];
    for (const { record } of shelf.nearest(at, meters, terms)) {
      if (accepts(record) && list.push(record) >= count) break;
    }
    return list;
  });
  return sortedBy(mergePacks(lists), (place) => distance(at, place));
}

/** The named places closest to a point. */
export function nearestPlaces(context: Context, at: Point, limit = 10): PlaceHit[] {
  checkPoint(at);
  checkLimit(limit);
  const isLandmark = (place: Place) => !!place.name && !place.approximate && !place.closed;
  return nearestOf(context, [at, NEAREST_REACH], limit, isLandmark)
    .slice(0, limit)
    .map((place) => placeHit(place, at));
}

/** When the query is only a category, with any wishes and town: such places, nearest first. */
async function byCategory(request: Request, at: Point, meters: number, context: Context): Promise<Place[]> {
  const search = readKindSearch(request);
  if (!search || search.leftover.length > 0 || search.landmark) return [];
  const area = mainMention(request.mentions)?.senses[0]?.area;
  const center = area && distanceToShape(at, area.shape) > 0 ? area : at;
  const around = { center, origin: "asker" as const, meters, ...(area && { area }) };
  const matches = await findInStraightLines({ ...search, wants: "any" }, around, request, context);
  return matches.map(({ place }) => place);
}

/** Towns and regions that the whole query names, and a house number in it. */
function areasAndAddresses(request: Request, context: Context): Place[] {
  const whole = request.mentions.filter(
    ({ words, spelling }) =>
      spelling === "exact" && request.words.every((word) => word.stop || words.includes(word)),
  );
  const address = resolveAddress(request, context);
  return [
    ...(address?.match.found ? [address.place] : []),
    ...whole.flatMap(({ senses }) => senses.map(({ area }) => placeOfArea(area))),
  ];
}

/** Places by how well their names, or failing that their descriptions, account for the query. */
function byName(request: Request, at: Point, meters: number, context: Context) {
  const telling = request.words.filter((word) => !word.stop);
  const ranked = new Map<string, Candidate>(
    quickRanking(request, context).map((each) => [each.place.ref, each]),
  );
  const towns = request.mentions.filter(({ chance }) => chance > 0.5).flatMap(({ words }) => words);
  const [rarest] = sortedBy(telling, (word) => Number(towns.includes(word)) * 20 - word.rarity);
  const namesakes = rarest
    ? nearestOf(context, [at, meters], NEAREST_NAMESAKES, () => true, [term.nameWord(rarest.word)])
    : [];
  const known = new Set([...ranked.values()].flatMap(({ place }) => refsOf(place)));
  const places = [
    ...[...ranked.values()].map(({ place }) => place),
    ...namesakes.filter((place) => !refsOf(place).some((ref) => known.has(ref))),
  ];
  const matcher = new NameMatcher(request, context.lexicon);
  const scored = places.map((place) => {
    const candidate = ranked.get(place.ref);
    const name = candidate?.name ?? matcher.match(place, new Set());
    const around = request.mentions.filter(({ senses }) => senses.some(({ area }) => isIn(place, area)));
    const asked = telling.filter(
      (word) => name.words.includes(word) || !around.some(({ words }) => words.includes(word)),
    );
    const said = shareOf(
      asked,
      (word) => name.words.includes(word),
      (word) => word.rarity,
    );
    const fit = Math.max(said * (0.5 + 0.5 * name.cover), 0.5 * (candidate?.text.softShare ?? 0));
    const standing = 0.25 * Math.sqrt(candidate?.chance ?? 0) + 0.2 * place.fame - (place.closed ? 0.2 : 0);
    const score = fit + standing - 0.04 * Math.log1p(distance(at, place) / 1_000);
    return { place, fit, score, isExact: name.whole && said > 0.99 };
  });
  return sortedBy(
    scored.filter(({ fit }) => fit >= LEAST_FIT),
    ({ score }) => -score,
  );
}

/** Places with a name, or of a category, within a radius. */
export async function searchPlaces(context: Context, wanted: PlaceQuery): Promise<PlaceHit[]> {
  const { query, at, limit = 6, radiusKm = 100, now = new Date() } = wanted;
  checkQuery(query);
  checkPoint(at);
  checkLimit(limit);
  if (!(radiusKm > 0)) throw new GodwitError("The radius must be more than zero kilometres.");
  if (!query.trim()) return nearestPlaces(context, at, limit);
  const meters = radiusKm * 1_000;
  const admits = (place: Place) => distance(at, place) <= meters;
  const request = { ...understand(query, { anchor: at, now }, context), admits };
  const ofKind = await byCategory(request, at, meters, context);
  // "Central Park" is a name before it is a category, but a café called Café is not, nor is a chain.
  const mayBeName = request.words.length > 1 && request.brands.length === 0;
  const named = mayBeName || ofKind.length < limit ? byName(request, at, meters, context) : [];
  const exact = mayBeName ? named.filter(({ isExact }) => isExact).slice(0, 2) : [];
  const places = [
    ...sortedBy(areasAndAddresses(request, context).filter(admits), (area) => distance(at, area)).slice(0, 2),
    ...exact.map(({ place }) => place),
    ...ofKind,
    ...named.map(({ place }) => place),
  ];
  const seen = new Set<string>();
  const isNew = (place: Place) => {
    const isRepeat = refsOf(place).some((ref) => seen.has(ref));
    for (const ref of refsOf(place)) seen.add(ref);
    return !isRepeat;
  };
  return places
    .filter(isNew)
    .slice(0, limit)
    .map((place) => placeHit(place, at));
}
