import { overlaps, type Span } from "../../text/words.ts";
import { phraseFrom } from "../nearby/landmark.ts";
import { spansOf } from "../question/cues.ts";
import type { Request } from "../question/request.ts";
import { spanOf, wordsOutside } from "../question/words.ts";
import { Grammar, pattern } from "./grammar.ts";

/** What a hike may lead to. */
export const SIGHTS = {
  lake: { kinds: ["natural/water"], asked: pattern("lakes?|tarns?|ponds?|reservoirs?|swim") },
  waterfall: { kinds: ["waterway/waterfall"], asked: pattern("water ?falls?|falls|cascades?") },
  hut: {
    kinds: ["tourism/alpine_hut", "tourism/wilderness_hut"],
    asked: pattern("(?:mountain |alpine )?(?:huts?|refuges?)"),
  },
  peak: {
    kinds: ["natural/peak", "natural/volcano"],
    asked: pattern(
      "(?:mountain )?(?:peaks?|summits?|tops?)|(?<=(?:up|to) a )(?:mountain|hill)(?! (?:hut|refuge|lake))",
    ),
  },
  viewpoint: {
    kinds: ["tourism/viewpoint"],
    asked: pattern("view ?points?|views?|lookouts?|panoramas?|vistas?"),
  },
};
export type Sight = keyof typeof SIGHTS;

/** Bounds on a whole outing, in seconds or metres. */
export interface Bounds {
  least: number;
  most: number;
  /** What would suit best. */
  ideal: number;
}

/** A question read as "suggest a hike". */
export interface HikeWish {
  /** Any of these will do; none means any hike. */
  sights: Sight[];
  effort: "easy" | "hard" | undefined;
  seconds: Bounds | undefined;
  meters: Bounds | undefined;
  loop: boolean;
  /** The words that name where to set out. */
  start: Span | undefined;
}

const HIKE = pattern("hikes?|hiking(?: (?:trails?|routes?|paths?))?|treks?|trekking|rambles?|trails?");
const WALK = pattern("walks?|stroll");
/** One particular hike is meant, or a fact about hiking. */
const PARTICULAR = pattern("the (?:hike|trail|trek|walk)|how (?:long|far|hard|many|much)|nearest|closest");
const EASY = pattern(
  "easy|easyish|gentle|flat|light|simple|relaxed|leisurely|beginners?|(?:family|kid|child)(?: friendly)?|kids|children",
  "(?:not|nothing) (?:too |very )?(?:hard|steep|difficult|strenuous|demanding)",
);
const HARD = pattern("hard|challenging|tough|demanding|strenuous|difficult");
const LOOP = pattern("loop|circular|circuit");
const SHORT = pattern("short|quick");
const FILLER =
  /^(?:nice|good|great|best|lovely|pretty|scenic|beautiful|moderate|marked|day|long|go|going|take|takes|find|suggest\w*|recommend\w*|ideas?|want|wanna|like|love|fancy|looking|need|something|somewhere|anything|near|nearby|around|close|area|please|pls|thanks|today|tomorrow|afternoon|morning|weekend|ends?|ending|leads?|past|up|back|round|trip|return|total|start\w*|got|free|spare|mountains?|ideally|preferably|maybe|give|show|know|get|lunch|stop|way|hi|hey|staying|see)$/;

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const AMOUNT = String.raw`\d+(?:[.,]\d+)?|${NUMBERS.join("|")}|half an?|a couple of|an?`;
const QUANTITY = new RegExp(
  String.raw`(?<![\w.])(?:(?<floor>(?<!no |not |nothing )(?:more than|longer than|over)|at least)|(?<cap>under|within|below|less than|up to|at most|max(?:imum)?|no(?:t|thing)? (?:more than|longer than|over)|have|got|in))? ?(?:about |around |roughly )?` +
    `(?:(?<low>${AMOUNT}) ?(?:-|–|to|or) ?)?(?<amount>${AMOUNT})(?<half> and a half)?[ -]?` +
    String.raw`(?<unit>hours?|hrs?|(?<=\d ?)h|min(?:ute)?s?|kms?|kilomet(?:er|re)s?|miles?)(?<more> and a half)?(?<tail>,? (?:or less|max|tops|at most))?\b`,
  "gi",
);
const HALF_DAY = /\bhalf[- ](?:a )?day\b/gi;
const ROUGHLY = 0.3;

function amountOf(text: string): number {
  const amount = text.toLowerCase();
  if (amount.startsWith("half")) return 0.5;
  if (amount.includes("couple")) return 2;
  return /^\d/.test(amount) ? Number(amount.replace(",", ".")) : NUMBERS.indexOf(amount) + 1 || 1;
}

