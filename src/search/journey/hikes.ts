import { minBy, sortedBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { servesAs } from "../../kinds/find-kinds.ts";
import type { Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { type Climb, type Grade, needsLeave, type Route } from "../../route/route.ts";
import type { Context } from "../context.ts";
import { mergePacks } from "../merge.ts";
import { type Bounds, type HikeWish, SIGHTS, type Sight } from "./hike-wish.ts";
import { TRAIL_KINDS, type TrailFigures, trailFigures } from "./trails.ts";

/** A hike that could be suggested: to a sight and back, or along a marked route. */
export interface Hike {
  place: Place;
  /** For the whole outing. */
  meters: number;
  seconds: number;
  ascent: number | undefined;
  grade: Grade | undefined;
  way: { out: Route; back: Route } | { trail: TrailFigures };
  /** The wishes that it does not meet. */
  misses: ("long" | "short" | "hard" | "loop")[];
}

const USUAL: Bounds = { least: 0, most: 8 * 3_600, ideal: 3 * 3_600 };
const USUAL_EASY: Bounds = { least: 0, most: 4 * 3_600, ideal: 1.5 * 3_600 };
const USUAL_HARD: Bounds = { least: 0, most: 9 * 3_600, ideal: 5.5 * 3_600 };
const LEVEL_SPEED = 1.25;
/** When nothing fits, a hike this many times too long is still worth naming. */
const STRETCH = 2;
const SHORTEST_METERS = 800;
const MOST_SIGHTS = 60;
const MOST_ROUTED = 6;
/** A way that ends farther from a sight than this does not reach it. */
const REACHED_METERS = 100;
const TRAIL_METERS = 4_000;
const EASY_ASCENT = 300;
const STEEP = { gradient: 0.2, over: 200 };

/** Whether any stretch of a route climbs or drops steeply. */
export function isSteep({ profile }: Climb): boolean {
  return profile.some(([along, height], i) => {
    const [farther, next] = profile.slice(i).find(([other]) => other >= along + STEEP.over) ?? [];
    return farther !== undefined && Math.abs((next as number) - height) / (farther - along) > STEEP.gradient;
  });
}

function placesNear(start: Point, meters: number, kinds: string[], { library }: Context): Place[] {
  const lists = library
    .shelves("places")
    .map((shelf) => Array.from(shelf.nearest(start, meters, kinds.map(term.kind)), ({ record }) => record));
  const places = mergePacks(lists).filter((place) => !place.approximate && servesAs(place, kinds));
  return sortedBy(places, (place) => distance(start, place));
}

/** Mapped water is often a fountain's basin or a farm pond. */
function isWorthReaching({ kinds, name, extent = 0, tags }: Place): boolean {
  if (!kinds[0]?.startsWith("natural/water")) return true;
  return !tags.amenity && extent >= (name ? 25 : 80);
}

function missesOf(hike: Omit<Hike, "misses">, { seconds, meters, effort, loop }: HikeWish): Hike["misses"] {
  const { way, grade = 1, ascent = 0 } = hike;
  const isHard =
    grade > 1 || ascent > EASY_ASCENT || ("out" in way && !!way.out.climb && isSteep(way.out.climb));
  const misses = [
    ((seconds && hike.seconds > seconds.most) || (meters && hike.meters > meters.most)) && "long",
    ((seconds && hike.seconds < seconds.least) || (meters && hike.meters < meters.least)) && "short",
    effort === "easy" && isHard && "hard",
    loop && !("trail" in way && way.trail.isLoop) && "loop",
  ] as const;
  return misses.filter((miss) => typeof miss === "string");
}

function timeAllowed({ seconds, meters, effort }: HikeWish): Bounds {
  if (seconds || !meters)
    return seconds ?? (effort === "easy" ? USUAL_EASY : effort === "hard" ? USUAL_HARD : USUAL);
  return { least: 0, most: (2 * meters.most) / LEVEL_SPEED, ideal: meters.ideal / LEVEL_SPEED };
}

/** Lower is better: near the length wanted, and to somewhere with a name. */
function unfitness(
  place: Place,
  { seconds, meters }: { seconds: number; meters: number },
  wish: HikeWish,
): number {
  const { most, ideal } = wish.meters ?? timeAllowed(wish);
  const size = wish.meters ? meters : seconds;
  return Math.abs(Math.log(size / ideal)) + 2 * Number(size > most) + Number(!place.name) - place.fame;
}

function outAndBack(start: Point, wish: HikeWish, maxGrade: Grade, context: Context): Omit<Hike, "misses">[] {
  const sights = wish.sights.length > 0 ? wish.sights : (Object.keys(SIGHTS) as Sight[]);
  const maxSeconds = (STRETCH * timeAllowed(wish).most) / 2;
  const kinds = sights.flatMap((sight) => SIGHTS[sight].kinds);
  const places = placesNear(start, maxSeconds * LEVEL_SPEED, kinds, context)
    .filter(isWorthReaching)
    .slice(0, MOST_SIGHTS);
  const options = { mode: "hike", maxGrade } as const;
  const reached = context.router
    .travelTimes(start, places, { ...options, maxSeconds })
    .flatMap((travel, i) => {
      const place = places[i] as Place;
      if (
        !travel ||
        travel.endGap > REACHED_METERS + (place.extent ?? 0) ||
        2 * travel.meters < SHORTEST_METERS
      )
        return [];
      return [{ place, meters: 2 * travel.meters, seconds: 2 * travel.seconds }];
    });
  const likeliest = sortedBy(reached, (each) => unfitness(each.place, each, wish)).slice(0, MOST_ROUTED);
  // The nearest are the likeliest to be easy.
  const quickest = sortedBy(reached, ({ seconds }) => seconds).slice(0, MOST_ROUTED / 2);
  return [...new Set([...likeliest, ...quickest])].flatMap(({ place }) => {
    const [out, back] = [
      context.router.route(start, place, options),
      context.router.route(place, start, options),
    ];
    if (!out.found || !back.found || out.usesFerry || needsLeave(out)) return [];
    const grade = Math.max(out.hardestGrade ?? 0, back.hardestGrade ?? 0);
    return {
      place,
      meters: out.meters + back.meters,
      seconds: out.seconds + back.seconds,
      ascent: out.climb && back.climb && out.climb.ascent + back.climb.ascent,
      grade: grade > 0 ? (grade as Grade) : undefined,
      way: { out, back },
    };
  });
}

/** A route's line is not in the pack, so only its own words can say what it passes. */
function marked(start: Point, wish: HikeWish, context: Context): Omit<Hike, "misses">[] {
  return placesNear(start, TRAIL_METERS, TRAIL_KINDS, context).flatMap((place) => {
    const trail = trailFigures(place);
    if (!trail || !place.name || trail.meters < SHORTEST_METERS || /ferrata|klettersteig/i.test(place.name))
      return [];
    const says = [place.name, place.tags.to, place.tags.description].join(" ").toLowerCase();
    if (wish.sights.length > 0 && !wish.sights.some((sight) => says.match(SIGHTS[sight].asked))) return [];
    const { meters, seconds, ascent, grade } = trail;
    const isWithinReach = seconds <= STRETCH * timeAllowed(wish).most && (grade ?? 1) <= 3;
    return isWithinReach ? [{ place, meters, seconds, ascent, grade, way: { trail } }] : [];
  });
}

/** Hikes from a point, the best fit first. */
export function findHikes(start: Point, wish: HikeWish, context: Context): Hike[] {
  const judged = (hikes: Omit<Hike, "misses">[]) =>
    hikes.map((hike) => ({ ...hike, misses: missesOf(hike, wish) }));
  const gentle = wish.effort === "easy" ? judged(outAndBack(start, wish, 1, context)) : [];
  const hikes = [
    ...gentle,
    ...(gentle.some(({ misses }) => misses.length === 0) ? [] : judged(outAndBack(start, wish, 3, context))),
    ...judged(marked(start, wish, context)),
  ];
  const cost = (hike: Hike) => {
    // A marked route must first be reached, and without its ascent its time is a guess.
    const doubt =
      "trail" in hike.way
        ? distance(start, hike.place) / TRAIL_METERS + Number(hike.ascent === undefined)
        : 0;
    const thrill = wish.effort === "hard" ? (hike.grade ?? 1) / 2 + (hike.ascent ?? 0) / 1_000 : 0;
    const strain = hike.misses.includes("hard") ? (hike.grade ?? 1) + (hike.ascent ?? 0) / 300 : 0;
    return 10 * hike.misses.length + unfitness(hike.place, hike, wish) + doubt + strain - thrill;
  };
  const ranked = sortedBy(hikes, cost);
  return ranked.filter((hike, i) => ranked.findIndex(({ place }) => place.ref === hike.place.ref) === i);
}

/** The village from which a place is reached soonest on foot. */
export function nearestVillage(goal: Place, context: Context): Place | undefined {
  const kinds = ["place/village", "place/town", "place/city", "place/suburb"];
  const villages = placesNear(goal, 15_000, kinds, context).slice(0, 8);
  const travels = context.router.travelTimes(goal, villages, { mode: "hike", maxGrade: 6, reverse: true });
  const reached = villages.flatMap((place, i) =>
    travels[i] ? [{ place, seconds: travels[i].seconds }] : [],
  );
  return minBy(reached, ({ seconds }) => seconds)?.place;
}
