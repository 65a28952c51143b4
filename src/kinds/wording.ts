import { addTo } from "../base/collections.ts";
import { editDistance } from "../text/spelling.ts";
import { type Token, tokenize } from "../text/words.ts";
import SPELLING from "./generated/spelling.json" with { type: "json" };
import { wordKey } from "./phrase-key.ts";

/** A word of a question. `word` has a slip in a kind's or a wish's word put right. */
export interface Word extends Token {
  typed: string;
  key: string;
  /** The text between the word before and this one. */
  gap: string;
  /** Punctuation cuts it off from the word before. */
  startsClause: boolean;
  /** It has a capital that the start of a sentence does not explain. */
  capitalised: boolean;
}

let spelling: { targets: Map<string, string[]>; correct: Set<string> } | undefined;

function loadSpelling() {
  const targets = new Map<string, string[]>();
  const all = SPELLING.targets.split(" ");
  for (const target of all) addTo(targets, target.charAt(0), target);
  return { targets, correct: new Set([...all, ...SPELLING.lookalikes.split(" ")]) };
}

const sortedLetters = (word: string) => [...word].sort().join("");

/** Short words and names are so often real that only swapped letters count as a slip in them. */
function corrected(typed: string, capitalised: boolean): string {
  spelling ??= loadSpelling();
  if (typed.length < 5 || spelling.correct.has(typed)) return typed;
  const onlySwaps = (target: string) => target.length < (capitalised ? 8 : 6);
  const isSlipOf = (word: string) => (target: string) =>
    Math.abs(target.length - word.length) < 2 &&
    (target[1] === word[1] || target.at(-1) === word.at(-1)) &&
    editDistance(word, target, 1) === 1 &&
    (!onlySwaps(target) || sortedLetters(target) === sortedLetters(word));
  const targets = spelling.targets.get(typed.charAt(0)) ?? [];
  if (!typed.endsWith("s")) return targets.find(isSlipOf(typed)) ?? typed;
  const singular = typed.slice(0, -1);
  if (spelling.correct.has(singular)) return typed;
  const target = targets.find(isSlipOf(singular));
  return target ? `${target}s` : (targets.find(isSlipOf(typed)) ?? typed);
}

/** Kinds, wishes and brands are all sought in the same question, so the last result is kept. */
export function rememberLast<T>(compute: (text: string) => T): (text: string) => T {
  let last: { text: string; result: T } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, result: compute(text) };
    return last.result;
  };
}

export const readWords = rememberLast((question): Word[] => {
  const shouted = question === question.toUpperCase();
  return tokenize(question).map(({ word: typed, start, end }, at, tokens) => {
    const gap = question.slice(tokens[at - 1]?.end ?? 0, start);
    const startsSentence = at === 0 || /[.!?]\s|\n/.test(gap);
    const capitalised = !startsSentence && !shouted && /^\p{Lu}/u.test(question.slice(start, end));
    const word = corrected(typed, capitalised);
    const startsClause = startsSentence || /[,;:()/!?—–]|\s-\s/.test(gap);
    return { word, typed, key: wordKey(word), start, end, gap, startsClause, capitalised };
  });
});

/** Words `from` up to, but not including, `to`. */
export interface Run {
  from: number;
  to: number;
}

const LONGEST_PHRASE = 5;

/** Every short run of words within a clause, with its phrase key. */
export function* runsOf(words: Word[], keyOf = (word: Word) => word.key): Generator<Run & { key: string }> {
  for (let from = 0; from < words.length; from++) {
    let key = "";
    for (let to = from; to < Math.min(words.length, from + LONGEST_PHRASE); to++) {
      const word = words[to] as Word;
      const share = keyOf(word);
      if (to === from ? !share : word.startsClause) break;
      key += share;
      if (share) yield { from, to: to + 1, key };
    }
  }
}

/** Keeps each run, in the order given, unless it overlaps one already kept. Returns them in reading order. */
export function withoutOverlaps<T extends Run>(runs: T[]): T[] {
  const taken = new Set<number>();
  const kept = runs.filter(({ from, to }) => {
    for (let at = from; at < to; at++) if (taken.has(at)) return false;
    for (let at = from; at < to; at++) taken.add(at);
    return true;
  });
  return kept.sort((a, b) => a.from - b.from);
}

export function spanOf(words: Word[], { from, to }: Run): { start: number; end: number } {
  return { start: (words[from] as Word).start, end: (words[to - 1] as Word).end };
}

/** Up to six words before a position, within its clause, for matching against a pattern. */
export function wordsBefore(words: Word[], at: number): string {
  let from = at;
  while (from > at - 6 && !words[from]?.startsClause) from--;
  return words
    .slice(from, at)
    .map(({ word }) => word)
    .join(" ");
}

/** Up to four words from a position on, within the clause of the word before it. */
export function wordsAfter(words: Word[], at: number): string {
  let to = at;
  while (to < at + 4 && words[to]?.startsClause === false) to++;
  return words
    .slice(at, to)
    .map(({ word }) => word)
    .join(" ");
}
