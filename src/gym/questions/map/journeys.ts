import { distance, type Point } from "../../../geo/point.ts";
import type { Place } from "../../../pack/records.ts";
import type { Mode } from "../../../route/route.ts";
import type { Draft } from "../draft.ts";
import type { Named, Survey } from "../survey.ts";
import { voiced } from "../voice.ts";

// The router is given the true ends, so these test finding the ends and the means, and not the router.

const METERS: Record<Mode, [least: number, most: number]> = {
  walk: [400, 3_000],
  bike: [800, 10_000],
  car: [1_500, 40_000],
  hike: [1_000, 7_000],
};
const MEANS: Record<Mode, [verb: string, by: string]> = {
  walk: ["walk", "on foot"],
  bike: ["cycle", "by bike"],
  car: ["drive", "by car"],
  hike: ["hike", "on foot"],
};
/** An end that is larger, or farther from a way, could be reached at several points. */
const POINT_LIKE = 40;
const HIKE_GOALS = ["natural/peak", "tourism/alpine_hut", "tourism/wilderness_hut", "waterway/waterfall"];

const isPointLike = (place: Place) => !place.approximate && (place.extent ?? 0) <= POINT_LIKE;

const isInRange = (from: Point, to: Point, mode: Mode) =>
  distance(from, to) >= METERS[mode][0] && distance(from, to) <= METERS[mode][1];

export function measured(survey: Survey, from: Point, to: Place, mode: Mode) {
  if (!isPointLike(to) || !isInRange(from, to, mode) || ![from, to].every((end) => survey.isMapped(end)))
    return undefined;
  const route = survey.context.router.route(from, to, { mode });
  if (!route.found || route.usesFerry || route.usesPrivate) return undefined;
  if (Math.max(route.startGap, route.endGap) > POINT_LIKE) return undefined;
  const [meters, seconds] = [Math.round(route.meters), Math.round(route.seconds)];
  return { meters, seconds, notes: `Routed between the true ends in ${mode} mode.` };
}

function journeyTo(survey: Survey, goal: Named | undefined, mode: Mode): Draft | undefined {
  if (!goal) return undefined;
  const { dice } = survey;
  const { place } = goal;
  const start = survey.drawNamed((other) => isPointLike(other) && isInRange(other, place, mode));
  if (!start) return undefined;
  const anchor = dice.chance(0.4) ? survey.standNear(start.place, 15) : undefined;
  const journey = measured(survey, anchor ?? start.place, place, mode);
  const [verb, by] = MEANS[mode];
  const [from, to] = [anchor ? "here" : start.name + start.where, goal.name + goal.where];
  const question = voiced(dice, [
    `how long does it take to ${verb} from ${from} to ${to}?`,
    `how long is the ${mode === "bike" ? "bike ride" : verb} to ${to} from ${from}?`,
    `we want to ${verb} from ${from} to ${to}. How far is it?`,
    ...(mode === "hike" ? [] : [`how far is ${to} from ${from} ${by}?`, `from ${from} to ${to} ${by}`]),
  ]);
  return journey && { ...journey, question, anchor, origin: place, gold: [place] };
}

export function route(survey: Survey): Draft | undefined {
  const mode = survey.dice.pick<Mode>(["walk", "walk", "bike", "car"]);
  return journeyTo(survey, survey.drawNamed(isPointLike), mode);
}

export function hike(survey: Survey): Draft | undefined {
  return journeyTo(survey, survey.drawNamed(isPointLike, HIKE_GOALS), "hike");
}

/** The length of a marked trail, where its sign and its measure agree. */
export function trailLength(survey: Survey): Draft | undefined {
  const agrees = ({ length = 0, tags }: Place) =>
    length >= 1_000 && Math.abs(Number(tags.distance) * 1_000 - length) <= length * 0.1;
  const trail = survey.drawNamed(agrees, ["type/route/hiking", "type/route/foot"]);
  if (!trail) return undefined;
  const { place, name } = trail;
  const lengths = [Number(place.tags.distance), (place.length ?? 0) / 1_000];
  const question = voiced(survey.dice, [
    `how long is the ${name} trail?`,
    `how many kilometres is the ${name} hike?`,
    `what's the length of the ${name} walking route?`,
  ]);
  const contains = lengths.flatMap((km) =>
    [km.toFixed(1), km.toFixed(0), km.toFixed(2)].map((n) => `${n} km`),
  );
  const notes = `Its distance tag says ${place.tags.distance} km, and its ways measure ${place.length} m.`;
  return { question, origin: place, gold: [place], contains, notes };
}
