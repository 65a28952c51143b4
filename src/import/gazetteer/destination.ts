import { maxBy, sumBy, unique } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { type Disc, distanceToShape } from "../../geo/shape.ts";
import type { Area, AreaKind, Page } from "../../pack/records.ts";
import { nameKey, words } from "../../text/words.ts";
import type { Article } from "../guide/article.ts";
import { allNames, asFame, isSettlement, otherNames, radiusOf, stableRef } from "./area-basics.ts";
import { townOfSameCountry, zoneOf } from "./borders.ts";
import { discAround, discsOver, type Spot } from "./discs.ts";
import { withoutRank } from "./region-names.ts";
import type { WorldGazetteer } from "./world-gazetteer.ts";

/** An article that describes an area. */
export interface Destination {
  article: Article;
  area: Area;
  /** The same area in GeoNames. */
  known?: Area;
  /** The listings that belong to it, leaving out a far airport or a day trip. */
  sights: Point[];
}

const SAME_TOWN_METERS = 20_000;
const SAME_REGION_METERS = 30_000;
const LEAST_RADIUS = { town: 1500, district: 800, island: 3000, region: 10_000, country: 10_000 };
const KIND_IN_LEAD =
  /\b(?:is|are) (?:an?|the|one of the) (?:[\w-]+,? ){0,3}?(?:(town|city|village|suburb|resort|capital|port|community)|(islands?|archipelago|atoll)(?! (?:town|city|village))|(region|peninsula|valley|province))\b/;

/** "Belém" for "Lisbon/Belém", "Ayr" for "Ayr (Scotland)". */
export function bareTitle(title: string): string {
  return title.replace(/\s*\([^()]*\)$/, "").replace(/^.*\/(?=.)/, "") || title;
}

/** The ways in which GeoNames might write a title. */
function spellings({ title, redirects = [] }: Page): string[] {
  const bare = bareTitle(title);
  const saint = bare.replace(/^St\.? /, "Saint ");
  return unique([
    bare,
    saint,
    withoutRank(bare).replace(/ (?:Town|City)$/, ""),
    ...bare.split(/ (?:and|&) /),
    ...redirects.slice(0, 8),
  ]);
}

function likeliest(candidates: Area[], page: Page): Area | undefined {
  const key = nameKey(bareTitle(page.title));
  const awayFrom = (area: Area) => (page.unlocated ? 0 : distanceToShape(page, area.shape) / 50_000);
  return maxBy(candidates, (area) => area.fame + (nameKey(area.name) === key ? 0.3 : 0) - awayFrom(area));
}

/** For an article with no position: the area of its name whose surroundings its title or lead names. */
export function findByTitle({ page, areaKind }: Article, world: WorldGazetteer): Area | undefined {
  // "Zurich (Ontario)" is in Ontario, whatever its lead says of Switzerland.
  const bracket = /\((\p{Lu}[^()]*)\)$/u.exec(page.title)?.[1];
  const told = ` ${words(bracket ?? page.lead ?? "").join(" ")} `;
  const isTold = (name: string) => told.includes(` ${words(withoutRank(name)).join(" ")} `);
  const evidence = ({ kind, name, within = [] }: Area) => {
    if (kind === "country") return areaKind !== "town" && nameKey(name) === nameKey(page.title) ? 3 : 0;
    return within.filter((outer) => nameKey(withoutRank(outer)) !== nameKey(name) && isTold(outer)).length;
  };
  const namesakes = spellings(page)
    .flatMap((name) => world.named(name))
    .filter((area) => !areaKind || isSettlement(area) === isSettlement({ kind: areaKind }));
  const most = Math.max(1, ...namesakes.map(evidence));
  return likeliest(
    namesakes.filter((area) => evidence(area) === most),
    page,
  );
}

function findNearby(page: Page, kind: AreaKind, world: WorldGazetteer): Area | undefined {
  const names = spellings(page);
  const regions = () => names.flatMap((name) => world.regionsNamed(name, page, SAME_REGION_METERS));
  if (!isSettlement({ kind })) {
    // A region is not the country that it shares a name with, unless nothing else fits.
    const fitting = regions().filter((area) => area.kind === kind);
    return likeliest(fitting.length > 0 ? fitting : regions(), page);
  }
  const towns = names
    .flatMap((name) => world.settlementsNamed(name, page, SAME_TOWN_METERS))
    .filter((town) => kind === "town" || distance(page, town) < 5000);
  const town = likeliest(towns, page);
  if (kind === "district" || (town && nameKey(town.name) === nameKey(bareTitle(page.title)))) return town;
  // An article that does not say what it is counts as a town, though it may be on Fiji or Bermuda.
  return (
    world.regionsNamed(page.title, page, SAME_REGION_METERS).find((area) => area.kind === "country") ?? town
  );
}

