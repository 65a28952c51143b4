import { editDistance } from "../../text/spelling.ts";
import type { Span } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { type Request, understand } from "../question/request.ts";
import { spanOf, type Word } from "../question/words.ts";

/** A slip is read as one of these before any commoner word: in a journey, "wlak" is "walk". */
const VOCABULARY = `walk walking from long take distance minutes drive driving cycle cycling bike bicycle foot
  directions route hike hiking between there here plan afternoon morning evening public transport`.split(
  /\s+/,
);

const SHORTHAND: Record<string, string> = {
  frm: "from",
  fr: "from",
  hw: "how",
  hwo: "how",
  lng: "long",
  dist: "distance",
  fars: "far",
  longs: "long",
  ot: "to",
  teh: "the",
  hte: "the",
  u: "you",
};

const WEEKDAY = /^(?:mon|tues|wednes|thurs|fri|satur|sun)day$/;

function spelling({ word, plain, known, capital }: Word, isShouted: boolean): string {
  // In "the Walk of Fame" and "Marine Drive" the words are no grammar, and patterns are in lower case.
  if (capital && !isShouted && !WEEKDAY.test(word)) return word.toUpperCase();
  if (Object.hasOwn(SHORTHAND, word)) return SHORTHAND[word] as string;
  if (known || word.length < 4) return plain;
  return VOCABULARY.find((each) => each[0] === word[0] && editDistance(word, each, 1) <= 1) ?? plain;
}

/** Matches patterns against a question's words: corrected, one space apart, with " , " where a clause ends. */
export class Grammar {
  readonly #words: Word[];
  readonly #spellings: string[];
  readonly #offsets: number[] = [];
  #text = "";

  constructor({ words, text }: Request) {
    this.#words = words;
    this.#spellings = words.map((word) => spelling(word, text === text.toUpperCase()));
    for (const word of words) {
      if (word.index > 0) this.#text += word.afterBreak ? " , " : " ";
      this.#offsets.push(this.#text.length);
      this.#text += this.#spellings[word.index];
    }
  }

  spelt(word: Word | undefined): string {
    return (word && this.#spellings[word.index]) ?? "";
  }

  /** Where a pattern made by `pattern` stands in the question as typed. */
  find(regex: RegExp): Span[] {
    return Array.from(this.#text.matchAll(regex), ({ index, 0: found }) => {
      const isInside = (offset: number) => offset >= index && offset < index + found.length;
      return spanOf(this.#words.filter((word) => isInside(this.#offsets[word.index] as number)));
    });
  }

  has(regex: RegExp): boolean {
    return this.find(regex).length > 0;
  }
}

/** Any of some alternatives, as whole words. */
export function pattern(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![^ ])(?:${alternatives.join("|")})(?![^ ])`, "g");
}

export function textOf({ start, end }: Span, { text }: Request): string {
  return text.slice(start, end);
}

/** The question read again without some of its parts. The rest keep their offsets. */
export function without(spans: Span[], request: Request, context: Context): Request {
  let { text } = request;
  for (const { start, end } of spans) text = text.slice(0, start) + " ".repeat(end - start) + text.slice(end);
  return understand(text, request, context);
}
