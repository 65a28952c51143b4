import { distance } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import { noRoute } from "../../route/no-route.ts";
import type { Mode, NoRoute, Route } from "../../route/route.ts";
import type { Router } from "../../route/router.ts";
import { describeHours } from "../../search/hours/status.ts";
import { type End, isInTheHills, placeAt } from "../../search/journey/ends.ts";
import type { Trip } from "../../search/journey/trip.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { nameKey } from "../../text/words.ts";
import type { Reply, Turn } from "../reply.ts";
import { hoursClause } from "../wording/checks.ts";
import { capitalised, lengthInWords, listOf, paragraph, quoted } from "../wording/phrases.ts";
import { warningFor } from "../wording/places.ts";
import { answerByGuide } from "./by-guide.ts";
import {
  between,
  cautions,
  citeEnd,
  climbInWords,
  endName,
  FROM_THE_MAP,
  figure,
  hardnessSentence,
  levelGroundSentence,
  shortBy,
  timeAndLength,
} from "./route-words.ts";

// Answers how long, how far, how hard and which way it is from one place to another.

/** With no means stated, anything farther than this in a straight line is driven to. */
const WALKING_METERS = 3_500;
const LONGEST_UNASKED_WALK = 75 * 60;
const COMFORTABLE_SECONDS: Record<Mode, number> = {
  walk: 45 * 60,
  hike: 4 * 3_600,
  bike: 90 * 60,
  car: 8 * 3_600,
};
const SAME_SPOT = 30;
/** A route that stops farther than this from its destination answers only part of the question. */
const FAR_SHORT = 400;

/** The route by the means asked for, or else the usual ones. A walk that needs mountain paths becomes a hike. */
export function routeFor(
  { mode: asked, stepFree }: Trip,
  from: End,
  to: End,
  router: Router,
): Route | NoRoute {
  const isHilly = isInTheHills(from.place) || isInTheHills(to.place);
  const isWalk = stepFree || distance(from.place, to.place) < WALKING_METERS * (isHilly ? 3 : 1);
  const mode = asked && asked !== "transit" ? asked : isWalk ? "walk" : "car";
  const gapOf = (route: Route | NoRoute) =>
    route.found ? shortBy(route.startGap, from) + shortBy(route.endGap, to) : Number.POSITIVE_INFINITY;
  const isOnFoot = (mode === "walk" || mode === "hike") && !stepFree;
  let best = router.route(from.place, to.place, { mode: isOnFoot && isHilly ? "hike" : mode, stepFree });
  if (!asked && !best.found && mode === "car") {
    const walk = router.route(from.place, to.place, { mode: "walk" });
    return walk.found ? walk : best;
  }
  // Water or a ridge can make a long walk of a short straight line.
  if (!asked && isOnFoot && !isHilly && best.found && best.seconds > LONGEST_UNASKED_WALK) {
    const drive = router.route(from.place, to.place, { mode: "car" });
    if (drive.found && gapOf(drive) <= gapOf(best) + FAR_SHORT) return drive;
  }
  for (const maxGrade of isOnFoot ? ([3, 6] as const) : []) {
    if (gapOf(best) === 0) break;
    const harder = router.route(from.place, to.place, { mode: "hike", maxGrade });
    if (gapOf(harder) < gapOf(best) / 2) best = harder;
  }
  return best;
}

export function noWay(failure: NoRoute, trip: Trip, from: End, to: End, turn: Turn): Reply {
  const { context, ledger } = turn;
  const about = between(from, to);
  const handle = ledger.computed(FROM_THE_MAP, `${about}: ${failure.message}`);
  const none = `I found [no route](${handle}) from ${endName(from)} to ${endName(to)}.`;
  const written = !trip.mode && !trip.stepFree && !trip.enRoute && answerByGuide(trip, from, to, turn, none);
  if (written) return written;
  const withSteps = trip.stepFree
    ? routeFor({ ...trip, stepFree: false }, from, to, context.router)
    : undefined;
  const text = paragraph(
    `${none} ${escapeMarkup(failure.message)}`,
    withSteps?.found &&
      `With steps or other barriers, it is ${figure(timeAndLength(withSteps), about, ledger)}.`,
  );
  return { status: "unknown", text, places: pinsOf(from, to) };
}

