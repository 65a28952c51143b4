import { maxBy, sumBy, unique } from "../../../base/collections.ts";
import { distance } from "../../../geo/point.ts";
import type { Lexicon } from "../../../model/lexicon.ts";
import type { Area } from "../../../pack/records.ts";
import { nameKey } from "../../../text/words.ts";
import { isSettlement } from "../../gazetteer/area-basics.ts";
import type { Article } from "../../guide/article.ts";
import { holds, type LocalGazetteer, SAME_TOWN, WELL_KNOWN } from "./local-gazetteer.ts";
import type { Run } from "./name-runs.ts";
import { DAY_TRIP, support, type Toponym, toponymsOf } from "./toponyms.ts";

// Works out which towns and regions a post is about. Nearly every name is a village somewhere, and GeoNames lacks
// Patagonia and Transylvania but for their American namesakes, so a little-known sense needs something behind it.

export interface Itinerary {
  /** What the post is mostly about. */
  home: Area;
  /** The areas that it visits, by the keys of their names. */
  stops: Map<string, Area>;
  /** Those that its title or front matter name. */
  announced: Set<Area>;
}

interface Stop extends Toponym {
  area: Area;
  support: number;
  isOwnName: boolean;
  /** Well known by this name, or stated with its country. */
  isSure: boolean;
}

const SHORT_TRIP = 50_000;
/** As much as two well-known towns that the writer was in. */
const ENOUGH_FOR_A_COUNTRY = 2;

function chosen(toponym: Toponym, all: Toponym[]): Stop {
  const { senses, chances, key, isQualified, isOrdinary, isLocative, isStated } = toponym;
  const area = senses[chances.indexOf(Math.max(...chances))] as Area;
  const isOwnName = nameKey(area.name) === key;
  const isKnown = area.fame >= (isOwnName ? WELL_KNOWN : 0.7) && (!isOrdinary || isLocative || isStated);
  return {
    ...toponym,
    area,
    support: support(area, toponym, all),
    isOwnName,
    isSure: isQualified || isKnown,
  };
}

function isWithin(a: Area, b: Area, meters: number): boolean {
  return a.ref !== b.ref && isSettlement(a) && isSettlement(b) && distance(a, b) < meters;
}

/** The countries that a post announces, or else those that its sure names keep returning to. */
function countriesOf(stops: Stop[], given: Area | undefined): (string | undefined)[] {
  const sure = stops.filter(({ isSure }) => isSure);
  const announced = [
    ...sure.filter(({ isAnnounced }) => isAnnounced).map(({ area }) => area),
    given ?? [],
  ].flat();
  if (announced.length > 0) return announced.map(({ country }) => country);
  const votes = (country: string | undefined) =>
    sumBy(sure, ({ area, isLocative }) => (area.country !== country ? 0 : isLocative ? 1 : 0.5));
  return unique(sure.map(({ area }) => area.country)).filter((each) => votes(each) >= ENOUGH_FOR_A_COUNTRY);
}

function credibleOf(stops: Stop[], given: Area | undefined, gazetteer: LocalGazetteer): Stop[] {
  const countries = countriesOf(stops, given);
  const isAnyStatedSure = stops.some(({ isStated, isSure }) => isStated && isSure);
  const towns = [
    ...stops.filter((each) => !each.isOrdinary || each.isSure).map(({ area }) => area),
    given ?? [],
  ].flat();
  return stops.filter((stop) => {
    const { area, isAnnounced, isLocative, isStated } = stop;
    if (stop.isSure) return isAnnounced || isLocative || stop.support >= 1;
    const isAbroad = countries.length > 0 && !countries.includes(area.country);
    const isNear = (meters: number) =>
      towns.some((town) => isWithin(area, town, meters)) || (!isAbroad && gazetteer.isMapped(area));
    const isAtHome = countries.includes(area.country);
    const famous = gazetteer.famous(stop.key);
    if (isStated) return isAtHome || isNear(DAY_TRIP) || !isAnyStatedSure;
    if (famous && famous.ref !== area.ref && !holds(famous, area))
      return isAnnounced ? isAtHome || isNear(DAY_TRIP) : isLocative && isNear(SHORT_TRIP) && !isAbroad;
    if (stop.isOrdinary)
      return isLocative && (isAnnounced ? !isAbroad : stop.isOwnName && isNear(SHORT_TRIP));
    if (isAnnounced) return !isAbroad || isNear(DAY_TRIP);
    return stop.isOwnName ? (isAtHome && isLocative) || isNear(DAY_TRIP) : isNear(SHORT_TRIP);
  });
}

