import type { Place } from "../../pack/records.ts";
import { descriptionsOf } from "../../pack/terms.ts";
import { assess } from "../../search/assess.ts";
import type { Context } from "../../search/context.ts";
import { findWhen } from "../../search/hours/when.ts";
import { type Request, understand } from "../../search/question/request.ts";
import { spanOf } from "../../search/question/words.ts";
import type { Candidate } from "../../search/rank/candidates.ts";
import { addFeatures } from "../../search/rank/features.ts";
import { NameMatcher, NO_MATCH } from "../../search/rank/name-match.ts";
import { bagOf, TextMatcher } from "../../search/rank/text-match.ts";
import { read } from "../../search/read/read.ts";
import { snippetsOf } from "../../search/read/snippets.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { replyTo } from "../plan.ts";
import { type Telling, tellAbout } from "../plans/about-place.ts";
import type { Turn } from "../reply.ts";
import { capitalised, clipped, paragraph, quoted } from "../wording/phrases.ts";
import { citePlace, nameOf } from "../wording/places.ts";
import { isProse, statement } from "../wording/quotes.ts";
import { focusedOn, isAmong, type Outcome, type Step, type Talk, turnOf } from "./memory.ts";
import { withLead } from "./phrasing.ts";

// Answers a question about a place that the conversation has already found.

