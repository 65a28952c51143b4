import { findCoordinates } from "../../geo/coordinates.ts";
import type { Mode } from "../../route/route.ts";
import { overlaps, type Span } from "../../text/words.ts";
import type { Request } from "../question/request.ts";
import { spanOf, type Word } from "../question/words.ts";
import { Grammar } from "./grammar.ts";
import {
  AND_BACK,
  AND_THEN,
  ASKER,
  ASKS,
  BY_BOAT,
  COURTESY,
  GOING,
  MEANS,
  ON_THE_WAY,
  OTHER_MEANS,
  OTHER_QUESTIONS,
  STANDING,
  STEP_FREE,
  WALK_OR_DRIVE,
} from "./trip-cues.ts";

export type Ask = keyof typeof ASKS;

/** The words for one end of a trip. They may stand for the asker ("here") or the place last spoken of ("there"). */
export interface EndPhrase extends Span {
  words: Word[];
  means: "name" | "asker" | "focus";
}

/** A question read as "from here to there, by these means". */
export interface Trip {
  from: EndPhrase | undefined;
  to: EndPhrase;
  via: EndPhrase | undefined;
  andBack: boolean;
  asks: Ask | undefined;
  mode: Mode | "transit" | undefined;
  /** A crossing by ferry or the like, which only a guide can time. The mode is then `transit`. */
  byBoat: boolean;
  /** Walking is to be weighed against driving. */
  compares: boolean;
  stepFree: boolean;
  /** Something is wanted along the way. */
  enRoute: boolean;
  /** All the words that this reading accounts for. */
  spans: Span[];
}

/** Words in a row that are not grammar, and what leads up to them. */
interface Run {
  words: Word[];
  /** A marker such as "to", the name of a cue, or "," at the start of a clause. */
  lead: string;
  /** It follows a cue, with nothing but markers and small words between. */
  cued: boolean;
}

const MARKERS: Record<string, string> = {
  to: "to",
  towards: "to",
  into: "to",
  from: "from",
  between: "between",
  via: "via",
};
const SMALL = /^(?:up|down|back|over|out|just|like|really|actually|very|ok|okay|hi|hey|take|takes|off)$/;
const ARTICLE = /^(?:the|an?|my|our)$/;
/** After a name, these start a remark on it. */
const REMARK =
  /^(?:if|but|because|so|when|before|after|which|that|i|we|im|is|are|does|do|would|will|take|takes)$/;
const ARROW = /->|=>|→/;
const DASH = /^ [-–—] $/;

function coordinateSpans(text: string): Span[] {
  const first = findCoordinates(text);
  const second = first && findCoordinates(" ".repeat(first.end) + text.slice(first.end));
  return [first, second].filter((span) => span !== undefined);
}

function runsOf(request: Request, grammar: Grammar, cues: [name: string, spans: Span[]][]): Run[] {
  const { words, text, mentions } = request;
  const positions = coordinateSpans(text);
  const hasMarker = words.some((word) => Object.hasOwn(MARKERS, grammar.spelt(word)));
  const runs: Run[] = [];
  let run: Run = { words: [], lead: ",", cued: false };
  const isBlank = () => run.words.every((word) => word.stop || SMALL.test(word.word));
  const begin = (lead: string, cued: boolean) => {
    runs.push(run);
    run = { words: [], lead, cued };
  };
  /** In "Birkenweg 8, Vaduz" and "47.14, 9.52" the comma ends nothing. */
  const continues = (word: Word) =>
    positions.some((span) => span.start < word.start && word.start < span.end) ||
    (/^,\s*$/.test(text.slice(run.words.at(-1)?.end ?? 0, word.start)) &&
      mentions.some((mention) => mention.start === word.start && mention.chance > 0.3));
  for (const word of words) {
    const spelt = grammar.spelt(word);
    const cue = cues.find(([, spans]) => spans.some((span) => overlaps(span, word)))?.[0];
    const gap = text.slice(words[word.index - 1]?.end ?? 0, word.start);
    // "Alder - Reed distance".
    const isPair =
      !hasMarker && runs.length === 0 && !isBlank() && !cue && word.proper > 0.4 && DASH.test(gap);
    if (ARROW.test(gap) || isPair) begin("to", false);
    else if (word.afterBreak && word.index > 0 && !continues(word)) begin(",", run.cued && isBlank());
    // "Jardim do Morro", "to via Cavour".
    const isInName =
      (spelt === "do" && words[word.index + 1]?.stop === false) ||
      (spelt === "via" && isBlank() && /^(?:to|from)$/.test(run.lead));
    if (cue) begin(cue, true);
    else if (isInName) run.words.push(word);
    else if (Object.hasOwn(MARKERS, spelt)) begin(MARKERS[spelt] as string, run.cued && isBlank());
    else if (spelt === "and" && /^(?:between|distance)$/.test(run.lead)) begin("and", true);
    else if (spelt === "of" && run.lead === "whether" && isBlank()) begin("from", true);
    else if (!isBlank() && (REMARK.test(spelt) || isNewClause(word, words, grammar)))
      begin(spelt === "is" ? "is" : "remark", false);
    else run.words.push(word);
  }
  return [...runs, run];
}

