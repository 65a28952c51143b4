import { clockTime, DAY, daysFrom, HOUR, MONTHS, WEEKDAYS } from "./clock.ts";

// Guides write hours as loose text. Only text that is wholly understood is converted: one stray word,
// such as "summer" or "kitchen", may change what the times mean.

const DAY_NAME =
  "(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?|mo|tu|we|th|fr|sa|su|m|w|f";
const MONTH_NAME = `${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|")}|sept`.toLowerCase();
const TIME = String.raw`(?:12 ?)?(?:noon|midnight)|midday|sunrise|sunset|dawn|dusk|\d{1,2}(?:[:.h]\d\d)?(?: ?[ap]\.?m\b\.?)?`;
const DATE = String.raw`(?:\d{1,2} )?(?:${MONTH_NAME})\b\.?(?: \d{1,2}(?![\d:.]| ?[ap]m|-\d))?`;

const TOKEN = new RegExp(
  [
    `(?<dates>${DATE}(?:-${DATE})?)`,
    String.raw`(?<always>24/7|24 ?(?:hours|hrs?|h)\b(?: a day)?)`,
    String.raw`(?<days>(?:${DAY_NAME})\b\.?(?:-(?:${DAY_NAME})\b\.?)?|daily|every ?day|7 days(?: a week)?|week(?:day|end)s|(?:public |bank )?holidays)`,
    String.raw`(?<times>(?:from )?(?:${TIME})-(?:${TIME}|late|closing|close)(?![\d:])|from (?:${TIME})(?![\d:-]))`,
    "(?<closed>closed|except)",
    "(?<stop>;|\\.(?= |$))",
    "(?<comma>,)",
    String.raw`open\b|on\b|and\b|year[- ]round|all year|[&:/\s]`,
  ].join("|"),
  "y",
);
/** Remarks that leave the hours as they are. */
const LAST_ENTRY =
  /\((?:last|kitchen|ticket|entry|no entry)[^()]*\)|[,;] last (?:entry|admission|orders?|entrance)[^,;]*$/g;
const MAX_TEXT_LENGTH = 400;

interface Clause {
  dates: string[];
  days: string[];
  times: string[];
  closed: boolean;
}

function daysOf(text: string): string {
  if (/^(?:daily|every|7)/.test(text)) return "Mo-Su";
  if (text.startsWith("week")) return text === "weekdays" ? "Mo-Fr" : "Sa,Su";
  if (text.endsWith("holidays")) return "PH";
  const code = (name: string) =>
    WEEKDAYS.find((day) => day.toLowerCase().startsWith(name.slice(0, 2)))?.slice(0, 2);
  return text.replaceAll(".", "").split("-").map(code).join("-");
}

function datesOf(text: string): string {
  const ends = text.split("-").map((end) => ({
    month: MONTHS.findIndex((name) => end.includes(name.slice(0, 3).toLowerCase())),
    date: /\d+/.exec(end)?.[0],
  }));
  const lastDate = (month: number) => new Date(Date.UTC(2001, month + 1, 0)).getUTCDate();
  return ends
    .map(({ month, date }, index) => {
      const name = MONTHS[month]?.slice(0, 3);
      if (!ends.some((end) => end.date)) return name;
      return `${name} ${String(date ?? (index === 0 ? 1 : lastDate(month))).padStart(2, "0")}`;
    })
    .join("-");
}

/** Minutes after midnight, and whether the text alone settles morning or evening. */
function readTime(text: string): { minutes: number; marked: boolean; padded: boolean } {
  if (/noon|mid/.test(text))
    return { minutes: text.includes("night") ? 0 : 12 * HOUR, marked: true, padded: false };
  const [, digits = "", minutes, half] = /(\d+)(?:[:.h](\d\d))? ?([ap])?/.exec(text) ?? [];
  const hour = Number(digits);
  const valid = hour <= (half ? 12 : 24) && Number(minutes ?? 0) < 60;
  const hours = half ? (hour % 12) + (half === "p" ? 12 : 0) : hour;
  return {
    minutes: valid ? hours * HOUR + Number(minutes ?? 0) : Number.NaN,
    marked: Boolean(half),
    padded: minutes !== undefined && (hour > 12 || digits.startsWith("0")),
  };
}