export const WHERE_IS_IT = "where is it?";
export const MORE =
  /^(?:(?:can|could) you )?(?:(?:tell|give|show) (?:me|us) )?(?:(?:a bit |some |any )?more(?: info\w*| details?)?|(?:the )?details|info\w*|go on|about it|describe it|what(?:['’]?s| is) it(?: like)?|what (?:else )?(?:do you know|can you tell me)|is it (?:any good|good|nice|worth (?:it|a visit|visiting|going|seeing)))(?: (?:about|on) it)?\W*$/i;
const JOURNEY =
  /\b(?:how far|is it (?:very |too )?(?:far|close|walkable)|directions?|route|take (?:me|us)|navigate|which way|how (?:do|can|would|should) (?:i|we|you) (?:get|go|reach|walk)(?! (?:in|a|an|tickets?)\b)|how to (?:get|reach)|(?:get|getting|walk|walking|drive|driving|cycle|cycling|bike|ride) (?:back )?(?:there|to it|it)|how long (?:\w+ ){0,5}(?:walk|drive|cycle|ride|on foot|by (?:bike|car|foot))|(?:walking|driving|travel) (?:time|distance))\b/i;
const ASKS = {
  state: "is it open",
  opens: "when does it open",
  closes: "when does it close",
  hours: "opening hours",
};
const QUOTE_ROOM = 260;
/** The rarity of a name that leaves no doubt. */
const SURE_NAME = 12;

export function isJourney(text: string): boolean {
  return JOURNEY.test(text);
}

/** The question with "it" for the words that stood for its place. */
export function withPronoun({ text }: Request, { start, end }: Span): string {
  const after = text.slice(end);
  const isOwner = /['’]s$/.test(text.slice(start, end));
  return `${text.slice(0, start)}${isOwner ? "its" : "it"}${after}`;
}

/** The last question, fit to be asked of another place. */
export function lastQuestion({ request, context, memory: { asked, focus } }: Talk): string | undefined {
  if (!asked || !focus) return undefined;
  const last = understand(asked, request, context);
  const { words } = new NameMatcher(last, context.lexicon).match(focus, new Set());
  return words.some((word) => !word.stop) ? withPronoun(last, withLead(spanOf(words), last, /^the$/)) : asked;
}

/** The place as the ranker would hand it on, had the question named it in full. */
function asNamed(place: Place, request: Request, context: Context): Candidate {
  const words = request.words.filter(({ word }) => /^(?:it|its|they|their|there)$/.test(word)).slice(0, 1);
  const bag = bagOf(descriptionsOf(place).join("\n"), context.lexicon);
  const candidate: Candidate = {
    place,
    within: new Map(),
    whereWords: new Set(),
    name: { ...NO_MATCH, words, cover: 1, strength: SURE_NAME, exactness: 1, together: true, whole: true },
    bag,
    text: new TextMatcher(request.words, context.lexicon).match(bag, new Set()),
    features: {},
    score: 0,
    chance: 1,
  };
  addFeatures([candidate], request, context);
  return { ...candidate, features: { ...candidate.features, nameCover: 1, nameShareOfProper: 1 } };
}

/** "And on Sunday?" still asks when it closes, and "at 9?" is still about tomorrow. */
function withEarlierTime(request: Request, asked: string | undefined): Request {
  const { when, text } = request;
  const earlier = asked && findWhen(asked);
  if (!when || !earlier || /open|clos|shut|hours/i.test(text)) return request;
  const days = when.days ?? (when.times && earlier.days);
  return { ...request, when: { ...when, ask: when.times ? when.ask : earlier.ask, ...(days && { days }) } };
}

/** What the sources say that the conversation has not yet heard. */
function tellMore(place: Place, heard: string[], { ledger }: Turn): Telling {
  const fresh = snippetsOf(place).filter(({ text }) => !heard.some((quote) => quote.includes(text)));
  const prose = fresh.filter(isProse);
  const [first] = prose;
  const name = capitalised(nameOf(place));
  const sentences: string[] = [];
  if (first) {
    const ends = prose
      .filter(({ excerpt }) => excerpt === first.excerpt)
      .map(({ offset, text }) => offset + text.length);
    const end = ends.findLast((each) => each - first.offset <= QUOTE_ROOM) ?? ends[0];
    const words = clipped(first.excerpt.text.slice(first.offset, end), QUOTE_ROOM);
    const shown = `${first.opensSentence ? "" : "…"}${words}${/[.!?]$/.test(words) ? "" : "…"}`;
    sentences.push(`${name}: ${quoted(shown)} (${ledger.excerpt(first.excerpt, words)}).`);
  }
  const facts = fresh.filter((snippet) => !isProse(snippet) && snippet.text.length < 80);
  const distinct = facts.filter(
    (snippet, i) => facts.findIndex(({ about }) => about === snippet.about) === i,
  );
  for (const snippet of first ? [] : distinct.slice(0, 2)) {
    if (!isProse(snippet)) sentences.push(statement(place, snippet, ledger));
  }
  return sentences.length > 0
    ? { status: "answered", text: paragraph(...sentences) }
    : {
        status: "unknown",
        text: `My data says nothing more about ${nameOf(place)} (${citePlace(place, ledger)}).`,
      };
}

async function journey(place: Place, request: Request, talk: Talk): Promise<Outcome> {
  const turn = { ...turnOf(talk, request), focus: place };
  const reply = await replyTo(turn);
  const start = /\bfrom (?!here|me|us)(\w+)/i.exec(request.text)?.[1];
  const isTaken =
    /^(?:it|there)$/i.test(start ?? "") ||
    !!reply.route ||
    isAmong(place, reply.places.slice(0, 1)) ||
    (reply.status === "clarify" && !reply.choices);
  if (isTaken) return { reply, ledger: turn.ledger };
  // With no route to give, the next best is where the place is and what its guide says of the way.
  const asksWay = request.fact?.kind !== "distance" && request.fact?.kind !== "duration";
  const plain = understand(asksWay ? "how do I get there?" : "how far is it?", request, talk.context);
  const told = await tell(place, plain, talk);
  if (!start) return told;
  const text = paragraph("I have no route from there.", told.reply.text);
  return { ...told, reply: { ...told.reply, status: "partial", text } };
}

async function tell(place: Place, request: Request, talk: Talk): Promise<Outcome> {
  const { context, memory } = talk;
  const turn = turnOf(talk, request);
  const reply = (telling: Telling) => ({ reply: { ...telling, places: [place] }, ledger: turn.ledger });
  if (MORE.test(request.text))
    return reply(tellMore(place, memory.focus?.ref === place.ref ? memory.quoted : [], turn));
  const subject = asNamed(place, request, context);
  const reading = await read(subject, request, context);
  const doubt = assess(request, [subject], reading, context);
  // A terse question leaves the reader few words to go on, but a price or a time has a shape.
  const isMissing = !!reading.fact && !reading.evidence.some(({ features }) => features.shaped);
  return reply(await tellAbout(subject, reading, isMissing ? { ...doubt, unknown: 1 } : doubt, turn));
}

/** Asks something of a known place. In `text` the place is "it", or goes unsaid. A journey starts at `from`. */
export async function askAbout(place: Place, text: string, talk: Talk, from?: Place): Promise<Step> {
  const { context, memory } = talk;
  const question = /^what(?:['’]?s| is) (?:it called|its name)\W*$/i.test(text) ? WHERE_IS_IT : text;
  const known =
    talk.request.anchor || /\bfrom\b/i.test(text) ? undefined : (memory.standpoint ?? memory.home);
  const start = isJourney(text) ? (from ?? known) : undefined;
  const origin = start?.name && start.ref !== place.ref ? ` from ${start.name}` : "";
  const plain = understand(`${question.replace(/[\s.?!]+$/, "")}${origin}?`, talk.request, context);
  // "Can I pay by card" asks no price.
  const isWish = plain.wishes.some(
    (wish) => plain.fact && overlaps(wish, plain.fact) && /card|cash/.test(wish.label),
  );
  const request = withEarlierTime(isWish ? { ...plain, fact: undefined } : plain, memory.asked);
  const outcome = await (isJourney(text) ? journey : tell)(place, request, talk);
  const asked =
    request.when?.ask === plain.when?.ask ? text : `${ASKS[request.when?.ask ?? "state"]} ${text}`;
  const step = focusedOn(outcome.reply.places[0] ?? place, outcome, { ...memory, asked });
  if (outcome.reply.status !== "clarify") return step;
  return { ...step, memory: { ...step.memory, pending: { query: { text }, lacks: "origin" } } };
}
