import { addTo, maxBy, sortedBy, unique } from "../../base/collections.ts";
import { distance, RADIANS } from "../../geo/point.ts";
import type { Area } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";
import { allNames, asFame, isSettlement, otherNames, radiusOf, stableRef } from "./area-basics.ts";
import type { Destination } from "./destination.ts";
import { discsOver, mostCentral, roughly } from "./discs.ts";
import { type LeadName, namesInLead } from "./lead-names.ts";
import { PointIndex } from "./point-index.ts";
import { withoutRank } from "./region-names.ts";
import type { WorldGazetteer } from "./world-gazetteer.ts";

/** A region or island that has no article and is not in GeoNames, known from the articles that lie in it. */
export interface LeadRegion {
  area: Area;
  members: Destination[];
}

type Claim = LeadName & { by: Destination };

/** Articles that name the same region are no further than this from the next that does. */
const SAME_REGION_METERS = 250_000;
const MENTION_METERS = 120_000;
/** An island's name is less often shared or used loosely than a region's. */
const SAME_ISLAND_METERS = 900_000;
/** What leads add to a name or leave out: Skye and the Isle of Skye are one island. */
const OPTIONAL_WORDS = /^(?:Isle|Island) of | (?:National Park|Island|Region|Area)$/;
const PART = /^(?:(North|South)(?:ern)?[ -]?)?(?:(East|West)(?:ern)?)?(Central)? (?=\p{Lu})/iu;

function stemOf(name: string): string {
  const stem = name.replace(OPTIONAL_WORDS, "");
  // "Long Island" and "Bay Area" are not Long and Bay.
  return stem.includes(" ") || name.endsWith(stem) ? stem : name;
}

function clusters(claims: Claim[]): Claim[][] {
  const isLargeIsland = claims.some(({ isIsland, name }) => isIsland && !name.includes(" "));
  const reach = isLargeIsland ? SAME_ISLAND_METERS : SAME_REGION_METERS;
  const left = new Set(claims);
  const found: Claim[][] = [];
  for (const first of left) {
    const cluster = [first];
    left.delete(first);
    for (const { by } of cluster) {
      for (const other of left) {
        if (distance(by.area, other.by.area) <= reach && left.delete(other)) cluster.push(other);
      }
    }
    found.push(cluster);
  }
  return found;
}

/** The towns in the half of a known region that a name such as "Northern Italy" points to. */
function townsOnSide(name: string, near: Area, towns: Destination[], world: WorldGazetteer): Destination[] {
  const [prefix, vertical, horizontal] = PART.exec(name) ?? [];
  const whole = prefix && maxBy(world.regionsNamed(name.slice(prefix.length), near, 0), ({ fame }) => fame);
  if (!whole) return [];
  const inside = towns.filter(
    ({ area }) => area.country === whole.country && area.within?.includes(whole.name),
  );
  const towards = (side: string | undefined) => (side ? (/^[ne]/i.test(side) ? 1 : -1) : 0);
  const cost = ({ area }: Destination) =>
    vertical || horizontal
      ? -area.lat * towards(vertical) - area.lng * Math.cos(whole.lat * RADIANS) * towards(horizontal)
      : distance(area, whole);
  return sortedBy(inside, cost).slice(0, inside.length * (vertical && horizontal ? 0.3 : 0.45));
}

