import { addTo, maxBy, sortedBy, sumBy, unique } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import type { Area } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";
import { allNames, asFame, fameOfPopulation, otherNames, stableRef, townRadius } from "./area-basics.ts";
import { discAround, discsOver, mostCentral, roughly, type Spot } from "./discs.ts";
import { PointIndex } from "./point-index.ts";
import { countryNames, regionNames, withoutRank } from "./region-names.ts";
import { usefulTownNames } from "./town-names.ts";

/** A row of GeoNames' table of populated places. */
export interface GeoName extends Point {
  id: number;
  name: string;
  otherNames: string[];
  /** The feature code: `PPL`, `PPLC` for a capital, `PPLX` for a part of a town… */
  feature: string;
  population: number;
  zone: string;
  /** The country's code, then those of its state and county where known: `US`, `US.MI`, `US.MI.161`. */
  regions: [country: string, ...smaller: string[]];
}

interface Town extends GeoName, Spot {
  fame: number;
}

/** How each level is drawn: country, state, county. */
const LEVELS = [
  { discs: 400, leastRoom: 30_000 },
  { discs: 80, leastRoom: 25_000 },
  { discs: 16, leastRoom: 20_000 },
] as const;
const MOST_ROOM = 500_000;
/** A border runs about halfway to the next foreign town; going a little further leaves no gaps. */
const SHARE_OF_ROOM = 0.7;
/** A borough of a great city packs its people far closer than a town does. */
const BOROUGH_SCALE = 0.55;
const SEAT_FAME: Record<string, number> = { PPLC: 0.1, PPLA: 0.03 };

function sized(row: GeoName): Town {
  // The number of languages with a name for a town tells Venice from a suburb of its size.
  const renown = 0.18 * Math.min(1, Math.max(0, (row.otherNames.length - 15) / 85));
  const fame = fameOfPopulation(row.population) + renown + (SEAT_FAME[row.feature] ?? 0);
  const { id, name, otherNames, lat, lng, feature, population, zone, regions } = row;
  const [weight, scale] = feature === "PPLX" ? [0.85, 0.5] : [1, 1];
  const meters = townRadius(population) * scale;
  return { id, name, otherNames, lat, lng, feature, population, zone, regions, meters, fame: fame * weight };
}

/**
 * The towns and the region names are of different years, and a country may have renumbered its states
 * between them. Its state capitals then mostly lie in a state other than the one named after them.
 */
function withoutRenumbered(names: Map<string, string>, rows: GeoName[]): Map<string, string> {
  const stateNamed = new Map<string, string>();
  for (const [code, name] of names) {
    if (code.split(".").length === 2) stateNamed.set(code.slice(0, 2) + nameKey(withoutRank(name)), code);
  }
  const balance = new Map<string, number>();
  const seats = new Map<string, string>();
  for (const { name, feature, regions } of rows) {
    const [country, state] = regions;
    const namesake = /^PPL[AC]$/.test(feature) && stateNamed.get(country + nameKey(name));
    if (!namesake || !state) continue;
    balance.set(country, (balance.get(country) ?? 0) + (namesake === state ? 1 : -1));
    seats.set(state, names.get(namesake) as string);
  }
  const renumbered = (code: string) => (balance.get(code.slice(0, 2)) ?? 0) <= -4;
  return new Map([
    ...[...names].filter(([code]) => !renumbered(code)),
    ...[...seats].filter(([code]) => renumbered(code)),
  ]);
}

class World {
  readonly #towns: Town[];
  readonly #index: PointIndex<Town>;
  readonly #regionNames: Map<string, string>;
  readonly #bestFame = new Map<string, number>();

