import { maxBy } from "../../base/collections.ts";
import { servesAs } from "../../kinds/find-kinds.ts";
import type { Place } from "../../pack/records.ts";
import type { Request } from "../../search/question/request.ts";
import { spanOf, type Word } from "../../search/question/words.ts";
import { NameMatcher } from "../../search/rank/name-match.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { isAmong, type Memory, type Talk } from "./memory.ts";
import { conditionsOf, firstSpan, nameWords, tellingWords, withLead } from "./phrasing.ts";

// Finds the words that point at a place from earlier in the conversation.

export interface Reference extends Span {
  by: "pronoun" | "position" | "name" | "kind" | "home";
  /** Missing when the words point at nothing, or at several places. */
  place: Place | undefined;
}

export const HOME =
  /\b(?:(?:my|our) (?:hotel|hostel|motel|air ?bnb|b&b|guest ?house|apartment|flat|accommodation|room|place|campsite)|where (?:i['’]?m|i am|we['’]?re|we are) staying)\b/i;

const POSITIONS: [word: RegExp, index: number][] = [
  [/^(?:first|1st|former|top)$/, 0],
  [/^(?:second|2nd|middle)$/, 1],
  [/^(?:third|3rd)$/, 2],
  [/^(?:fourth|4th)$/, 3],
  [/^(?:fifth|5th)$/, 4],
  [/^(?:last|latter|final)$/, -1],
];
const NUMBERED =
  /(?:\b(?:number|no\.?|option) ?|#)([1-5]|one|two|three)\b(?=\W*$| (?:is|open|have|has)\b)|^([1-5])\W*$/i;
const PROP = /^(?:ones?|place|places|option|choice|result|suggestion|spot)$/;
const PREDICATE =
  /^(?:have|has|far|close|near|cost|costs|expensive|cheap|good|any|worth|take|serve|do|still|called|exactly|a|an)$/;
const BE = /^(?:is|are|was|were|be|isnt|arent|will|would)$/;

/** Whether a noun phrase ends after this word: "the second" does in "is the second open", not in "the second floor". */
function endsPhrase(word: Word, request: Request): boolean {
  const next = request.words[word.index + 1];
  if (!next || next.afterBreak || PREDICATE.test(next.word)) return true;
  if (conditionsOf(request).some((span) => overlaps(span, next))) return true;
  return /^(?:is|does|you|from|please)$/.test(next.word);
}

/** "The second one", "number 2", "the last": an index, counted from the end when negative. */
export function findPosition(request: Request): (Span & { index: number | "other" }) | undefined {
  const numbered = NUMBERED.exec(request.text);
  if (numbered) {
    const figure = (numbered[1] ?? numbered[2] ?? "").toLowerCase();
    const index = (Number(figure) || ["one", "two", "three"].indexOf(figure) + 1) - 1;
    return { start: numbered.index, end: numbered.index + numbered[0].length, index };
  }
  for (const word of request.words) {
    const isOther = /^(?:other|previous|earlier)$/.test(word.word);
    const index = isOther ? "other" : POSITIONS.find(([pattern]) => pattern.test(word.word))?.[1];
    const [before, next] = [request.words[word.index - 1], request.words[word.index + 1]];
    const isDefinite = /^(?:the|that|your)$/.test(before?.word ?? "");
    if (index === undefined || word.capital || !(isDefinite || (!before && !isOther))) continue;
    const kind = request.kinds.find(({ start }) => start === next?.start);
    const noun = next && PROP.test(next.word) ? next : request.words.find(({ end }) => end === kind?.end);
    const last = noun ?? word;
    if (/s$/.test(noun?.word ?? "") || (word.word === "top" && !PROP.test(last.word))) continue;
    if (!endsPhrase(last, request)) continue;
    return { start: isDefinite && before ? before.start : word.start, end: last.end, index };
  }
  return undefined;
}

/** The places that "first" and "second" count through. */
export function listed({ shown, seen }: Memory): Place[] {
  return shown.length > 1 ? shown : seen;
}

function byPosition({ request, memory }: Talk): Reference | undefined {
  const position = findPosition(request);
  if (!position) return undefined;
  const { index, start, end } = position;
  const list = listed(memory);
  // "The last bus stop" is not one of a list of cafés.
  const kind = request.kinds.find((each) => overlaps(each, position) && each.strength > 0.5);
  if (kind && !list.some((place) => servesAs(place, kind.kinds))) return undefined;
  if (index !== "other") return { start, end, by: "position", place: list.at(index) };
  const others = list.filter(({ ref }) => ref !== memory.focus?.ref);
  const former = memory.recent.find(({ ref }) => ref !== memory.focus?.ref);
  const isFormer = former && (others.length === 0 || isAmong(former, others));
  return {
    start,
    end,
    by: "position",
    place: isFormer ? former : others.length === 1 ? others[0] : undefined,
  };
}

function byName({ request, context, memory }: Talk): Reference | undefined {
  const matcher = new NameMatcher(request, context.lexicon);
  const towns = request.mentions.filter(({ chance }) => chance > 0.5);
  const own = tellingWords(request, [...conditionsOf(request), ...request.kinds, ...towns]).filter(
    (word) => word.capital || word.rarity > 5,
  );
  const matches = [...memory.shown, ...memory.seen, ...memory.recent]
    .map((place) => ({ place, name: matcher.match(place, new Set()) }))
    .filter(({ name }) => name.words.some((word) => own.includes(word)));
  const best = maxBy(matches, ({ name }) => name.strength);
  if (!best) return undefined;
  const { place, name } = best;
  let span = spanOf(name.words);
  const beside = request.words.filter(
    (word) =>
      word.index === (name.words[0]?.index ?? 0) - 1 || word.index === (name.words.at(-1)?.index ?? 0) + 1,
  );
  for (const word of beside) {
    const kind = request.kinds.find((each) => overlaps(each, word) && each.strength > 0.9);
    if (nameWords(request).includes(word) || (kind && !servesAs(place, kind.kinds))) return undefined;
    if (kind || PROP.test(word.word))
      span = { start: Math.min(span.start, word.start), end: Math.max(span.end, word.end) };
  }
  // Part of one name may be all of a better-known one.
  const [top] = name.whole ? [] : quickRanking(request, context);
  if (top?.name.whole && top.name.strength >= name.strength && top.place.fame > place.fame + 0.2)
    return undefined;
  return { ...withLead(span, request, /^(?:the|that)$/), by: "name", place };
}

function byKind({ request, memory }: Talk): Reference | undefined {
  for (const kind of request.kinds) {
    const words = request.words.filter((word) => overlaps(word, kind));
    const [article, last] = [request.words[(words[0]?.index ?? 0) - 1], words.at(-1)];
    if (!article || !last || !/^(?:the|that|this)$/.test(article.word) || /[^s]s$/.test(last.word)) continue;
    const place = [...memory.recent, ...memory.shown].find(
      (each) => servesAs(each, kind.kinds)?.via === "kind",
    );
    const isClosed =
      endsPhrase(last, request) ||
      /^(?:built|founded|opened)$/.test(request.words[last.index + 1]?.word ?? "");
    if (place && isClosed && !words.some((word) => word.capital))
      return { start: article.start, end: kind.end, by: "kind", place };
  }
  return undefined;
}

function isPronoun(word: Word, request: Request): boolean {
  const [before, next] = [request.words[word.index - 1], request.words[word.index + 1]];
  if (word.capital) return false;
  if (/^(?:it|they|their|theirs|them)$/.test(word.word)) return true;
  if (word.word === "its")
    return word.end - word.start === 3 && !!(request.fact ?? request.when ?? next?.word === "name");
  if (word.word === "there") return !BE.test(before?.word ?? "") && !BE.test(next?.word ?? "");
  if (!/^(?:that|this)$/.test(word.word) || request.when?.spans.some((span) => overlaps(span, word)))
    return false;
  if (next && PROP.test(next.word)) return endsPhrase(next, request);
  const leads = /^(?:is|was|does|wheres|whats|to|from|near|about|of|around|by|built|for)$/;
  return leads.test(before?.word ?? "") && endsPhrase(word, request);
}

function byPronoun({ request, memory }: Talk): Reference | undefined {
  const pronouns = request.words.filter((each) => isPronoun(each, request));
  // In "how long does it take to get there" only "there" is a place.
  const word = pronouns.find((each) => each.word === "there") ?? pronouns.at(-1);
  if (!word) return undefined;
  const next = request.words[word.index + 1];
  const end = /^th(?:at|is)$/.test(word.word) && next && PROP.test(next.word) ? next.end : word.end;
  return { start: word.start, end, by: "pronoun", place: memory.focus };
}

function byHome({ request, memory }: Talk): Reference | undefined {
  const span = firstSpan(request.text, HOME);
  const place = memory.home ?? memory.lodging;
  return span && place && { ...span, by: "home", place };
}

/** Every way in which a question points back, the most explicit first. */
export function findReferences(talk: Talk): Reference[] {
  const found: Reference[] = [];
  for (const find of [byPosition, byHome, byName, byKind, byPronoun]) {
    const reference = find(talk);
    if (reference && !found.some((other) => overlaps(other, reference))) found.push(reference);
  }
  return found;
}
