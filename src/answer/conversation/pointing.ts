import type { Request } from "../../search/question/request.ts";
import { isNamed } from "../../search/rank/candidates.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { findTopic } from "../../search/read/topics.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { listOf } from "../wording/phrases.ts";
import { citePlace, nameOf } from "../wording/places.ts";
import { askAbout, isJourney, lastQuestion, MORE, WHERE_IS_IT, withPronoun } from "./about.ts";
import { askBack, isTown, type Step, type Talk } from "./memory.ts";
import { conditionsOf, nameWords, subjectsOf, tellingWords, withLead, without, wordsAt } from "./phrasing.ts";
import { requestOf, search, statedMention } from "./query.ts";
import { findPosition, listed, type Reference } from "./reference.ts";

// Hears a question about an earlier place.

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
  // "Taylors port where is it" names its place first, and in "where do they do good rice" they are anybody.
  const asking = words.find(
    (each) => each.start < reference.start && /^(?:wh\w+|how|is|are|does|do|can)$/.test(each.word),
  );
  if (asking && rest.some((each) => each.index < asking.index)) return false;
  if (word === "they" && /\bwhere (?:do|can|would) they\b/i.test(text)) return false;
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

/** "How far is it from my hotel?": one earlier place is the start, and another the goal. */
function journeyBetween(references: Reference[], talk: Talk): Promise<Step> | Step | undefined {
  const { request } = talk;
  const start = references.find(
    (each) => each.by !== "pronoun" && /\bfrom $/i.test(request.text.slice(0, each.start)),
  );
  const goal = references.find((each) => each !== start);
  if (!start?.place || !goal || !isJourney(request.text)) return undefined;
  if (!goal.place) return whichPlace(talk);
  const origin = wordsAt(request, withLead(start, request, /^from$/));
  return askAbout(goal.place, asIt(goal, request).replace(origin, ""), talk, start.place);
}

function asIt(reference: Reference, request: Request): string {
  const isPlain = reference.by === "pronoun" && !/^th(?:at|is)/i.test(wordsAt(request, reference));
  return isPlain ? request.text : withPronoun(request, reference);
}

/** What a bare "the second one" asks: the question that was waiting for it, or after "and" the last one. */
function impliedQuestion(linked: boolean, talk: Talk): string {
  const { pending } = talk.memory;
  if (pending?.lacks !== "place") return (linked && lastQuestion(talk)) || WHERE_IS_IT;
  const waiting = requestOf(pending.query, talk);
  const position = findPosition(waiting);
  if (!position) return waiting.text;
  return tellingWords(waiting, [position]).length > 0 ? withPronoun(waiting, position) : WHERE_IS_IT;
}

/** "Is it open?", "the second one", "does Kämp have wifi?" */
export function askAboutReferent(
  references: Reference[],
  linked: boolean,
  talk: Talk,
): Promise<Step> | Step | undefined {
  const { request, memory } = talk;
  const between = journeyBetween(references, talk);
  const [reference] = references;
  if (between || !reference || !pointsBack(reference, talk)) return between;
  const { place } = reference;
  if (!place) return whichPlace(talk);
  const text = asIt(reference, request);
  if (isTown(place) && memory.area && !isJourney(text))
    return search({ text: without(request, [reference]), area: memory.area }, talk);
  const asks = request.fact || request.when || MORE.test(text) || isJourney(text);
  if (asks || tellingWords(request, [reference]).length > 0) return askAbout(place, text, talk);
  return askAbout(place, /^where/i.test(text) ? WHERE_IS_IT : impliedQuestion(linked, talk), talk);
}
