import { overlaps, type Span } from "../../text/words.ts";
import type { Request } from "../question/request.ts";
import { type Word, wordsOutside } from "../question/words.ts";
import type { EndPhrase, Trip } from "./trip.ts";

// Tells a question about a journey from one that only mentions a journey, before any place is looked up.

const OTHER_FACTS = /^(?:phone|email|website|price|checkin|date|person|cuisine|count)$/;
const TELLING_WEIGHT = 2;
/** How many telling words may be left over when nothing says outright that a journey is asked about. */
const MOST_LEFT_OVER = { means: 2, transit: 3, enRoute: 5 };

function leftOver({ spans, via }: Trip, { words, when }: Request): Word[] {
  const read = [...spans, ...(via ? [via] : []), ...(when?.spans ?? [])];
  return wordsOutside(words, read).filter((word) => word.weight > TELLING_WEIGHT);
}

export function isLedTo({ start }: Span, { text }: Request): boolean {
  return /(?:\bto|\btowards|\breach|\bup|->|→)\s*$/i.test(text.slice(0, start));
}

/** In "We're driving to B. When does the museum shut?" the journey is only the story so far. */
function asksSomethingElse(trip: Trip, request: Request): boolean {
  const { words, text } = request;
  return leftOver(trip, request).some(({ sentence }) => {
    const own = words.filter((word) => word.sentence === sentence);
    const isQuestion = /^\W*\?/.test(text.slice(own.at(-1)?.end)) || sentence === words.at(-1)?.sentence;
    return isQuestion && !own.some((word) => trip.spans.some((span) => overlaps(span, word)));
  });
}

/** "The nearest café to A" and "a café within ten minutes' walk from A" are searches by kind. */
function seeksAKind({ asks, mode, from, to }: Trip, request: Request): boolean {
  const { cues, reach, text } = request;
  const seeks = [...cues.nearest, ...cues.count].some(
    (cue) => cue.start < to.start && !/^how many/i.test(text.slice(cue.start)),
  );
  if (seeks || (reach && asks !== "whether" && !/^(?:is|can|could) (?!there)/i.test(text))) return true;
  if (cues.nearest.length === 0 || (from?.means === "name" && asks)) return false;
  return asks ? asks === "distance" && !mode && !from : !isLedTo(to, request);
}

export function isAboutTravel(trip: Trip, request: Request): boolean {
  const { asks, mode, from, to, enRoute } = trip;
  const { fact, text } = request;
  if (asks) return enRoute || !seeksAKind(trip, request);
  const others = leftOver(trip, request).length;
  const isAside = asksSomethingElse(trip, request);
  // "On my way to B. Anywhere for coffee?"
  if (enRoute) return isAside ? !from && others <= MOST_LEFT_OVER.means : others <= MOST_LEFT_OVER.enRoute;
  // "Is there a spa that we can reach by bus?" wants a spa.
  const isSought = /^an?$/.test(to.words[0]?.word ?? "") && !isLedTo(to, request);
  if (isAside || isSought || seeksAKind(trip, request)) return false;
  if (mode === "transit") return fact?.kind !== "price" && others <= MOST_LEFT_OVER.transit;
  if (fact && OTHER_FACTS.test(fact.kind)) return false;
  // With no question in it, it must be little else than two ends: "A to B by bike", "walk to B".
  const isName = ({ words }: EndPhrase) => words.every((word) => word.stop || word.proper > 0.4);
  const isNamed = !!from && (/^from /i.test(text) || (isName(from) && (isLedTo(to, request) || isName(to))));
  return mode ? others <= MOST_LEFT_OVER.means : isNamed && others === 0;
}
