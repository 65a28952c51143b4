import { strFromU8 } from "fflate";
import { stem } from "../text/words.ts";

/** What is known of one English word. */
export interface Entry {
  stem: string;
  /** Inverse document frequency of its stem in travel writing: about 2 for "hotel", 9 for "planetarium". */
  rarity: number;
  /** How often it is capitalised inside a sentence, from 0 to 1. */
  capitalised: number;
  /** Its meaning, of length `VECTOR_LENGTH`. */
  vector: Int8Array;
}

export const VECTOR_LENGTH = 360;
/** The rarity of a word that the lexicon lacks. */
export const MAX_RARITY = 12;

/**
 * Static word vectors and word statistics. They ship with Godwit rather than in packs,
 * so a word weighs the same whichever packs are open.
 *
 * The file is a 32-bit header length, a JSON header `{words, dimensions}`, then for each word
 * a rarity byte, a capitalisation byte and its vector in signed bytes.
 */
export class Lexicon {
  readonly dimensions: number;
  readonly #rows: Int8Array;
  readonly #entries = new Map<string, Entry | number>();

  constructor(bytes: Uint8Array) {
    const start = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    const header: { words: string[]; dimensions: number } = JSON.parse(strFromU8(bytes.subarray(4, start)));
    this.dimensions = header.dimensions;
    this.#rows = new Int8Array(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
    for (let row = 0; row < header.words.length; row++) this.#entries.set(header.words[row] as string, row);
  }

  entry(word: string): Entry | undefined {
    const found = this.#entries.get(word);
    if (typeof found !== "number") return found;
    const row = this.#rows.subarray(found * (this.dimensions + 2), (found + 1) * (this.dimensions + 2));
    const entry = {
      stem: stem(word),
      rarity: (row[0] as number) / 10,
      capitalised: (row[1] as number) / 100,
      vector: row.subarray(2),
    };
    this.#entries.set(word, entry);
    return entry;
  }

  rarity(word: string): number {
    return this.entry(word)?.rarity ?? MAX_RARITY;
  }

  /** From 0 for an ordinary word to 1 for one that is only ever a name. */
  properness(word: string): number {
    return this.entry(word)?.capitalised ?? 1;
  }
}
