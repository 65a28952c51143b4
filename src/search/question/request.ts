import type { Point } from "../../geo/point.ts";
import { type BrandMatch, findBrands } from "../../kinds/brands.ts";
import { findKinds, type KindMatch } from "../../kinds/find-kinds.ts";
import { findWishes, type Wish } from "../../kinds/wishes.ts";
import type { Place } from "../../pack/records.ts";
import type { Context } from "../context.ts";
import { findWhen, type When } from "../hours/when.ts";
import { findReach, type Reach } from "../reach.ts";
import { findMentions, type Mention } from "../where/mentions.ts";
import { type Cues, findCues } from "./cues.ts";
import { type Degree, findDegree } from "./degrees.ts";
import { type Fact, findFact } from "./facts.ts";
import { readWords, type Word } from "./words.ts";

/** The asker's position and clock. */
export interface Situation {
  anchor: Point | undefined;
  now: Date;
}

/**
 * All that a question may be saying. Readings overlap: in "the Jewish Museum" there is a wish and a kind
 * until a place of that name is found.
 */
export interface Request extends Situation {
  text: string;
  words: Word[];
  cues: Cues;
  fact: Fact | undefined;
  degree: Degree | undefined;
  kinds: KindMatch[];
  wishes: Wish[];
  brands: BrandMatch[];
  mentions: Mention[];
  reach: Reach | undefined;
  when: When | undefined;
  /** Narrows a follow-up, as to places not yet shown. */
  admits?: (place: Place) => boolean;
}

/** "how mcuh" as "how much". Only slips that keep a word's length are mended, so that offsets hold. */
function withSlipsMended(text: string, words: Word[]): string {
  return words
    .filter(
      ({ word, plain, start, end }) =>
        plain !== word && plain.length === word.length && word.length === end - start,
    )
    .reduce((mended, { plain, start, end }) => mended.slice(0, start) + plain + mended.slice(end), text);
}

export function understand(text: string, situation: Situation, context: Context): Request {
  const words = readWords(text, context);
  const mended = withSlipsMended(text, words);
  return {
    anchor: situation.anchor,
    now: situation.now,
    text,
    words,
    cues: findCues(mended),
    fact: findFact(mended),
    degree: findDegree(mended),
    kinds: findKinds(text),
    wishes: findWishes(text),
    brands: findBrands(text),
    mentions: findMentions(words, text, situation.anchor, context),
    reach: findReach(text),
    when: findWhen(mended),
  };
}
