import { minBy } from "../../base/collections.ts";
import { isStopWord, overlaps, type Span, tokenize } from "../../text/words.ts";
import { DAY, HOUR, NIGHT_ENDS } from "./clock.ts";
import { type Days, findPhrases, minutesOf, type Phrase, type Times } from "./phrases.ts";

/** What a question asks about opening hours, and for when. Times are on the place's clock. */
export interface When {
  spans: Span[];
  ask: "state" | "opens" | "closes" | "hours";
  /** A moment or day was stated or implied, so this can filter a search. */
  namesTime: boolean;
  days?: Days;
  times?: Times;
  /** "At 9" with no day: whichever of 09:00 and 21:00 comes first. */
  eitherHalf?: true;
  /** Minutes from now, for "in an hour". */
  delay?: number;
}

const ASKS_TIME = String.raw`\b(?:when(?:['’]?s)?|(?:at )?(?:what|which|wat) (?:time|hour)|how (?:ea?rly|soon|late))\b`;
const ASKS_END = String.raw`\b(?:how (?:late|long|much longer)|(?:until|till?) (?:when|what (?:time|hour)))\b`;
const GAP = String.raw`(?:[^?!;.]|(?<=\b\w{1,3})\.){0,90}?`;
/** "Open" in any other sense is followed or led by words that give it away. */
const OPEN = String.raw`(?<!\b(?:an|the|wide|big|large|good|nice|first|originally|us|french|australian) )\b(?:re-?)?opens?(?: up| again)?\b(?!-| (?:air|fire\w*|kitchen|mic|spaces?|water|sea|ocean|top|plan|bar|sandwich\w*|views?|fields?|areas?|grill|deck|roof\w*|terrace|market|ticket|out|onto|into|since|an?|my|to (?!\d)|in (?:\d{4}|(?:the )?(?:winter|summer|spring|autumn|fall))|for the (?:season|summer|winter)|(?:all )?year)\b)`;
const CLOSE = String.raw`\b(?:clos(?:es|e|ing)|shuts?|shutting)\b(?! (?:to|by|enough|together|down|for (?:good|the season))\b|[- ]up\b)`;
const NO_COUNT = String.raw`(?<!(?:\d|\b(?:many|few|of|two|three|four|five|six|several|for|happy|early|small|after|rush|peak|off|takes?)) ?)`;

/** The words in groups are what a cue explains. The first cue that fits says what is asked. */
const CUES = (
  [
    ["closes", `(${ASKS_END})${GAP}((?:(?:stays?|staying|remains?) )?${OPEN})`],
    ["closes", `(${OPEN} (?:until|till?)(?: when| what time|(?= ?(?:[?]|$| on | today| tonight))))`],
    ["closes", `(${ASKS_TIME})${GAP}(${OPEN} (?:until|till?))(?! ?[0-9]| late| mid)`],
    ["closes", `(${ASKS_END})${GAP}((?:before|until|till?) (?:they|it) ${CLOSE})`],
    [
      "closes",
      String.raw`\b((?:until|till?) (?:when|what time))(?= today| tonight| tomorrow| on \w+day|\W*$)|\b(last orders)`,
    ],
    [
      "hours",
      String.raw`(?:(${ASKS_TIME})${GAP})?\b(open(?:s|ing)? (?:and|&|or) clos(?:es?|ing)(?: times?| hours)?)`,
    ],
    [
      "closes",
      String.raw`\b(closing (?:times?|hours?))|(${ASKS_TIME})${GAP}(${CLOSE})|(${CLOSE} (?:when|(?:at )?what time|latest|last))`,
    ],
    [
      "hours",
      String.raw`\b((?:open(?:ing)?|business|visiting|operating|working|trading|store|shop) (?:hours|hrs|times|days)|hours of operation|timings)\b`,
    ],
    [
      "hours",
      String.raw`\b((?:what|which) (?:days?|hours|times)|when(?: is| are|['’]?s))\b${GAP}(${OPEN}|\bclosed\b|\bshut\b)(?<!reopen|again)`,
    ],
    ["hours", String.raw`\b((?:open )?(?:every ?day|daily|7 days(?: a week)?|all week))\b(?<=open .{5,13})`],
    [
      "opens",
      String.raw`\b(opening (?:time|hour))\b|(${ASKS_TIME})${GAP}(${OPEN}|\b(?:re-?)?opening\b(?! of))|(${OPEN} (?:when|(?:at )?what time|earliest|first))`,
    ],
    [
      "hours",
      String.raw`${NO_COUNT}\b(hours)\b(?! (?:away|from|by|drive|walk|long|to|ago|of (?!the\b)\w+ing)\b)`,
    ],
    [
      "state",
      String.raw`(?<!\b(?:which|that|who|but|and|was) )\b(closed|shut)\b(?! (?:in \d|down|since|to|off|toe|for (?:good|the season))\b)|((?:(?:still|stays?|staying) )?${OPEN})|\b(still (?:serving|trading|pouring)|working(?= (?:right )?now| today)|(?:can )?still get in(?:to)?|late[ -]night(?= \w))|(${CLOSE})(?= (?:at|on|before|after|early|late|for|soon|today|tonight)\b)`,
    ],
  ] as const
).map(([ask, pattern]) => ({ ask, pattern: new RegExp(pattern, "d") }));