/** Whether the writer went there, rather than only speaking of it. */
function isVisited(stop: Stop, anchors: Area[], all: Stop[]): boolean {
  const { area, isLocative, isOwnName, isSure, weight } = stop;
  if (anchors.includes(area)) return true;
  if (!isLocative && !isOwnName) return false;
  const isFirm = isSure || weight > 1;
  if (anchors.some((anchor) => isWithin(anchor, area, isFirm ? DAY_TRIP : SHORT_TRIP))) return true;
  const hasNeighbour = all.some((other) => other.isSure && isWithin(other.area, area, SHORT_TRIP));
  const isTour = !anchors.some(isSettlement);
  return isLocative && anchors.some((anchor) => holds(anchor, area)) && (isFirm || hasNeighbour || isTour);
}

/** The town of the map's places that a post names, for one that names no town. */
function townOfPlaces(runs: Run[], gazetteer: LocalGazetteer): Area | undefined {
  const places = runs.flatMap(({ namesakes = [], name }) =>
    namesakes.length === 1 && name.includes(" ") ? namesakes : [],
  );
  const central = maxBy(places.slice(0, 100), (place) =>
    sumBy(places.slice(0, 100), (other) => Number(distance(place, other) < SAME_TOWN)),
  );
  return central && gazetteer.townNear(central);
}

/** Nothing when the post is about nowhere that the gazetteer knows. `runs` are the names in its text. */
export function itineraryOf(
  article: Article,
  runs: Run[],
  gazetteer: LocalGazetteer,
  lexicon: Lexicon,
): Itinerary | undefined {
  const all = toponymsOf(article, runs, gazetteer, lexicon);
  const stops = all.map((toponym) => chosen(toponym, all));
  const nearest = article.page.unlocated ? undefined : gazetteer.townNear(article.page);
  const given = stops.find(({ area }) => area.ref === nearest?.ref)?.area ?? nearest;
  const credible = credibleOf(stops, given, gazetteer);
  const standing = ({ weight, support, area }: Stop) =>
    weight * (1 + Math.log1p(support)) * (isSettlement(area) ? 1 : 0.2);
  const titled = credible.filter(({ isAnnounced }) => isAnnounced).map(({ area }) => area);
  const likeliest = () =>
    maxBy(
      credible.filter(({ isLocative }) => isLocative),
      standing,
    )?.area ?? townOfPlaces(runs, gazetteer);
  const anchors = given ? [given, ...titled] : titled.length > 0 ? titled : [likeliest() ?? []].flat();
  const visited = credible.filter((stop) => isVisited(stop, anchors, credible));
  const towns = visited.filter(({ area, isAnnounced }) => isAnnounced && isSettlement(area));
  const home = given ?? maxBy(towns.length > 0 ? towns : visited, standing)?.area ?? anchors[0];
  // Naples and Napoli must be one object, since scenes are told apart by identity.
  const areas = new Map(
    [...visited.map(({ area }) => area), ...anchors, home ?? []].flat().map((area) => [area.ref, area]),
  );
  const one = ({ ref }: Area) => areas.get(ref) as Area;
  return (
    home && {
      home,
      stops: new Map(visited.map(({ key, area }) => [key, one(area)])),
      announced: new Set(anchors.map(one)),
    }
  );
}