function timesOf(text: string): string | undefined {
  const [start = "", end = "late"] = text.replace("from ", "").split("-");
  const [from, to] = [readTime(start), readTime(end)];
  const settled = (time: typeof from) => (time.marked || time.padded) && !Number.isNaN(time.minutes);
  const isSun = (word: string) => /^(?:sun|dawn|dusk)/.test(word);
  if (isSun(start) || isSun(end) || /late|clos/.test(end)) {
    const word = (each: string, time: typeof from) =>
      isSun(each) ? each : settled(time) || /^1\d:/.test(each) ? clockTime(time.minutes) : undefined;
    const [first, last] = [word(start, from), word(end, to)];
    return /late|clos/.test(end) ? first && `${first}+` : first && last && `${first}-${last}`;
  }
  if (Number.isNaN(from.minutes + to.minutes)) return undefined;
  if (!settled(from) && /p\.?m|noon/.test(end)) {
    // "5-11PM" shares its PM; "11-2PM" cannot.
    const afternoon = (from.minutes % (12 * HOUR)) + 12 * HOUR;
    if (afternoon < to.minutes && from.minutes >= 7 * HOUR && from.minutes < 12 * HOUR) return undefined;
    if (afternoon < to.minutes) from.minutes = afternoon;
  } else if (!settled(from) && /\d ?a\.?m/.test(end)) {
    if (from.minutes >= to.minutes) return undefined;
  } else if (!(settled(from) && settled(to))) {
    const bothWritten = [start, end].every((each) => /\d[:.h]\d\d$|noon|midnight/.test(each));
    const twoDigits = /^\d\d/.test(start) || to.padded;
    if (!bothWritten || !(settled(to) ? twoDigits : to.minutes > from.minutes && (from.padded || twoDigits)))
      return undefined;
  }
  return `${clockTime(from.minutes)}-${to.minutes % DAY === 0 ? "24:00" : clockTime(to.minutes)}`;
}

type Token = { kind: string; text: string };

function tokensOf(hours: string): Token[] | undefined {
  const text = hours
    .toLowerCase()
    .replace(LAST_ENTRY, "")
    .replace("sundown", "sunset")
    .replace(/\s*(?:[-‐-―−~]|\b(?:to|till?|until|through)\b)\s*/g, "-")
    .replace(/\(((?:closed|except) [^()]*)\)/g, "; $1")
    .replace(/\s+/g, " ");
  const tokens: Token[] = [];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length; ) {
    const match = TOKEN.exec(text);
    if (!match) return undefined;
    const kind = Object.entries(match.groups ?? {}).find(([, value]) => value)?.[0];
    if (kind) tokens.push({ kind, text: match[0] });
  }
  return tokens;
}

/** A clause is days and then times, or, at the end of a phrase, times and then days: "10:00-18:00 daily". */
function clausesOf(tokens: Token[]): Clause[] | undefined {
  const clauses: Clause[] = [];
  const fresh = (): Clause => ({ dates: [], days: [], times: [], closed: false });
  let clause = fresh();
  let trailing = false;
  const finish = () => {
    if (clause.closed || clause.dates.length + clause.days.length + clause.times.length > 0)
      clauses.push(clause);
    [clause, trailing] = [fresh(), false];
  };
  for (const [index, { kind, text }] of tokens.entries()) {
    const picksDays = clause.days.length + clause.dates.length > 0;
    const complete = clause.times.length > 0 || clause.closed;
    if (kind === "stop") finish();
    else if (kind === "closed") {
      // "Daily except Tu 10:00-17:00" picks the open days; only after the times does it list closed ones.
      if (text === "except" && picksDays && !complete) return undefined;
      if (complete) finish();
      clause.closed = true;
    } else if (kind === "days" || kind === "dates") {
      // In "closed M, Tu-Su 10:00-18:00" the days after the comma begin the next clause.
      const timesFollow = /times|always/.test(
        tokens.slice(index).find((next) => !/days|dates/.test(next.kind))?.kind ?? "",
      );
      const afterComma = tokens[index - 1]?.kind === "comma";
      if (complete && picksDays && (!trailing || (afterComma && timesFollow))) finish();
      else trailing = complete;
      clause[kind].push(kind === "days" ? daysOf(text) : datesOf(text));
    } else if (kind !== "comma") {
      if (trailing && tokens[index - 1]?.kind !== "comma") return undefined;
      if (trailing) finish();
      const times = kind === "always" ? "00:00-24:00" : timesOf(text);
      if (!times || clause.closed) return undefined;
      clause.times.push(times);
    }
  }
  finish();
  return clauses;
}

