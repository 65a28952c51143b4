import { unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { End } from "../../search/journey/ends.ts";
import { without } from "../../search/journey/grammar.ts";
import { findRide, type NearStop, type Ride, stopsNear, VEHICLES } from "../../search/journey/lines.ts";
import type { Trip } from "../../search/journey/trip.ts";
import { findInProse } from "../../search/read/prose.ts";
import { GETTING_THERE } from "../../search/read/topics.ts";
import { pagesOver, townAt } from "../../search/where/surrounding.ts";
import { escapeMarkup } from "../../text/markup.ts";
import type { Reply, Turn } from "../reply.ts";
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
import { nameOf } from "../wording/places.ts";
import { timeInWords } from "./figures.ts";
import { between, citeEnd, endName, figure, timeAndLength } from "./route-words.ts";

// Answers about public transport, for which the map has stops and lines but no timetables.

export const NO_TIMETABLES = "Timetables are not in my data.";
const VEHICLE_NAMES: Record<string, string> = {
  subway: "metro",
  light_rail: "train",
  share_taxi: "shared taxi",
};
const ASKS_WHEN = /\b(?:when|what time|next|last|first|how often|timetable|schedule|times)\b/i;
const MOST_LINES = 4;
const SHORT_WALK_SECONDS = 15 * 60;
const SHORTEST_QUOTE = 110;
const PUBLIC_TRANSPORT = /\b(?:bus(?:es)?|trams?|metro|subway|tube|trains?|public trans(?:port\w*|it))\b/i;
const TOWN_METERS = 3_000;

/** "Alder Square (3 min on foot from here)". */
function stopInWords({ place, seconds }: NearStop, end: End, { ledger }: Turn): string {
  citeEnd(place, ledger);
  if (place.ref === end.place.ref) return nameOf(place);
  const words =
    seconds === undefined
      ? `${lengthInWords(distance(place, end.place))} in a straight line`
      : `${timeInWords(seconds)} on foot`;
  const walk = figure(words, `Between ${nameOf(place)} and ${nameOf(end.place)}`, ledger);
  return `${nameOf(place)} (${walk} ${nameOf(place) === endName(end) ? "to the stop" : `from ${endName(end)}`})`;
}

function rideSentence({ board, alight, lines, isReversed }: Ride, from: End, to: End, turn: Turn): string {
  const mode = lines[0]?.mode ?? "";
  const labels = unique(lines.map(({ label }) => escapeMarkup(clipped(label, 30)))).slice(0, MOST_LINES);
  const isMetro = mode === "light_rail" && /\bmetro\b/i.test(turn.request.text);
  const named = `${isMetro ? "metro" : (VEHICLE_NAMES[mode] ?? mode)} ${listOf(labels, "or")}`;
  const handle = turn.ledger.computed(
    "Computed from OpenStreetMap's route relations",
    `${named} calls at ${nameOf(board.place)} and ${isReversed ? "earlier" : "later"} at ${nameOf(alight.place)} (${lines.map(({ ref }) => ref).join(", ")})`,
  );
  const [start, end] = [stopInWords(board, from, turn), stopInWords(alight, to, turn)];
  return isReversed
    ? `The map has [${named}](${handle}) between ${start} and ${end}, but only in the other direction; check that it runs your way.`
    : `Take [${named}](${handle}) from ${start} to ${end}.`;
}

/** Matches a sentence about the whole network, rather than one line of it or another kind of vehicle. */
function networkPattern(mode: string | undefined): RegExp {
  const vehicle = (mode && VEHICLES[mode]?.source) || PUBLIC_TRANSPORT.source;
  return new RegExp(
    `(?:\\bpublic trans(?:port|it)|${vehicle}).*\\b(?:network|system|tickets?|fares?)\\b`,
    "i",
  );
}

/** The destination's own directions, or else how its town's article opens on getting there or around. */
function guideSentence(
  from: End,
  to: End,
  mode: string | undefined,
  room: number,
  { context, ledger }: Turn,
): string | undefined {
  const listing = to.place.listings?.find(({ directions }) => PUBLIC_TRANSPORT.test(directions ?? ""));
  const town = to.area?.page ? to.area : townAt(to.place, context.library, (area) => !!area.page);
  const isAway = !!town && distance(from.place, town) > TOWN_METERS && distance(to.place, town) < TOWN_METERS;
  const topic = {
    ...GETTING_THERE,
    says: (mode && VEHICLES[mode]) || PUBLIC_TRANSPORT,
    ...(!isAway && { section: /get around/i, says: networkPattern(mode) }),
  };
  const prose = town && findInProse(pagesOver(town, context.library).slice(0, 2), [], topic, context);
  const [excerpt, words] = listing ? [listing, listing.directions] : [prose?.passage, prose?.sentence];
  if (!excerpt || !words || room < Math.min(words.length, SHORTEST_QUOTE)) return undefined;
  const shown = clipped(words, room);
  return `${ledger.excerpt(excerpt, shown)} says ${quoted(shown === words ? shown : `${shown}…`)}`;
}

export function answerTransit(trip: Trip, from: End, to: End, turn: Turn): Reply {
  const { request, context, ledger } = turn;
  citeEnd(to.place, ledger);
  const wanted = Object.keys(VEHICLES).filter((mode) => VEHICLES[mode]?.test(request.text));
  const [starts, ends] = [stopsNear(from.place, context), stopsNear(to.place, context)];
  const ride = findRide(starts, ends, wanted);
  const nearest = (stops: NearStop[]) =>
    stops.slice(0, 5).find(({ place }) => place.lines?.some(({ mode }) => wanted.includes(mode))) ?? stops[0];
  const [board, alight] = ride ? [ride.board, ride.alight] : [nearest(starts), nearest(ends)];
  const stops = [
    board ? stopInWords(board, from, turn) : `none near ${endName(from)}`,
    alight ? stopInWords(alight, to, turn) : `none near ${endName(to)}`,
  ];
  const isOther = !!ride && wanted.length > 0 && !wanted.includes(ride.lines[0]?.mode ?? "");
  const asksTime =
    trip.asks === "time" || ASKS_WHEN.test(without([trip.to, trip.from ?? trip.to], request, context).text);
  const lead = ride
    ? rideSentence(ride, from, to, turn)
    : board || alight
      ? `The map shows no line that joins them without a change. The nearest stops are ${listOf(stops)}.`
      : `The map has no stops near ${endName(from)} or ${endName(to)}.`;
  const walk =
    distance(from.place, to.place) < 2_000
      ? context.router.route(from.place, to.place, { mode: "walk" })
      : undefined;
  const isQuicker =
    !!ride && !!walk?.found && walk.seconds <= (ride.board.seconds ?? 0) + (ride.alight.seconds ?? 0);
  const onFoot =
    walk?.found &&
    (walk.seconds < SHORT_WALK_SECONDS || !ride || isQuicker) &&
    figure(timeAndLength(walk), between(from, to), ledger);
  const facts = paragraph(
    isQuicker && `Walking is quicker: ${onFoot}.`,
    ...(asksTime ? [NO_TIMETABLES, lead] : [lead, NO_TIMETABLES]),
    isOther && `The map shows no direct ${VEHICLE_NAMES[wanted[0] as string] ?? wanted[0]}.`,
    !isQuicker && onFoot && `The whole way is ${onFoot}.`,
  );
  const places = [to.place, board?.place, alight?.place].filter((place) => place !== undefined);
  return {
    status:
      ride && !ride.isReversed && !asksTime && !isOther
        ? "answered"
        : board || alight
          ? "partial"
          : "unknown",
    text: capitalised(
      paragraph(
        facts,
        guideSentence(
          from,
          to,
          (isOther ? undefined : wanted[0]) ?? ride?.lines[0]?.mode,
          MOST_CHARACTERS - visibleLength(facts) - 24,
          turn,
        ),
      ),
    ),
    places: places.filter((place, i) => places.findIndex(({ ref }) => ref === place.ref) === i),
  };
}
