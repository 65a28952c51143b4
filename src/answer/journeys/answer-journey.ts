import { distance } from "../../geo/point.ts";
import { isAboutTravel, isLedTo } from "../../search/journey/about-travel.ts";
import { readDayWish } from "../../search/journey/day-wish.ts";
import { readHikeWish } from "../../search/journey/hike-wish.ts";
import { nearestVillage } from "../../search/journey/hikes.ts";
import { isTrail } from "../../search/journey/trails.ts";
import { readTrip, type Trip } from "../../search/journey/trip.ts";
import { declineLive } from "../plans/live.ts";
import type { Reply, Turn } from "../reply.ts";
import { listOf, paragraph } from "../wording/phrases.ts";
import { nameOf } from "../wording/places.ts";
import { answerByGuide, declineBeyond } from "./by-guide.ts";
import { answerDayPlan } from "./day-plan.ts";
import { answerHike } from "./hike.ts";
import { answerStages } from "./stages.ts";
import { answerStopover, readWanted } from "./stopover.ts";
import { answerTrail } from "./trail.ts";
import { answerTransfer } from "./transfer.ts";
import { answerTransit, NO_TIMETABLES } from "./transit.ts";
import { answerTravel, withDoubt } from "./travel.ts";
import { type Ends, findEnds } from "./trip-ends.ts";

/** Nobody sets out on a hike from farther than this. */
const HIKE_METERS = 15_000;

/** Whether the words make the place somewhere to get to, as they do not in "how long is the X trail". */
function isGoal({ from, to }: Trip, { request }: Turn): boolean {
  return !!from || isLedTo(to, request) || /\b(?:far|away|get|go|directions?)\b/i.test(request.text);
}

/** "How long is the tour" and "how many km is the beach" are not about getting there. */
function meansTravel({ asks, mode }: Trip, { request: { text } }: Turn): boolean {
  if (asks === "difficulty") return /\b(?:climb|hike|ascent)\b/i.test(text);
  return !!mode || (asks !== "time" && !/\bhow many\b/i.test(text));
}

/** Owns up to an end that was described, or only half named. */
function doubtOf({ from, to }: Ends): string | undefined {
  const guesses = [from, to].flatMap((end) => (end?.isGuess ? [nameOf(end.place)] : []));
  return guesses.length > 0 ? `I took you to mean ${listOf(guesses)}.` : undefined;
}

async function answerBetween(trip: Trip, ends: Ends, turn: Turn): Promise<Reply | undefined> {
  const { from, to } = ends;
  const { router } = turn.context;
  const isFromAfar = !from || (!trip.from && distance(from.place, to.place) > HIKE_METERS);
  const village = trip.mode === "hike" && isFromAfar ? nearestVillage(to.place, turn.context) : undefined;
  if (village && village.ref !== to.place.ref) {
    const doubt = paragraph("I took the nearest village as the start.", doubtOf({ from: undefined, to }));
    return answerTravel(trip, { place: village }, to, turn, doubt);
  }
  if (!from || (from.place.ref === to.place.ref && to.place.ref !== "")) return undefined;
  // A guide may know the way between places that the maps do not join.
  const isBeyond = [from, to].some(
    ({ place }) => !router.covers(place) && !turn.context.library.mapAt(place),
  );
  if (isBeyond)
    return from.area || to.area
      ? answerByGuide(trip, from, to, turn, "My maps do not join the two.")
      : undefined;
  if (trip.mode === "transit") return withDoubt(answerTransit(trip, from, to, turn), doubtOf(ends));
  if (trip.via || trip.andBack) return withDoubt(await answerStages(trip, from, to, turn), doubtOf(ends));
  return answerTravel(trip, from, to, turn, doubtOf(ends));
}

async function answerTrip(trip: Trip, turn: Turn): Promise<Reply | undefined> {
  if (!isAboutTravel(trip, turn.request)) return undefined;
  // "Where does the ferry to B leave from" wants the quay.
  if (trip.byBoat && (trip.enRoute || /\bwhere\b/i.test(turn.request.text))) return undefined;
  const transfer = !trip.byBoat && (await answerTransfer(trip, turn));
  if (transfer) return transfer;
  const wanted = trip.enRoute ? readWanted(trip, turn) : undefined;
  if (trip.enRoute && !wanted && !trip.asks) return undefined;
  const isHeadedThere = !!wanted || isGoal(trip, turn);
  const isTravel = isHeadedThere || meansTravel(trip, turn);
  const ends = await findEnds(trip, turn);
  if (!ends || "status" in ends)
    return ends && isHeadedThere && !trip.byBoat ? (declineLive(turn) ?? ends) : undefined;
  const { from, to } = ends;
  const beyond = isHeadedThere && declineBeyond(trip, from, to, turn);
  if (beyond) return beyond;
  if (trip.byBoat)
    return isHeadedThere && !to.isGuess ? answerByGuide(trip, from, to, turn, NO_TIMETABLES) : undefined;
  const { isGuess } = to;
  if (!isHeadedThere && isTrail(to.place))
    return trip.asks && !isGuess ? answerTrail(to.place, trip.asks, turn) : undefined;
  if (!isTravel || (isGuess && !isHeadedThere)) return undefined;
  if (wanted) return from && withDoubt(await answerStopover(trip, from, to, ...wanted), doubtOf(ends));
  return answerBetween(trip, ends, turn);
}

/** Answers about routes, stops on the way, hikes, day plans and public transport, where a pack has the ways. */
export async function answerJourney(turn: Turn): Promise<Reply | undefined> {
  const { request, context } = turn;
  if (!context.library.packs.some((pack) => pack.layer("graph"))) return undefined;
  const hike = readHikeWish(request);
  if (hike) return answerHike(hike, turn);
  const day = readDayWish(request);
  const trip = readTrip(request);
  // "Plan a route from A to B" is one trip.
  if (day && !(trip?.from && day.items.length <= 1)) return answerDayPlan(day, turn);
  return trip && answerTrip(day ? { ...trip, asks: "way" } : trip, turn);
}
