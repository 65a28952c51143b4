import { LazyPattern } from "../../text/lazy-pattern.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { DAY, HOUR, MONTHS, NIGHT_ENDS, WEEKDAYS } from "./clock.ts";

/** Days as a question names them. Weekdays count from Monday and months from January, both from 0. */
export type Days =
  | { kind: "relative"; offset: number }
  | { kind: "weekdays"; weekdays: number[]; habitual: boolean; next: boolean }
  | { kind: "date"; month: number; date: number }
  | { kind: "month"; month: number };

/** Minutes after a day's midnight; past 24 hours for the night that follows it. */
export interface Times {
  from: number;
  to: number;
  /** The place must be open for all of it, not just some. */
  throughout: boolean;
}

/** A clock time. `exact` is false for "at 7", which may be morning or evening. */
export interface Reading {
  minutes: number;
  exact: boolean;
}

export type Phrase = Span &
  (
    | { type: "days"; days: Days }
    | { type: "part"; name: string; times: Times; today: boolean }
    | { type: "clock"; relation: string; first: Reading; second?: Reading }
    | { type: "now"; delay: number }
  );

const between = (from: number, to: number): Times => ({
  from: from * HOUR,
  to: to * HOUR,
  throughout: false,
});
const PARTS: Record<string, Times> = {
  early: between(5, 8),
  breakfast: between(7, 10),
  morning: between(6, 12),
  lunch: between(12, 14),
  afternoon: between(13, 17),
  evening: between(18, 22),
  dinner: between(19, 21),
  night: between(20, 27),
  late: between(22, 27),
};

const WEEKDAY = "(?:mon|tues?|wed(?:nes|ens|s)?|thu(?:rs?)?|fri|sat(?:ur|er)?|sun)";
/** The letters between a weekday's first two and "day", in any order, which forgives most slips. */
const WEEKDAY_MIDDLE = "[deinrstu]{1,5}";
const MONTH = `(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|")}|sept)`.toLowerCase();
const HOUR_WORDS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const MERIDIEM = String.raw` ?(?:[ap]\.m\.?|[ap]m)`;
const CLOCK = String.raw`(?:(?:half past|half|(?:a )?quarter (?:past|to)) )?(?:12 )?(?:noon|midday|midnight|(?:\d{1,2}(?:[:.h]?\d\d)?|${HOUR_WORDS.join("|")})(?:${MERIDIEM}| ?o['’]?clock|h|ish)?)`;
const RELATION =
  "at|@|around|about|by|for|after|past|later than|before|earlier than|until|till?|from|between";
const COUNTED =
  /^[ -]?(?:%|\p{Sc}|(?:k?m|met|mile|min|hour|hr|day|night|people|of|person|adult|euro|star|block)s?(?:\b|ute|er|re))/iu;
const NAMED_DATES: [pattern: string, month: number, date: number][] = [
  ["(?:christmas|xmas) eve", 11, 24],
  ["(?:christmas|xmas) day|(?:on|at|over) (?:christmas|xmas)(?! market| shop)", 11, 25],
  ["boxing day", 11, 26],
  ["new year['’]?s eve", 11, 31],
  ["new year['’]?s day|(?:on|at|over) new year(?:['’]?s)?", 0, 1],
];

const indexIn = (names: string[], word: string) =>
  names.findIndex((name) => name.toLowerCase().startsWith(word.slice(0, 3)));

function readClock(text: string): Reading | undefined {
  const shift = /^half/.test(text) ? 30 : /quarter past/.test(text) ? 15 : /quarter to/.test(text) ? -15 : 0;
  if (/noon|midday|midnight/.test(text))
    return { minutes: (/night/.test(text) ? DAY : 12 * HOUR) + shift, exact: true };
  const [, digits, minutes = "0"] = /(\d{1,2}?)(?:[:.h]?(\d\d))?(?!\d|[:.h]\d)/.exec(text) ?? [];
  const hour = digits ? Number(digits) : HOUR_WORDS.findIndex((word) => text.includes(word)) + 1;
  const half = /([ap])\.?m\.?$/.exec(text)?.[1];
  if (hour > 24 || Number(minutes) > 59) return undefined;
  const hours = half && hour <= 12 ? (hour % 12) + (half === "p" ? 12 : 0) : hour;
  const exact = Boolean(half) || hour > 12 || digits?.startsWith("0") === true;
  return { minutes: hours * HOUR + Number(minutes) + shift, exact };
}

