import { minBy, sortedBy } from "../../base/collections.ts";
import { isOnEarth, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import type { Mode, Travel } from "../../route/route.ts";
import type { Router } from "../../route/router.ts";
import type { Match, Surroundings } from "../nearby/find-nearby.ts";
import type { KindSearch } from "../nearby/kind-search.ts";
import type { Request } from "../question/request.ts";

// Corrects a search by kind, made in straight lines, by the time that the way really takes.

/** How long the way to a match takes. */
export interface Timing {
  mode: Mode;
  /** Missing when the map has no way there. */
  seconds: number | undefined;
  /** How far it runs over the time allowed. */
  over?: "just" | "far";
  /** A place that is nearer in a straight line, and much farther on foot. */
  insteadOf?: { place: Place; seconds: number };
}

/** Added to the shortfall of a match that is out of time: worse than none, and better than a wish in doubt. */
export const LATE = 0.5;

const WALK_SPEED = 1.35;
/** Just over the limit: for a place that is also beyond it in a straight line, and for one that is not. */
const JUST_OVER = { beyond: 1.25, within: 2 };
const RIVALS = 8;
const WALKABLE_METERS = 2_500;
/** No street grid makes a walk longer than this many straight lines, plus a block. */
const ORDINARY_DETOUR = { times: 2, plus: 200 };
/** Another place takes the lead only when it saves this share of the time, and this many seconds. */
const WORTH_SWAPPING = { share: 0.4, seconds: 240 };
const DOOR_METERS = 25;
/** People drive to these or look at them, so the way on foot is beside the point. */
const NOT_WALKED_TO =
  /^(?:natural|waterway|place|aeroway|type|amenity\/(?:fuel|parking|charging_station|car_wash)|shop\/car)/;

/** The time from door to door: the way itself, and the walk to and from it. */
export function doorToDoor({ seconds, startGap, endGap }: Travel, { extent = 0 }: Place): number {
  return seconds + (startGap + Math.max(0, endGap - extent)) / WALK_SPEED;
}

function timesTo(matches: Match[], from: Point, router: Router, mode: Mode, maxSeconds?: number) {
  const places = matches.map(({ place }) => place);
  return router
    .travelTimes(from, places, { mode, maxSeconds })
    .map((travel, i) => travel && doorToDoor(travel, places[i] as Place));
}

function withinTime(
  matches: Match[],
  { center, meters }: Surroundings,
  request: Request,
  router: Router,
): Match[] {
  const { travel, meters: bound } = request.reach as NonNullable<Request["reach"]>;
  const { mode, seconds: limit } = travel as NonNullable<typeof travel>;
  let times = timesTo(matches, center, router, mode, limit * JUST_OVER.within);
  // A search that was widened past the limit wants the nearest, however long it takes.
  const isWidened = meters > bound;
  if (times.every((time) => time === undefined))
    times = timesTo(matches.slice(0, RIVALS), center, router, mode);
  if (times.every((time) => time === undefined)) {
    const timing = { mode, seconds: undefined };
    return matches.map((match) => ({ ...match, timing, shortfall: match.shortfall + LATE }));
  }
  const timed = matches.flatMap((match, i): Match[] => {
    const seconds = times[i];
    if (seconds === undefined) return [];
    if (Math.round(seconds / 60) * 60 <= limit) return [{ ...match, timing: { mode, seconds } }];
    const isJust = seconds <= limit * (match.meters <= bound ? JUST_OVER.within : JUST_OVER.beyond);
    const timing: Timing = { mode, seconds, over: isJust ? "just" : "far" };
    return isJust || isWidened ? [{ ...match, timing, shortfall: match.shortfall + LATE }] : [];
  });
  const byLateness = sortedBy(timed, ({ timing }) => (timing?.over ? (timing.seconds ?? 0) : 0));
  return sortedBy(byLateness, ({ shortfall }) => shortfall);
}

/** A point and four around it. A pin may lie nearest to a way at the back of its building, or under it. */
function doorsOf({ lat, lng }: Point, meters: number): Point[] {
  const north = meters / METERS_PER_DEGREE;
  const east = north / Math.cos(lat * RADIANS);
  const steps = [
    [0, 0],
    [north, 0],
    [-north, 0],
    [0, east],
    [0, -east],
  ] as const;
  return steps.map(([up, across]) => ({ lat: lat + up, lng: lng + across })).filter(isOnEarth);
}

/** The quickest walk between any door of one point and any door of another. */
function quickestWalk(from: Point, to: Place, router: Router): number {
  const doors = doorsOf(to, Math.max(DOOR_METERS, (to.extent ?? 0) / 2));
  const travels = doorsOf(from, DOOR_METERS).flatMap((door) =>
    router.travelTimes(door, doors, { mode: "walk" }),
  );
  return Math.min(...travels.flatMap((travel) => (travel ? [doorToDoor(travel, to)] : [])));
}

function nearestOnFoot(matches: Match[], center: Point, wantsTime: boolean, router: Router): Match[] {
  const [first] = matches as [Match];
  const rivals = matches.slice(1, RIVALS).filter(({ shortfall }) => shortfall === first.shortfall);
  if (first.meters > WALKABLE_METERS || NOT_WALKED_TO.test(first.place.kinds[0] ?? "")) return matches;
  const [travel] = router.travelTimes(center, [first.place], { mode: "walk" });
  const ordinary = (first.meters * ORDINARY_DETOUR.times + ORDINARY_DETOUR.plus) / WALK_SPEED;
  // Where no ways are mapped, a walk out to the nearest one and back says nothing.
  if (!travel || Math.min(travel.startGap, travel.endGap) > first.meters + DOOR_METERS) return matches;
  const slow = doorToDoor(travel, first.place);
  const withTime: Match[] = [{ ...first, timing: { mode: "walk", seconds: slow } }, ...matches.slice(1)];
  if (slow <= ordinary) return wantsTime ? withTime : matches;
  const byAnyDoor = quickestWalk(center, first.place, router);
  const times = timesTo(rivals, center, router, "walk", slow);
  const timed = rivals.flatMap((match, i) => (times[i] === undefined ? [] : [{ match, seconds: times[i] }]));
  const quick = minBy(timed, ({ match, seconds }) => seconds * (match.facility ? 1.5 : 1));
  const saves = (seconds: number) =>
    !!quick && seconds - quick.seconds > Math.max(WORTH_SWAPPING.seconds, seconds * WORTH_SWAPPING.share);
  // With nothing better, the straight line alone would still mislead.
  if (!quick || !saves(slow) || !saves(byAnyDoor))
    return wantsTime || byAnyDoor > ordinary ? withTime : matches;
  const timing: Timing = {
    mode: "walk",
    seconds: quick.seconds,
    insteadOf: { place: first.place, seconds: slow },
  };
  return [{ ...quick.match, timing }, ...matches.filter((match) => match !== quick.match)];
}

/** Holds matches to a limit on travel time, and puts first what is near on foot when a barrier lies between. */
export function byTravel(
  matches: Match[],
  search: KindSearch,
  around: Surroundings,
  request: Request,
  router: Router,
): Match[] {
  const { origin, center } = around;
  if (!origin || matches.length === 0 || !router.covers(center)) return matches;
  const { reach, text } = request;
  const timed = reach?.travel ? withinTime(matches, around, request, router) : matches;
  const isWide =
    typeof origin === "object" && ((origin.extent ?? 0) > 150 || origin.kinds[0]?.startsWith("place/"));
  const isOnFoot = reach
    ? reach.travel?.mode === "walk"
    : !/\b(?:crow flies|straight line|driv\w+|car)\b/i.test(text);
  if (timed.length === 0 || search.wants === "count" || isWide || !isOnFoot) return timed;
  const wantsTime = !reach && /\b(?:(?:on|by) foot|walk(?:ing)?)\b(?!-| in\b)/i.test(text);
  return timed[0]?.timing?.over ? timed : nearestOnFoot(timed, center, wantsTime, router);
}