function boundsOf({
  floor,
  cap,
  low,
  amount = "",
  half,
  more,
  unit = "",
  tail,
}: Record<string, string | undefined>) {
  const scale = /^h/i.test(unit) ? 3_600 : /^min/i.test(unit) ? 60 : /^k/i.test(unit) ? 1_000 : 1_609;
  const value = (amountOf(amount) + (half || more ? 0.5 : 0)) * scale;
  const bounds: Bounds = low
    ? { least: amountOf(low) * scale, most: value, ideal: (amountOf(low) * scale + value) / 2 }
    : floor
      ? { least: value, most: 2.5 * value, ideal: 1.3 * value }
      : cap || tail
        ? { least: 0, most: value, ideal: 0.75 * value }
        : { least: value * (1 - ROUGHLY), most: value * (1 + ROUGHLY), ideal: value };
  return { bounds, isTime: /^(?:h|min)/i.test(unit) };
}

/** The times and lengths that a question states. */
export function quantitiesIn(text: string): (Span & { bounds: Bounds; isTime: boolean })[] {
  return Array.from(text.matchAll(QUANTITY), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    ...boundsOf(match.groups ?? {}),
  }));
}

function startOf(request: Request, grammar: Grammar, taken: Span[]): Span | undefined {
  for (const lead of request.words) {
    if (!/^(?:near|from|around|in|at|above|outside)$/.test(grammar.spelt(lead))) continue;
    const phrase = phraseFrom(lead.index + 1, request);
    const cut = phrase.findIndex((word) => word.afterBreak || taken.some((span) => overlaps(span, word)));
    const words = cut < 0 ? phrase : phrase.slice(0, cut);
    const isHere = words.every(
      (word) =>
        word.stop || /^(?:area|mountains?|hills|morning|afternoon|total|end|location)$/.test(word.word),
    );
    if (!isHere) return spanOf(words.slice(0, words.findLastIndex((word) => !word.stop) + 1));
  }
  return undefined;
}

/** Reads a wish for a hike. A question that says more than this reading can use is left to the guides. */
export function readHikeWish(request: Request): HikeWish | undefined {
  const grammar = new Grammar(request);
  const [hike, walk] = [grammar.find(HIKE), grammar.find(WALK)];
  if (hike.length + walk.length === 0 || grammar.has(PARTICULAR)) return undefined;
  const quantities = quantitiesIn(request.text);
  const [easy, hard, loop, short] = [EASY, HARD, LOOP, SHORT].map((each) => grammar.find(each)) as [
    Span[],
    Span[],
    Span[],
    Span[],
  ];
  const halfDay = spansOf(request.text, HALF_DAY);
  const terms = [...hike, ...walk, ...quantities, ...easy, ...hard, ...loop, ...short, ...halfDay];
  const start = startOf(request, grammar, terms);
  const sightings = (Object.keys(SIGHTS) as Sight[]).flatMap((sight) =>
    grammar
      .find(SIGHTS[sight].asked)
      .flatMap((span) =>
        [start, ...quantities].some((taken) => taken && overlaps(taken, span)) ? [] : [{ sight, ...span }],
      ),
  );
  // "A walk" is an outing only with something to reach or a length, and "ten minutes' walk" is none.
  const isOuting =
    sightings.length + quantities.length + loop.length + easy.length > 0 && !request.reach?.travel;
  // "The lake" is one place, and the way there is a trip.
  const isDefinite = sightings.some(({ start }) => /\bto the $/i.test(request.text.slice(0, start)));
  if ((hike.length === 0 && !isOuting) || isDefinite) return undefined;
  const towns = request.mentions.filter(({ chance }) => chance > 0.3);
  const rest = wordsOutside(request.words, [...terms, ...sightings, ...towns, ...(start ? [start] : [])]);
  if (rest.some((word) => word.weight > 2.2 && !FILLER.test(word.plain))) return undefined;

  const unstated = halfDay.length > 0 ? { least: 7_200, most: 18_000, ideal: 12_600 } : undefined;
  const brief = short.length > 0 ? { least: 0, most: 7_200, ideal: 3_600 } : undefined;
  const meters = quantities.find(({ isTime }) => !isTime)?.bounds;
  return {
    sights: [...new Set(sightings.map(({ sight }) => sight))],
    effort: easy.length > 0 ? "easy" : hard.length > 0 ? "hard" : undefined,
    seconds: quantities.find(({ isTime }) => isTime)?.bounds ?? unstated ?? (meters ? undefined : brief),
    meters,
    loop: loop.length > 0,
    start,
  };
}