type Body<P = Phrase> = P extends Phrase ? Omit<P, keyof Span> : never;
type Reader = [pattern: string, read: (groups: string[], after: string) => Body | undefined];

const days = (value: Days): Body => ({ type: "days", days: value });
const dated = (month: string, date: string) =>
  Number(date) >= 1 &&
  Number(date) <=
    (indexIn(MONTHS, month) === 1 ? 29 : [3, 5, 8, 10].includes(indexIn(MONTHS, month)) ? 30 : 31)
    ? days({ kind: "date", month: indexIn(MONTHS, month), date: Number(date) })
    : undefined;

function weekly(weekdays: number[], lead: string, plural: boolean): Body {
  const habitual = plural || /\b(?:a|every)\b/.test(lead);
  return days({ kind: "weekdays", weekdays, habitual, next: lead.includes("next") });
}

function clock([whole = "", relation = "", first = "", second]: string[], after: string): Body | undefined {
  const marked = /[ap]\.?m|:|clock|noon|mid|half |quarter/.test(whole);
  const dayNext = /^ (?:tonight|this (?:morning|afternoon|evening)|tomorrow|today|in the|on \w+day)/.test(
    after,
  );
  if (!marked && (COUNTED.test(after) || !(relation || dayNext))) return undefined;
  // "At 12 Mill Lane", "for 2" and "from 1990" are not times.
  const ends = dayNext || /^\s*(?:$|[,.?!]|(?:on|at|or|and|near|within|in|around)\b)/.test(after);
  if (!marked && !dayNext && (!ends || relation === "for" || (/^\d{3}/.test(first) && relation !== "at")))
    return undefined;
  const [from, to] = [readClock(first), second === undefined ? undefined : readClock(second)];
  return from && { type: "clock", relation, first: from, ...(to && { second: to }) };
}

const DAY_LEAD = "((?:(?:on|at|over|during|for) )?(?:(?:an?|the|every|this coming|this|next) )?)";

