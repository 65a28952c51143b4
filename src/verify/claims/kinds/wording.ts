import { findKinds } from "../../../kinds/find-kinds.ts";
import type { Lexicon } from "../../../model/lexicon.ts";
import { isStopWord, stem, type Token, tokenize, words } from "../../../text/words.ts";
import { type Claim, type Sentence, spansOf, wordSet } from "../claim.ts";
import { allStems, type Evidence, type Passage } from "../evidence.ts";
import { likenessTo } from "../likeness.ts";
import { isDoubted, stanceAt } from "../stance.ts";

/** Words commoner than this are too general to be a specific. */
const SPECIFIC = 5;
const PARAPHRASE = 0.55;

/** A sentence with this many specific words that the evidence lacks, and this share, is new matter. */
export interface NewMatter {
  words: number;
  share: number;
}

/** An answer is short and is shown as fact, so it gets less room than a summary does. */
export const NEW_MATTER = { prose: { words: 6, share: 0.6 }, answer: { words: 3, share: 0.7 } };

/** Words that talk about a subject, its sources or opinions of it, and add no fact. */
const GENERAL = new Set(
  [
    ...wordSet(`option choice selection variety range array assortment mix combination collection offering item menu
  amenity facility feature service experience atmosphere ambiance ambience vibe setting environment quality aspect
  establishment business venue eatery spot destination customer patron reviewer review guest diner visitor client
  rating feedback opinion comment complaint praise criticism concern issue problem reputation satisfaction
  overall additionally furthermore moreover however despite although unfortunately therefore generally particularly
  specifically especially according based provided mention note describe state report highlight express appreciate
  recommend suggest enjoy criticize complain commend rave indicate appear seem include offer provide receive
  positive negative mixed average excellent delicious tasty great wonderful amazing fantastic exceptional unique
  diverse various numerous extensive convenient convenience availability available popular favorite favourite
  information detail data passage source context answer question summary overview structured specific
  dish meal cuisine beverage drink product treat classic preference taste need occasion operation improvement
  else something everyone anyone those capacity population amount fee
  say says said tell told explain warn add confirm verify unable sorry please hope luck sound probably likely mean meant
  think thinking put fill fit match tick bet suit roughly expect pinned crow flies`),
  ].map(stem),
);
const OFFERS =
  /\b(?:has|have|offers?|offering|serves?|serving|sells?|selling|features?|featuring|boasts?|provides?|includes?|including|such as|there (?:is|are)|known for|famous for|speciali[sz](?:es|ing) in|comes with|made of)\b(?! (?:been|to|not|also|\w+ed|\w+ly)\b)/gi;