export function pinsOf(from: End, to: End): Place[] {
  return from.isAsker ? [to.place] : [to.place, from.place];
}

/** The longest named stretches, in the order taken. */
function viaSentence({ steps, meters }: Route, about: string, { ledger }: Turn): string | undefined {
  const lengths = new Map<string, number>();
  for (const { name, meters } of steps) {
    if (!name) continue;
    // A square and the street across it are often spelt a little differently.
    const known = [...lengths.keys()].find((other) => nameKey(other) === nameKey(name)) ?? name;
    lengths.set(known, (lengths.get(known) ?? 0) + meters);
  }
  const least = Math.max(meters / 12, [...lengths.values()].sort((a, b) => b - a)[2] ?? 0);
  const names = [...lengths].flatMap(([name, length]) => (length >= least ? [escapeMarkup(name)] : []));
  if (names.length === 0) return undefined;
  ledger.computed(FROM_THE_MAP, `${about}: by way of ${listOf(names)}`);
  return `Go by way of ${listOf(names)}.`;
}

function verdict(trip: Trip, route: Route, { request }: Turn): string {
  const { reach, cues, text } = request;
  if (trip.asks !== "whether" && !(reach && cues.yesNo.length > 0)) return "";
  if (reach) {
    const isWithin = reach.travel ? route.seconds <= reach.travel.seconds + 30 : route.meters <= reach.meters;
    return isWithin ? "Yes: " : "No: ";
  }
  // "Too far to walk?" turns yes into no, and a limit that was not understood leaves the figures to speak.
  if (/\btoo far\b|\bin (?:under |less than )?(?:\d|an? |half)/i.test(text)) return "";
  return route.seconds <= COMFORTABLE_SECONDS[route.mode] && (route.hardestGrade ?? 1) < 3
    ? "Yes: "
    : "It is a long way: ";
}

/** With no means stated and a long walk, the drive is worth knowing too. */
function otherMeans(
  trip: Trip,
  route: Route,
  from: End,
  to: End,
  { context, ledger }: Turn,
): string | undefined {
  const isLongWalk = route.mode === "walk" && route.seconds > 25 * 60;
  const isOpen = isLongWalk && !trip.stepFree && (!trip.mode || trip.asks === "whether");
  if (!isOpen && !trip.compares) return undefined;
  const drive = context.router.route(from.place, to.place, { mode: "car" });
  if (!drive.found || shortBy(drive.endGap, to) + shortBy(drive.startGap, from) > 0) return undefined;
  return `It is ${figure(timeAndLength(drive), between(from, to), ledger)}.`;
}

function guideDirections({ listings = [] }: Place, { ledger }: Turn): string | undefined {
  const listing = listings.find(({ directions = "" }) => directions.length > 8 && directions.length < 140);
  return (
    listing?.directions &&
    `${ledger.excerpt(listing, listing.directions)} says ${quoted(listing.directions)}.`
  );
}

/** The ways end well before the destination. What is left may be a footpath, a hillside or the sea. */
function stopsShort(route: Route, trip: Trip, from: End, to: End, turn: Turn): Reply {
  const { context, ledger } = turn;
  const about = between(from, to);
  const last = { place: placeAt(route.geometry.at(-1) ?? from.place) };
  const isOnWheels = route.mode === "car" || route.mode === "bike";
  const rest = isOnWheels ? routeFor({ ...trip, mode: "walk" }, last, to, context.router) : undefined;
  // A walk that needs a ferry does not start from the nearest shore.
  if (rest && (!rest.found || rest.usesFerry))
    return noWay(noRoute("not-connected", { ...trip, mode: route.mode }), trip, from, to, turn);
  const gap = figure(lengthInWords(route.endGap), `${about}, the straight gap at the end`, ledger);
  const text = paragraph(
    `The ${route.mode === "car" ? "road" : "mapped way"} stops ${gap} short of ${endName(to)}.`,
    `That far, it is about ${figure(timeAndLength(route, trip.asks === "distance"), about, ledger)} from ${endName(from)}.`,
    rest &&
      shortBy(rest.endGap, to) === 0 &&
      `The rest is ${figure(timeAndLength(rest), `${about}, the rest`, ledger)}.`,
    route.mode === "hike" && hardnessSentence(route, about, ledger),
    ...cautions({ ...route, endGap: 0 }, from, to, ledger),
  );
  return { status: "partial", text, places: pinsOf(from, to), route };
}

