import type { Place, Tags } from "../../pack/records.ts";
import { fameOfPopulation } from "../gazetteer/area-basics.ts";
import { keyOf } from "./name-keys.ts";
import { kindsLike } from "./place-rules.ts";
import { isStation, isStop } from "./stop-parts.ts";

/** What a name of each kind is worth before anything else is known. The first match counts. */
const KIND_WORTH: [RegExp, number][] = [
  [
    kindsLike(
      "aeroway/aerodrome boundary/national_park building/cathedral,basilica natural/volcano place/island",
    ),
    0.22,
  ],
  [
    kindsLike(
      "tourism/museum,attraction,zoo,aquarium,theme_park historic/castle,fort building/palace,castle",
    ),
    0.2,
  ],
  [
    kindsLike(`railway/station,halt public_transport/station* amenity/ferry_terminal,bus_station,university,hospital
      amenity/theatre,townhall,marketplace,place_of_worship,monastery leisure/stadium,park,nature_reserve shop/mall
      historic/monument,archaeological_site,ruins,city_gate natural/peak,beach,bay,glacier natural/water/lake
      waterway/river,waterfall place/square man_made/lighthouse,bridge tourism/viewpoint,alpine_hut`),
    0.13,
  ],
  [
    kindsLike(
      "tourism/hotel,gallery historic natural type/route amenity/library,cinema,arts_centre mountain_pass",
    ),
    0.08,
  ],
];
const ANY_NAME = 0.05;
const STREET = 0.03;
/** Stands in for the population of a settlement that does not give one. */
const TYPICAL_POPULATION = new Map(
  Object.entries<number>({
    country: 5_000_000,
    state: 500_000,
    city: 100_000,
    borough: 30_000,
    town: 10_000,
    suburb: 5000,
    quarter: 2000,
    village: 800,
    neighbourhood: 500,
    hamlet: 80,
  }),
);
export const NAMESAKE_METERS = 1500;

export function populationIn({ population = "" }: Tags): number | undefined {
  return /^\d[\d ,.]*$/.test(population) ? Number(population.replace(/\D/g, "")) || undefined : undefined;
}

export function likelyPopulation(tags: Tags): number | undefined {
  return populationIn(tags) ?? TYPICAL_POPULATION.get(tags.place ?? "");
}

/** From 0 to 1, as `count` goes from 0 to `full`, with the first few counting most. */
const share = (count: number, full: number) => Math.min(1, Math.log1p(count) / Math.log1p(full));

/** How widely a thing is written about, from 0 to 0.6. */
export function renown(tags: Tags): number {
  // A chain's branches carry its translations, and at times its Wikidata item.
  const isBranch = tags.brand !== undefined || tags["brand:wikidata"] !== undefined;
  const ownItem = tags.wikidata !== undefined && tags.wikidata !== tags["brand:wikidata"];
  let languages = 0;
  for (const key in tags) if (key.startsWith("name:")) languages++;
  const translated = isBranch && !ownItem ? 0 : share(Math.max(0, languages - 1), 30) * (ownItem ? 0.3 : 0.1);
  return (ownItem ? 0.18 : 0) + (tags.wikipedia && (ownItem || !isBranch) ? 0.12 : 0) + translated;
}

export function fameOf(place: Omit<Place, "fame">): number {
  const { name, kinds, tags, extent = 0 } = place;
  if (!name) return 0;
  const isStreet = kinds[0]?.startsWith("highway/") && !isStop(place);
  const population = kinds[0]?.startsWith("place/") ? likelyPopulation(tags) : undefined;
  const worth = KIND_WORTH.find(([pattern]) => kinds.some((kind) => pattern.test(kind)))?.[1];
  const heritage = tags.heritage === "1" || tags["ref:whc"] ? 0.15 : tags.heritage ? 0.04 : 0;
  let fame = (worth ?? (isStreet ? STREET : ANY_NAME)) + renown(tags) + heritage;
  fame += 0.08 * share(extent / 20, 50) + 0.05 * share(Object.keys(tags).length / 4, 10);
  if (population) fame = fameOfPopulation(population) + renown(tags) / 3;
  // Stops, streets and routes are translated and catalogued wholesale, which says little of any one.
  if (isStop(place)) fame *= isStation(place) ? 0.75 : 0.25;
  else if (isStreet && worth === undefined) fame *= 0.6;
  else if (kinds[0]?.startsWith("type/route")) fame *= 0.7;
  if (place.closed) fame /= 2;
  return Math.round(Math.min(1, Math.max(0.01, fame)) * 100) / 100;
}

/** A stop ranks below the sight, square or village that it is named after, if one is among the places `near`. */
export function fameBelowNamesakes(stop: Place, near: Place[]): number {
  const key = keyOf(stop.name ?? "");
  const found = near.filter((place) => place.name && keyOf(place.name) === key && isNamedAfter(place));
  if (found.length === 0) return stop.fame;
  return Math.min(stop.fame, Math.floor(Math.max(...found.map(({ fame }) => fame)) * 80) / 100);
}

const LANDMARK =
  kindsLike(`tourism/attraction,museum,zoo,aquarium,theme_park,viewpoint,gallery historic natural leisure
  place man_made waterway amenity/place_of_worship,theatre,university,hospital,townhall,marketplace,library
  aeroway/aerodrome highway/pedestrian_area`);

/** A shop is more likely named after the station than the station after it. */
function isNamedAfter(place: Place): boolean {
  return !place.closed && !isStop(place) && place.kinds.some((kind) => LANDMARK.test(kind));
}
