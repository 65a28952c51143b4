import { overlaps, type Span, stem } from "../text/words.ts";
import { type BrandMatch, findBrands } from "./brands.ts";
import { CUISINE_WORDS, EATERIES } from "./cuisines.ts";
import { kindLabel, pluralOf } from "./labels.ts";
import { type Sense, STRENGTH, vocabulary } from "./vocabulary.ts";
import { findWishes } from "./wishes.ts";
import {
  type Run,
  readWords,
  runsOf,
  spanOf,
  type Word,
  withoutOverlaps,
  wordsAfter,
  wordsBefore,
} from "./wording.ts";

export { kindTerms, servesAs } from "./serves.ts";

export interface KindMatch extends Span {
  /** Any of these will do, and so will any sort of one. */
  kinds: string[];
  label: string;
  plural: string;
  /** 1 for a name, 0.7 for a need that implies it, 0.4 for a word that is usually something else. */
  strength: number;
}

type Candidate = Run & Sense;

const VENUE = /^(?:place|spot|joint|shop|outlet|stand|stall|parlour|seller|dealer|location|facility|venue)$/;
const FOOD_VENUE = /^(?:place|spot|joint|shop|house|bar|stand|stall|parlour|shack|van|truck)$/;
/** Words that a verb does not reach across to its object. */
const BARRIER =
  /^(?:near|to|at|in|on|by|from|with|and|or|but|then|where|that|which|while|before|after|is|are|i|we)$/;
const BUYING = /^(?:bui|bought|purchas|sell|sold|shop)$/;
const NEEDING = /^(?:need|forgot|replac)$/;
/** Too common to be read backwards, as "clothes washed" can be. */
const LIGHT_VERB =
  /^(?:get|need|want|find|go|do|take|see|look|make|put|top|pick|stai|am|im|plai|show|open|view|ran|run)$/;
const FURTHEST_VERB = 4;
const FURTHEST_SIGN = 7;
const DIET = /^(?:vegan|vegetarian|veggie|halal|kosher|glutenfree|plantbased)$/;

/** Where the verb that governs an object stands, if one does. */
function verbBefore(words: Word[], object: number, accepts: (verb: string) => boolean): number | undefined {
  for (let at = object - 1; at >= object - FURTHEST_VERB && !words[at + 1]?.startsClause; at--) {
    const { word } = words[at] as Word;
    if (accepts(stem(word))) return at;
    // "Plug in a car" and "go to mass" are one verb; "want to send postcards" is two.
    const isParticle =
      word === "in" ? words[at - 1]?.word.startsWith("plug") : word === "to" && at === object - 1;
    if (BARRIER.test(word) && !isParticle) break;
  }
  return undefined;
}

/** The same for "get my bike fixed" and "the car needs charging". */
function verbAfter(words: Word[], next: number, verbs: string[]): number | undefined {
  const at = /^(?:needs?|to|for|is|was|got|has)$/.test(words[next]?.word ?? "") ? next + 1 : next;
  const word = words[at];
  if (!word || word.startsClause || words[next]?.startsClause) return undefined;
  const verb = stem(word.word);
  return verbs.includes(verb) && !LIGHT_VERB.test(verb) ? at : undefined;
}

function* errands(words: Word[], { from, to, key }: Run & { key: string }): Generator<Candidate> {
  for (const { verbs, anywhere, ...sense } of vocabulary().errandsByObject.get(key) ?? []) {
    if (anywhere) {
      const near = [
        ...words.slice(Math.max(0, from - FURTHEST_SIGN), from),
        ...words.slice(to, to + FURTHEST_SIGN),
      ];
      if (near.some(({ word }) => verbs.includes(stem(word)))) yield { ...sense, from, to };
      continue;
    }
    const before = verbBefore(words, from, (verb) => verbs.includes(verb));
    if (before !== undefined) yield { ...sense, from: before, to };
    const after = verbAfter(words, to, verbs);
    if (after !== undefined) yield { ...sense, from, to: after + 1 };
  }
}

/** "Buy a guitar" and "guitar shop" ask for the shop that is known by those goods. */
function* shopsFor(words: Word[], { from, to, key }: Run & { key: string }): Generator<Candidate> {
  const { senses } = vocabulary();
  const named = senses.get(`${key}shop`);
  const own = senses.get(key);
  const shops =
    own && own.strength < STRENGTH.need ? own.kinds.filter((kind) => kind.startsWith("shop/")) : [];
  const sense = named ?? (shops.length > 0 ? { kinds: shops } : undefined);
  if (!sense) return;
  const next = words[to];
  // A "coffee place" is whatever "coffee" asks for, which need not be a shop.
  if (next && !next.startsClause && VENUE.test(next.key) && (own?.strength ?? 0) < STRENGTH.need) {
    yield { ...sense, strength: STRENGTH.name, from, to: to + 1 };
  }
  const verb = verbBefore(words, from, (each) => BUYING.test(each));
  if (verb !== undefined) yield { ...sense, strength: STRENGTH.need, from: verb, to };
  else if (shops.length > 0 && verbBefore(words, from, (each) => NEEDING.test(each)) !== undefined) {
    yield { kinds: shops, strength: STRENGTH.loose, from, to };
  }
}

