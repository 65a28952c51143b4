import type { Lexicon } from "../../../model/lexicon.ts";
import { foldWord, isStopWord, type Span } from "../../../text/words.ts";
import { typeOfNoun } from "./nouns.ts";

/** Capitalised words that read as one name. */
export interface Run extends Span {
  name: string;
  /** Its sentence up to it, and from it on. */
  before: string;
  after: string;
}

const WORD = String.raw`(?:(?:St|Mt|Ste)\. )?(?:[dl]['’])?\p{Lu}[\p{L}\p{M}\d]{0,30}(?:['’&-][\p{L}\p{M}]{1,30}){0,4}`;
const JOINER =
  "of|the|de|del|dei|della|delle|degli|di|da|do|dos|das|du|des|la|las|los|le|el|al|van|von|der|am|&";
const RUN = new RegExp(String.raw`(?<![\p{L}\d'’-])${WORD}(?: (?:(?:${JOINER}) ){0,2}${WORD}){0,6}`, "gu");
const FIRST_WORD = new RegExp(`^(\\S+)(?: (?:(?:${JOINER}) ){0,2}|$)`);
const CONTEXT = 160;
/** Below this share of capitalised uses, a word is capitalised only because it opens its sentence. */
const PROPER = 0.35;

/** The names in one sentence. */
export function runsIn(sentence: string, lexicon: Lexicon): Run[] {
  return Array.from(sentence.matchAll(RUN), ({ 0: found, index }) => {
    const whole = found.replace(/ I(?:['’]\w+)?$|['’]s$/, "");
    const [opening = "", first = ""] = FIRST_WORD.exec(whole) ?? [];
    const word = foldWord(first.replace(/['’].*/, ""));
    const opensSentence = index < 3 || /[:“"(] ?$/.test(sentence.slice(index - 2, index));
    const isPlain =
      (isStopWord(word) && !/^[DL]['’]/.test(first)) ||
      (opensSentence && lexicon.properness(word) < PROPER && (whole === first || !typeOfNoun(word)));
    const [start, end] = [index + (isPlain ? opening.length : 0), index + whole.length];
    return {
      name: sentence.slice(start, end),
      start,
      end,
      before: sentence.slice(Math.max(0, start - CONTEXT), start),
      after: sentence.slice(end, end + CONTEXT),
    };
  }).filter(({ name }) => name.length > 2);
}
