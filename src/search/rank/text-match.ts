import { sumBy } from "../../base/collections.ts";
import { type Entry, type Lexicon, VECTOR_LENGTH } from "../../model/lexicon.ts";
import { dot, normalized } from "../../model/vectors.ts";
import { isStopWord, stem, words as wordsOf } from "../../text/words.ts";
import type { Word } from "../question/words.ts";

/** A text reduced to what matching needs. */
export interface Bag {
  /** Its meaningful words' stems, in order. */
  sequence: string[];
  stems: Set<string>;
  entries: Entry[];
  /** The direction of its words' vectors, rare words weighing most. */
  meaning: Float32Array;
}

export function bagOf(text: string, lexicon: Lexicon): Bag {
  const sequence: string[] = [];
  const entries: Entry[] = [];
  const meaning = new Float32Array(lexicon.dimensions);
  for (const word of wordsOf(text)) {
    if (isStopWord(word)) continue;
    const entry = lexicon.entry(word);
    sequence.push(entry?.stem ?? stem(word));
    if (!entry || entries.includes(entry)) continue;
    entries.push(entry);
    addBytes(meaning, entry.vector, Math.min(entry.rarity, 8));
  }
  return { sequence, stems: new Set(sequence), entries, meaning: normalized(meaning) };
}

/** How a text meets some of a question's words. Shares are by the words' weights. */
export interface TextMatch {
  /** For each word asked: 1 if the text has it, else the likeness of the text's closest word. */
  each: number[];
  exactWeight: number;
  exactShare: number;
  softWeight: number;
  softShare: number;
  /** Neighbouring words that are neighbours in the text too. */
  pairs: number;
  /** The most weight found within a dozen words of the text. */
  densest: number;
  meaning: number;
}

/** Below this, two word vectors are no more alike than chance would have them. */
const CHANCE_LIKENESS = 0.25;
const WINDOW = 12;

/** Compares one question's words with many texts, remembering each pair of words. */
export class TextMatcher {
  readonly #words: Word[];
  readonly #lexicon: Lexicon;
  readonly #likenesses = new Map<Entry, Float32Array>();

  constructor(words: Word[], lexicon: Lexicon) {
    this.#words = words.filter((word) => word.weight > 0);
    this.#lexicon = lexicon;
  }

  /** The words that `match` reports on, given the same `skip`. */
  asked(skip?: Set<Word>): Word[] {
    return this.#words.filter((word) => !skip?.has(word));
  }

  match(bag: Bag, skip?: Set<Word>): TextMatch {
    const closest = new Float32Array(this.#words.length);
    for (const entry of bag.entries) {
      const row = this.#likenessesTo(entry);
      for (let i = 0; i < row.length; i++)
        if ((row[i] as number) > (closest[i] as number)) closest[i] = row[i] as number;
    }
    const asked = this.asked(skip);
    const stemIn = (word: Word) => (bag.stems.has(word.stem) ? word.stem : word.plainStem);
    const exact = asked.filter((word) => bag.stems.has(stemIn(word)));
    const each = asked.map((word) =>
      exact.includes(word)
        ? 1
        : Math.max(
            0,
            ((closest[this.#words.indexOf(word)] as number) - CHANCE_LIKENESS) / (1 - CHANCE_LIKENESS),
          ),
    );
    const meaning = new Float32Array(this.#lexicon.dimensions);
    for (const { entry, weight } of asked) if (entry) addBytes(meaning, entry.vector, weight);
    const total = sumBy(asked, (word) => word.weight) || 1;
    const exactWeight = sumBy(exact, (word) => word.weight);
    const softWeight = sumBy(asked.keys(), (i) => (asked[i] as Word).weight * (each[i] as number));
    const found = exact.map((word) => ({ word, at: positionsOf(stemIn(word), bag.sequence) }));
    const weightFrom = (start: number) =>
      sumBy(found, ({ word, at }) => (at.some((p) => p >= start && p < start + WINDOW) ? word.weight : 0));
    return {
      each,
      exactWeight,
      exactShare: exactWeight / total,
      softWeight,
      softShare: softWeight / total,
      pairs: sumBy(found.slice(1).entries(), ([i, { word, at }]) => {
        const before = found[i] as (typeof found)[0];
        return Number(
          word.index - before.word.index <= 2 && at.some((p) => before.at.some((q) => Math.abs(p - q) === 1)),
        );
      }),
      densest: Math.max(0, ...found.flatMap(({ at }) => at.map(weightFrom))),
      meaning: dot(normalized(meaning), bag.meaning),
    };
  }

  #likenessesTo(entry: Entry): Float32Array {
    let row = this.#likenesses.get(entry);
    if (!row) {
      row = new Float32Array(this.#words.length);
      for (const [i, { entry: asked }] of this.#words.entries()) {
        if (asked) row[i] = byteDot(asked.vector, entry.vector) / VECTOR_LENGTH ** 2;
      }
      this.#likenesses.set(entry, row);
    }
    return row;
  }
}

function positionsOf(wanted: string, sequence: string[]): number[] {
  const positions: number[] = [];
  for (let at = sequence.indexOf(wanted); at >= 0; at = sequence.indexOf(wanted, at + 1)) positions.push(at);
  return positions;
}

// These two are apart from their general twins so that each sees one type of array: they are a search's hottest loops.

function byteDot(a: Int8Array, b: Int8Array): number {
  let total = 0;
  // Four at a time: the lexicon's vectors are a multiple of that long.
  for (let i = 0; i < a.length; i += 4) {
    const first = (a[i] as number) * (b[i] as number) + (a[i + 1] as number) * (b[i + 1] as number);
    const second = (a[i + 2] as number) * (b[i + 2] as number) + (a[i + 3] as number) * (b[i + 3] as number);
    total = (total + first + second) | 0;
  }
  return total;
}

function addBytes(total: Float32Array, vector: Int8Array, weight: number): void {
  for (let i = 0; i < total.length; i++) (total[i] as number) += weight * (vector[i] as number);
}
