import { addTo, unique } from "../../base/collections.ts";
import { type Span, tokenize, words } from "../../text/words.ts";
import { after, before } from "./claim.ts";

export interface NamedPlace {
  ref: string;
  names: string[];
}

export interface Mention extends Span {
  /** Namesakes share a mention. */
  refs: string[];
  /** The sentence only takes its bearings from this place: "200 m north of the cathedral". */
  isLandmark: boolean;
}

const BEARING =
  /\b(?:near|nearest|to|from|beside|opposite|behind|past|than|unlike|by|in|inside|outside|around|facing|overlook\w+|(?:north|south|east|west|front|m|km|walk|drive) of) (?:the )?$/i;
const LISTED = /^(?:\s*\([^()]*\))?(?:,|,? and|,? or| &) (?:the )?$/;
const ANOTHER = /\b(?:another|other|second|next)(?: \w+)? $/i;
const ALIAS = /^ \($/;
const PRONOUN = /^\W*(?:it|its|it's|this|the place)\b/i;
/** What comes before such a break was said of the earlier subject. */
const WHOLE_CLAUSE = /\b(?:is|are|has|costs?|opens|closes)\b.*(?:;|\b(?:and|but|while)\b)/;
const ALL_OF_THEM =
  /\b(?:both|all (?:of them|three|four|five|are|have|open|close)|each of them|they (?:all|both))\b/i;

/** Finds known places by name in a text. */
export class PlaceFinder {
  /** By first word. */
  readonly #names = new Map<string, { name: string[]; ref: string }[]>();

  constructor(places: NamedPlace[]) {
    const seen = new Set<string>();
    for (const { ref, names } of places) {
      for (const name of names.map(words)) {
        if (!name[0] || seen.has(`${ref} ${name}`)) continue;
        seen.add(`${ref} ${name}`);
        addTo(this.#names, name[0], { name, ref });
      }
    }
  }

  mentionsIn(text: string): Mention[] {
    if (this.#names.size === 0) return [];
    const tokens = tokenize(text);
    const mentions: Mention[] = [];
    for (let i = 0; i < tokens.length; i++) {
      const { word, start } = tokens[i] as (typeof tokens)[number];
      const fits = (part: string, offset: number) =>
        [part, `${part}s`].includes(tokens[i + offset]?.word ?? "");
      const candidates = this.#names.get(word) ?? this.#names.get(word.replace(/s$/, "")) ?? [];
      const matches = candidates.filter(({ name }) => name.every(fits));
      const length = Math.max(0, ...matches.map(({ name }) => name.length));
      if (length === 0) continue;
      const refs = unique(matches.filter(({ name }) => name.length === length).map(({ ref }) => ref));
      i += length - 1;
      mentions.push({
        start,
        end: tokens[i]?.end ?? start,
        refs,
        isLandmark: BEARING.test(before(text, start)),
      });
    }
    return mentions;
  }
}

/** Places that a claim is made of. It must hold for every entry, and for any one ref within an entry. */
export type Subjects = string[][];

/** The subjects of a sentence from `start` onwards. */
export interface Topic {
  start: number;
  subjects: Subjects;
}

/** Follows who is being spoken of through an answer. */
export class Topics {
  #current: Subjects;
  readonly #named: Subjects = [];

  readonly #pinned: string[];

  /** The main place comes first. */
  constructor(pinned: string[]) {
    const [main] = pinned;
    this.#pinned = pinned;
    this.#current = main ? [[main]] : [];
  }

  /** Of namesakes, the main place is meant first and then any that is pinned, unless the text says "another". */
  #meant({ refs, start }: Mention, sentence: string): string[] {
    const pinned = this.#pinned.filter((ref) => refs.includes(ref));
    const [first] = pinned;
    if (!first || ANOTHER.test(before(sentence, start))) return refs;
    return first === this.#pinned[0] && !this.#named.flat().includes(first) ? [first] : pinned;
  }

  /** Call once for each sentence, in order. The first topic starts at 0. */
  of(sentence: string, mentions: Mention[]): Topic[] {
    const topics: Topic[] = [];
    let last: Mention | undefined;
    for (const mention of mentions.filter(({ isLandmark }) => !isLandmark)) {
      const gap = last ? sentence.slice(last.end, mention.start) : undefined;
      const subjects = topics.at(-1)?.subjects;
      const refs = this.#meant(mention, sentence);
      const isPossessed = /^['’]s/.test(after(sentence, mention.end));
      if (gap !== undefined && ALIAS.test(gap)) subjects?.at(-1)?.push(...refs);
      else if (gap !== undefined && LISTED.test(gap) && !isPossessed && !/\d/.test(gap))
        subjects?.push([...refs]);
      else topics.push({ start: mention.start, subjects: [[...refs]] });
      this.#named.push(refs);
      last = mention;
    }
    const [first] = topics;
    if (first && !PRONOUN.test(sentence) && !WHOLE_CLAUSE.test(before(sentence, first.start, 200)))
      first.start = 0;
    else if (!first && ALL_OF_THEM.test(sentence) && this.#named.length > 1)
      topics.push({ start: 0, subjects: [...this.#named] });
    else topics.unshift({ start: 0, subjects: this.#current });
    this.#current = topics[0]?.subjects ?? [];
    return topics;
  }
}
