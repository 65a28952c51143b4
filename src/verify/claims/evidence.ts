import { stem, words } from "../../text/words.ts";
import type { Piece } from "./sources.ts";
import { readSpecifics, type Specifics } from "./specifics.ts";
import type { Stance } from "./stance.ts";

const FLAGS = new Map<string, Stance>([
  ["true", "yes"],
  ["yes", "yes"],
  ["false", "no"],
  ["no", "no"],
  ["none", "no"],
  ["null", "unknown"],
  ["unknown", "unknown"],
  ["", "unknown"],
]);

/** A piece of a source, read no further than some claim needs. */
export class Passage {
  readonly piece: Piece;
  readonly text: string;
  /** All its keys as words; empty for prose. */
  readonly key: string;
  /** What its value says of its key, when the value is a plain yes, no or null. */
  readonly flag: Stance | undefined;
  #words: string[] | undefined;
  #specifics: Specifics | undefined;

  constructor(piece: Piece) {
    this.piece = piece;
    this.text = piece.text;
    this.key = piece.path.join(" ");
    this.flag = this.key ? FLAGS.get(piece.text.trim().toLowerCase()) : undefined;
  }

  /** The words of its keys and then of its text. */
  get words(): string[] {
    this.#words ??= words(`${this.key} ${this.text}`);
    return this.#words;
  }

  get specifics(): Specifics {
    this.#specifics ??= readSpecifics(this.text, this.key);
    return this.#specifics;
  }
}

/** The passages that a claim may rest on. */
export class Evidence {
  readonly passages: Passage[];
  readonly #derived = new Map<unknown, unknown>();

  constructor(passages: Passage[]) {
    this.passages = passages;
  }

  /** Works something out from the passages, once however many claims ask. */
  derived<T>(derive: (passages: Passage[]) => T, key: unknown = derive): T {
    if (!this.#derived.has(key)) this.#derived.set(key, derive(this.passages));
    return this.#derived.get(key) as T;
  }
}

export function allStems(passages: Passage[]): Set<string> {
  return new Set(passages.flatMap((passage) => passage.words.map(stem)));
}