function kindOf(declared: AreaKind, { lead = "" }: Page, known: Area | undefined): AreaKind {
  if (known?.kind === "country") return "country";
  const [, , island, region] = KIND_IN_LEAD.exec(lead.slice(0, 250)) ?? [];
  if (island && (declared === "region" || (declared === "town" && !known))) return "island";
  return region && declared === "town" && !known ? "region" : declared;
}

function sightsOf({ page, listings }: Article, kind: AreaKind, coreMeters: number): Point[] {
  const located = listings.flatMap(({ listing, position }) =>
    position ? [{ position, meters: distance(page, position), isJourney: listing.type === "go" }] : [],
  );
  const away = located.flatMap(({ meters, isJourney }) => (isJourney ? [] : meters)).sort((a, b) => a - b);
  const usual = away[Math.floor((away.length - 1) * 0.75)] ?? 0;
  const [least, most] = kind === "district" ? [3000, 15_000] : [15_000, kind === "town" ? 60_000 : 300_000];
  const reach = Math.min(most, Math.max(least, 4 * usual, 1.5 * coreMeters));
  return located
    .filter(({ meters, isJourney }) => meters <= (isJourney ? Math.max(coreMeters, usual) : reach))
    .map(({ position }) => position);
}

/** Discs of about `meters` around those of the spots that no disc of `base` holds. */
export function discsBeyond(base: Area["shape"], spots: Spot[], meters: number, limit = 24): Disc[] {
  const outside = spots.filter((spot) => distanceToShape(spot, base) > 0);
  return discsOver(outside, limit, () => meters);
}

export function asSpots(points: Point[], meters: number): Spot[] {
  return points.map(({ lat, lng }) => ({ lat, lng, meters }));
}

function fameOf({ prose, listings }: Article, known: Area | undefined): number {
  const size =
    sumBy(prose, ({ text }) => text.length) + sumBy(listings, (each) => each.listing.text.length + 80);
  const written = 0.2 + 0.25 * Math.log10(Math.max(1000, size) / 2000);
  return asFame(Math.max(written, 1 - (1 - (known?.fame ?? 0)) * (1 - written / 2)));
}

/** The regions of the nearest town. Its county is only a guess unless the town is close. */
function surroundings(page: Page, kind: AreaKind, neighbour: Area | undefined): string[] {
  if (!neighbour?.within || kind === "country") return [];
  const regions = neighbour.within.slice(-3);
  if (kind === "region") return regions.slice(-1);
  const meters = distance(page, neighbour);
  return regions.slice(meters < 5000 ? 0 : meters < 60_000 ? -2 : -1);
}

/** Describes a located article's area. A region's shape is not whole until its descendants are added. */
export function describe(article: Article, declared: AreaKind, world: WorldGazetteer): Destination {
  const { page } = article;
  const known = findNearby(page, declared, world);
  const kind = kindOf(declared, page, known);
  const neighbour = known ?? townOfSameCountry(page, world);
  const isTown = isSettlement({ kind });
  const coreMeters = Math.max(LEAST_RADIUS[kind], known && isTown ? radiusOf(known) : 0);
  const sights = sightsOf(article, kind, coreMeters);
  const core = known && !isTown ? (known.shape.discs ?? []) : [discAround(page, coreMeters)];
  const discs = [...core, ...discsBeyond({ discs: core }, asSpots(sights, 200), isTown ? 1500 : 5000)];
  const name = bareTitle(page.title);
  const others = [page.title, ...(page.redirects ?? []).map(bareTitle), ...(known ? allNames(known) : [])];
  const area: Area = {
    name,
    names: otherNames(name, others),
    ref: known?.ref ?? stableRef(page.url),
    kind,
    lat: page.lat,
    lng: page.lng,
    shape: { discs },
    fame: fameOf(article, known),
    population: known?.population,
    country: neighbour?.country,
    zone: isTown ? zoneOf(page, neighbour?.country, world) : undefined,
    within: known ? known.within : surroundings(page, kind, neighbour),
    page: page.url,
  };
  return { article, area, known, sights };
}