const LIST_ENDS =
  /[.;:!?(]|\b(?:that|which|who|but|while|for|to|in|on|at|from|by|making|is|are|was|were|it|they|about|has|have)\b/i;
const ENDS_ITEM = /^(?:\s*(?:[,.;:!?(]|$)| (?:and|or|with|as)\b)/;

const DESCRIBED =
  /(?<=(?:░\** is|\b[Ii]t is|\b[Ii]t['’]s) an? )[a-z][a-z -]{1,40}?(?=[.,;]| (?:in|on|at|near|with|that|and|about)\b)/g;

/** Endings of adjectives and of abstract nouns. */
const NOT_A_THING = /(?:ly|ed|ful|ous|ive|able|ing|al|ness|(?:ent|ion|[ae]nce)s?|(?:it|c)(?:y|ies))$/;

function vocabularyOf(passages: Passage[]): string[] {
  return [...new Set(passages.flatMap(({ words }) => words))].filter((word) => !isStopWord(word));
}

function isSpecific({ word }: Token, lexicon: Lexicon): boolean {
  return (
    /^[a-z]{3,}$/.test(word) &&
    !isStopWord(word) &&
    !GENERAL.has(stem(word)) &&
    lexicon.rarity(word) >= SPECIFIC
  );
}

function isKnown(word: string, evidence: Evidence, lexicon: Lexicon): boolean {
  const root = stem(word);
  if (evidence.derived(allStems).has(root)) return true;
  const isLike = likenessTo(word, lexicon);
  const isParaphrase = () =>
    evidence
      .derived(vocabularyOf)
      .some((other) => (root.length > 4 && other.includes(root)) || isLike(other) >= PARAPHRASE);
  return evidence.derived(isParaphrase, `word ${word}`);
}

/** Whether evidence has at least half of a text's specific words. A text with none is echoed by nothing. */
export function isEchoed(text: string, evidence: Evidence, lexicon: Lexicon): boolean {
  const specific = tokenize(text).filter((token) => isSpecific(token, lexicon));
  const known = specific.filter(({ word }) => isKnown(word, evidence, lexicon));
  return known.length > 0 && known.length >= specific.length / 2;
}

/** The head of each item in "it has a sauna, a gym and free bikes". */
function offeredThings({ text, rest, lexicon }: Sentence): Token[] {
  const found = new Map<number, Token>();
  for (const { end } of spansOf(rest, OFFERS)) {
    const tail = rest.slice(end, end + 200);
    const stop = LIST_ENDS.exec(tail);
    // In "it has wifi, and entry is free" the last noun is the next clause's subject.
    const isSubject = /^(?:is|are|was|were|has|have)$/.test(stop?.[0] ?? "");
    const list = tail.slice(0, stop?.index).replace(isSubject ? /(?:,|\band\b)[^,]*$/ : /$/, "");
    for (const token of tokenize(list)) {
      const thing = { word: token.word, start: end + token.start, end: end + token.end };
      const isHead =
        ENDS_ITEM.test(list.slice(token.end)) &&
        !NOT_A_THING.test(token.word) &&
        !/^ (?:to|in|on|for) (?!the|a )/.test(tail.slice(token.end));
      if (isHead && isSpecific(thing, lexicon) && stanceAt(text, thing) === "yes")
        found.set(thing.start, thing);
    }
  }
  return [...found.values()];
}

/** "It is a small hotel": some word of the kind must be in the evidence, or be like one that is. */
function kindClaims({ text, rest, lexicon }: Sentence): Claim[] {
  return spansOf(rest, DESCRIBED).flatMap(({ start, end }): Claim[] => {
    const phrase = rest.slice(start, end);
    const kind = findKinds(phrase).find((match) => match.end === phrase.length);
    if (!kind || stanceAt(text, { start, end }) !== "yes") return [];
    const said = words(phrase.slice(kind.start));
    const holds = (evidence: Evidence) => said.some((word) => isKnown(word, evidence, lexicon));
    return [{ start: start + kind.start, end, kind: "attribute", holds, locates: true }];
  });
}

/** What a place is said to be or have, and sentences made mostly of words that the evidence lacks. */
export function wordingClaims(sentence: Sentence, newMatter: NewMatter): Claim[] {
  const { text, rest, lexicon } = sentence;
  const claims = offeredThings(sentence).map(
    ({ word, start, end }): Claim => ({
      start,
      end,
      kind: "attribute",
      holds: (evidence) => isKnown(word, evidence, lexicon),
    }),
  );
  claims.push(...kindClaims(sentence));
  const specific = tokenize(rest).filter((token) => isSpecific(token, lexicon));
  const asserted =
    specific.length < newMatter.words ? [] : specific.filter((token) => !isDoubted(text, token));
  if (asserted.length < newMatter.words) return claims;
  const holds = (evidence: Evidence) => {
    const lacking = asserted.filter(({ word }) => !isKnown(word, evidence, lexicon)).length;
    return lacking < newMatter.words || lacking < asserted.length * newMatter.share;
  };
  return [
    ...claims,
    { start: asserted[0]?.start ?? 0, end: asserted.at(-1)?.end ?? 0, kind: "wording", holds, locates: true },
  ];
}
