import { addTo, unique } from "../../base/collections.ts";
import { namesOf } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { sortOfWord } from "../../pack/same-name.ts";
import { familyOf } from "../../pack/same-place.ts";
import { isStopWord, type Span, type Token, tokenize, words } from "../../text/words.ts";

/** A stretch of text that reads as a whole proper name, and the places that go by it. */
export interface Naming extends Span {
  key: string;
  namesakes: Place[];
  /** The word that follows it in the same phrase, folded. "Metro: Aliados" counts as "Aliados station". */
  followedBy?: string;
}

const MAX_WORDS = 9;
const MAX_LOWER_CASE_RUN = 2;
const LOWER_CASE = /^\p{Ll}/u;
const UPPER_CASE = /^\p{Lu}/u;
const CONNECTORS = new Set("of de da do das dos del della di du des von am ta".split(" "));
const STOP_BEFORE = /\b(?:station|stop|metro|subway|[SU]-Bahn):? $/i;
const PERSON_BEFORE = /\b(?:(?:statue|feast|relics|portrait|life) of|named after|dedicated to) $/;
const OPENERS = new Set(
  "visit see try take near inside outside behind opposite around across along nearby both only between beyond".split(
    " ",
  ),
);

const spelled = (word: string) => (word === "st" ? "saint" : word === "theater" ? "theatre" : word);

export function keyOfName(name: string): string {
  return keyWords(name).join("");
}

function keyWords(name: string): string[] {
  const all = words(name).map(spelled);
  return all[0] === "the" ? all.slice(1) : all;
}

/** The words of each name by which prose may call a place. */
export function wordedNamesOf(place: Place): string[][] {
  return namesOf(place).map((name) => keyWords(name.replace(/ \([^()]*\)$/, "")));
}

/** Tells of each run of words from `first` that could be a name, the shortest first, with its joined words. */
function forRuns(
  text: string,
  tokens: Token[],
  first: number,
  mostWords: number,
  tell: (key: string, last: number) => void,
): void {
  if (LOWER_CASE.test(text[tokens[first]?.start ?? 0] as string)) return;
  let key = "";
  let lowerCaseRun = 0;
  for (let last = first; last < Math.min(tokens.length, first + mostWords); last++) {
    const token = tokens[last] as Token;
    if (last > first && /[,;:()|\n]/.test(text.slice(tokens[last - 1]?.end, token.start))) break;
    lowerCaseRun = LOWER_CASE.test(text[token.start] as string) ? lowerCaseRun + 1 : 0;
    if (lowerCaseRun > MAX_LOWER_CASE_RUN) break;
    key += spelled(token.word);
    // "Nymphenburg palace" is a name, but "Good food" at the start of a sentence is not.
    if (lowerCaseRun && !sortOfWord(token.word)) continue;
    if (/['’]s$/.test(text.slice(token.start, token.end))) tell(key.slice(0, -1), last);
    tell(key, last);
  }
}

/** Tells of the joined words of every name that a `NameFinder` could find in a text, whatever its places. */
export function forPossibleNames(text: string, tell: (key: string) => void): void {
  const tokens = tokenize(text);
  for (let first = 0; first < tokens.length; first++) forRuns(text, tokens, first, MAX_WORDS, tell);
}

/** Finds the names of places in prose. */
export class NameFinder {
  private readonly places = new Map<string, Place[]>();
  /** For each word that starts a name, the most words that such a name has. */
  private readonly longest = new Map<string, number>();

  constructor(places: Place[]) {
    for (const place of places) {
      if (place.kinds.length && place.kinds.every((kind) => ["stop", "sign"].includes(familyOf(kind))))
        continue;
      const keys = wordedNamesOf(place).map((all) => {
        const [first = ""] = all;
        this.longest.set(first, Math.min(MAX_WORDS, Math.max(all.length, this.longest.get(first) ?? 0)));
        return all.join("");
      });
      for (const key of unique(keys)) if (key.length >= 3) addTo(this.places, key, place);
    }
  }

  /** The longest names first, from left to right. `town` has the words of the article's title. */
  find(text: string, town: string[]): Naming[] {
    const tokens = tokenize(text);
    const found: Naming[] = [];
    for (let first = 0; first < tokens.length; first++) {
      const mostWords = this.longest.get(spelled((tokens[first] as Token).word));
      if (!mostWords) continue;
      let best: { key: string; last: number } | undefined;
      forRuns(text, tokens, first, mostWords, (key, last) => {
        if (this.places.has(key)) best = { key, last };
      });
      if (!best) continue;
      const naming = this.whole(text, tokens, first, best.last, town);
      if (naming) found.push({ ...naming, key: best.key, namesakes: this.places.get(best.key) as Place[] });
      first = best.last;
    }
    return found;
  }

  /** The span of these tokens, unless they are only part of a longer name. */
  private whole(text: string, tokens: Token[], first: number, last: number, town: string[]) {
    const isCapital = (i: number) => UPPER_CASE.test(text[tokens[i]?.start ?? -1] ?? "");
    const gapAfter = (i: number) =>
      tokens[i] && tokens[i + 1] ? text.slice(tokens[i].end, tokens[i + 1]?.start) : "\n";
    const joins = (i: number) => /^(?: | & |-)$/.test(gapAfter(i));
    const word = (i: number) => tokens[i]?.word ?? "";
    const isTown = (i: number) => town.includes(word(i)) || town.includes(word(i).replace(/s$/, ""));

    const { start } = tokens[first] as Token;
    const isPlainWord = isStopWord(word(first - 1)) || OPENERS.has(word(first - 1));
    const isPossessive = /['’]s$/.test(text.slice(tokens[first - 1]?.start, tokens[first - 1]?.end));
    if (joins(first - 1) && isCapital(first - 1) && !isPlainWord && !isPossessive && !isTown(first - 1))
      return undefined;
    if (word(first - 1) === "st" || (joins(first - 1) && gapAfter(first - 1) === "-")) return undefined;
    if (joins(first - 1) && joins(first - 2) && CONNECTORS.has(word(first - 1)) && isCapital(first - 2)) {
      if (word(first - 1) !== "of" || sortOfWord(word(first - 2))) return undefined;
    }
    const before = text.slice(Math.max(0, start - 16), start);
    if (PERSON_BEFORE.test(before)) return undefined;
    const isStop = STOP_BEFORE.test(before);
    const next = joins(last) ? word(last + 1) : undefined;
    if (next && (isCapital(last + 1) || gapAfter(last) === "-") && next !== "station") return undefined;
    if (next && CONNECTORS.has(next) && joins(last + 1) && isCapital(last + 2) && !isTown(last + 2))
      return undefined;

    return { start, end: (tokens[last] as Token).end, followedBy: isStop ? "station" : next };
  }
}