function weekdaysIn({ days }: Clause): number[] {
  return days
    .filter((range) => range !== "PH")
    .flatMap((range) => {
      const [first = 0, last = first] = range
        .split("-")
        .map((code) => WEEKDAYS.findIndex((name) => name.startsWith(code)));
      return daysFrom(first, ((last - first + 7) % 7) + 1).map((weekday) => weekday % 7);
    });
}

/** In "M-F 09:00-13:00, Th 15:00-17:00" Thursday may have a second sitting, or only that one. */
function mayAddOrReplace(earlier: Clause, later: Clause): boolean {
  if (later.dates.length > 0 || String(earlier.days) === String(later.days)) return false;
  const endsBefore = (a: Clause, b: Clause) => {
    const [start = "", end = "24:00"] = a.times.at(-1)?.split("-") ?? [];
    return start < end && end <= (b.times[0] ?? "");
  };
  const shareADay = weekdaysIn(earlier).some((weekday) => weekdaysIn(later).includes(weekday));
  return shareADay && (endsBefore(earlier, later) || endsBefore(later, earlier));
}

/** A guide's hours in OSM's syntax, when they can be read in only one way. */
export function listingHours(hours: string): string | undefined {
  const tokens = hours.length <= MAX_TEXT_LENGTH ? tokensOf(hours) : undefined;
  const clauses = (tokens && clausesOf(tokens)) ?? [];
  const open = clauses.filter(({ closed }) => !closed);
  const incomplete = ({ closed, dates, days, times }: Clause) =>
    closed ? dates.length + days.length === 0 : times.length === 0;
  if (open.length === 0 || clauses.some(incomplete)) return undefined;
  // A season named only part-way through may govern the clause before it or the one after.
  if (open[0]?.dates.length === 0 && open.some(({ dates }) => dates.length > 0)) return undefined;
  if (open.some((clause, index) => index > 0 && mayAddOrReplace(open[index - 1] as Clause, clause)))
    return undefined;
  let season: string[] = [];
  let previous: string[] = [];
  const rules: string[] = [];
  for (const { dates, days, times, closed } of clauses) {
    // In "Tu-Su Apr-Oct 09:00-18:00, Nov-Mar 10:00-16:00" the days may or may not carry over.
    const newSeason = !closed && dates.length > 0;
    if (newSeason && days.length === 0 && previous.some((each) => each !== "Mo-Su")) return undefined;
    if (newSeason) [season, previous] = [dates, []];
    // "Closed M" after several seasons may be about the last one or all of them.
    if (closed && dates.length === 0 && open.filter((each) => each.dates.length > 0).length > 1)
      return undefined;
    if (!closed && days.length > 0) previous = days;
    const selector = [(closed ? dates : season).join(","), (closed ? days : previous).join(",")];
    rules.push([...selector, closed ? "off" : times.join(",")].filter(Boolean).join(" "));
  }
  const isOff = (rule: string) => rule.endsWith("off");
  return [...rules.filter((rule) => !isOff(rule)), ...rules.filter(isOff)].join("; ");
}
