import { sortedBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import type { Route, RouteOptions } from "../../route/route.ts";
import type { Context } from "../context.ts";
import { openAt } from "../hours/status.ts";
import type { When } from "../hours/when.ts";
import { findInStraightLines, type Match, UNMET } from "../nearby/find-nearby.ts";
import type { KindSearch } from "../nearby/kind-search.ts";
import type { Request } from "../question/request.ts";
import { doorToDoor } from "./by-travel.ts";

/** A place to stop at, and what stopping there costs. */
export interface Stopover {
  match: Match;
  /** Seconds from the start. */
  after: number;
  /** Seconds added to the journey. */
  detour: number;
  /** The moment of passing, for its opening hours. */
  passing: When;
  isClosed: boolean;
}

const SEARCH_POINTS = 16;
const MOST_TIMED = 60;
const LEAST_CORRIDOR = { walk: 800, hike: 800, bike: 2_000, car: 5_000 };
/** A stop that is known to be open is worth this many more seconds, and so is one with a name. */
const WORTH_OF_KNOWING = 20;

/** Points at even distances along a line, its ends included. */
function pointsAlong({ geometry, meters }: Route, count: number): Point[] {
  const points: Point[] = [];
  let walked = 0;
  geometry.forEach((point, i) => {
    walked += distance(geometry[i - 1] ?? point, point);
    if (walked >= (points.length * meters) / count || i === geometry.length - 1) points.push(point);
  });
  return points;
}

async function matchesAlong(route: Route, search: KindSearch, request: Request, context: Context) {
  const meters = Math.max(LEAST_CORRIDOR[route.mode], route.meters / 4);
  const matches = new Map<string, Match>();
  for (const center of pointsAlong(route, Math.min(SEARCH_POINTS, Math.ceil(route.meters / 150)))) {
    const around = { center, origin: "asker" as const, meters };
    for (const match of await findInStraightLines({ ...search, wants: "any" }, around, request, context)) {
      if (match.meters < (matches.get(match.place.ref)?.meters ?? Number.POSITIVE_INFINITY))
        matches.set(match.place.ref, match);
    }
  }
  const nearestFirst = sortedBy(matches.values(), (match) => match.meters);
  return sortedBy(nearestFirst, ({ shortfall }) => shortfall).slice(0, MOST_TIMED);
}

/** Places along a route: those that fit and are not closed first, and among them the least detour. */
export async function findStopovers(
  [from, to]: [Place, Place],
  route: Route,
  options: RouteOptions,
  search: KindSearch,
  request: Request,
  context: Context,
): Promise<Stopover[]> {
  const matches = (await matchesAlong(route, search, request, context)).filter(
    ({ place }) => place.ref !== from.ref && place.ref !== to.ref,
  );
  const places = matches.map(({ place }) => place);
  const there = context.router.travelTimes(from, places, options);
  const onward = context.router.travelTimes(to, places, { ...options, reverse: true });
  const stops: (Stopover & { cost: number })[] = [];
  for (const [i, match] of matches.entries()) {
    const [first, second] = [there[i], onward[i]];
    if (!first || !second) continue;
    const toTheDoor = doorToDoor({ ...first, seconds: 0, startGap: 0 }, match.place);
    const detour = Math.max(0, first.seconds + second.seconds - route.seconds) + 2 * toTheDoor;
    const delay = Math.round(first.seconds / 60);
    const passing: When =
      request.when?.namesTime && match.open
        ? request.when
        : { spans: [], ask: "state", namesTime: true, delay };
    const open = match.open ?? (await openAt(match.place, passing, request.now));
    const doubts = Number(open !== "open") + Number(!match.place.name) + 3 * Number(!!match.facility);
    const cost = detour + WORTH_OF_KNOWING * doubts;
    stops.push({ match, after: first.seconds, detour, passing, isClosed: open === "closed", cost });
  }
  const byDetour = sortedBy(stops, ({ cost }) => cost);
  return sortedBy(byDetour, ({ match, isClosed }) => match.shortfall + (isClosed ? UNMET : 0));
}