/** In order of precedence: a later reader cannot take words from an earlier one. */
const READERS: Reader[] = [
  [
    String.raw`in (half an|an?|one|two|\d{1,3}) ?(hours?|hrs?|min(?:ute)?s?)(?![' ’]*(?:walk|drive|on foot|by|of|from))`,
    ([, amount = "", unit = ""]) => {
      const count = Number(amount) || (amount === "two" ? 2 : amount === "half an" ? 0.5 : 1);
      return { type: "now", delay: count * (unit.startsWith("h") ? HOUR : 1) };
    },
  ],
  [
    "(?:right |just )?now|rn|currently|at (?:the moment|present|this (?:hour|time)(?: of (?:night|day))?)|this (?:late|early)",
    () => ({ type: "now", delay: 0 }),
  ],
  ...NAMED_DATES.map(
    ([pattern, month, date]): Reader => [`(?:on )?(?:${pattern})`, () => days({ kind: "date", month, date })],
  ),
  [
    String.raw`(?:on )?(?:${WEEKDAY}day,? )?(?:the )?(\d{1,2})(?:st|nd|rd|th)?(?: of)? (${MONTH})`,
    ([, date = "", month = ""]) => dated(month, date),
  ],
  [
    String.raw`(?:on )?(?:${WEEKDAY}day,? )?(${MONTH})\.? (?:the )?(\d{1,2})(?:st|nd|rd|th)?(?![:.]\d| ?[ap]m)`,
    ([, month = "", date = ""]) => dated(month, date),
  ],
  [
    String.raw`(?:on )?\d{4}-(\d\d)-(\d\d)`,
    ([, month, date = ""]) =>
      dated(MONTHS[Number(month) - 1]?.toLowerCase() ?? "jan", MONTHS[Number(month) - 1] ? date : "0"),
  ],
  [`(?:in|during) (${MONTH})`, ([, month = ""]) => days({ kind: "month", month: indexIn(MONTHS, month) })],
  ["(?:the )?day after tomorrow", () => days({ kind: "relative", offset: 2 })],
  ["tomm?orr?ow(?:['’]?s)?|tmrw?", () => days({ kind: "relative", offset: 1 })],
  ["(?:later )?today(?:['’]?s)?", () => days({ kind: "relative", offset: 0 })],
  [
    `${DAY_LEAD}week ?(end|day)(s?)`,
    ([, lead = "", kind, plural]) =>
      weekly(kind === "end" ? [5, 6] : [0, 1, 2, 3, 4], lead, Boolean(plural) || !/this|next/.test(lead)),
  ],
  [
    `${DAY_LEAD}(mo|tu|we|th|fr|sa|su)(?:${WEEKDAY_MIDDLE})day(['’]?s)?`,
    ([, lead = "", name = "", plural]) => weekly([indexIn(WEEKDAYS, name)], lead, plural === "s"),
  ],
  [
    `(on |this |next |(?<=open |closed |hours ))(${WEEKDAY})`,
    ([, lead = "", name = ""]) => weekly([indexIn(WEEKDAYS, name)], lead, false),
  ],
  [`(between|from) (${CLOCK})(?: and | to | till? | until | ?[-–] ?)(${CLOCK})`, clock],
  [`(?:(${RELATION})(?: |(?![a-z]))(?:about |around |at least )?)?(${CLOCK})`, clock],
  [
    "(?:later )?toni(?:ght|te)(?:['’]?s)?",
    () => ({ type: "part", name: "night", times: PARTS.night as Times, today: true }),
  ],
  [
    "(?:(this )|in the |at |(?<=(?:day|days|tomorrow|open|late|early) ))(morning|afternoon|evening|night)s?",
    ([, today, name = ""]) => ({ type: "part", name, times: PARTS[name] as Times, today: Boolean(today) }),
  ],
  [
    "(?<=open )(?:for|at) (breakfast|lunch|dinner)(?: ?time)?",
    ([, name = ""]) => ({ type: "part", name, times: PARTS[name] as Times, today: false }),
  ],
  [
    "(?<!how )(?:(?:until|till?) )?(?:very |really )?(late|early)(?:[ -]night)?",
    ([, name = ""]) => ({ type: "part", name, times: PARTS[name] as Times, today: false }),
  ],
];
const COMPILED = READERS.map(([pattern, read]) => ({
  pattern: new LazyPattern(
    String.raw`(?<![\p{L}\p{N}\p{Sc}]|\d[:.,])(?:${pattern})(?![\p{L}\p{N}]|[:.]\d)`,
    "gu",
    new RegExp(`(?<![a-z])(?:${pattern})(?![a-z])`, "u"),
  ),
  read,
}));

/** The days and times that a lower-case text mentions, outside the spans that are taken. */
export function findPhrases(text: string, taken: Span[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (const { pattern, read } of COMPILED) {
    for (const match of pattern.matchesIn(text)) {
      const span = { start: match.index, end: match.index + match[0].length };
      if ([...taken, ...phrases].some((other) => overlaps(other, span))) continue;
      const body = read(match, text.slice(span.end, span.end + 40));
      if (body) phrases.push({ ...span, ...body });
    }
  }
  return phrases;
}

/** Settles morning or evening by the part of the day, else by the hours that people usually mean. */
export function minutesOf({ minutes, exact }: Reading, part: string | undefined): number {
  const morning = minutes % (12 * HOUR);
  const atNight = part === "night" || part === "late" || part === "evening";
  if (exact) return atNight && minutes <= NIGHT_ENDS + HOUR ? minutes + DAY : minutes;
  if (part === "morning" || part === "early" || part === "breakfast") return morning;
  if (atNight && part !== "evening" && morning < NIGHT_ENDS) return morning + DAY;
  if (part && part !== "lunch") return morning + 12 * HOUR;
  return morning < 7 * HOUR ? morning + 12 * HOUR : morning;
}
