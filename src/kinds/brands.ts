import type { Place } from "../pack/records.ts";
import { words as foldedWords, isStopWord, type Span } from "../text/words.ts";
import BRANDS from "./generated/brands.json" with { type: "json" };
import { isKindOf } from "./tagging.ts";
import { type Run, readWords, rememberLast, runsOf, spanOf, type Word, withoutOverlaps } from "./wording.ts";

export interface BrandMatch extends Span {
  name: string;
  kinds: string[];
  matches(place: Place): boolean;
}

/** The generated file. */
export interface StoredBrands {
  kindSets: string[];
  /** `name|Wikidata ids|index of its kinds` */
  rows: string[];
  /** Each name's row. It is stored as `~row` when the name is also ordinary English or a town. */
  keys: Record<string, number>;
}

interface Brand {
  row: number;
  name: string;
  kinds: string[];
  wikidata: string[];
}

/** "Marks & Spencer" and "Marks and Spencer" are one. */
const shareOf = (word: string) => (word === "and" ? "" : word);

export function brandKey(name: string): string {
  return foldedWords(name).map(shareOf).join("");
}

const { kindSets, rows, keys }: StoredBrands = BRANDS;

function lookUp(key: string): { brand: Brand; ordinary: boolean } | undefined {
  if (!Object.hasOwn(keys, key)) return undefined;
  const stored = keys[key] as number;
  const row = stored < 0 ? ~stored : stored;
  const [name = "", ids = "", kindSet] = (rows[row] as string).split("|");
  const kinds = (kindSets[Number(kindSet)] as string).split(" ");
  return { brand: { row, name, kinds, wikidata: ids.split(" ") }, ordinary: stored < 0 };
}

function isOfTrade({ kinds }: Brand, place: Place): boolean {
  // Mappers disagree on whether a branch is a café or fast food, a supermarket or a convenience store.
  const trade = (kind: string) =>
    kind
      .replace(/^amenity\/(?:restaurant|fast_food|cafe|ice_cream|pub|bar)\b.*/, "food")
      .replace(/^(shop|tourism)\/.*/, "$1");
  return place.kinds.some((kind) => kinds.some((own) => isKindOf(trade(kind), trade(own))));
}

function isBranch(brand: Brand, place: Place): boolean {
  const { tags } = place;
  const isOwnKey = (key: string) => lookUp(key)?.brand.row === brand.row;
  if (tags["brand:wikidata"]?.split(";").some((id) => brand.wikidata.includes(id))) return true;
  if ([tags.brand, tags["brand:en"]].some((each) => each && isOwnKey(brandKey(each)))) return true;
  if (!isOfTrade(brand, place)) return false;
  // A branch's name often adds its street or town: "Ibis Porto Centro".
  const names = [place.name, tags["name:en"], place.kinds[0] === "amenity/atm" ? tags.operator : undefined];
  return names.some((name) => {
    const parts = foldedWords(name ?? "").map(shareOf);
    const from = /^(?:the|hotel)$/.test(parts[0] ?? "") ? [0, 1] : [0];
    return from.some((start) => parts.some((_, end) => isOwnKey(parts.slice(start, end + 1).join(""))));
  });
}

/** The chain that a place belongs to, by its tag or else by a name that only a chain would have. */
export function chainOf(place: Place): string | undefined {
  if (place.tags.brand) return place.tags.brand;
  const found = lookUp(brandKey(place.name ?? ""));
  return found && !found.ordinary && isOfTrade(found.brand, place) ? found.brand.name : undefined;
}

/** An ordinary word is a brand when it is written as a name, and is all of that name. */
function isWrittenAsName(words: Word[], { from, to }: Run): boolean {
  const run = words.slice(from, to);
  if (run.length === words.length) return true;
  const [first, before, after] = [run[0] as Word, words[from - 1], words[to]];
  const continues =
    (before?.capitalised && !first.startsClause) ||
    (after?.capitalised && !after.startsClause && after.word !== "i");
  const asTown = /^(?:in|from|around|of)$/.test(before?.word ?? "");
  const capitals = (run.at(-1) as Word).capitalised && (first.capitalised || first.startsClause);
  return capitals && !continues && !asTown;
}

const brandsIn = rememberLast((question): BrandMatch[] => {
  const words = readWords(question);
  const found: (Run & { brand: Brand })[] = [];
  for (const { from, to, key } of runsOf(words, ({ typed }) => shareOf(typed))) {
    // People add and drop the s: "Tescos", "Sainsbury".
    const loosely = key.length > 4 ? lookUp(key.endsWith("s") ? key.slice(0, -1) : `${key}s`) : undefined;
    const exact = lookUp(key);
    const entry = exact ?? loosely;
    if (!entry || /^(?:st|saint|san|sao)$/.test(words[from - 1]?.word ?? "")) continue;
    // Small words may happen to spell a brand when joined: "for a" and Fora.
    const isAccident =
      to - from > foldedWords(entry.brand.name).length &&
      words.slice(from, to).some(({ typed }) => isStopWord(typed));
    const doubtful = entry.ordinary || isAccident || (!exact && !key.endsWith("s"));
    if (!doubtful || isWrittenAsName(words, { from, to })) found.push({ from, to, brand: entry.brand });
  }
  return withoutOverlaps(found.sort((a, b) => b.to - b.from - (a.to - a.from))).map(({ brand, ...run }) => ({
    ...spanOf(words, run),
    name: brand.name,
    kinds: brand.kinds,
    matches: (place) => isBranch(brand, place),
  }));
});

/** The chains that a question names, in its order. */
export function findBrands(question: string): BrandMatch[] {
  return [...brandsIn(question)];
}
