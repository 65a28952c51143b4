import type { Place } from "../../pack/records.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import type { Request } from "../../search/question/request.ts";
import { isNamed } from "../../search/rank/candidates.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { findTopic } from "../../search/read/topics.ts";
import { townAt } from "../../search/where/surrounding.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { namedPlacesAt } from "../plans/position.ts";
import { absent } from "../reply.ts";
import { listOf } from "../wording/phrases.ts";
import { citePlace, nameOf, offsetOf } from "../wording/places.ts";
import { askAbout, isJourney, lastQuestion, MORE, WHERE_IS_IT, withPronoun } from "./about.ts";
import { askBack, focusedOn, isAmong, isTown, type Step, type Talk, turnOf } from "./memory.ts";
import {
  conditionsOf,
  firstSpan,
  nameWords,
  subjectsOf,
  tellingWords,
  withLead,
  without,
} from "./phrasing.ts";
import { requestOf, search, statedMention } from "./query.ts";
import { listed, type Reference } from "./reference.ts";

// Follow-ups that point at an earlier place: to ask about it, or to search around it.

const NEARNESS =
  /^(?:near|nr|nearby|close|next|around|round|by|beside|opposite|outside|to|from|of|right|over)$/;
const NEARBY =
  /\b(?:near ?by|close by|in (?:the|that) (?:same )?(?:area|neighbou?rhood|vicinity)|next door|around(?=\W*$))/;
/** "It" that stands for nothing: "is it safe to", "how much does it cost to". */
const EMPTY_IT = /\bit (?:\w+ ){0,2}(?:to|that|for|if)\b|\bit (?:worth|true|possible)\b|\bfrom\b.+\bto\b/i;
const WHICH_PLACE = "Which place do you mean? Give me its name.";
/** A longer question that has no earlier place to point at is describing one. */
const MOST_DANGLING_WORDS = 2;
const MOST_WORDS = 6;

export function whichPlace(talk: Talk): Step {
  const list = listed(talk.memory).slice(-4);
  const step = askBack(
    list.length > 1 ? `Which do you mean: ${listOf(list.map(nameOf), "or")}?` : WHICH_PLACE,
    "place",
    talk,
  );
  for (const place of list.length > 1 ? list : []) citePlace(place, step.ledger);
  return list.length > 1 ? { ...step, reply: { ...step.reply, places: list } } : step;
}

/** Whether a question gives the name of a place, even in lower case. */
export function namesPlace({ request, context }: Talk, explained: Span[] = []): boolean {
  if (nameWords(request, explained).length > 0) return true;
  const telling = tellingWords(request, [...explained, ...conditionsOf(request), ...request.kinds]);
  const [top] = telling.length > 0 ? quickRanking(request, context) : [];
  const said = top?.name.words.filter((word) => !word.stop) ?? [];
  return (
    !!top && isNamed(top) && top.name.whole && said.length > 1 && said.some((word) => telling.includes(word))
  );
}

function whatIsAround(place: Place, talk: Talk): Step {
  const { ledger } = turnOf(talk);
  const places = namedPlacesAt(place, talk.context.library, 30)
    .filter((other) => !isAmong(other, [place]))
    .sort((a, b) => b.fame - a.fame)
    .slice(0, 3);
  const [first] = places;
  if (!first)
    return { reply: absent(`My data has nothing else near ${nameOf(place)}.`), ledger, memory: talk.memory };
  const names = places.map((other) => {
    citePlace(other, ledger);
    return `${nameOf(other)} (${offsetOf(other, place, nameOf(place), ledger).split(" of ")[0]})`;
  });
  const text = `Near ${nameOf(place)} (${citePlace(place, ledger)}) you will find ${listOf(names)}.`;
  const memory = { ...talk.memory, search: undefined, asked: undefined, shown: places, seen: places };
  return focusedOn(first, { reply: { status: "answered", text, places }, ledger }, memory);
}

/** The words that make a reference a place to search around: "near there", "nearest … to it". */
export function aroundSpan(reference: Reference, request: Request): Span | undefined {
  const span = withLead(reference, request, NEARNESS);
  const lead = request.text.slice(span.start, reference.start).trim().toLowerCase();
  const measures = request.cues.nearest.length > 0 || !!request.reach;
  if (/^(?:to|from|of)$/.test(lead)) return measures ? span : undefined;
  const isThere = request.text.slice(reference.start, reference.end).toLowerCase() === "there";
  return lead || (isThere && subjectsOf(request).length > 0 && !isJourney(request.text)) ? span : undefined;
}

function around(place: Place | undefined, text: string, talk: Talk): Promise<Step> | Step | undefined {
  const rest = requestOf({ text }, talk);
  const isOpen =
    /^(?:what|anything)/i.test(text) &&
    tellingWords(rest).every(({ word }) => /^(?:else|interesting)$/.test(word));
  if (!readKindSearch(rest) && !isOpen) return undefined;
  if (!place) return whichPlace(talk);
  const isVague = isTown(place) || place.approximate;
  const area = isVague && (talk.memory.area ?? townAt(place, talk.context.library));
  if (area) return search({ text, area }, talk);
  return isOpen ? whatIsAround(place, talk) : search({ text, landmark: place }, talk);
}

