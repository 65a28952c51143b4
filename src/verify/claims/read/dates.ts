import { MONTHS } from "../../../search/hours/clock.ts";
import type { Span } from "../../../text/words.ts";
import { before, blanked, matchesOf, spanOf } from "../claim.ts";

/** A date in as much detail as it was written. Months count from 1. */
export interface CalendarDate extends Span {
  year?: number | undefined;
  month: number;
  day?: number | undefined;
  /** The last month of a season such as April to October. */
  lastMonth?: number;
}

const MONTH = String.raw`(?:${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")}|Sept)\b`;
const DAY = String.raw`(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?(?!\d|[:.]\d|\s?[ap]\.?m\b|\s?[AP]M)`;
const YEAR = String.raw`[12]\d{3}\b`;
const ISO = /\b([12]\d{3})-(0\d|1[0-2])-([0-3]\d)(?:[T ]\d\d:\d\d(?::[\d.]+)?(?:Z|[+-]\d\d:\d\d)?)?/g;
const NUMERIC = /\b([0-3]?\d)([./])([0-3]?\d)\2([12]\d{3})\b/g;
const WORDED = new RegExp(
  String.raw`(?<![\w:.])(?:(${DAY})\.? (?:of )?(${MONTH})|(${MONTH})(?:\.? (${DAY})\b)?)(?:,? (?:of )?(${YEAR}))?`,
  "g",
);
const TO = /^\s*(?:[-–—]|to|through|until|till|and)\s*(?:(?:the )?(?:end of|mid|late|early)[ -])?$/;
/** These are also a verb, a name or a word of Spanish. */
const AMBIGUOUS = /^(?:May|March|Mar|Jan|August|April|June)$/;

const monthOf = (name: string) => MONTHS.findIndex((month) => month.startsWith(name.slice(0, 3))) + 1;
const numberOf = (digits: string | undefined) => (digits ? Number.parseInt(digits, 10) : undefined);

export function readDates(text: string): CalendarDate[] {
  const numeric: CalendarDate[] = [];
  for (const match of matchesOf(text, ISO))
    numeric.push({
      ...spanOf(match),
      year: Number(match[1]),
      month: Number(match[2]),
      day: Number(match[3]),
    });
  for (const match of matchesOf(text, NUMERIC)) {
    const [first, second] = [Number(match[1]), Number(match[3])];
    const [day, month] = second > 12 ? [second, first] : [first, second];
    numeric.push({ ...spanOf(match), year: Number(match[4]), month, day });
  }
  const worded = matchesOf(blanked(text, numeric), WORDED).map(
    (match): CalendarDate => ({
      ...spanOf(match),
      year: numberOf(match[5]),
      month: monthOf(match[2] ?? match[3] ?? ""),
      day: numberOf(match[1] ?? match[4]),
    }),
  );
  const joined = (a?: Span, b?: Span) => a && b && TO.test(text.slice(a.end, b.start));
  const dates = worded.filter((date, index) => {
    const next = worded[index + 1];
    const inSeason = joined(date, next) || joined(worded[index - 1], date);
    const isPair =
      next && /and/.test(text.slice(date.end, next.start)) && !/between $/i.test(before(text, date.start));
    if (next && joined(date, next) && !isPair) date.lastMonth = next.month;
    if (inSeason || !AMBIGUOUS.test(text.slice(date.start, date.end))) return true;
    return /\b(?:in|from|until|till|since|during|every|early|late|mid|end of)[ -]$/i.test(
      before(text, date.start),
    );
  });
  return [...numeric, ...dates];
}
