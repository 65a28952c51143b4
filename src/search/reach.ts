import { minBy } from "../base/collections.ts";
import { LazyPattern } from "../text/lazy-pattern.ts";
import { SPELLED, spelledNumber } from "../text/spelled-numbers.ts";
import type { Span } from "../text/words.ts";

type Mode = "walk" | "bike" | "car";

/** How far the asker will go. */
export interface Reach {
  spans: Span[];
  /** The bound in a straight line. */
  meters: number;
  /** Set when the limit was a time. */
  travel?: { mode: Mode; seconds: number };
  /** To follow "within": "500 m", "a 7 minute walk". It has no figure that the question lacks. */
  words: string;
}

const METERS_PER_MINUTE: Record<Mode, number> = { walk: 80, bike: 270, car: 1000 };
const JOURNEY: Record<Mode, string> = { walk: "walk", bike: "bike ride", car: "drive" };
const MODE_WORDS: Record<Mode, string> = {
  walk: "(?:on|by) foot|(?:by |of |to )?walk(?:ing)?|stroll",
  bike: "(?:by|on (?:a|my|the)) (?:bike|bicycle)|(?:bike|bicycle|cycle) ride|bike|biking|cycl(?:e|ing)",
  car: "(?:by|in (?:a|the)) (?:car|taxi|cab)|(?:car|taxi|cab) ride|driv(?:e|ing)",
};

const UNITS: { pattern: string; name: string; meters?: number; minutes?: number }[] = [
  { pattern: "kms?|kilomet(?:er|re)s?|k", name: "km", meters: 1000 },
  { pattern: "min(?:ute|uite)?s?", name: "minute", minutes: 1 },
  { pattern: "miles?|mi", name: "mile", meters: 1609.344 },
  { pattern: "met(?:er|re)s?|mtrs?|m", name: "m", meters: 1 },
  { pattern: "feet|ft", name: "ft", meters: 0.3048 },
  { pattern: "yards?|yds?", name: "yard", meters: 0.9144 },
  { pattern: "blocks?", name: "block", meters: 150 },
  { pattern: "hours?|hrs?|h", name: "hour", minutes: 60 },
];

const WHOLE = `(?:an? )?(?:couple(?: of)?|few)|${SPELLED}|an?`;
const FRACTION = "(?:an? )?(?:half|quarter|1/2|1/4|3/4|½|¼)(?:(?: of)?[ -]an?)?";
const AMOUNT = String.raw`${FRACTION}|\d+(?:[.,]\d+)?|\.\d+|(?:${WHOLE})(?: hundred| and a half)?`;

const ANY_MODE = Object.values(MODE_WORDS).join("|");
const NEGATED = "(?:no|not|nothing|nowhere|(?:don|can|won)['’]?t(?: want to| wanna)?|cannot)(?: (?:go|be))?";
const LIMIT = String.raw`with?in|w/in|inside|under|below|(?:less|fewer|closer|nearer) than|up ?to|at most|<=?|≤|max(?:imum)?\.?(?: of)?|${NEGATED}(?: (?<limitMode>${ANY_MODE}))? (?:(?:more(?: far)?|further|farther|longer)(?: away)? than|over|beyond)`;
const ROUGHLY = "about|around|roughly|approx(?:imately)?|only|just|say|a radius of|an?";

const ANY_UNIT = UNITS.map((unit) => unit.pattern).join("|");
const QUANTITY = new LazyPattern(
  String.raw`(?<![\p{L}\p{N}\p{Sc}.,:/])(?:(?<leadMode>${ANY_MODE}) )?(?<limit>(?:${LIMIT}) ?)?(?:(?:${ROUGHLY}) ){0,2}?` +
    String.raw`(?:(?:\d+|${SPELLED})(?: ?[-–] ?| to | or ))??(?<amount>${AMOUNT})(?:[ -]|(?<![a-z]))` +
    `(?<unit>${ANY_UNIT})(?:['’]s?)?(?<half> and a half)?` +
    `(?<away> away)?(?:[ -](?<mode>${ANY_MODE})(?: distance| time)?)?` +
    String.raw`(?<tail>(?:,? (?:away|radius|tops|max(?:imum)?|or (?:less|so|under|closer)|at (?:the )?most)){0,3})(?![\p{L}\p{N}])`,
  "giu",
  new RegExp(String.raw`[ \d½¼-](?:${ANY_UNIT})(?![a-z])`, "i"),
);
const WALKABLE =
  /\b(?:(?:with)?in (?:an? )?)?(?:(?:easy|short) )?walk(?:ing|able) distance\b|\b(?:within )?an? (?:short|quick|easy) (?:walk|stroll)(?: away\b|(?= (?:from|of)\b))|\bwalkable(?= from\b)/i;
