import { distance, type Point } from "../../geo/point.ts";
import type { Area } from "../../pack/records.ts";
import {
  type End,
  FAMOUS,
  findEnd,
  isCalled,
  isInTheHills,
  isKindAlone,
  placeAt,
  summitNamed,
  townBeyond,
} from "../../search/journey/ends.ts";
import { textOf } from "../../search/journey/grammar.ts";
import { isTrail } from "../../search/journey/trails.ts";
import type { EndPhrase, Trip } from "../../search/journey/trip.ts";
import { understand } from "../../search/question/request.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { placeOfArea } from "../../search/resolve.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { findBestMatch, isAbsent } from "../plans/best-match.ts";
import { declineUncovered } from "../plans/whereabouts.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { clipped, quoted } from "../wording/phrases.ts";

/** The two ends of a trip. There is no `from` when the question and the asker's position give none. */
export interface Ends {
  from: End | undefined;
  to: End;
}

const LIKELY = 0.5;

export function askerEnd({ request: { anchor } }: Turn): End | undefined {
  return anchor && { place: placeAt(anchor), isAsker: true };
}

/** Where to look for names: in a town that the question gives apart from them, or else around the asker. */
export function settingOf(names: Span[], { request }: Turn): Point | undefined {
  const towns = request.mentions.filter((mention) => !names.some((name) => overlaps(name, mention)));
  const town = mainMention(towns)?.senses[0]?.area;
  return town && !(request.anchor && distance(request.anchor, town) < 20_000) ? town : request.anchor;
}

/** "Braga" is the next town rather than a garden named after a Mr Braga, unless one means to walk there. */
function outranks(town: Area, { place, area }: End, text: string, { mode }: Trip): boolean {
  if (area || mode === "walk" || mode === "hike") return false;
  return isCalled(text, place) ? town.fame > FAMOUS && place.fame < town.fame - 0.3 : place.fame < town.fame;
}

async function endOf(
  phrase: EndPhrase,
  near: Point | undefined,
  trip: Trip,
  turn: Turn,
): Promise<End | undefined> {
  const { request, context, focus } = turn;
  if (phrase.means === "asker") return askerEnd(turn);
  if (phrase.means === "focus") return focus && { place: focus };
  if (isOwn(phrase)) return undefined;
  const text = textOf(phrase, request);
  const local = await findEnd(text, near, request.now, context);
  const isSettled =
    !!local &&
    (!!local.area || isCalled(text, local.place) || isInTheHills(local.place) || isTrail(local.place));
  const around = near ?? local?.place;
  const summit =
    !isSettled && trip.mode === "hike" && phrase === trip.to && around && summitNamed(text, around, context);
  if (summit) return summit;
  const town = townBeyond(turnFor(phrase, near, turn).request);
  return town && (!local || outranks(town, local, text, trip))
    ? { place: placeOfArea(town), area: town }
    : local;
}

function isOwn({ words }: EndPhrase): boolean {
  return /^(?:my|our|home)$/.test(words[0]?.word ?? "") && !words.some((word) => word.capital);
}

function turnFor(phrase: Span, near: Point | undefined, turn: Turn): Turn {
  const { request, context } = turn;
  return {
    ...turn,
    request: understand(textOf(phrase, request), { anchor: near, now: request.now }, context),
  };
}

/** "The museum with the old trams". */
async function described(phrase: EndPhrase, near: Point | undefined, turn: Turn): Promise<End | undefined> {
  if (phrase.means !== "name" || isOwn(phrase)) return undefined;
  const inner = turnFor(phrase, near, turn);
  if (isKindAlone(inner.request)) return undefined;
  const match = await findBestMatch(quickRanking(inner.request, inner.context), inner);
  return match && !isAbsent(match) && match.assessment.rightPlace > LIKELY
    ? { place: match.ranking[0].place, isGuess: true }
    : undefined;
}

/** Says that words name no place in the packs, or that they name a town beyond them. */
export function notFound(phrase: Span, turn: Turn): Reply {
  const words = textOf(phrase, turn.request);
  const request = understand(`in ${words}`, { anchor: undefined, now: turn.request.now }, turn.context);
  return (
    declineUncovered([], { ...turn, request }) ??
    absent(`I could not find ${quoted(clipped(words, 80))} in my data, so I cannot work out the way.`)
  );
}

function unplaced(phrase: EndPhrase, turn: Turn): Reply | undefined {
  if (phrase.means !== "name") return undefined;
  if (!isOwn(phrase)) return notFound(phrase, turn);
  const text = `Where is ${quoted(clipped(textOf(phrase, turn.request), 80))}? Give me its name or address.`;
  return { status: "clarify", text, places: [] };
}

/** Finds a trip's ends, or the reply that says which is missing. Undefined leaves the question to other plans. */
export async function findEnds(trip: Trip, turn: Turn): Promise<Ends | Reply | undefined> {
  const { router } = turn.context;
  const setting = settingOf([trip.to, ...(trip.from ? [trip.from] : [])], turn);
  let from = trip.from ? await endOf(trip.from, setting, trip, turn) : askerEnd(turn);
  const near = from && (!from.isAsker || setting === turn.request.anchor) ? from.place : setting;
  const to = (await endOf(trip.to, near, trip, turn)) ?? (await described(trip.to, near, turn));
  if (to && trip.from?.means === "name" && !setting) {
    const isAnywhere = isKindAlone(turnFor(trip.from, undefined, turn).request);
    from = (await endOf(trip.from, to.place, trip, turn)) ?? (isAnywhere ? undefined : from);
  }
  // In "a visit to B" and "the queue to B", what stands before "to" is no place to look for.
  const isMarked = /\b(?:from|at|in|outside|by|near|between|of)\s+$/i.test(
    turn.request.text.slice(0, trip.from?.start),
  );
  if (to && trip.from && isMarked) from ??= await described(trip.from, to.place, turn);

  const known = [from, to].filter((end) => end !== undefined);
  if (known.length === 0 || (!trip.byBoat && known.some(({ place }) => place.approximate))) return undefined;
  if (!known.some(({ place }) => router.covers(place))) return undefined;
  // Only a plain question about a journey may be refused for want of an end.
  const isPlain = !!trip.asks || !!trip.mode || trip.enRoute;
  if (!to) return isPlain && isNamelike(trip.to, turn) ? unplaced(trip.to, turn) : undefined;
  if (!from && trip.from)
    return isPlain && isNamelike(trip.from, turn) ? unplaced(trip.from, turn) : undefined;
  return { from, to };
}

function isNamelike(phrase: EndPhrase, { request }: Turn): boolean {
  const isKind = request.kinds.some((kind) => kind.strength > 0.9 && overlaps(kind, phrase));
  return isOwn(phrase) || isKind || phrase.words.some((word) => word.proper > 0.3);
}