const HISTORY =
  /\b(?:(?:when|(?:what|which) (?:year|date)) (?:did|was|were)|(?:what|which) (?:year|months?|season))\b[^?!.]{0,90}?\b(?:re-?)?(?:open|clos|shut)/;
const ALL_DAY =
  /(?<!\b(?:have|got|only|for|in|within|next|last|first|spend|spending) )\b(?:24 ?[/x-] ?7|(?:24|twenty[ -]four)[ -]?(?:hours?|hrs?|h)(?: a day)?|a?round[ -]the[ -]clock|(?<=open )all night|all-night)\b(?! (?:ticket|pass|card|layover|stopover|race|notice|before|ahead|in advance|to\b))/;
const WANTS_TO_GO =
  /\b(?:somewhere|anywhere|anything|nearest|closest|(?:i|we) can (?:use|get|go)|will be working|(?:can|could) (?:i|we) (?:still )?(?:get|eat|buy|have|grab|find|drink|visit))\b/;
const STATES_THE_TIME = /\b(?:it['’]?s|it is)(?: (?:already|now|nearly|almost|just|so|getting|gone))? $/;

function findCue(text: string): { ask: When["ask"]; spans: Span[] } | undefined {
  if (HISTORY.test(text)) return undefined;
  for (const { ask, pattern } of CUES) {
    const groups = pattern.exec(text)?.indices?.slice(1) ?? [];
    const spans = groups.filter((group) => group !== undefined).map(([start, end]) => ({ start, end }));
    if (spans.length > 0) return { ask, spans };
  }
  return undefined;
}

function findAllDay(text: string): Span | undefined {
  const match = ALL_DAY.exec(text);
  // "24 hours in Lisbon" is the length of a stay.
  if (
    !match ||
    (/hours$/.test(match[0]) &&
      !/\bopen\b/.test(text) &&
      /^ in\b/.test(text.slice(match.index + match[0].length)))
  )
    return undefined;
  return { start: match.index, end: match.index + match[0].length };
}

function timesOf(clock: Extract<Phrase, { type: "clock" }>, part: string | undefined): Times {
  const { relation, first, second } = clock;
  const isEnd = /^(?:after|past|later|until|til)/.test(relation);
  // "Open until 2" and "open after 10" speak of the night, "open after 5" of the afternoon.
  const isUntil = /^(?:until|til)/.test(relation);
  const meansNight =
    isEnd && (first.exact || first.minutes >= 7 * HOUR || (isUntil && first.minutes < 4 * HOUR));
  const at = minutesOf(first, part ?? (meansNight ? "late" : undefined));
  if (second) {
    const end = minutesOf(second, part);
    const to = [end, end + 12 * HOUR, end + DAY].find(
      (each, index) => each > at && !(index === 1 && second.exact),
    );
    return { from: at, to: to ?? at + 1, throughout: true };
  }
  if (isUntil) return { from: at - 1, to: at, throughout: true };
  if (isEnd)
    return { from: at, to: Math.max(at + HOUR, DAY + (at >= 22 * HOUR ? 3 * HOUR : 0)), throughout: false };
  if (/^(?:before|earlier)/.test(relation))
    return { from: Math.min(at - HOUR, NIGHT_ENDS), to: at, throughout: false };
  return { from: at, to: at + 1, throughout: true };
}

/** With no word for opening, a time counts in a bare follow-up ("and on Sunday?") or a wish to go somewhere. */
function impliesOpen(text: string, phrases: Phrase[]): boolean {
  const rest = tokenize(text).filter((token) => !phrases.some((phrase) => overlaps(phrase, token)));
  if (phrases.length > 0 && rest.every(({ word }) => isStopWord(word) || word === "ok")) return true;
  return (
    WANTS_TO_GO.test(text) &&
    phrases.some((phrase) => phrase.type === "clock" && (phrase.first.exact || phrases.length > 1))
  );
}

/** Reads a question about opening hours; undefined for any other. */
export function findWhen(question: string): When | undefined {
  // Only ASCII is lowered, which keeps every offset.
  const text = question.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const allDay = findAllDay(text);
  const cue = findCue(
    allDay ? text.slice(0, allDay.start).padEnd(allDay.end, "_") + text.slice(allDay.end) : text,
  );
  const mentioned = findPhrases(text, allDay ? [allDay] : []);
  const isStated = ({ start }: Phrase): boolean =>
    STATES_THE_TIME.test(text.slice(Math.max(0, start - 20), start)) ||
    // "It's 3 in the morning" is two phrases.
    mentioned.some((before) => before.end === start - 1 && isStated(before));
  const phrases = mentioned.filter((phrase) => !isStated(phrase));
  if (!cue && !allDay && !impliesOpen(text, phrases)) return undefined;

  const anchor = cue?.spans.at(-1) ?? allDay ?? { start: 0, end: 0 };
  const nearest = <Type extends Phrase["type"]>(type: Type, fits: (phrase: Phrase) => boolean = () => true) =>
    minBy(
      phrases.filter(
        (phrase): phrase is Extract<Phrase, { type: Type }> => phrase.type === type && fits(phrase),
      ),
      ({ start, end }) => {
        const gap = start >= anchor.end ? text.slice(anchor.end, start) : text.slice(end, anchor.start);
        return gap.length + (/[.?!] /.test(gap) ? text.length : 0);
      },
    );
  const isVague = (phrase: Phrase) => phrase.type === "part" && ["late", "early"].includes(phrase.name);
  const vague = nearest("part", (phrase) => isVague(phrase) && phrase.start >= anchor.start);
  const named = nearest("part", (phrase) => !isVague(phrase));
  const [now, clock, day] = [nearest("now"), nearest("clock"), nearest("days")];
  const part = vague ?? named;

  const ask = cue?.ask ?? "state";
  const when: When = { spans: [], ask, namesTime: true };
  // In "we leave tomorrow, what is open now" the day is by the way.
  const present =
    now &&
    (now.delay > 0 ? !day && !clock : Math.abs(now.start - anchor.end) <= 1 || !(day || clock || part));
  if (present && !allDay) {
    if (now.delay > 0) when.delay = now.delay;
  } else {
    const days = day?.days ?? (named?.today ? { kind: "relative", offset: 0 } : undefined);
    const hint =
      part?.name ?? (/\b(?:dinner|drinks?|bars?|pubs?|clubs?)\b/.test(text) ? "evening" : undefined);
    const times = clock ? timesOf(clock, hint) : part?.times;
    if (days) when.days = days;
    if (times) when.times = times;
    if (allDay) {
      const from = /night/.test(text.slice(allDay.start, allDay.end)) ? 23 * HOUR : 0;
      when.times = { from, to: from ? DAY + NIGHT_ENDS : DAY, throughout: true };
    }
    if (clock && !clock.first.exact && !hint && !days && /^(?:at|@|around|about|)$/.test(clock.relation))
      when.eitherHalf = true;
    // "Is it open?" means now; "the bar that stays open" names no time.
    const meansNow = ask === "state" && !text.startsWith("stay", anchor.start);
    when.namesTime = meansNow || Boolean(when.days || when.times);
  }
  const stated = mentioned.filter((phrase) => !phrases.includes(phrase));
  const used = [...(cue?.spans ?? []), allDay, now, clock, day, vague, named, ...stated].filter(
    (span) => span !== undefined,
  );
  when.spans = used.map(({ start, end }) => ({ start, end })).sort((a, b) => a.start - b.start);
  return when;
}