/** "Pizza place" and "pizzeria" are places to eat; the cuisine is a wish of its own. */
function* eateries(words: Word[], { from, to, key }: Run & { key: string }): Generator<Candidate> {
  const role = DIET.test(key) ? "origin" : CUISINE_WORDS.get(key)?.role;
  const next = words[to];
  const venue = next && !next.startsClause && FOOD_VENUE.test(next.key) ? next.key : undefined;
  if (!role || (role === "origin" && /^(?:shop|bar|house)$/.test(venue ?? ""))) return;
  const sense = { kinds: EATERIES, label: "restaurant", strength: STRENGTH.name };
  if (role === "venue") yield { ...sense, from, to };
  else if (venue) yield { ...sense, from, to: to + 1 };
}

function candidatesIn(words: Word[]): Candidate[] {
  const found: Candidate[] = [];
  const runs = [...runsOf(words)];
  for (const run of runs) {
    const sense = vocabulary().senses.get(run.key);
    if (sense) found.push({ ...sense, from: run.from, to: run.to });
  }
  // Listed after the phrases, so that a phrase wins a tie.
  for (const source of [eateries, errands, shopsFor]) {
    for (const run of runs) found.push(...source(words, run));
  }
  // A verb must not take the first half of a name: "need a book shop", "get to the bus station".
  const names = found.filter(({ strength }) => strength === STRENGTH.name);
  const splitsName = ({ from, to }: Run) =>
    names.some((name) => name.from < to && from < name.to && (name.to > to || name.from < from));
  return found.filter((each) => each.strength === STRENGTH.name || !splitsName(each));
}

const SOUGHT_BEFORE = /\b(?:nearest|closest|(?:is|are) there an?)$/;
const COUNTED = /\b(?:how many|any|list(?: of| all)?(?: the)?|which|where(?:s| is| are)(?: the)?)$/;
const FEATURE_OF =
  /\b(?:with|w|without|(?:that|which) (?:has|have))(?: (?:an?|its own|free|good|nice|indoor|outdoor))*$/;
const SOUGHT_AFTER = /^(?:called|named|near me|nearby)\b/;

/** Lets the neighbouring words settle how surely a phrase names what is wanted. */
function inContext(words: Word[], match: Candidate, preceding?: Candidate, following?: Candidate): Candidate {
  const { from, to, strength } = match;
  const next = words[to];
  const touchesNext = next !== undefined && !next.startsClause;
  if (strength <= STRENGTH.loose) {
    const [before, after] = [wordsBefore(words, from), wordsAfter(words, to)];
    const endsPhrase = !touchesNext || /^ |^(?:near|within|around)/.test(next.key);
    const introduced = SOUGHT_BEFORE.test(before) || (strength === STRENGTH.loose && COUNTED.test(before));
    const sought = (introduced && endsPhrase) || SOUGHT_AFTER.test(after);
    return sought ? { ...match, strength: STRENGTH.need } : match;
  }
  if (
    touchesNext &&
    following?.from === to &&
    following.strength === STRENGTH.name &&
    following.kinds.length > 0
  ) {
    // In "museum café" and "beach bar" the first word only describes the second.
    return { ...match, strength: STRENGTH.loose };
  }
  if (preceding && preceding.strength > STRENGTH.loose && FEATURE_OF.test(wordsBefore(words, from))) {
    // So does the second in "hotel with a pool".
    return { ...match, strength: STRENGTH.loose };
  }
  if (touchesNext && following?.from !== to && VENUE.test(next.key)) {
    return { ...match, to: to + 1, strength: STRENGTH.name };
  }
  return match;
}

/** A "Shell station" is whatever Shell runs. */
function asBranch(words: Word[], match: Candidate, brands: BrandMatch[]): Candidate {
  const isBare = match.to - match.from === 1 && /^(?:station|garage)$/.test(words[match.from]?.key ?? "");
  const brand = isBare && brands.find(({ end }) => end === words[match.from - 1]?.end);
  const kinds = brand ? brand.kinds.filter((kind) => /fuel|charging|rental/.test(kind)) : [];
  return kinds.length > 0 ? { ...match, kinds, label: undefined, strength: STRENGTH.name } : match;
}

/** The kinds of place that a question names or implies, in its order. No two overlap. */
export function findKinds(question: string): KindMatch[] {
  const words = readWords(question);
  const [wishes, brands] = [findWishes(question), findBrands(question)];
  // The cash of "pay cash" is no cash machine, and the fish of "eat fish" no fishmonger.
  const isPartOfWish = (candidate: Candidate) =>
    candidate.strength < STRENGTH.name &&
    wishes.some((wish) => {
      const span = spanOf(words, candidate);
      // "The nearest takeaway" is a place as well.
      if (span.start === wish.start && /\b(?:nearest|closest)$/.test(wordsBefore(words, candidate.from)))
        return false;
      return wish.impliedKinds ? wish.start <= span.start && span.end <= wish.end : overlaps(wish, span);
    });
  const size = ({ from, to }: Run) => to - from;
  const ranked = candidatesIn(words)
    .filter((candidate) => !isPartOfWish(candidate))
    .sort((a, b) => size(b) - size(a) || b.strength - a.strength);
  return withoutOverlaps(ranked)
    .map((match, at, all) => inContext(words, match, all[at - 1], all[at + 1]))
    .filter(({ kinds, strength }) => kinds.length > 0 && strength > STRENGTH.faint)
    .map((match) => asBranch(words, match, brands))
    .map((match) => {
      const { kinds, strength, label = kindLabel(kinds[0] as string) } = match;
      return { ...spanOf(words, match), kinds, label, plural: pluralOf(label), strength };
    });
}
