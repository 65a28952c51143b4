import { Tokenizer } from "@huggingface/tokenizers";
import QuickLRU from "quick-lru";
import { sumBy } from "../base/collections.ts";
import { softmax } from "./chooser.ts";
import type { Encoder, Perusal } from "./encoder.ts";

// train/godwit_reader/pairs.py lays out its inputs in the same way.
const [OPENING, SEPARATOR] = [101, 102];
const MOST_PIECES = 256;
const QUESTION_PIECES = 72;
const HEADING_PIECES = 40;

/** What the reader needs of ONNX Runtime, whose native and WebAssembly builds are alike. */
export interface Onnx<Tensor> {
  Tensor: new (type: "int64", data: BigInt64Array, dims: number[]) => Tensor;
  session: { run(inputs: Record<string, Tensor>): Promise<Record<string, { data: unknown }>> };
}

type Pieces = (text: string) => number[];

export function piecesOf(tokenizerJson: string): Pieces {
  // With no added tokens, "[SEP]" in a question or a source is only text.
  const plain = { truncation: null, padding: null, post_processor: null, added_tokens: [] };
  const tokenizer = new Tokenizer({ ...JSON.parse(tokenizerJson), ...plain }, {});
  return (text) => tokenizer.encode(text).ids;
}

/** The network's input. `bounds` holds where each part starts, then where the last one ends. */
export function pairOf(pieces: Pieces, question: string, heading: string, parts: string[]) {
  // A long question comes to its point last.
  const asked = [OPENING, ...pieces(question).slice(-QUESTION_PIECES), SEPARATOR];
  const ids = [...asked, ...pieces(heading).slice(0, HEADING_PIECES)];
  const bounds = [ids.length];
  for (const part of parts) bounds.push(ids.push(...pieces(part).slice(0, MOST_PIECES - 1 - ids.length)));
  return { ids: [...ids, SEPARATOR], questionLength: asked.length, bounds };
}

/** Splits a score for each piece into the log odds of any piece against none, and each part's share. */
function pointing(scores: Float32Array, bounds: number[]): { odds: number; shares: number[] } {
  const [first = 0, last = 0] = [bounds[0], bounds.at(-1)];
  if (first === last) return { odds: -10, shares: bounds.slice(1).map(() => 0) };
  const within = [...scores.subarray(first, last)];
  const chances = softmax(within);
  const total = Math.max(...within) - Math.log(Math.max(...chances));
  return {
    odds: total - (scores[0] as number),
    shares: bounds
      .slice(1)
      .map((end, i) => sumBy(chances.slice((bounds[i] as number) - first, end - first), (chance) => chance)),
  };
}

/** Runs the reader on one text at a time, since int8 results would depend on the rest of a batch. */
export class CrossEncoder<Tensor> implements Encoder {
  readonly #pieces: Pieces;
  readonly #onnx: Onnx<Tensor>;
  /** The pass that ranked a place also reads it. */
  readonly #recent = new QuickLRU<string, Perusal>({ maxSize: 32 });

  constructor(tokenizerJson: string, onnx: Onnx<Tensor>) {
    this.#pieces = piecesOf(tokenizerJson);
    this.#onnx = onnx;
  }

  async peruse(question: string, heading: string, parts: string[]): Promise<Perusal> {
    const key = JSON.stringify([question, heading, parts]);
    const perusal = this.#recent.get(key) ?? (await this.#run(question, heading, parts));
    this.#recent.set(key, perusal);
    return perusal;
  }

  async #run(question: string, heading: string, parts: string[]): Promise<Perusal> {
    const { ids, questionLength, bounds } = pairOf(this.#pieces, question, heading, parts);
    const { Tensor, session } = this.#onnx;
    const tensor = (values: number[]) =>
      new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
    const outputs = await session.run({
      ids: tensor(ids),
      sides: tensor(ids.map((_, i) => Number(i >= questionLength))),
    });
    const output = (name: string) => outputs[name]?.data as Float32Array;
    const [starts, ends] = [pointing(output("starts"), bounds), pointing(output("ends"), bounds)];
    return {
      fit: output("fit")[0] as number,
      answers: (starts.odds + ends.odds) / 2,
      parts: parts.map((_, i) => ({ starts: starts.shares[i] as number, ends: ends.shares[i] as number })),
    };
  }
}
