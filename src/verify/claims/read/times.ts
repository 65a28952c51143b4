import { DAY, HOUR } from "../../../search/hours/clock.ts";
import type { Span } from "../../../text/words.ts";
import { after, before, blanked, matchesOf, spanOf, spansOf } from "../claim.ts";

/** Minutes after midnight. A time without am or pm may have two readings. */
export type Time = number[];

/** Hours of opening, one end of them, or a moment. */
export interface Times extends Span {
  from?: Time;
  to?: Time;
  at?: Time;
}

const HALF_DAY = 12 * HOUR;
const HOUR_WORDS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const HALF = String.raw`\s?[ap](?:\.m\b\.?|m\b)| o['’]clock| in the (?:morning|afternoon|evening)| at night`;
const CLOCK = String.raw`(?:(?:12 ?)?(?:noon|midday|midnight)\b|(?:[0-4]?\d(?::[0-5]?\d(?::00)?|[.h][0-5]\d)?(?!\d)|(?:${HOUR_WORDS.join("|")})\b)(?:${HALF})?)`;
const START = String.raw`(?<![\w.\p{Sc}]|\d[:,](?<!:\d\d,))`;
const RANGE = new RegExp(
  String.raw`${START}(${CLOCK})(?:\s*[-–—~]\s*| (to|until|till|til|through|and) )(${CLOCK})`,
  "giu",
);
const POINT = new RegExp(`${START}${CLOCK}`, "giu");
const ALL_DAY =
  /\b24\/7\b|(?<=\b(?:open|operates?|daily|[a-z]+days?|and)[:,]? )24[ -]?(?:hours?|hrs?|h)\b(?: a day)?|\b24[ -]?(?:hours?|hrs?) (?:a day|daily)\b|\b24[ -](?:hour|hr)\b|^24 ?(?:hours|hrs?|h)\b|\b(?:a?round|around)[ -]the[ -]clock\b/gi;
const SURELY_A_TIME = /:\d\d|\dh\d\d|[ap]\.?m\b|clock|noon|mid|morning|evening|night/i;
const TALK_OF_HOURS =
  /\b(?:open(?:s|ing)?|hours|daily|[a-z]+days?|Mo|Tu|We|Th|Fr|Sa|Su|F|mon|fri|sat|sun)[:,]?(?: from| between)? $/i;
const ENDS_THERE = /^(?:$|[.,;)]| (?:on|daily|every|and|from|but|[A-Z])|h\b)/;
const OPENS =
  /\b(?:(?:re)?open(?:s|ed|ing)|(?:will|may|to|they|doors) open|starts?|starting|begins?)\b(?:(?!\bclos|\buntil)[^\d;]){0,30}$|\bfrom $/i;
const CLOSES =
  /\b(?:clos(?:es?|ing|ures?)|shuts?|ends?)\b(?:(?!\bopen)[^\d;]){0,30}$|\b(?:until|till|til)(?: \w+day)? $/i;

function timeOf(clock: string): Time {
  const text = clock.toLowerCase();
  if (/(?<!after)noon|midday/.test(text)) return [HALF_DAY];
  if (text.includes("midnight")) return [0];
  const [, digits, minutes = "0"] = /^(\d+)(?:[:.h](\d+))?/.exec(text) ?? [];
  const hour = digits ? Number(digits) : HOUR_WORDS.findIndex((word) => text.startsWith(word)) + 1;
  const time = hour * HOUR + Number(minutes);
  if (hour > 12 || digits?.startsWith("0")) return [time % DAY];
  if (/a\.?m\b|morning/.test(text)) return [time % HALF_DAY];
  if (/p\.?m\b|afternoon|evening|night/.test(text)) return [(time % HALF_DAY) + HALF_DAY];
  // 10:00 is on the 24-hour clock; 5 and 5:30 may be either.
  return hour >= 10 && text.includes(":") ? [time] : [time, (time + HALF_DAY) % DAY];
}

/** Settles the halves of the day where the other end tells: 9-5, 5-9 pm, 9:00-17:00. */
function rangeOf(first: string, last: string): { from: Time; to: Time } {
  const [from, to] = [timeOf(first), timeOf(last)];
  const [start = 0, end = 0] = [from[0], to[0]];
  if (/[ap]\.?m\b/i.test(last) && from.length > 1) {
    const length = (time: number) => (end - time + DAY - 1) % DAY;
    return { from: from.toSorted((a, b) => length(a) - length(b)).slice(0, 1), to };
  }
  if (to.length === 1) return { from: [start], to };
  return { from: [start], to: start > HALF_DAY && end < start && !/[ap]\.?m/i.test(first) ? [end] : to };
}

/** `key` names the field that the text is the value of, if any. */
export function readTimes(text: string, key: string): Times[] {
  const found: Times[] = spansOf(text, ALL_DAY).map((span) => ({ ...span, from: [0], to: [0] }));
  for (const match of matchesOf(blanked(text, found), RANGE)) {
    const [whole, first = "", joiner, last = ""] = match;
    const span = spanOf(match);
    const lead = before(text, span.start);
    if (joiner?.toLowerCase() === "and" && !/between $/i.test(lead)) continue;
    const inContext = TALK_OF_HOURS.test(lead || `${key} `) && ENDS_THERE.test(after(text, span.end));
    if (SURELY_A_TIME.test(whole) || /\d:\d.*\d:\d/.test(whole) || inContext)
      found.push({ ...span, ...rangeOf(first, last) });
  }
  let role: "from" | "to" | "at" = "at";
  for (const match of matchesOf(blanked(text, found), POINT)) {
    const span = spanOf(match);
    const lead = `${key} ${before(text, span.start, 50)}`;
    const inContext =
      /\b(?:opens|closes) at $|\bopen until $/i.test(lead) && ENDS_THERE.test(after(text, span.end));
    if (!SURELY_A_TIME.test(match[0]) && !inContext) continue;
    // An alternative plays the same part as the time before it: "until 22:00, or 23:00 on Fridays".
    const isAlternative = text.slice(found.at(-1)?.end, span.start) === ", or ";
    if (!isAlternative) role = CLOSES.test(lead) ? "to" : OPENS.test(lead) ? "from" : "at";
    found.push({ ...span, [role]: timeOf(match[0]) });
  }
  return found;
}
