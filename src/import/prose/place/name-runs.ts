import type { Lexicon } from "../../../model/lexicon.ts";
import type { Place } from "../../../pack/records.ts";
import { foldWord, isStopWord, nameKey, overlaps, type Span, words } from "../../../text/words.ts";
import type { Naming } from "../../link/name-finder.ts";
import { worldNames } from "../../link/name-resolver.ts";
import { typeOfNoun } from "./nouns.ts";

/** Capitalised words that read as one name. */
export interface Run extends Span {
  name: string;
  /** Its sentence up to it, and from it on. */
  before: string;
  after: string;
  /** The map's places of this name. */
  namesakes?: Place[];
}

const WORD = String.raw`(?:(?:St|Mt|Ste)\. )?(?:[dl]['’])?\p{Lu}[\p{L}\p{M}\d]{0,30}(?:['’&-][\p{L}\p{M}]{1,30}){0,4}`;
const JOINER =
  "of|the|de|del|dei|della|delle|degli|di|da|do|dos|das|du|des|la|las|los|le|el|al|van|von|der|am|&";
const RUN = new RegExp(String.raw`(?<![\p{L}\d'’-])${WORD}(?: (?:(?:${JOINER}) ){0,2}${WORD}){0,6}`, "gu");
const FIRST_WORD = new RegExp(`^(\\S+)(?: (?:(?:${JOINER}) ){0,2}|$)`);
const CONTEXT = 160;
/** Below this share of capitalised uses, a word is capitalised only because it opens its sentence. */
const PROPER = 0.35;

const LOCATIVE =
  /\b(?:in|to|at|from|of|near|around|through|towards?|visit\w*|reach\w*|explor\w*|left|leaving) $/i;
const WORLD_NAMES = new Set([...worldNames(), "Oceania", "Antarctica"].map(nameKey));

/** Whether a name's key is a country's, a continent's, a language's or a month's. */
export function isWorldName(key: string): boolean {
  return WORLD_NAMES.has(key);
}

export function isLocative({ before }: Run): boolean {
  return LOCATIVE.test(before);
}

/** "Lake Bled & Bled Island" and "in Paris the Eiffel Tower" hold two names; "Marks & Spencer" and "Christ the King" one. */
function parted(sentence: string, { start, end }: Span): Span[] {
  const name = sentence.slice(start, end);
  const joint = /(?<! of) (?:&|the) /.exec(name);
  if (!joint) return [{ start, end }];
  const at = joint.index;
  const [left, right] = [name.slice(0, at), name.slice(at)].map((part) => words(part).some(typeOfNoun));
  if (!(joint[0] === " & " ? left : right && !left)) return [{ start, end }];
  return [
    { start, end: start + at },
    { start: start + at + joint[0].length, end },
  ];
}

function capitalised(sentence: string, lexicon: Lexicon): Span[] {
  return Array.from(sentence.matchAll(RUN), ({ 0: found, index }) => {
    const whole = found.replace(/ I(?:['’]\w+)?$|['’]s$/, "");
    const [opening = "", first = ""] = FIRST_WORD.exec(whole) ?? [];
    const word = foldWord(first.replace(/['’].*/, ""));
    const opensSentence = index < 3 || /[:“"(] ?$/.test(sentence.slice(index - 2, index));
    const isPlain =
      (isStopWord(word) && !/^[DL]['’]/.test(first)) ||
      (opensSentence && lexicon.properness(word) < PROPER && (whole === first || !typeOfNoun(word)));
    return parted(sentence, { start: index + (isPlain ? opening.length : 0), end: index + whole.length });
  }).flat();
}

/** The names in one sentence. Those of the map's places are `mapped`, and may hold words in lower case. */
export function runsIn(sentence: string, lexicon: Lexicon, mapped: Naming[]): Run[] {
  const others = capitalised(sentence, lexicon).filter(
    (span) => !mapped.some((each) => overlaps(each, span)),
  );
  return [...others, ...mapped]
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, namesakes }: Span & Partial<Naming>) => ({
      name: sentence.slice(start, end),
      start,
      end,
      before: sentence.slice(Math.max(0, start - CONTEXT), start),
      after: sentence.slice(end, end + CONTEXT),
      namesakes,
    }))
    .filter(({ name }) => name.length > 2);
}