  constructor(rows: GeoName[], names: Map<string, string>) {
    this.#towns = sortedBy(rows.map(sized), (town) => -town.fame);
    this.#index = new PointIndex(this.#towns);
    this.#regionNames = withoutRenumbered(names, rows);
    for (const town of this.#towns.toReversed()) this.#bestFame.set(nameKey(town.name), town.fame);
    for (const code of new Set(rows.map((row) => row.regions[0]))) {
      this.#regionNames.set(code, countryNames(code)[0]);
    }
  }

  *areas(): Generator<Area> {
    const members = new Map<string, Town[]>();
    for (const town of this.#towns) {
      yield this.#townArea(town);
      for (const code of town.regions) addTo(members, code, town);
    }
    for (const [code, towns] of members) {
      const area = this.#regionArea(code, towns);
      if (area) yield area;
    }
  }

  #within(codes: string[]): string[] {
    return unique(codes.toReversed().flatMap((code) => this.#regionNames.get(code) ?? []));
  }

  #townArea(town: Town): Area {
    const [country] = town.regions;
    // A village once called Freetown should not answer to that name.
    const names = usefulTownNames(town, country).filter(
      (name) => town.fame >= 0.7 || (this.#bestFame.get(nameKey(name)) ?? 0) <= town.fame,
    );
    const disc = discAround(town, town.meters * (this.#isBorough(town) ? BOROUGH_SCALE : 1));
    const city = town.feature === "PPLX" ? this.#cityAround(town) : undefined;
    return {
      name: town.name,
      names: otherNames(town.name, names),
      ref: `G${town.id}`,
      population: town.population || undefined,
      fame: asFame(town.fame),
      lat: disc[0],
      lng: disc[1],
      shape: { discs: [disc] },
      kind: town.feature === "PPLX" ? "district" : "town",
      country,
      zone: town.zone,
      within: unique([...(city ? [city.name] : []), ...this.#within(town.regions)]),
    };
  }

  #isBorough(town: Town): boolean {
    if (town.population < 50_000 || town.feature === "PPLX") return false;
    const city = this.#cityAround(town);
    return (
      city !== undefined &&
      city.population >= 2.5 * town.population &&
      distance(city, town) < 0.7 * city.meters
    );
  }

  #cityAround(district: Town): Town | undefined {
    const sameState = (town: Town) => town.regions[1] === district.regions[1];
    const cities = this.#index.within(
      district,
      35_000,
      (town) => town.feature !== "PPLX" && town.population > district.population && sameState(town),
    );
    const holding = cities.filter((city) => distance(city, district) <= 1.3 * city.meters);
    return maxBy(holding, (city) => city.population);
  }

  #regionArea(code: string, towns: Town[]): Area | undefined {
    const name = this.#regionNames.get(code);
    if (!name) return undefined;
    const middle = mostCentral(towns);
    const level = middle.regions.indexOf(code);
    const names = otherNames(name, level === 0 ? countryNames(code) : regionNames(code, name));
    const keys = allNames({ name, names }).map(nameKey);
    const seat = towns.find((town) => keys.includes(nameKey(town.name)));
    // In many countries each town is its own county, which would only double it.
    if (level === 2 && seat && towns.length === 1 && code.slice(0, 2) !== "US") return undefined;
    const size = fameOfPopulation(sumBy(towns, (town) => town.population));
    const fame = [0.8 + size / 5, 0.25 + size * 0.65, size * 0.75][level] as number;
    return {
      name,
      names,
      ref: stableRef(code),
      // A name shared with its seat usually means the town.
      fame: asFame(level === 0 ? Math.max(0.9, fame) : Math.min(fame, (seat?.fame ?? 2) - 0.05)),
      ...roughly(middle),
      shape: { discs: this.#discsOf(towns, middle, level) },
      kind: level === 0 ? "country" : "region",
      country: middle.regions[0],
      within: level === 0 ? undefined : this.#within(middle.regions.slice(0, level)),
    };
  }

  #discsOf(towns: Town[], middle: Town, level: number) {
    const { discs, leastRoom } = LEVELS[level] as (typeof LEVELS)[number];
    const span = towns.reduce((most, town) => Math.max(most, distance(middle, town)), 0);
    const farthest = Math.min(MOST_ROOM, Math.max(leastRoom, span));
    const own = middle.regions.slice(0, level + 1);
    const isForeign = ({ regions }: Town) =>
      regions[level] !== own[level] && own.some((code, at) => (regions[at] ?? code) !== code);
    // A city's disc would spill far over a border that it stands on.
    const spots = towns.map(({ lat, lng, meters }) => ({ lat, lng, meters: Math.min(meters, 2500) }));
    return discsOver(spots, discs, (spot) => {
      const foreign = this.#index.nearest(spot, farthest, isForeign);
      return SHARE_OF_ROOM * (foreign ? distance(spot, foreign) : farthest);
    });
  }
}

/** The world's towns, districts, counties, states and countries. `names` names regions by their codes. */
export function worldAreas(rows: GeoName[], names: Map<string, string>): Area[] {
  return [...new World(rows, names).areas()];
}
