import anyAscii from "any-ascii";
import { stemmer } from "stemmer";

// Packs store these words and stems, so any change here needs a new version of the indexed layers.

/** A part of a text, as offsets for `slice`. */
export interface Span {
  start: number;
  end: number;
}

/** A word in its searchable form, with the part of the text that it came from. */
export interface Token extends Span {
  word: string;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|${LETTER}+(?:['’‘´\x60ʼ]${LETTER}+)*`, "gu");
const ASCII_RUN = /()[A-Za-z0-9]+(?:['`][A-Za-z0-9]+)*/g;
const ELISION = /^(?:[dl]|(?:d[ae]|ne|su|a)ll|sant|qu)['’‘´`ʼ](?=..)/iu;
const PLAIN_WORD = /^([A-Za-z0-9]+)[.,;:]?$/;
const NOT_ASCII = /[^\p{ASCII}]/u;

/** Lower-case ASCII letters and digits: Straße is strasse, İncir is incir, Пекара is pekara. */
export function foldWord(raw: string): string {
  const latin = NOT_ASCII.test(raw) ? anyAscii(raw.normalize("NFKC").replace(/\p{M}/gu, "")) : raw;
  return latin.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** Scripts without spaces become overlapping pairs of letters, so any part of a name can be found. */
function pushPairs(run: string, offset: number, tokens: Token[]): void {
  const letters = Array.from(run.matchAll(/\P{M}\p{M}*/gu), ({ 0: letter, index }) => {
    const base = letter.normalize("NFKC").replace(/\p{M}/gu, "");
    // Readings make variant characters equal: 台 and 臺 are both tai.
    const word = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/u.test(base) ? foldWord(base) : base;
    return { word, start: offset + index, end: offset + index + letter.length };
  }).filter((letter) => letter.word);
  if (letters.length === 1) tokens.push(...letters);
  for (let i = 1; i < letters.length; i++) {
    const [first, second] = [letters[i - 1] as Token, letters[i] as Token];
    tokens.push({ word: first.word + second.word, start: first.start, end: second.end });
  }
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const push = (raw: string, start: number) => {
    const word = foldWord(raw);
    if (word) tokens.push({ word, start, end: start + raw.length });
  };
  for (const { 0: run, 1: unspaced, index } of text.matchAll(NOT_ASCII.test(text) ? RUN : ASCII_RUN)) {
    if (unspaced) {
      pushPairs(run, index, tokens);
      continue;
    }
    const elided = ELISION.exec(run)?.[0] ?? "";
    if (elided) push(elided, index);
    push(run.slice(elided.length), index + elided.length);
  }
  return tokens;
}

export function words(text: string): string[] {
  const found: string[] = [];
  for (const chunk of text.split(/\s+/)) {
    // Most words need no folding, and indexing reads tens of millions.
    const plain = PLAIN_WORD.exec(chunk)?.[1];
    if (plain) found.push(plain.toLowerCase());
    else for (const token of tokenize(chunk)) found.push(token.word);
  }
  return found;
}

/** One key for every way of writing a name: accents, case, spaces and punctuation are gone. */
export function nameKey(name: string): string {
  return words(name).join("");
}

const stems = new Map<string, string>();
const MAX_CACHED_STEMS = 200_000;

/** The English stem of a folded word. */
export function stem(word: string): string {
  let result = stems.get(word);
  if (result === undefined) {
    if (stems.size >= MAX_CACHED_STEMS) stems.clear();
    result = stemmer(word);
    stems.set(word, result);
  }
  return result;
}

const STOP_WORDS = new Set(
  `a about after all also am an and any are as at be been being but by can could did do does for from had has
  have he her here his how i if im in into is it its ive me my of on or our s she should so some than that thats
  the their them then there these they this those to too us was we were what whats when where wheres which while
  who whom whose why will with would you your`.split(/\s+/),
);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** The stems of a text's meaningful words, in order. */
export function contentStems(text: string): string[] {
  return words(text)
    .filter((word) => !isStopWord(word))
    .map(stem);
}