/** "A café near there", "nearest ATM to it", "is it near a station?", "any toilets nearby?" */
export function searchAround(references: Reference[], talk: Talk): Promise<Step> | Step | undefined {
  const { request, memory } = talk;
  for (const reference of references) {
    const span = aroundSpan(reference, request);
    const isInward =
      reference.by === "pronoun" &&
      (nameWords(request).length > 0 ||
        !!statedMention(request) ||
        (!reference.place && request.words.length > 8));
    if (span && !isInward) return around(reference.place, without(request, [span]), talk);
    const kind = /^ (?:near|close to|next to) (?:an?|any) (.+)/i.exec(request.text.slice(reference.end))?.[1];
    if (kind && /^is $/i.test(request.text.slice(0, reference.start)))
      return around(reference.place, `nearest ${kind}`, talk);
  }
  // With a position, "nearby" means near the asker.
  const nearby = firstSpan(request.text, NEARBY);
  const isOwn =
    (request.anchor && !/that|same|next door/i.test(request.text)) ||
    statedMention(request) ||
    nameWords(request).length > 0;
  if (!nearby || !memory.focus || isOwn || references.some(({ by }) => by !== "pronoun")) return undefined;
  // After a search around one place, "nearby" is still that place.
  return around(memory.search?.landmark ?? memory.focus, without(request, [nearby]), talk);
}

/** Whether the words point out of the question, rather than at something in it or at nothing. */
function pointsBack(reference: Reference, talk: Talk): boolean {
  const { request } = talk;
  const { text, words, cues } = request;
  const rest = tellingWords(request, [reference, ...conditionsOf(request)]);
  const names = nameWords(request, [reference]);
  const subjects = subjectsOf(request).filter((span) => !overlaps(span, reference));
  const isWay = isJourney(text);
  if (MORE.test(text)) return true;
  if (rest.length > (reference.place ? MOST_WORDS : MOST_DANGLING_WORDS)) return false;
  if (!reference.place && names.length > 0 && !isWay) return false;
  if (!isWay && cues.nearest.length + cues.here.length > 0) return false;
  const clauseOf = ({ start }: Span) => words.filter((word) => word.afterBreak && word.start <= start).length;
  const isApart = (span: Span) => clauseOf(span) !== clauseOf(reference);
  const isOrigin = isWay && /\bfrom $/i.test(text.slice(0, reference.start));
  if (
    [...subjects, ...names].some(
      (span) =>
        isApart(span) ||
        (span.start < reference.start && !isOrigin && !/\bfrom\b/i.test(text.slice(0, span.start))),
    )
  )
    return false;
  if (cues.recommend.some((cue) => isApart(cue) && !/good|best/i.test(text.slice(cue.start, cue.end))))
    return false;
  const word = text.slice(reference.start, reference.end).toLowerCase();
  const isPlaced = !!statedMention(request) && !/^is (?:it|that) in\b/i.test(text) && !isWay;
  if (isPlaced && !overlaps(statedMention(request) as Span, reference)) return false;
  if (reference.by !== "pronoun") return true;
  if (
    findTopic(text) &&
    word !== "there" &&
    request.wishes.length === 0 &&
    !(reference.place && /wear|dress|best time/i.test(text))
  )
    return false;
  if (word === "it" && EMPTY_IT.test(text) && !isOrigin) {
    const destination = text.search(/\bto\b/i);
    const isGoal = (span: Span) => !isWay || (destination >= 0 && span.start > destination);
    return ![...subjects, ...names].some(isGoal) && (isWay || !namesPlace(talk, [reference]));
  }
  return true;
}

/** "Is it open?", "the second one", "does Kämp have wifi?" */
export function askAboutReferent(
  references: Reference[],
  linked: boolean,
  talk: Talk,
): Promise<Step> | Step | undefined {
  const { request, memory } = talk;
  // In "how far is it from my hotel" the hotel is where the journey starts.
  const start = references.find(
    (each) => each.place && each.by !== "pronoun" && /\bfrom $/i.test(request.text.slice(0, each.start)),
  );
  const goal = references.find((each) => each !== start);
  if (start?.place && goal && isJourney(request.text)) {
    if (!goal.place) return whichPlace(talk);
    const text = without(
      {
        ...request,
        text:
          goal.by === "pronoun"
            ? request.text
            : request.text.slice(0, goal.start) +
              "it".padEnd(goal.end - goal.start) +
              request.text.slice(goal.end),
      },
      [withLead(start, request, /^from$/)],
    );
    return askAbout(goal.place, text, talk, start.place);
  }
  const [reference] = references;
  if (!reference || !pointsBack(reference, talk)) return undefined;
  const { place, by } = reference;
  if (!place) return whichPlace(talk);
  if (isTown(place) && memory.area && !isJourney(request.text))
    return search({ text: without(request, [reference]), area: memory.area }, talk);
  const text =
    by === "pronoun" && !/^th(?:at|is)/i.test(request.text.slice(reference.start))
      ? request.text
      : withPronoun(request, reference);
  const isBare =
    tellingWords(request, [reference]).length === 0 &&
    !request.fact &&
    !request.when &&
    !MORE.test(text) &&
    !isJourney(text);
  if (!isBare) return askAbout(place, text, talk);
  const waiting = memory.pending?.lacks === "place" ? requestOf(memory.pending.query, talk) : undefined;
  const other = waiting && firstSpan(waiting.text, /\b(?:the )?(?:other|\w+(?:st|nd|rd|th)) one\b/);
  const earlier = waiting
    ? other
      ? withPronoun(waiting, other)
      : waiting.text
    : linked && lastQuestion(talk);
  return askAbout(
    place,
    earlier && earlier !== "it" && !/^wh(?:ere|o)/i.test(text) ? earlier : WHERE_IS_IT,
    talk,
  );
}