/** `doubt` is a sentence that owns up to a guess about one of the ends. */
export function withDoubt(reply: Reply, doubt: string | undefined): Reply {
  const status = doubt && reply.status === "answered" ? "partial" : reply.status;
  return { ...reply, status, text: paragraph(reply.text, doubt) };
}

export async function answerTravel(
  trip: Trip,
  from: End,
  to: End,
  turn: Turn,
  doubt?: string,
): Promise<Reply> {
  const { request, context, ledger } = turn;
  const about = between(from, to);
  citeEnd(to.place, ledger);
  citeEnd(from.place, ledger);
  const apart = distance(from.place, to.place);
  if (apart < SAME_SPOT && from.isAsker) {
    const length = figure(lengthInWords(apart), `${about}, in a straight line`, ledger);
    return {
      status: "answered",
      text: `You are there: ${endName(to)} is ${length} away.`,
      places: [to.place],
    };
  }
  const route = routeFor(trip, from, to, context.router);
  if (!route.found) return withDoubt(noWay(route, trip, from, to, turn), doubt);
  if (shortBy(route.endGap, to) > FAR_SHORT) return withDoubt(stopsShort(route, trip, from, to, turn), doubt);

  const climb = climbInWords(route);
  const figures = figure(timeAndLength(route, trip.asks === "distance"), about, ledger);
  const middle = (end: End) => (end.area ? `the centre of ${endName(end)}` : endName(end));
  const manner = trip.stepFree && route.mode !== "car" ? ", avoiding mapped steps" : "";
  const main = `${verdict(trip, route, turn)}${middle(to)} is ${trip.asks === "distance" ? "" : "about "}${figures} from ${middle(from)}${manner}${climb ? `, with ${figure(climb, about, ledger)}` : ""}.`;
  const hardness =
    (route.mode === "hike" || trip.asks === "difficulty") &&
    (route.mode === "bike" ? !!route.hardestGrade : route.mode !== "car") &&
    hardnessSentence(route, about, ledger);
  const isMountain = isInTheHills(to.place) || isInTheHills(from.place) || (route.hardestGrade ?? 1) > 1;
  const level = isMountain ? levelGroundSentence(route, to.place, ledger) : undefined;
  const lacksClimb = trip.asks === "difficulty" && !route.climb;
  const hours = request.when && (await describeHours(to.place, request.when, request.now));
  const text = paragraph(
    capitalised(main),
    /\b(?:stairs|steps)\b/i.test(request.text) &&
      !trip.stepFree &&
      (route.usesSteps ? "It has steps." : "The map shows no steps on the way."),
    hardness,
    level ?? (lacksClimb && "My data has no heights here."),
    trip.asks === "difficulty" && route.climb && !climb && "It is nearly level.",
    doubt,
    ...cautions(route, from, to, ledger),
    warningFor(to.place, ledger),
    hours && `It ${hoursClause(to.place, hours, ledger)}`,
    manner && "Kerbs and slopes are not always mapped.",
    route.mode === "car" && trip.asks !== "distance" && "That is without traffic.",
    (trip.asks === "way" || !trip.asks) && viaSentence(route, about, turn),
    otherMeans(trip, route, from, to, turn),
    trip.asks === "way" && guideDirections(to.place, turn),
  );
  const isShort = shortBy(route.startGap, from) > FAR_SHORT;
  const isDoubtful = doubt || level || lacksClimb || isShort || route.usesFerry;
  return { status: isDoubtful ? "partial" : "answered", text, places: pinsOf(from, to), route };
}
