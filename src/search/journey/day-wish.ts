import { overlaps, type Span } from "../../text/words.ts";
import { findPhrases, type Phrase } from "../hours/phrases.ts";
import type { Request } from "../question/request.ts";
import { spanOf, type Word } from "../question/words.ts";
import { Grammar, pattern } from "./grammar.ts";
import { quantitiesIn } from "./hike-wish.ts";
import { ASKER, COURTESY, MEANS, STANDING, STEP_FREE } from "./trip-cues.ts";

/** One thing on a traveller's list. */
export interface Item extends Span {
  /** Only "and" parts it from the item before, so the two may be one name. */
  afterAnd: boolean;
}

/** A question read as "put these stops in order". */
export interface DayWish {
  items: Item[];
  start: Span | undefined;
  mode: "walk" | "bike" | "car" | undefined;
  stepFree: boolean;
  /** The order given is to be kept. */
  inOrder: boolean;
  /** The time that the traveller has, in minutes. */
  minutes: number | undefined;
  /** The days and times that the question names. */
  times: Phrase[];
  /** The part of the day that is planned, such as "afternoon". */
  part: string | undefined;
}

const PERIOD =
  "(?:(?:half )?day(?: out| trip)?|morning|afternoon|evening|visit|trip|route|tour|walk|\\w+day)";
const PLANS = pattern(
  `(?:(?:can|could) you |help (?:me|us) )?(?:plan|organi[sz]e|schedule|arrange|map out|sort out|put together|work out)(?: out)?(?: (?:me|us))?(?: (?:my|our|an?|the|this|tomorrows?))?(?: \\w+day)? ${PERIOD}(?: for (?:me|us))?`,
  `(?:(?:make|give|build)(?: me| us)? )?(?:an? )?(?:${PERIOD} (?:plan|itinerary)|itinerary|plan for)`,
  "(?:in )?(?:what|which|(?:whats )?(?:the )?(?:best|right|quickest)) order(?: (?:should|do|can) (?:i|we))?(?: (?:do|take) (?:them|it|these))?(?: in)?",
  "(?:which|what|where)(?: one)?(?: (?:should|do) (?:i|we))?(?: (?:do|see|visit|go))? first(?= ,|$)",
  "(?:sort|turn|put|make) (?:that|this|these|them|it) (?:into an? (?:route|plan|itinerary|tour)|in order)",
  "(?:best|quickest|shortest) (?:walking )?route (?:to (?:see|visit|cover)|through|covering)",
  "(?:can|could) (?:i|we) fit(?: in)?|plan (?:it|that|this)(?: for (?:me|us))?|(?<=^)plan(?= , )",
);
const VISITING = pattern(
  "(?:(?:i|we|id|wed)(?: would)? )?(?:(?:want|like|need|have|plan|hope) to |wanna |to )?(?:see|visit|do|cover|include|hit|go to|stop (?:at|for|by)|get|grab|have)",
  "(?<=(?:^|, |day |morning |afternoon |evening |itinerary ))(?:with|around)|covering|including|visiting|seeing|somewhere|at some point|in between",
);
const STARTING = pattern("(?:(?:starting|start|leaving|setting out) )?from");
const IN_ORDER = pattern("then|in (?:that|this) order|followed by|after that");
const JOINS = /^(?:and|plus|also|first|finally)$/;
const ASKING = /^(?:when|whens|what|whats|where|wheres|how|is|are|does|do|which|any)$/;
const PART = /^(?:morning|afternoon|evening)$/;
/** "Before my train" says when, and is no stop. */
const WHEN = /^(?:before|after|until|till)$/;
const MEAL = /^(?:breakfast|lunch|dinner)$/;