function regionOf(claims: Claim[], members: Destination[]): Area {
  const towns = members.map(({ area }) => area);
  const middle = mostCentral(towns);
  const spellings = sortedBy(
    claims.map((claim) => claim.name),
    ({ length }) => length,
  );
  const [name = ""] = spellings;
  const kind = claims.some(({ isIsland }) => isIsland) ? "island" : "region";
  const index = new PointIndex(towns);
  const [least, most] = kind === "island" ? [15_000, 40_000] : [25_000, 60_000];
  const spots = towns.map((town) => ({
    lat: town.lat,
    lng: town.lng,
    meters: Math.max(0.6 * least, radiusOf(town)),
  }));
  const discs = discsOver(spots, 40, (spot) => {
    const next = index.nearest(spot, 2 * most, (town) => distance(spot, town) > 0);
    return Math.min(most, Math.max(least, next ? 0.7 * distance(spot, next) : 0));
  });
  const shared = middle.within
    ?.slice(-2)
    .filter((outer) => towns.every(({ within }) => within?.includes(outer)));
  return {
    name,
    names: otherNames(name, [...spellings, stemOf(name)]),
    ref: stableRef(`${name} ${middle.country} ${Math.round(middle.lat)} ${Math.round(middle.lng)}`),
    kind,
    ...roughly(middle),
    shape: { discs },
    fame: asFame(
      Math.min(
        0.7,
        0.25 + 0.2 * Math.log10(claims.length) + 0.2 * Math.max(...towns.map(({ fame }) => fame)),
      ),
    ),
    country: middle.country,
    within: shared,
  };
}

/** Whether a state such as "West Java" places a town there, or else a mention in the lead of one nearby. */
function isSaidToBeIn({ area, article }: Destination, name: string, meters: number): boolean {
  if (area.within?.some((outer) => outer.endsWith(` ${name}`) && PART.test(outer))) return true;
  return meters <= MENTION_METERS && (article.page.lead?.includes(name) ?? false);
}

/** Whether an article or GeoNames already has an area of this name there. */
function isKnown(
  { name, isIsland, by }: Claim,
  articles: Map<string, Area[]>,
  world: WorldGazetteer,
): boolean {
  const isNear = (area: Area) =>
    distance(area, by.area) <= (isSettlement(area) ? 50_000 : SAME_REGION_METERS);
  return (
    (articles.get(nameKey(name)) ?? []).some(isNear) ||
    [name, withoutRank(name)].some((each) => world.regionsNamed(each, by.area, 100_000).length > 0) ||
    (!isIsland && world.settlementsNamed(name, by.area, 50_000).length > 0)
  );
}

/** The regions that articles' leads place them in. `claimed` adds a name that a destination gives otherwise. */
export function leadRegions(
  destinations: Destination[],
  claimed: Map<Destination, string>,
  world: WorldGazetteer,
): LeadRegion[] {
  const towns = destinations.filter(({ area }) => area.kind === "town" || area.kind === "island");
  const articles = new Map<string, Area[]>();
  for (const { area } of destinations) {
    for (const name of allNames(area)) addTo(articles, nameKey(name), area);
  }
  const claims = new Map<string, Claim[]>();
  for (const by of towns) {
    const parent = claimed.get(by);
    const names = namesInLead(by.article.page.lead ?? "");
    if (parent) names.push({ name: parent, isIsland: false, isPlainlyArea: true });
    for (const each of names) addTo(claims, nameKey(stemOf(each.name)), { ...each, by });
  }
  const index = new PointIndex(towns.map((by) => ({ lat: by.area.lat, lng: by.area.lng, by })));
  return [...claims.values()].flatMap(clusters).flatMap((cluster) => {
    const [first] = cluster as [Claim];
    const claimants = unique(cluster.map(({ by }) => by));
    const side = townsOnSide(first.name, first.by.area, towns, world);
    if (claimants.length < 2 && !cluster.some(({ isPlainlyArea }) => isPlainlyArea) && side.length === 0)
      return [];
    if (cluster.slice(0, 5).some((claim) => isKnown(claim, articles, world))) return [];
    const reach = cluster.some(({ isIsland }) => isIsland) ? SAME_ISLAND_METERS : MENTION_METERS;
    const mentioning = claimants.flatMap(({ area }) =>
      index.within(area, reach, ({ by }) => isSaidToBeIn(by, stemOf(first.name), distance(area, by.area))),
    );
    const all = unique([...claimants, ...mentioning.map(({ by }) => by), ...side]);
    return [{ area: regionOf(cluster, all), members: claimants }];
  });
}
