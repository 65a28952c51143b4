import QuickLRU from "quick-lru";
import { maxBy, sumBy } from "../../base/collections.ts";
import { findKinds } from "../../kinds/find-kinds.ts";
import type { Lexicon } from "../../model/lexicon.ts";
import { brandsOf, namesOf } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { allowedEdits, editDistance, soundKey } from "../../text/spelling.ts";
import { isStopWord, stem, words as wordsOf } from "../../text/words.ts";
import type { Request } from "../question/request.ts";
import type { Word } from "../question/words.ts";

/** How one of a place's names shows in a question. */
export interface NameMatch {
  name: string;
  /** The question's words that it accounts for, in order. */
  words: Word[];
  /** The share of the name that was said, weighing rare words most. */
  cover: number;
  /** The total rarity of the distinctive words said. */
  strength: number;
  /** 1 when every word was spelt as in the name. */
  exactness: number;
  /** The words said stand together. */
  together: boolean;
  /** Every word of the name was said. */
  whole: boolean;
}

export const NO_MATCH: NameMatch = {
  name: "",
  words: [],
  cover: 0,
  strength: 0,
  exactness: 0,
  together: false,
  whole: false,
};

const PARTICLES = new Set(
  "d da das de dei del della dels der des di die do dos du e el et l la las le les los und van von y zum zur".split(
    " ",
  ),
);
const SHORT_FORMS = [
  ["st", "saint", "sankt", "san", "sant", "sao", "santa", "santo"],
  ["st", "street", "str", "strasse"],
  ["mt", "mount", "mountain"],
  ["ave", "av", "avenue", "avenida"],
  ["rd", "road"],
  ["sq", "square"],
  ["centre", "center", "centro"],
];

const kindsByWord = new QuickLRU<string, string[]>({ maxSize: 20_000 });

/** The kinds that a word of a name stands for: Museu, Kirche, Hotel. */
function kindsOfWord(word: string): string[] {
  let kinds = kindsByWord.get(word);
  if (!kinds) {
    kinds = findKinds(word).flatMap((match) => (match.strength >= 0.9 ? match.kinds : []));
    kindsByWord.set(word, kinds);
  }
  return kinds;
}

/** From 0 to 1: how surely a question's word is this word of a name. */
function likeness(asked: Word, word: string, isLast: boolean): number {
  const typed = asked.word;
  if (typed === word) return 1;
  if (asked.stop) return 0;
  if (typed[0] === word[0] || asked.plain === word) {
    if (asked.plain === word || `${typed}s` === word || `${word}s` === typed) return 0.9;
    if (SHORT_FORMS.some((forms) => forms.includes(typed) && forms.includes(word))) return 0.9;
    if (word.length > 3 && asked.stem === stem(word)) return 0.8;
    if (isLast && typed.length >= 4 && word.startsWith(typed))
      return asked.known && asked.proper < 0.5 ? 0.5 : 0.7;
  }
  if (Math.abs(typed.length - word.length) > 2 || typed.length < 3 || /\d/.test(typed)) return 0;
  // An ordinary word is seldom a slip: Spar is not Star. Long ones may be translations: botanic, botanico.
  if (asked.known && asked.proper < 0.5 && typed.length < 6) return 0;
  const edits = editDistance(typed, word, typed[0] === word[0] ? 3 : 1);
  if (edits > (typed[0] === word[0] ? 3 : 1)) return 0;
  const [sound, other] = [soundKey(typed), soundKey(word)];
  if (sound === other) return 0.85;
  if (edits <= allowedEdits(typed)) return 0.95 - 0.15 * edits - (asked.known ? 0.1 : 0);
  // Languages share a word's consonants more than its vowels: tobacco, tabac.
  const consonants = (each: string) => each.replace(/[aeiou]/g, "");
  return typed.length > 5 && consonants(sound).length > 2 && consonants(sound) === consonants(other)
    ? 0.55
    : 0;
}

/** Finds places' names in one question. */
export class NameMatcher {
  readonly #request: Request;
  readonly #lexicon: Lexicon;
  readonly #byWord: Map<string, Word>;
  readonly #likenesses = new Map<string, { words: Word[]; likeness: number }[]>();

