import { type Lexicon, VECTOR_LENGTH } from "../../model/lexicon.ts";
import { dot } from "../../model/vectors.ts";
import { stem } from "../../text/words.ts";

/** Words for one thing that the vectors hold too far apart. */
const SYNONYMS = `floor storey story level|step stair|people person guest visitor seat spectator capacity space place
  |inhabitant resident people population|star rating rated|toilet restroom bathroom washroom wc loo|lift elevator
  |food cuisine dish meal fare|drink beverage|shop store|film movie|beer ale lager brew brewery|wine winery vino
  |dessert sweet|pastry baked bakery|seafood fish|cocktail bar|cafe coffee|pub bar`;

const GROUPS = SYNONYMS.split("|").map((group) => group.trim().split(" ").map(stem));

/** Tells how alike in meaning other words are, up to 1. Opposites score high too, so this never decides polarity. */
export function likenessTo(word: string, lexicon: Lexicon): (other: string) => number {
  const root = stem(word);
  const same = new Set([root, ...GROUPS.flatMap((group) => (group.includes(root) ? group : []))]);
  const vector = lexicon.entry(word)?.vector;
  return (other) => {
    if (same.has(stem(other))) return 1;
    const entry = vector && lexicon.entry(other);
    return entry ? dot(vector, entry.vector) / VECTOR_LENGTH ** 2 : 0;
  };
}
