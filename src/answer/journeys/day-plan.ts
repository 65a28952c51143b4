import { sumBy, unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import type { Route, RouteOptions } from "../../route/route.ts";
import type { Router } from "../../route/router.ts";
import { clockTime, weekdayName } from "../../search/hours/clock.ts";
import { describeHours } from "../../search/hours/status.ts";
import { doorToDoor } from "../../search/journey/by-travel.ts";
import { type DayStart, hoursOfDay, momentOn, startOfDay } from "../../search/journey/day-clock.ts";
import { type Day, orderDay, type Visit } from "../../search/journey/day-order.ts";
import { findStops } from "../../search/journey/day-stops.ts";
import type { DayWish } from "../../search/journey/day-wish.ts";
import { findEnd } from "../../search/journey/ends.ts";
import { textOf } from "../../search/journey/grammar.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { hoursClause } from "../wording/checks.ts";
import {
  capitalised,
  clipped,
  lengthInWords,
  listOf,
  MOST_CHARACTERS,
  paragraph,
  quoted,
  visibleLength,
} from "../wording/phrases.ts";
import { nameOf, readableName } from "../wording/places.ts";
import { BY_MODE, timeInWords } from "./figures.ts";
import { citeEnd, figure } from "./route-words.ts";
import { askerEnd, notFound, settingOf } from "./trip-ends.ts";

// Answers "plan my afternoon: A, B and lunch".

/** Every order is tried, and the plan must fit in a short answer. */
const MOST_STOPS = 6;
/** With no means stated, stops farther apart than this are driven between. */
const WALKING_METERS = 3_500;
const NOTABLE_WAIT = 15;
const ASKER_IS_NEAR = 50_000;
/** Names are cut to each of these lengths in turn, until the answer fits. */
const NAME_LENGTHS = [80, 32, 22, 14];
/** Nobody expects these to keep hours. */
const ALWAYS_THERE =
  /^(?:natural|place|highway|waterway|address|leisure\/park|man_made\/(?:bridge|pier)|historic\/(?:memorial|monument|city_gate)|tourism\/(?:viewpoint|artwork)|amenity\/fountain|railway|public_transport)/;

interface Plan {
  visits: Visit[];
  start: DayStart;
  legs: Route[];
  /** Stops that no mapped way reaches from the one before. */
  cutOff: Visit[];
  missing: string[];
  /** It ends later than the time that the traveller has allows. */
  overruns: boolean;
}

function travelTable(places: Place[], options: RouteOptions, router: Router): Day["travel"] {
  const rows = new Map(places.map((from) => [from, router.travelTimes(from, places, options)]));
  const columns = new Map(places.map((place, i) => [place, i]));
  return (from, to) => {
    const travel = rows.get(from)?.[columns.get(to) as number];
    return from === to ? 0 : travel ? doorToDoor(travel, to) / 60 : Number.POSITIVE_INFINITY;
  };
}

function troubles(
  { visits, cutOff, missing, overruns }: Plan,
  name: (visit: Visit) => string,
  longest: number,
): string[] {
  const named = (test: (visit: Visit) => boolean) => listOf(visits.filter(test).map(name));
  const [closed, closing] = [
    named(({ state }) => state === "closed"),
    named(({ state }) => state === "closing"),
  ];
  const unsure = named(({ errand, place }) =>
    errand.wishes.some((wish) => wish.check(place).verdict !== "met"),
  );
  return [
    missing.length > 0 &&
      `I could not find ${listOf(
        missing.map((text) => quoted(clipped(text, longest))),
        "or",
      )}.`,
    overruns && "That takes longer than you have.",
    closed && `Closed then: ${closed}.`,
    closing && `Closing during your stay: ${closing}.`,
    cutOff.length > 0 && `No mapped way reaches ${listOf(cutOff.map(name), "or")}.`,
    unsure && `Not known to fit your wish: ${unsure}.`,
  ].filter((sentence) => typeof sentence === "string" && sentence !== "") as string[];
}

function hasUnknownHours({ state, place }: Visit): boolean {
  return state === "unknown" && !ALWAYS_THERE.test(place.kinds[0] ?? "address");
}

/** The sentences that must all be said, with names cut to a length. */
function essentials(plan: Plan, longest: number): { timetable: string; rest: string[] } {
  const name = ({ place }: Visit) => {
    const full = readableName(place);
    return full && full.length > longest ? `${escapeMarkup(clipped(full, longest))}…` : nameOf(place);
  };
  const open = plan.visits.filter(({ state }) => state !== "closed");
  const entries = plan.visits.map((visit) => {
    const purpose = visit.errand.purpose ? `${escapeMarkup(clipped(visit.errand.purpose, longest))} at ` : "";
    return `${clockTime(visit.begins)} ${purpose}${name(visit)}`;
  });
  const stays = open.map(({ errand }) => String(errand.stay));
  const unknown = listOf(plan.visits.filter(hasUnknownHours).map(name));
  const rest = [
    ...troubles(plan, name, longest),
    unknown && `Hours unknown: ${unknown}.`,
    stays.length > 0
      ? `I assumed ${stays.length > 1 && unique(stays).length > 1 ? `stays of ${listOf(stays)} min` : `${stays[0]} min at each`}.`
      : "",
  ];
  return { timetable: entries.join("; "), rest: rest.filter(Boolean) };
}

async function planInWords(plan: Plan, { request, ledger }: Turn): Promise<string> {
  const { visits, start, legs } = plan;
  const day = start.offset === 0 ? "Today" : start.offset === 1 ? "Tomorrow" : weekdayName(start.day);
  const drafts = NAME_LENGTHS.map((longest) => essentials(plan, longest));
  const fits = ({ timetable, rest }: (typeof drafts)[0]) =>
    visibleLength(`${day}: ${timetable}. ${rest.join(" ")}`) <= MOST_CHARACTERS;
  const { timetable, rest } = drafts.find(fits) ?? (drafts.at(-1) as (typeof drafts)[0]);
  const handle = ledger.computed(
    "Computed from travel times, opening hours and assumed stays",
    `Setting out at ${clockTime(start.begins)}. ${visits.map(({ begins, place, errand, wait }) => `${clockTime(begins)} ${nameOf(place)} (${wait > 0 ? `after waiting ${wait} min; ` : ""}assumed stay ${errand.stay} min)`).join("; ")}`,
  );
  const hours: string[] = [];
  for (const { place, begins, state, wait, errand } of visits) {
    citeEnd(place, ledger);
    const isNews = state === "closed" || state === "closing";
    const answer =
      state === "unknown" ? undefined : await describeHours(place, momentOn(start, begins), request.now);
    if (wait >= NOTABLE_WAIT && !errand.window)
      hours.push(`You wait ${wait} min for ${nameOf(place)} to open.`);
    const clause = answer && hoursClause(place, answer, ledger);
    if (clause && (isNews || answer.uncertain)) hours.push(`${capitalised(nameOf(place))} ${clause}`);
  }
  const [first] = legs;
  const total =
    first &&
    `${timeInWords(sumBy(legs, ({ seconds }) => seconds))} ${BY_MODE[first.mode]} (${lengthInWords(sumBy(legs, ({ meters }) => meters))})`;
  return paragraph(
    `[${day}](${handle}): ${timetable}.`,
    ...rest,
    legs.some(({ usesFerry }) => usesFerry) && "It takes a ferry, whose timetable is not in my data.",
    total && `In all it is ${figure(total, "Between the stops", ledger)}.`,
    ...hours,
  );
}

export async function answerDayPlan(wish: DayWish, turn: Turn): Promise<Reply | undefined> {
  const { request, context } = turn;
  const { router } = context;
  const setting = settingOf([...wish.items, ...(wish.start ? [wish.start] : [])], turn);
  const named = wish.start && (await findEnd(textOf(wish.start, request), setting, request.now, context));
  const near = named?.place ?? setting;
  if (near && !router.covers(near)) return undefined;
  if (wish.items.length === 0 || wish.items.length > MOST_STOPS) {
    const text =
      wish.items.length > 0
        ? "I can order up to six stops at a time. Which matter most?"
        : "Which places would you like to visit? List them, and any meals.";
    return near || wish.items.length > 0 ? { status: "clarify", text, places: [] } : undefined;
  }
  const { errands, missing } = await findStops(wish.items, near, request, context);
  const places = unique(errands.flatMap(({ choices }) => choices));
  const [first] = places;
  if (!first && !near) return undefined;
  if (!first)
    return absent(
      `I could not find ${listOf(
        missing.map((text) => quoted(clipped(text, 40))),
        "or",
      )} in my data.`,
    );
  if (!places.some((place) => router.covers(place))) return undefined;
  if (wish.start && !named && !/^(?:my|our) /i.test(textOf(wish.start, request)))
    return notFound(wish.start, turn);

  const asker = askerEnd(turn)?.place;
  const origin = named?.place ?? (asker && distance(asker, first) < ASKER_IS_NEAR ? asker : undefined);
  const all = origin ? [origin, ...places] : places;
  const isSpread = all.some((a) => all.some((b) => distance(a, b) > WALKING_METERS));
  const options = {
    mode: wish.mode ?? (isSpread && !wish.stepFree ? "car" : "walk"),
    stepFree: wish.stepFree,
  };
  const start = await startOfDay(wish, first, request.now);
  const day = {
    start: origin,
    begins: start.begins,
    travel: travelTable(all, options, router),
    stateAt: hoursOfDay(start, request.now),
  };
  const visits = await orderDay(errands, wish.inOrder, day);
  const hops = visits.flatMap((visit, i) => {
    const from = visits[i - 1]?.place ?? origin;
    return from ? [{ visit, route: router.route(from, visit.place, options) }] : [];
  });
  const legs = hops.map(({ route }) => route).filter((route) => route.found);
  const plan = {
    visits,
    start,
    legs,
    missing,
    overruns: visits.some(
      ({ begins, errand }) =>
        begins + errand.stay > start.begins + (wish.minutes ?? Number.POSITIVE_INFINITY),
    ),
    cutOff: hops.flatMap(({ visit, route }) => (route.found ? [] : [visit])),
  };
  const isSure =
    troubles(plan, ({ place }) => nameOf(place), 1).length === 0 && !visits.some(hasUnknownHours);
  return {
    status: isSure ? "answered" : "partial",
    text: await planInWords(plan, turn),
    places: visits.map(({ place }) => place),
    legs,
  };
}