  constructor(request: Request, lexicon: Lexicon) {
    this.#request = request;
    this.#lexicon = lexicon;
    this.#byWord = new Map(request.words.map((word) => [word.word, word]));
  }

  /** The best match among a place's names. Words that say where it is count for less. */
  match(place: Place, whereWords: Set<Word>): NameMatch {
    const matches = [...namesOf(place), ...brandsOf(place)].map((name) => this.#matchName(name, whereWords));
    return maxBy(matches, ({ strength, cover, exactness }) => (1 + strength) * cover * exactness) ?? NO_MATCH;
  }

  /** The ways in which the question says a word: alone, or split in two as in "eco mart". */
  #sayings(word: string): { words: Word[]; likeness: number }[] {
    let found = this.#likenesses.get(word);
    if (!found) {
      const { words } = this.#request;
      found = words
        .map((asked, i) => {
          const next = words[i + 1];
          if (next && asked.word + next.word === word) return { words: [asked, next], likeness: 0.95 };
          return { words: [asked], likeness: likeness(asked, word, !next) };
        })
        .filter((saying) => saying.likeness > 0);
      this.#likenesses.set(word, found);
    }
    return found;
  }

  #matchName(name: string, whereWords: Set<Word>): NameMatch {
    const parts = wordsOf(name);
    const asOneWord = parts.join("");
    const sayings = parts.map((part, i) => {
      const joined =
        parts.length > 1 ? [(parts[i - 1] ?? " ") + part, part + (parts[i + 1] ?? " "), asOneWord] : [];
      const asOne = joined.flatMap((each) => this.#byWord.get(each) ?? []);
      return [...this.#sayings(part), ...asOne.map((word) => ({ words: [word], likeness: 0.95 }))];
    });
    const isSmall = (part: string) => parts.length > 1 && (isStopWord(part) || PARTICLES.has(part));
    const saidParts = parts.flatMap((part, i) => (isSmall(part) || !sayings[i]?.length ? [] : [i]));
    const keyPart = maxBy(saidParts, (i) => this.#lexicon.rarity(parts[i] as string));
    if (keyPart === undefined) return NO_MATCH;
    // A word may be said twice; the one beside the name's rarest word belongs to the name.
    const pivot = maxBy(
      sayings[keyPart] ?? [],
      (s) => s.likeness - Number(whereWords.has(s.words[0] as Word)) / 4,
    );
    const offset = ({ words }: { words: Word[] }) =>
      Math.abs((words[0]?.index ?? 0) - (pivot?.words[0]?.index ?? 0));

    const said = new Set<Word>();
    let [total, covered, strength, exactness, whole] = [0, 0, 0, 1, true];
    parts.forEach((part, i) => {
      const saying = maxBy(sayings[i] ?? [], (each) => each.likeness - 0.05 * offset(each));
      if (isSmall(part)) {
        if (saying && offset(saying) < parts.length) for (const word of saying.words) said.add(word);
        return;
      }
      const kinds = kindsOfWord(part);
      const weight = Math.min(10, this.#lexicon.rarity(part)) * (kinds.length > 0 ? 0.35 : 1);
      total += weight;
      if (!saying) {
        const translated = this.#request.kinds.some((match) =>
          match.kinds.some((kind) => kinds.includes(kind)),
        );
        covered += translated ? 0.8 * weight : 0;
        whole &&= translated;
        return;
      }
      for (const word of saying.words) said.add(word);
      covered += weight * saying.likeness;
      exactness = Math.min(exactness, saying.likeness);
      const saysWhere = saying.words.some((word) => whereWords.has(word));
      strength += weight * saying.likeness * (saysWhere ? 0.15 : 1);
    });
    const words = [...said].sort((a, b) => a.index - b.index);
    const between = this.#request.words.slice(words[0]?.index, words.at(-1)?.index);
    const strangers = sumBy(between, (word) =>
      Number(!said.has(word) && !word.stop && !PARTICLES.has(word.word)),
    );
    return {
      name,
      words,
      cover: covered / (total || 1),
      strength,
      exactness,
      together: strangers === 0,
      whole,
    };
  }
}
