import { spansOf } from "../../search/question/cues.ts";
import type { Request } from "../../search/question/request.ts";
import { textOutside, type Word, wordsOutside } from "../../search/question/words.ts";
import { overlaps, type Span } from "../../text/words.ts";

// The small talk around a follow-up, and what is left of one without it.

const ASIDE = `hi|hello|hey|ok(?:ay)?|k|oh|ah|hm+|um+|well|so|cool|great|nice|perfect|good|fine|lovely|awesome|alright|right|sure|yes|yeah|yep|no|nope|nah|sorry|wait|thanks?(?: you| a lot)?|thx|cheers|got it|i see|(?:that )?sounds (?:good|great|nice)|never ?mind`;
/** "Ok", "hmm" and "thanks" need no comma after them; "good" and "no" do. */
const LEADING_ASIDES = new RegExp(
  String.raw`^\s*(?:(?:${ASIDE})\s*[,.!:;–—-]+\s*|(?:ok(?:ay)?|oh|hm+|um+|so|thanks|cool|alright)\s+)+`,
  "i",
);
const ONLY_ASIDES = new RegExp(String.raw`^\W*(?:(?:${ASIDE})\b\W*)+$`, "i");
const LINK =
  /^(?:(?:and|but|or|also|actually|then|now|maybe|(?:what|how|wat) ?(?:about|bout|abt)|what if|same (?:thing |again |question )?(?:but|for)|same(?: thing| question)?|(?:let['’]?s )?try|make (?:it|that)|i meant?|i['’]?d (?:rather|prefer)(?: have)?|preferably|ideally)\b[\s,]*)+/i;
const TRAILING =
  /(?:[\s,]+(?:then|instead|please|pls|maybe|perhaps|though|too|as well|rather|again))+(?=\W*$)/i;

/** Words that say nothing about which place is wanted. */
const IDLE =
  /^(?:ok|okay|one|ones|any|anything|anywhere|something|somewhere|someplace|place|places|spot|spots|options?|please|pls|thanks|just|only|still|really|exactly|maybe|instead|actually|again|bit|little|slightly|even|much|got|get|give|show|tell|find|know|need|needs|want|like|id|go|take|pick|lets|must|right|now|no|not|yes|see|try|sounds|good|mentioned|said|mean|meant|same)$/;

export function isSmallTalk(text: string): boolean {
  return ONLY_ASIDES.test(text);
}

export interface Link {
  /** "And", "what about" or "then" ties the question to the one before. */
  linked: boolean;
  /** "Instead" or "actually" takes back something said before. */
  replaces: boolean;
}

/** A question without its opening and closing chatter. */
export function trimmed(question: string): Link & { text: string } {
  const plain = question.replace(LEADING_ASIDES, "");
  const link = LINK.exec(plain)?.[0] ?? "";
  const tail = TRAILING.exec(plain)?.[0] ?? "";
  return {
    text: plain.slice(link.length).replace(TRAILING, "").trim() || question,
    linked: !!link || /then|instead|too|well|rather/i.test(tail),
    replaces: /instead|rather|actually|make|mean|^or\b/i.test(link + tail),
  };
}

export function firstSpan(text: string, pattern: RegExp): Span | undefined {
  return spansOf(text, new RegExp(pattern, "gi"))[0];
}

export function wordsAt({ text }: Request, { start, end }: Span): string {
  return text.slice(start, end);
}

/** The text without the spans or its closing punctuation, ready to be added to. */
export function without({ text }: Request, spans: Span[]): string {
  return textOutside(text, spans)
    .replace(/(?: ?,)+/g, ",")
    .replace(/^[\s,]+|[\s,.?!]+$/g, "");
}

export function tellingWords({ words }: Request, explained: Span[] = []): Word[] {
  return wordsOutside(words, explained).filter((word) => !word.stop && !IDLE.test(word.plain));
}

/** The parts that put a condition on a place or ask a fact of it, without saying which place. */
export function conditionsOf({ fact, when, wishes, reach }: Request): Span[] {
  return [...(fact ? [fact] : []), ...(when?.spans ?? []), ...wishes, ...(reach?.spans ?? [])];
}

/** The kinds and chains that a question plainly names. */
export function subjectsOf(request: Request): Span[] {
  const conditions = conditionsOf(request);
  const isCondition = ({ start, end }: Span) =>
    conditions.some((span) => span.start <= start && end <= span.end);
  return [...request.kinds.filter(({ strength }) => strength > 0.5), ...request.brands].filter(
    (span) => !isCondition(span),
  );
}

/** Words that look like part of a name, and that no kind, chain or condition accounts for. */
export function nameWords(request: Request, explained: Span[] = []): Word[] {
  const known = [...explained, ...conditionsOf(request), ...request.kinds, ...request.brands];
  return tellingWords(request, known).filter(
    (word) =>
      word.capital || word.proper > 0.7 || (!word.known && word.plain === word.word && word.proper > 0),
  );
}

/** A span together with the words before it that match. */
export function withLead(span: Span, { words }: Request, lead: RegExp): Span {
  let first = words.findIndex((word) => overlaps(word, span));
  while (first > 0 && lead.test(words[first - 1]?.word ?? "")) first--;
  return { start: Math.min(span.start, words[first]?.start ?? span.start), end: span.end };
}
