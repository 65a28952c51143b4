import { distance, isOnEarth, type Point } from "../../geo/point.ts";
import type { ArticleListing } from "./article.ts";
import { listsDestinations } from "./destination-sections.ts";

const TOWN_REACH = 200_000;
/** The nearest airport or next destination of a remote town can be a day's drive away. */
const JOURNEY_REACH = 800_000;
const REPAIRED_REACH = 40_000;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] as number;
}

/** The middle of the listings, and the distance from it that holds half of them. */
export function clusterOf(
  listings: ArticleListing[],
): { centre: Point; radius: number; size: number } | undefined {
  const points = listings.flatMap(({ position }) => position ?? []);
  if (points.length === 0) return undefined;
  const centre = { lat: median(points.map(({ lat }) => lat)), lng: median(points.map(({ lng }) => lng)) };
  return { centre, radius: median(points.map((point) => distance(point, centre))), size: points.length };
}

/** The position that was meant, if swapping the coordinates or restoring a sign brings it home. */
export function repaired({ lat, lng }: Point, home: Point): Point | undefined {
  const slips = [
    { lat: lng, lng: lat },
    { lat: -lat, lng },
    { lat, lng: -lng },
    { lat: -lat, lng: -lng },
  ];
  return slips.find((point) => isOnEarth(point) && distance(point, home) < REPAIRED_REACH);
}

/** Repairs or removes positions that lie implausibly far from their town. */
export function checkPositions(listings: ArticleListing[], town: Point): void {
  const cluster = clusterOf(listings);
  const spread = cluster && cluster.size >= 4 ? 5 * (cluster.radius + distance(cluster.centre, town)) : 0;
  for (const entry of listings) {
    const { position, listing } = entry;
    if (!position) continue;
    const away = distance(position, town);
    if (away <= Math.max(TOWN_REACH, spread)) continue;
    const isJourney = listing.type === "go" || listsDestinations(listing.section);
    const meant = repaired(position, town);
    if (meant) entry.position = meant;
    else if (!isJourney || away > JOURNEY_REACH) delete entry.position;
  }
}
