import QuickLRU from "quick-lru";
import { sumBy } from "../base/collections.ts";
import { isStopWord } from "../text/words.ts";
import type { Encoder, Encoding, Likeness } from "./encoder.ts";
import { dot, normalized, pooled } from "./vectors.ts";

interface Meaning {
  whole: Float32Array;
  words: Float32Array[];
}

/** Compares texts that a sentence model has encoded one at a time. */
export class BiEncoder implements Encoder {
  readonly #encode: (text: string) => Promise<Encoding>;
  readonly #recent = new QuickLRU<string, Meaning>({ maxSize: 32 });

  constructor(encode: (text: string) => Promise<Encoding>) {
    this.#encode = encode;
  }

  async compare(question: string, text: string): Promise<Likeness> {
    const asked = await this.#meaningOf(question);
    const offered = await this.#meaningOf(text);
    const bestMatch = (word: Float32Array) => Math.max(0, ...offered.words.map((other) => dot(word, other)));
    return {
      whole: dot(asked.whole, offered.whole),
      wordwise: sumBy(asked.words, bestMatch) / Math.max(1, asked.words.length),
    };
  }

  async #meaningOf(text: string): Promise<Meaning> {
    let meaning = this.#recent.get(text);
    if (!meaning) {
      const { pieces, vectors } = await this.#encode(text);
      const telling = pieces.map((piece) => /^(?:##)?[\p{L}\p{N}]+$/u.test(piece) && !isStopWord(piece));
      meaning = { whole: pooled(vectors), words: vectors.filter((_, i) => telling[i]).map(normalized) };
      this.#recent.set(text, meaning);
    }
    return meaning;
  }
}
