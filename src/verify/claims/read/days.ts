import { daysFrom, WEEKDAYS } from "../../../search/hours/clock.ts";
import type { Span } from "../../../text/words.ts";
import { matchesOf, spanOf } from "../claim.ts";

/** A weekday or a run of them. Monday is 0, and a public holiday is 7. */
export interface Days extends Span {
  days: number[];
}

export const HOLIDAY = 7;
const EVERY_DAY = daysFrom(0, 7);

const FULL = `(?:${WEEKDAYS.map((name) => `[${name[0]}${name[0]?.toLowerCase()}]${name.slice(1)}`).join("|")})s?`;
const SHORT = "(?:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun|Mo|Tu|We|Th|Fr|Sa|Su|M|W|F)";
const ONE = String.raw`(?:${FULL}|${SHORT})\b`;
const RUN = new RegExp(
  String.raw`(?<![\p{L}'’])(${ONE})(?:\.?(?:\s*[-–—]\s*| (?:to|through|thru|until|till) )(${ONE}))?(?![\p{L}'’])`,
  "gu",
);
const NAMED: [RegExp, number[]][] = [
  [
    /\b(?:daily|every ?day(?: of the week)?|(?:seven|7) days(?: (?:a|per) week|(?=[,.]))|all week)\b/gi,
    EVERY_DAY,
  ],
  [/\bweekdays?\b/gi, daysFrom(0, 5)],
  [/\bweekends?\b/gi, [5, 6]],
  [/\bPH\b|\b(?:[Pp]ublic|[Bb]ank) holidays\b/g, [HOLIDAY]],
];
/** "We" and "Sun" are days only beside other days or times. */
const AFTER_SHORT = new RegExp(
  String.raw`^(?:[.:,]? ?(?:and |& )?(?:\d|░|${ONE}|PH|off\b|closed\b|noon|morning|afternoon|evening|night)|\[)`,
);
const BEFORE_SHORT = new RegExp(
  String.raw`(?:${ONE},? ?(?:and |& )?|(?:[Cc]losed|except)(?: on)? |(?:\d|[ap]m|[AP]M) )$`,
);

const dayOf = (name: string) =>
  WEEKDAYS.findIndex((day) => day.toLowerCase().startsWith(name.slice(0, 2).toLowerCase()));

export function readDays(text: string): Days[] {
  const found = NAMED.flatMap(([pattern, days]) =>
    matchesOf(text, pattern).map((match) => ({ ...spanOf(match), days })),
  );
  for (const match of matchesOf(text, RUN)) {
    const [, first = "", last] = match;
    const { start, end } = spanOf(match);
    const isDay =
      last ||
      first.length > 5 ||
      AFTER_SHORT.test(text.slice(end, end + 16)) ||
      (BEFORE_SHORT.test(text.slice(Math.max(0, start - 16), start)) &&
        !/^ [A-Za-z]/.test(text.slice(end, end + 2)));
    if (!isDay) continue;
    const length = ((dayOf(last ?? first) - dayOf(first) + 7) % 7) + 1;
    found.push({ start, end, days: daysFrom(dayOf(first), length).map((day) => day % 7) });
  }
  return found;
}