/** "About 20 km from here" is a guess, not a limit. */
const ROUGH_SLACK = 1.5;
const WALKABLE_MINUTES = 15;

const ORIGIN_NEXT = /^ (?:of|from)\b/i;
const CLAUSE_ENDS = /^\s*(?:$|[,.;:!?)]|(?:please|pls|and|or|but|that|thats|which|with|open)\b)/i;
const MEASURE_NEXT =
  /^[ -](?:long|high|tall|deep|wide|above|below|(?:of |in )?(?:altitude|elevation|ascent|climb\w*|height|length)|tours?|(?:by|on the) (?:bus|train|tram|metro|subway|boat|ferry)|(?:bus|train|tram|ferry) ride)\b/i;
const FLOOR_BEFORE = /\b(?:(?:more|further|farther|longer) than|at least|over|beyond|every|min(?:imum)?) $/i;
const LENGTHY_BEFORE =
  /\b(?:hikes?|trails?|loops?|routes?|walks|runs?|treks?|tours?|peaks?|summits?|mountains?|takes?|lasts?)(?: (?:that|thats|is|are|of))* $/i;

function amountOf(amount: string): number {
  const fraction = { half: 0.5, "1/2": 0.5, "½": 0.5, quarter: 0.25, "1/4": 0.25, "¼": 0.25, "3/4": 0.75 };
  const parts = amount.split(/[ -]/);
  const share = Object.entries(fraction).find(([word]) => parts.includes(word))?.[1] ?? 0;
  if (share && !parts.includes("and")) return share;
  if (/\d/.test(amount)) return Number(amount.replace(/(?<=^[1-9]\d*),(?=\d{3}$)/, "").replace(",", "."));
  const vague = parts.includes("couple") ? 2 : parts.includes("few") ? 5 : 0;
  return (vague || spelledNumber(amount) || 1) * (parts.includes("hundred") ? 100 : 1) + share;
}

function modeOf(words: string | undefined): Mode | undefined {
  const modes = Object.keys(MODE_WORDS) as Mode[];
  return modes.find((mode) => new RegExp(`^(?:${MODE_WORDS[mode]})$`, "i").test(words ?? ""));
}

/** Tells a limit on the way to a place from the height, length or duration of a thing. */
function limitsTheWay({ 0: text, index, input, groups = {} }: RegExpExecArray, timed: boolean): boolean {
  const [before, after] = [input.slice(Math.max(0, index - 40), index), input.slice(index + text.length)];
  if (MEASURE_NEXT.test(after) || FLOOR_BEFORE.test(before)) return false;
  const limited = Boolean(groups.limit || groups.tail);
  const travelled = Boolean(groups.mode || groups.leadMode || groups.limitMode);
  // "A few minutes from the airport" could be by any means, and promises nothing.
  if (timed && !travelled && /few|couple/i.test(text)) return false;
  if (/away|radius/i.test(text) || /^ from\b/i.test(after)) return true;
  if (ORIGIN_NEXT.test(after) && (limited || travelled || /^ of (?:me|here|us)\b/i.test(after))) return true;
  const within = /^w/i.test(groups.limit ?? "");
  if (LENGTHY_BEFORE.test(before) && !within) return false;
  if (timed && !travelled) return within && /^min/i.test(groups.unit ?? "");
  if (limited) return within || !/^k$/i.test(groups.unit ?? "");
  // With no word of limit, "a 3 hour walk" is an outing and "the tower is 75 m" a height.
  if (!CLAUSE_ENDS.test(after)) return false;
  return timed
    ? !/^h/i.test(groups.unit ?? "") || !/walk|stroll/i.test(text)
    : !/\b(?:is|was|than|it) $/i.test(before);
}