function isNewClause(word: Word, words: Word[], grammar: Grammar): boolean {
  const next = words[word.index + 1];
  if (grammar.spelt(word) !== "and" || !next) return false;
  return (
    (next.stop && next.word !== "the") ||
    /^(?:want|need|(?:stopp|tak|go|look|hop)ing)$/.test(grammar.spelt(next))
  );
}

function phraseOf({ words }: Run, grammar: Grammar): EndPhrase | undefined {
  const isTelling = (word: Word) => word.capital || !(word.stop || SMALL.test(word.word));
  const [first, last] = [words.findIndex(isTelling), words.findLastIndex(isTelling)];
  const isAsker = (word: Word) => grammar.find(ASKER).some((span) => overlaps(span, word));
  if (words.some(isAsker) && words.filter(isTelling).every(isAsker))
    return { ...spanOf(words), words, means: "asker" };
  if (first < 0) {
    const pronoun = words.filter((word) => /^(?:there|it|that)$/.test(grammar.spelt(word)));
    return pronoun.length > 0 ? { ...spanOf(pronoun), words: pronoun, means: "focus" } : undefined;
  }
  const named = words.slice(first - Number(ARTICLE.test(words[first - 1]?.word ?? "")), last + 1);
  const isFocus = /^(?:place|one)$/.test(named.map(({ word }) => word).join(" "));
  return { ...spanOf(named), words: named, means: isFocus ? "focus" : "name" };
}

type Slot = Run & { phrase: EndPhrase };

/** Which runs are the two ends. The others are chatter, or what is wanted on the way. */
function endsOf(slots: Slot[], request: Request): [from: Slot | undefined, to: Slot | undefined] {
  const names = slots.filter(({ phrase }) => phrase.means === "name");
  const led = (lead: RegExp, among = slots) => among.filter((slot) => lead.test(slot.lead));
  const before = (slot: Slot | undefined) => slots[slots.indexOf(slot as Slot) - 1];
  const [second] = led(/^and$/);
  if (second) return [before(second), second];

  const starts = [...led(/^from$/), ...led(/^standing$/)];
  // In "we're at A, how far is B from here", here is A.
  const from =
    starts.find(({ phrase }) => phrase.means === "name") ?? starts.find((slot) => slot.lead === "from");
  const isNamelike = ({ phrase }: Slot) =>
    phrase.words.some((word) => word.proper > 0.4 || ARTICLE.test(word.word) || /^\d/.test(word.word)) ||
    request.kinds.some((kind) => kind.strength > 0.9 && overlaps(kind, phrase));
  const goals = led(/^to$/, names);
  const goal =
    goals.find((slot) => !!from && before(slot) === from) ??
    goals.findLast((slot) => slot.cued && isNamelike(slot)) ??
    goals.find((slot) => slot.cued) ??
    goals.findLast(isNamelike) ??
    goals.at(-1);
  if (goal && (goal.cued || before(goal))) {
    const previous = before(goal);
    const isChatter = (slot: Slot) => (isNamelike(slot) ? slot.phrase : slot).words.some(isSpeaker);
    const isBare = !goal.cued && previous && previous.lead !== "to" && !isChatter(previous);
    return [from ?? (isBare ? previous : undefined), goal];
  }
  // "How far is B", "is B walkable", "B from here, how far?"
  const opensWithIs = names.find(({ lead, words }) => lead === "," && words[0]?.word === "is");
  const subject =
    led(/^(?:distance|time|difficulty|way|going)$/, names)[0] ??
    // "Hike up B from A".
    led(/^hike$/, names).find(isNamelike) ??
    opensWithIs ??
    led(/^is$/, names).find((slot) => before(slot) === from && from?.cued) ??
    (from?.lead === "from" && before(from)?.lead === "," ? before(from) : undefined);
  // "B, how long on foot?"
  const lone = names.length === 1 && !from ? led(/^,$/, names).find(isNamelike) : undefined;
  return [from, subject ?? lone ?? slots.find(({ phrase }) => phrase.means === "focus")];
}

