import { minBy } from "../../base/collections.ts";
import type { Entry, Lexicon } from "../../model/lexicon.ts";
import { oneEditAway } from "../../text/spelling.ts";
import { isStopWord, overlaps, type Span, stem, type Token, tokenize } from "../../text/words.ts";
import type { Context } from "../context.ts";

/** A word of a question, with what is known about it. */
export interface Word extends Token {
  index: number;
  /** The ordinary word that it is, or is a slip for. */
  plain: string;
  stem: string;
  /** The stem of `plain`. */
  plainStem: string;
  entry: Entry | undefined;
  /** The lexicon has it as typed. */
  known: boolean;
  stop: boolean;
  /** Capitalised where English would not capitalise an ordinary word. */
  capital: boolean;
  /** From 0 to 1: how much it looks like part of a name, by its case here and elsewhere. */
  proper: number;
  rarity: number;
  /** How much it says about the place wanted: rarity, lowered for words that belong to asking. */
  weight: number;
  sentence: number;
  /** Punctuation parts it from the word before. */
  afterBreak: boolean;
}

/** The share of uses in which a word that the fitting never saw is found in the right place's text. */
export const USUAL_TELLING = 0.55;

/** The commonest ordinary word one slip away. Swapped letters are the likeliest slip. */
function correction(word: string, lexicon: Lexicon): string | undefined {
  if (word.length < 3 || !/^[a-z]+$/.test(word)) return undefined;
  const letters = (each: string) => [...each].sort().join("");
  const isSwap = (other: string) => other.length === word.length && letters(other) === letters(word);
  const ordinary = oneEditAway(word).filter(
    (other) => lexicon.entry(other) && (isSwap(other) || (word.length > 3 && other[0] === word[0])),
  );
  const cost = (other: string) =>
    lexicon.rarity(other) - (isSwap(other) ? 4 : 0) - (other.length > word.length ? 2 : 0);
  return minBy(ordinary, cost);
}

export function readWords(text: string, { lexicon, weights }: Context): Word[] {
  const tokens = tokenize(text);
  const isUpper = ({ start }: Token) => /\p{Lu}/u.test(text.charAt(start));
  // Capitals mean nothing when every word has one.
  const shouting = tokens.length > 5 && tokens.every((token) => isUpper(token) || /^\d/.test(token.word));
  let sentence = 0;
  return tokens.map((token, index) => {
    const { word } = token;
    const before = tokens[index - 1];
    const gap = text.slice(before?.end ?? 0, token.start);
    const abbreviated = gap.startsWith(".") && !!before && before.word.length <= 2 && isUpper(before);
    const opens = !before || (/[.!?]\s/.test(gap) && !abbreviated);
    if (opens && before) sentence++;
    const capital =
      isUpper(token) &&
      !opens &&
      !shouting &&
      !/^(?:I(?:['’]|$)|OK$)/.test(text.slice(token.start, token.end));
    // Åre is not "are".
    const isDisguised =
      isStopWord(word) && /[^\p{ASCII}’]/u.test(text.slice(token.start, token.end)) && word.length > 2;
    const known = !isDisguised && !!lexicon.entry(word);
    const plain = (known || capital || isDisguised ? undefined : correction(word, lexicon)) ?? word;
    const stop =
      (isStopWord(plain) && !isDisguised) ||
      (/^(?:id|ill|wed|weve|youd|theres|whos|hows)$/.test(word) && !capital);
    const rarity = isDisguised ? 10 : Math.min(10, lexicon.rarity(plain));
    const plainStem = stem(plain);
    const telling = Object.hasOwn(weights.telling, plainStem)
      ? (weights.telling[plainStem] as number)
      : USUAL_TELLING;
    const usually = plain === word ? lexicon.properness(word) : 0.4;
    return {
      ...token,
      index,
      plain,
      stem: stem(word),
      plainStem,
      entry: lexicon.entry(plain),
      known,
      stop,
      capital,
      proper: capital ? 1 : stop || /^\d/.test(word) ? 0 : usually,
      rarity,
      weight: stop ? 0 : rarity * (capital ? 1 : Math.min(1.2, telling / USUAL_TELLING)),
      sentence,
      afterBreak: opens || /[,;:()!?]|\s[-–—]\s/.test(gap),
    };
  });
}

export function wordsOutside(words: Word[], spans: Span[]): Word[] {
  return words.filter((word) => !spans.some((span) => overlaps(word, span)));
}

export function wordsInside(words: Word[], span: Span): Word[] {
  return words.filter((word) => overlaps(word, span));
}

export function spanOf(words: Word[]): Span {
  return { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}

/** The text without the spans. */
export function textOutside(text: string, spans: Span[]): string {
  let rest = text;
  for (const { start, end } of spans) rest = rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end);
  return rest.replace(/\s+/g, " ").trim();
}
