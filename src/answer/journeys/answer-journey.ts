import { distance } from "../../geo/point.ts";
import { readDayWish } from "../../search/journey/day-wish.ts";
import { readHikeWish } from "../../search/journey/hike-wish.ts";
import { nearestVillage } from "../../search/journey/hikes.ts";
import { isTrail } from "../../search/journey/trails.ts";
import { readTrip, type Trip } from "../../search/journey/trip.ts";
import type { Reply, Turn } from "../reply.ts";
import { nameOf } from "../wording/places.ts";
import { answerDayPlan } from "./day-plan.ts";
import { answerHike } from "./hike.ts";
import { answerStages } from "./stages.ts";
import { answerStopover, readWanted } from "./stopover.ts";
import { answerTrail } from "./trail.ts";
import { answerTransit } from "./transit.ts";
import { answerTravel } from "./travel.ts";
import { type Ends, findEnds } from "./trip-ends.ts";

/** Nobody sets out on a hike from farther than this. */
const HIKE_METERS = 15_000;
const OTHER_FACTS = /^(?:phone|email|website|price|checkin|date|person|cuisine)$/;

/** Whether the words are about a journey at all, before any place is looked up. */
function isAboutTravel({ asks, mode, from, to, via, enRoute }: Trip, { request }: Turn): boolean {
  const { fact, cues, reach, text, words } = request;
  if (enRoute) return true;
  if (fact && OTHER_FACTS.test(fact.kind) && !asks && mode !== "transit") return false;
  // "The nearest café to A" and "a café within ten minutes' walk from A" are searches by kind.
  const seeks = [...cues.nearest, ...cues.count].some(
    (cue) => cue.start < to.start && !/^how many/i.test(text.slice(cue.start)),
  );
  if (seeks || (reach && asks !== "whether" && !/^(?:is|can|could) (?!there)/i.test(text))) return false;
  if (cues.nearest.length > 0 && !from?.words.length && !mode && asks === "distance") return false;
  if (asks || mode === "transit") return true;
  // With no question in it, it must be little else than two ends: "A to B by bike", "walk to B".
  const others = words.filter(
    (word) => word.weight > 2 && ![from, to, via].some((end) => end?.words.includes(word)),
  );
  const isNamed =
    !!from && (/^from /i.test(text) || from.words.every((word) => word.stop || word.proper > 0.4));
  return mode ? others.length <= 2 : isNamed && others.length === 0;
}

/** Whether the words make the place somewhere to get to, as they do not in "how long is the X trail". */
function isGoal({ from, to }: Trip, { request: { text } }: Turn): boolean {
  const isLedTo = /(?:\bto|\btowards|\breach|\bup|->|→)\s*$/i.test(text.slice(0, to.start));
  return !!from || isLedTo || /\b(?:far|away|get|go|directions?)\b/i.test(text);
}

/** "How long is the tour" and "how many km is the beach" are not about getting there. */
function meansTravel({ asks, mode }: Trip, { request: { text } }: Turn): boolean {
  if (asks === "difficulty") return /\b(?:climb|hike|ascent)\b/i.test(text);
  return !!mode || (asks !== "time" && !/\bhow many\b/i.test(text));
}

async function answerBetween(
  trip: Trip,
  { from, to, isGuess }: Ends,
  turn: Turn,
): Promise<Reply | undefined> {
  const { router } = turn.context;
  const isFromAfar = !from || (!trip.from && distance(from.place, to.place) > HIKE_METERS);
  const village = trip.mode === "hike" && isFromAfar ? nearestVillage(to.place, turn.context) : undefined;
  if (village && village.ref !== to.place.ref)
    return answerTravel(trip, { place: village }, to, turn, "I took the nearest village as the start.");
  if (!from || (from.place.ref === to.place.ref && to.place.ref !== "")) return undefined;
  // A guide may know the way between places that the maps do not join.
  const isBeyond = [from, to].some(
    ({ place }) => !router.covers(place) && !turn.context.library.mapAt(place),
  );
  if (isBeyond) return undefined;
  if (trip.mode === "transit") return answerTransit(trip, from, to, turn);
  if (trip.via || trip.andBack) return answerStages(trip, from, to, turn);
  return answerTravel(
    trip,
    from,
    to,
    turn,
    isGuess ? `I took ${nameOf(to.place)} to be the place you mean.` : undefined,
  );
}

async function answerTrip(trip: Trip, turn: Turn): Promise<Reply | undefined> {
  if (!isAboutTravel(trip, turn)) return undefined;
  const wanted = trip.enRoute ? readWanted(trip, turn) : undefined;
  if (trip.enRoute && !wanted && !trip.asks) return undefined;
  const isHeadedThere = !!wanted || isGoal(trip, turn);
  const isTravel = isHeadedThere || meansTravel(trip, turn);
  const ends = await findEnds(trip, turn);
  if (!ends || "status" in ends) return isHeadedThere ? ends : undefined;
  const { from, to, isGuess } = ends;
  if (!isHeadedThere && isTrail(to.place))
    return trip.asks && !isGuess ? answerTrail(to.place, trip.asks, turn) : undefined;
  if (!isTravel || (isGuess && !isHeadedThere)) return undefined;
  if (wanted) return from && answerStopover(trip, from, to, ...wanted);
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