function distanceWords(amount: string, value: number, unit: string): string {
  if (["m", "km", "ft"].includes(unit)) return `${amount} ${unit}`;
  return `${amount} ${unit}${value > 1 ? "s" : ""}`;
}

function journeyWords(amount: string, unit: string, mode: Mode): string {
  if (/^an?$/.test(amount) || / an?$/.test(amount)) return `${amount} ${unit}'s ${JOURNEY[mode]}`;
  if (/couple|few/.test(amount)) return `${amount} ${unit}s' ${JOURNEY[mode]}`;
  const bare = amount.replace(/^an? /, "");
  return `${/^(?:8|1[18]$|eight|eleven)/.test(bare) ? "an" : "a"} ${bare} ${unit} ${JOURNEY[mode]}`;
}

function readQuantity(match: RegExpExecArray): Reach | undefined {
  const groups = match.groups ?? {};
  const unit = UNITS.find(({ pattern }) => new RegExp(`^(?:${pattern})$`, "i").test(groups.unit ?? ""));
  let amount = (groups.amount ?? "").toLowerCase();
  // "a m" and "a block" (of flats) are no quantities without a word of limit.
  if (!unit || (/^an?$/.test(amount) && !groups.limit && !groups.tail && !groups.away && !groups.mode))
    return undefined;
  const value = amountOf(amount) + (groups.half ? 0.5 : 0);
  if (!(value > 0) || !limitsTheWay(match, unit.minutes !== undefined)) return undefined;
  if (groups.half) amount = `${amount.replace(/^an?$/, "one")} and a half`;
  const spans = [{ start: match.index, end: match.index + match[0].length }];
  if (unit.meters && !groups.limit && /\b(?:about|around|roughly|approx)/i.test(match[0])) {
    const words = `about ${distanceWords(amount, value, unit.name)}`;
    return { spans, meters: Math.round(value * unit.meters * ROUGH_SLACK), words };
  }
  if (unit.meters) {
    return { spans, meters: Math.round(value * unit.meters), words: distanceWords(amount, value, unit.name) };
  }
  const minutes = value * (unit.minutes ?? 0);
  const mode = modeOf(groups.mode ?? groups.leadMode ?? groups.limitMode) ?? (minutes > 30 ? "car" : "walk");
  return {
    spans,
    meters: Math.round(minutes * METERS_PER_MINUTE[mode]),
    travel: { mode, seconds: Math.round(minutes * 60) },
    words: journeyWords(amount, unit.name, mode),
  };
}

function readWalkable(question: string): Reach | undefined {
  const match = WALKABLE.exec(question);
  // "What is the walking distance to…" asks for a route.
  if (!match || /\bthe $/i.test(question.slice(0, match.index))) return undefined;
  if (
    !/^(?:with)?in\b/i.test(match[0]) &&
    (match.index === 0 || /\bto\b/i.test(question.slice(match.index)))
  ) {
    return undefined;
  }
  return {
    spans: [{ start: match.index, end: match.index + match[0].length }],
    meters: WALKABLE_MINUTES * METERS_PER_MINUTE.walk,
    travel: { mode: "walk", seconds: WALKABLE_MINUTES * 60 },
    words: "walking distance",
  };
}

/** A limit on distance or travel time. Of several, the tightest stated one holds. */
export function findReach(question: string): Reach | undefined {
  const stated = QUANTITY.matchesIn(question)
    .map(readQuantity)
    .filter((reach) => reach !== undefined);
  const walkable = readWalkable(question);
  const tightest = minBy(stated, (reach) => reach.meters) ?? walkable;
  return tightest && { ...tightest, spans: [...stated, walkable].flatMap((reach) => reach?.spans ?? []) };
}