function isSpeaker({ word }: Word): boolean {
  return /^(?:i|im|id|we|you|want|need|like|trying|going)$/.test(word);
}

/** Reads a question about getting from one place to another. Whether its ends are places is not yet known. */
export function readTrip(request: Request): Trip | undefined {
  const grammar = new Grammar(request);
  if (grammar.has(OTHER_MEANS)) return undefined;
  const found = <Name extends string>(patterns: Record<Name, RegExp>) =>
    Object.entries<RegExp>(patterns)
      .map(([name, regex]) => [name, grammar.find(regex)] as [Name, Span[]])
      .filter(([, spans]) => spans.length > 0);
  const boat = found({ transit: BY_BOAT });
  const [asks, means] = [found(ASKS), [...boat, ...found(MEANS)]];
  const [stepFree, enRoute] = [grammar.find(STEP_FREE), grammar.find(ON_THE_WAY)];
  const cues = [...asks, ...means, ...found({ going: GOING, standing: STANDING })];
  if (asks.length + enRoute.length === 0 && grammar.has(OTHER_QUESTIONS)) return undefined;
  const andBack = grammar.find(AND_BACK);
  const andThen = grammar.find(AND_THEN);
  const asides = [
    ...andThen,
    ...andBack,
    ...stepFree,
    ...enRoute,
    ...grammar.find(COURTESY),
    ...(request.reach?.spans ?? []),
  ];
  const slots = runsOf(request, grammar, [...cues, ["aside", asides]]).flatMap((run) => {
    const phrase = phraseOf(run, grammar);
    return phrase ? [{ ...run, phrase }] : [];
  });
  const onward = slots.findLast(
    ({ lead, phrase }) => lead === "to" && andThen.some(({ end }) => end < phrase.start),
  );
  const [from, first] = endsOf(
    slots.filter((slot) => slot !== onward),
    request,
  );
  const to = onward ?? first;
  const last = cues.flatMap(([, spans]) => spans).find(({ end }) => end === request.words.at(-1)?.end);
  // "How far is it?" and "how long on foot?" name no end at all.
  const implied: EndPhrase | undefined =
    asks.length > 0 && (from || (last && slots.length === 0))
      ? { start: 0, end: 0, words: [], means: "focus" }
      : undefined;
  const goal = to?.phrase ?? implied;
  if (!goal || (from && from === to)) return undefined;
  const isHard = asks[0]?.[0] === "difficulty";
  const compares = grammar.has(WALK_OR_DRIVE);
  const mode = compares ? "walk" : means[0]?.[0];
  return {
    from: from?.phrase,
    to: goal,
    via: (onward ? first : slots.find(({ lead }) => lead === "via"))?.phrase,
    andBack: andBack.length > 0,
    asks: firstAsked(asks),
    mode: isHard && (mode ?? "walk") === "walk" ? "hike" : mode,
    byBoat: boat.length > 0,
    compares,
    stepFree: stepFree.length > 0,
    // "An ATM between A and B".
    enRoute: enRoute.length > 0 || (to?.lead === "and" && asks.length + means.length === 0),
    spans: [
      ...cues.flatMap(([, spans]) => spans),
      ...stepFree.filter(() => enRoute.length === 0),
      ...enRoute,
      ...[from, to].flatMap((slot) => (slot ? [spanOf(slot.words)] : [])),
    ],
  };
}

/** Of time and distance, the one that the question puts first. */
function firstAsked(asks: [Ask, Span[]][]): Ask | undefined {
  const [first, second] = asks;
  const isDistanceFirst =
    first?.[0] === "time" &&
    second?.[0] === "distance" &&
    (second[1][0]?.start ?? 0) < (first[1][0]?.start ?? 0);
  return isDistanceFirst ? "distance" : first?.[0];
}
