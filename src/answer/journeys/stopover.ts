import { kindPhrase } from "../../kinds/catalog.ts";
import { describeHours } from "../../search/hours/status.ts";
import type { End } from "../../search/journey/ends.ts";
import { without } from "../../search/journey/grammar.ts";
import { findStopovers, type Stopover } from "../../search/journey/on-the-way.ts";
import type { Trip } from "../../search/journey/trip.ts";
import { UNMET } from "../../search/nearby/find-nearby.ts";
import { type KindSearch, readKindSearch } from "../../search/nearby/kind-search.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { hoursClause, settledWishes, unsettledWishes } from "../wording/checks.ts";
import { listOf, paragraph, quoted } from "../wording/phrases.ts";
import { citePlace, hasName, mainKind, nameOf } from "../wording/places.ts";
import { BY_MODE, timeInWords } from "./figures.ts";
import { between, cautions, citeEnd, endName, FROM_THE_MAP, figure } from "./route-words.ts";
import { noWay, routeFor } from "./travel.ts";

// Answers "coffee on the way to the station".

const FOR_DRIVERS = /^amenity\/(?:fuel|charging_station|car_wash|parking)$/;
/** A detour is out of the way beyond this many seconds, or half the journey if that is more. */
const OUT_OF_THE_WAY = 8 * 60;
const NO_DETOUR = 45;

function stopName({ match: { place, facility } }: Stopover): string {
  return hasName(place) ? `${facility ? "inside " : ""}${nameOf(place)}` : kindPhrase(mainKind(place));
}

function detourInWords({ detour }: Stopover): string {
  return detour < NO_DETOUR ? "almost no detour" : `a detour of ${timeInWords(detour)}`;
}

async function fitSentences({ match, passing }: Stopover, { request, ledger }: Turn) {
  const { place, checks, unverified, open } = match;
  const hours = await describeHours(place, passing, request.now);
  const settled = settledWishes(place, checks, ledger);
  const words = unverified.map(({ start, end }) => request.text.slice(start, end)).join(" ");
  const unsettled = [
    ...unsettledWishes(checks),
    ...(open === "unknown" ? ["is open then"] : []),
    ...(words ? [`fits ${quoted(words)}`] : []),
  ];
  return [
    unsettled.length > 0 && `My data does not say whether it ${listOf(unsettled, "or")}.`,
    settled && `It ${settled}.`,
    hours && `It ${hoursClause(place, hours, ledger)}`,
  ];
}

/** What is wanted on the way, and the question without the journey's own words. */
export function readWanted(trip: Trip, turn: Turn): [KindSearch, Turn] | undefined {
  const request = without(trip.spans, turn.request, turn.context);
  const search = readKindSearch({ ...request, reach: undefined });
  return search && [search, { ...turn, request }];
}

export async function answerStopover(
  trip: Trip,
  from: End,
  to: End,
  search: KindSearch,
  turn: Turn,
): Promise<Reply> {
  const { request, context, ledger } = turn;
  const isDriver = search.kinds.every((kind) => FOR_DRIVERS.test(kind));
  const route = routeFor(
    { ...trip, mode: trip.mode ?? (isDriver ? "car" : undefined) },
    from,
    to,
    context.router,
  );
  if (!route.found) return noWay(route, trip, from, to, turn);
  const options = { mode: route.mode, stepFree: trip.stepFree };
  const stops = await findStopovers([from.place, to.place], route, options, search, request, context);
  const limit = Math.max(OUT_OF_THE_WAY, route.seconds / 2);
  const isHandy = ({ detour, match, isClosed }: Stopover) =>
    detour <= limit && match.shortfall < UNMET && !isClosed;
  const best = stops.find(isHandy) ?? stops[0];
  const [about, thing] = [between(from, to), escapeMarkup(search.brand?.name ?? search.label)];
  if (!best) {
    const handle = ledger.computed(FROM_THE_MAP, `${about}: no ${thing} near the route`);
    return absent(
      `My data has [no ${thing}](${handle}) near the way from ${endName(from)} to ${endName(to)}. There may be one that is not mapped.`,
    );
  }
  const { place, facility, shortfall } = best.match;
  const link = citePlace(place, ledger, facility ? [facility] : []);
  citeEnd(to.place, ledger);
  const detour = figure(
    `${detourInWords(best)} ${BY_MODE[route.mode]}`,
    `${about}, by ${stopName(best)}`,
    ledger,
  );
  const times = `${timeInWords(best.after)} into a trip of ${timeInWords(route.seconds + best.detour)}`;
  const where = `${stopName(best)} (${link}), with ${detour}, ${figure(times, about, ledger)} to ${endName(to)}.`;
  const lead =
    best.detour > limit
      ? `I found no ${thing} right on the way; the best is ${where}`
      : best.isClosed || shortfall > 0
        ? `I found no ${thing} on the way known to ${best.isClosed ? "be open" : "fit all of that"}; the best is ${where}`
        : `Stop ${facility && hasName(place) ? "" : "at "}${where}`;
  const text = paragraph(lead, ...(await fitSentences(best, turn)), ...cautions(route, from, to, ledger));
  const legs = [
    context.router.route(from.place, place, options),
    context.router.route(place, to.place, options),
  ];
  return {
    status: isHandy(best) && shortfall === 0 ? "answered" : "partial",
    text,
    places: [place, to.place],
    considered: [place, ...stops.flatMap((stop) => (stop === best ? [] : [stop.match.place]))],
    legs: legs.filter((leg) => leg.found),
  };
}
