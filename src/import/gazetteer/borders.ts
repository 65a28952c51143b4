import zoneAt from "@photostructure/tz-lookup";
import { minBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { distanceToShape, insideRings } from "../../geo/shape.ts";
import type { Area } from "../../pack/records.ts";
import { remember } from "../remember.ts";
import { radiusOf } from "./area-basics.ts";
import type { CountryTag } from "./country-tags.ts";
import { PointIndex } from "./point-index.ts";
import type { WorldGazetteer } from "./world-gazetteer.ts";

// The table of time zones is a few kilometres out at borders, and the nearest town misleads where towns
// are few. Each makes up for the other.

const SURELY_NEAR_METERS = 6000;
/** How much further than the nearest town one of the expected country may be. */
const BENEFIT_OF_DOUBT_METERS = 3000;
/** Outlines are simplified, and piers and border posts stand just outside them. */
const OUTLINE_SLACK_METERS = 15;
const TAG_METERS = 400;

const zonesOfLists = new WeakMap<Area[], Map<string | undefined, Set<string | undefined>>>();

/** The countries of some towns, each with their zones. One list of towns serves thousands of places. */
function zonesAmong(towns: Area[]) {
  return remember(zonesOfLists, towns, () => {
    const zones = new Map<string | undefined, Set<string | undefined>>();
    for (const { country, zone } of towns) remember(zones, country, () => new Set()).add(zone);
    return zones;
  });
}

/** The town whose country a point is most likely in. */
export function townOfSameCountry(
  point: Point,
  world: WorldGazetteer,
  { expected, ruledOut = [] }: { expected?: string; ruledOut?: string[] } = {},
): Area | undefined {
  const around = world.settlementsAround(point);
  const towns =
    ruledOut.length > 0 ? around.filter(({ country = "" }) => !ruledOut.includes(country)) : around;
  // A city reaches further than a village, though not so far as to swallow one across the border.
  const gap = (town: Area) => distance(point, town) / (radiusOf(town) / 1500) ** 0.5;
  const nearest = minBy(towns, gap);
  if (!nearest || nearest.country === expected) return nearest;
  const rival = minBy(
    towns.filter(({ country }) => country === expected),
    gap,
  );
  if (rival && gap(rival) <= gap(nearest) + BENEFIT_OF_DOUBT_METERS) return rival;
  if (gap(nearest) <= SURELY_NEAR_METERS) return nearest;
  const zone = zoneAt(point.lat, point.lng);
  return (
    minBy(
      towns.filter((town) => town.zone === zone),
      gap,
    ) ?? nearest
  );
}

/** Tells what country a position is in: by mapped borders, then by addresses around, then by towns. */
export class Borders {
  readonly #world: WorldGazetteer;
  readonly #outlines: Area[];
  readonly #tags: PointIndex<CountryTag>;

  constructor(mapped: Area[], tags: CountryTag[], world: WorldGazetteer) {
    this.#world = world;
    this.#outlines = mapped.filter(
      ({ kind, shape, country }) => kind === "country" && shape.rings && country,
    );
    this.#tags = new PointIndex(tags);
  }

  countryAt(point: Point, expected?: string): string | undefined {
    const towns = this.#world.settlementsAround(point);
    const zones = zonesAmong(towns);
    // A country's outline is long, so it is walked only where there is doubt.
    if (towns.length >= 10 && zones.size === 1) return towns[0]?.country;
    const outlined =
      this.#outlines.find(({ shape }) => insideRings(shape.rings ?? [], point)) ??
      this.#outlines.find(({ shape }) => distanceToShape(point, shape) <= OUTLINE_SLACK_METERS);
    if (outlined) return outlined.country;
    const ruledOut = this.#outlines.flatMap(({ country }) => country ?? []);
    const only = towns[0]?.country;
    if (zones.size === 1 && only && !ruledOut.includes(only)) return only;
    const isPlausible = ({ country }: CountryTag) => !ruledOut.includes(country) && zones.has(country);
    const witness =
      this.#tags.nearest(point, TAG_METERS, isPlausible) ??
      townOfSameCountry(point, this.#world, { expected, ruledOut }) ??
      this.#world.nearestSettlement(point);
    return witness?.country ?? expected;
  }
}

/** The time zone at a point whose country is known. */
export function zoneOf(point: Point, country: string | undefined, world: WorldGazetteer): string {
  const zone = zoneAt(point.lat, point.lng);
  const towns = world.settlementsAround(point);
  if (zonesAmong(towns).get(country)?.has(zone)) return zone;
  const nearest = world.nearestSettlement(point, (town) => town.country === country);
  const isDoubtful = zone.startsWith("Etc/") || towns.some((town) => town.zone === zone);
  return nearest?.zone && (isDoubtful || distance(point, nearest) < 30_000) ? nearest.zone : zone;
}
