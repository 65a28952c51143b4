import { maxBy, sumBy, unique } from "../../base/collections.ts";
import type { Route } from "../../route/route.ts";
import { type End, findEnd } from "../../search/journey/ends.ts";
import { textOf } from "../../search/journey/grammar.ts";
import type { Trip } from "../../search/journey/trip.ts";
import type { Reply, Turn } from "../reply.ts";
import { paragraph } from "../wording/phrases.ts";
import { heightInWords } from "./figures.ts";
import {
  between,
  cautions,
  citeEnd,
  endName,
  figure,
  hardnessSentence,
  levelGroundSentence,
  timeAndLength,
} from "./route-words.ts";
import { noWay, pinsOf, routeFor } from "./travel.ts";
import { notFound } from "./trip-ends.ts";

/** Answers about a trip by way of a third place, or there and back. */
export async function answerStages(trip: Trip, from: End, to: End, turn: Turn): Promise<Reply> {
  const { request, context, ledger } = turn;
  const via = trip.via && (await findEnd(textOf(trip.via, request), to.place, request.now, context));
  if (trip.via && !via) return notFound(trip.via, turn);
  const stops = [from, ...(via ? [via] : []), to, ...(trip.andBack ? [from] : [])];
  const direct = routeFor(trip, from, to, context.router);
  if (!direct.found) return noWay(direct, trip, from, to, turn);
  const { mode } = direct;
  const legs: Route[] = [];
  const warnings: (string | false | undefined)[] = [];
  for (const [i, end] of stops.slice(1).entries()) {
    const start = stops[i] as End;
    const leg = routeFor({ ...trip, mode }, start, end, context.router);
    if (!leg.found) return noWay(leg, trip, start, end, turn);
    citeEnd(end.place, ledger);
    legs.push(leg);
    warnings.push(...cautions(end === from ? { ...leg, startGap: 0, endGap: 0 } : leg, start, end, ledger));
  }
  const manner = `${via ? ` by way of ${endName(via)}` : ""}${trip.andBack ? " and back" : ""}`;
  const about = `${between(from, to)}${manner}`;
  const total = {
    mode,
    meters: sumBy(legs, (leg) => leg.meters),
    seconds: sumBy(legs, (leg) => leg.seconds),
  };
  const ascent = mode === "hike" ? sumBy(legs, ({ climb }) => climb?.ascent ?? 0) : 0;
  const climb = ascent > 0 ? `, with ${heightInWords(ascent)} of ascent` : "";
  const hardest = maxBy(legs, ({ hardestGrade = 0 }) => hardestGrade) as Route;
  const doubts = unique([levelGroundSentence(direct, to.place, ledger), ...warnings].filter(Boolean));
  const text = paragraph(
    `It is ${figure(timeAndLength(total, trip.asks === "distance") + climb, about, ledger)} from ${endName(from)} to ${endName(to)}${manner}.`,
    hardest.mode === "hike" && hardnessSentence(hardest, about, ledger),
    ...doubts,
  );
  const places = [...pinsOf(from, to), ...(via ? [via.place] : [])];
  return { status: doubts.length > 0 ? "partial" : "answered", text, places, legs };
}