/** Reads a request to plan part of a day. */
export function readDayWish(request: Request): DayWish | undefined {
  const grammar = new Grammar(request);
  const plans = grammar.find(PLANS);
  if (plans.length === 0) return undefined;
  const { text, words, mentions } = request;
  // A day "from 10" begins at ten. The offsets must hold.
  const lowered = text
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replace(/\bfrom(?= \d\d?(?:[,:;] |$))/, "  at");
  const budget = quantitiesIn(text).find(({ isTime }) => isTime);
  const times = findPhrases(lowered, budget ? [budget] : []).filter(
    (phrase) => !(phrase.type === "part" && MEAL.test(phrase.name)),
  );
  const means = (["bike", "car", "walk"] as const).map((mode) => ({
    mode,
    spans: grammar.find(MEANS[mode]),
  }));
  const [stepFree, inOrder] = [grammar.find(STEP_FREE), grammar.find(IN_ORDER)];
  const starts = [...grammar.find(STARTING), ...grammar.find(STANDING)];
  const asides = [VISITING, COURTESY, ASKER].flatMap((each) => grammar.find(each));
  const taken = [
    ...plans,
    ...times,
    ...(budget ? [budget] : []),
    ...stepFree,
    ...inOrder,
    ...starts,
    ...asides,
    ...means.flatMap(({ spans }) => spans),
  ];

  const runs: { words: Word[]; lead: Word | undefined }[] = [];
  let isOpen = false;
  for (const word of words) {
    const before = words[word.index - 1];
    const isGrammar = taken.some((span) => overlaps(span, word)) || JOINS.test(grammar.spelt(word));
    const isParted = word.afterBreak || /[+/]|\s&\s/.test(text.slice(before?.end ?? 0, word.start));
    if (!isGrammar && (!isOpen || isParted))
      runs.push({ words: [], lead: word.afterBreak ? undefined : before });
    if (!isGrammar) runs.at(-1)?.words.push(word);
    isOpen = !isGrammar;
  }
  const isTelling = (word: Word) => word.capital || !word.stop;
  /** The rest is chatter: "I've got", "we need to". */
  const mayName = (word: Word) =>
    isTelling(word) &&
    (word.proper > 0.2 ||
      /^(?:the|an?|some)$/.test(words[word.index - 1]?.word ?? "") ||
      [...request.kinds, ...request.wishes, ...request.brands].some((span) => overlaps(span, word))) &&
    !/^(?:ive|weve|morning|afternoon|evening|day)$/.test(word.word);
  /** "In Vaduz" says where the day is spent. */
  const isSetting = ([first, ...rest]: Word[]) =>
    /^(?:in|around)$/.test(first?.word ?? "") &&
    rest.every((word) => word.stop || mentions.some((mention) => overlaps(mention, word)));
  const telling = runs.filter(
    (run) => run.words.some(mayName) && !isSetting(run.words) && !WHEN.test(grammar.spelt(run.words[0])),
  );
  const isQuestion = (run: (typeof runs)[0]) => ASKING.test(grammar.spelt(run.words[0]));
  const listed = telling.filter((run) => !isQuestion(run));
  // "I must plan my visit to A. When does it open?" asks for hours.
  if (listed.length < 2 && runs.some(isQuestion)) return undefined;
  const phrases = listed.map(({ words: run, lead }) => {
    const first = run.findIndex((word) => isTelling(word) || /^(?:the|an?|some)$/.test(word.word));
    const span = spanOf(run.slice(first, run.findLastIndex(isTelling) + 1));
    const isAnd =
      grammar.spelt(lead) === "and" || (!!lead && /^\s*&\s*$/.test(text.slice(lead.end, span.start)));
    return { ...span, afterAnd: isAnd, isStart: !!lead && starts.some((start) => overlaps(start, lead)) };
  });
  return {
    items: phrases.filter(({ isStart }) => !isStart),
    start: phrases.find(({ isStart }) => isStart),
    mode: means.find(({ spans }) => spans.length > 0)?.mode,
    stepFree: stepFree.length > 0,
    inOrder: inOrder.length > 0,
    minutes: budget && (budget.bounds.least === 0 ? budget.bounds.most : budget.bounds.ideal) / 60,
    times,
    part:
      times.find((phrase) => phrase.type === "part")?.name ??
      words.find((word) => PART.test(word.plain) && plans.some((span) => overlaps(span, word)))?.plain,
  };
}
