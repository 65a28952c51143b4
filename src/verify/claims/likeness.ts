import { type Lexicon, VECTOR_LENGTH } from "../../model/lexicon.ts";
import { dot } from "../../model/vectors.ts";
import { stem } from "../../text/words.ts";

/** Words for one thing that the vectors hold too far apart. */
const SYNONYMS = `floor storey story level|step stair|people person guest visitor seat spectator capacity space place
  |inhabitant resident people population|star rating rated|toilet restroom bathroom washroom wc loo|lift elevator
  |food cuisine dish meal fare|drink beverage|shop store|film movie|beer ale lager brew brewery|wine winery vino
  |dessert sweet|pastry baked bakery|seafood fish|cocktail bar`;

const GROUPS = SYNONYMS.split("|").map((group) => new Set(group.trim().split(" ").map(stem)));

/** How alike two words are in meaning, up to 1. Opposites score high too, so this never decides polarity. */
export function likeness(a: string, b: string, lexicon: Lexicon): number {
  const [first, second] = [stem(a), stem(b)];
  if (first === second || GROUPS.some((group) => group.has(first) && group.has(second))) return 1;
  const [x, y] = [lexicon.entry(a), lexicon.entry(b)];
  return x && y ? dot(x.vector, y.vector) / VECTOR_LENGTH ** 2 : 0;
}
