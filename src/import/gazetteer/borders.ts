import zoneAt from "@photostructure/tz-lookup";
import { distance, type Point } from "../../geo/point.ts";
import type { Area } from "../../pack/records.ts";
import type { WorldGazetteer } from "./world-gazetteer.ts";

// The table of time zones is a few kilometres out at borders, and the nearest town misleads where towns
// are few. Each makes up for the other.

const SURELY_NEAR_METERS = 6000;
/** How much further than the nearest town one of the expected country may be. */
const BENEFIT_OF_DOUBT_METERS = 3000;

/** The town whose country a point is most likely in. */
export function townOfSameCountry(
  point: Point,
  world: WorldGazetteer,
  { expected, ruledOut = [] }: { expected?: string; ruledOut?: string[] } = {},
): Area | undefined {
  const isPossible = ({ country = "" }: Area) => !ruledOut.includes(country);
  const nearest = world.nearestSettlement(point, isPossible);
  if (!nearest || nearest.country === expected) return nearest;
  const meters = distance(point, nearest);
  const rival = world.nearestSettlement(point, (town) => town.country === expected && isPossible(town));
  if (rival && distance(point, rival) <= meters + BENEFIT_OF_DOUBT_METERS) return rival;
  if (meters <= SURELY_NEAR_METERS) return nearest;
  const zone = zoneAt(point.lat, point.lng);
  return world.nearestSettlement(point, (town) => town.zone === zone && isPossible(town)) ?? nearest;
}

/** The time zone at a point whose country is known. */
export function zoneOf(point: Point, country: string | undefined, world: WorldGazetteer): string {
  const zone = zoneAt(point.lat, point.lng);
  const towns = world.settlementsAround(point);
  if (towns.some((town) => town.zone === zone && town.country === country)) return zone;
  const nearest = world.nearestSettlement(point, (town) => town.country === country);
  const isDoubtful = zone.startsWith("Etc/") || towns.some((town) => town.zone === zone);
  return nearest?.zone && (isDoubtful || distance(point, nearest) < 30_000) ? nearest.zone : zone;
}
