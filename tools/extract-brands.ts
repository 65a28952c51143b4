// Derives src/kinds/generated/brands.json from name-suggestion-index (BSD 3-clause licence).
// Run it after tools/extract-kinds.ts: npx tsx tools/extract-brands.ts
import { addTo, maxBy, sumBy, unique } from "../src/base/collections.ts";
import { brandKey, type StoredBrands } from "../src/kinds/brands.ts";
import { CUISINE_WORDS } from "../src/kinds/cuisines.ts";
import { phraseKey } from "../src/kinds/phrase-key.ts";
import { kindsOf } from "../src/kinds/tagging.ts";
import { STRENGTH, vocabulary } from "../src/kinds/vocabulary.ts";
import type { Tags } from "../src/pack/records.ts";
import { words } from "../src/text/words.ts";
import { placeNames, rarity, readPackagedJson, writeGenerated } from "./kinds/sources.ts";

interface Item {
  tags: Tags;
  matchNames?: string[];
  locationSet: { include?: unknown[] };
}

/** One trade of a brand, with the number of mapped places that bear its name. */
interface Outlet extends Item {
  kind: string;
  count: number;
}

const DIST = "name-suggestion-index/dist/json";
const { nsi } = readPackagedJson<{ nsi: Record<string, { items: Item[] }> }>(`${DIST}/nsi.min.json`);
const { keep: counts } = readPackagedJson<{ keep: Record<string, number> }>(
  `${DIST}/filtered/brands_keep.min.json`,
);

const FOR_TRAVELLERS =
  /^brands\/(?:amenity\/(?:fast_food|restaurant|cafe|ice_cream|pub|bar|fuel|charging_station|bank|pharmacy|car_rental|bicycle_rental|cinema|bureau_de_change|money_transfer)|tourism\/(?:hotel|motel|hostel)|leisure\/fitness_centre|shop\/(?:supermarket|convenience|bakery|chemist|department_store|clothes|shoes|sports|outdoor|electronics|mobile_phone|books|variety_store|cosmetics|doityourself|furniture|wholesale|alcohol|kiosk|newsagent|toys|coffee))$/;
const FEWEST_PLACES = 50;
/** So common that its name means the brand even when it is also an uncommon word. */
const HOUSEHOLD_NAME = 800;
const NICKNAMES: Record<string, string[]> = {
  "McDonald's": ["Maccas", "Maccies", "Mickey D's", "McDs", "McDo"],
  "Tim Hortons": ["Timmies", "Timmy's"],
  "Pret A Manger": ["Pret"],
  Starbucks: ["Sbux"],
  "Dunkin'": ["Dunkies"],
  "Marks & Spencer": ["Marks and Sparks"],
  Woolworths: ["Woolies"],
};
const CONTINENTAL = /^\d{3}$/;

const outletsByBrand = new Map<string, Outlet[]>();
for (const [path, { items }] of Object.entries(nsi).filter(([path]) => FOR_TRAVELLERS.test(path))) {
  const [, key = "", value = ""] = path.split("/");
  for (const item of items) {
    const name = item.tags["brand:en"] ?? item.tags.brand;
    if (!name || !/^[\p{sc=Latin}\P{L}]+$/u.test(name)) continue;
    const count = counts[`${key}/${value}|${item.tags.name ?? item.tags.brand}`] ?? 0;
    addTo(outletsByBrand, brandKey(name), {
      ...item,
      kind: kindsOf({ [key]: value }, "point")[0] as string,
      count,
    });
  }
}

const towns = placeNames(50_000);
const sizeOf = (outlets: Outlet[]) =>
  sumBy(
    new Map(outlets.map(({ kind, tags, count }) => [`${kind} ${tags.name}`, count])).values(),
    (count) => count,
  );

function isOrdinary(name: string, size: number): boolean {
  const parts = words(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "));
  const key = brandKey(name);
  if (towns.has(key) || vocabulary().senses.has(phraseKey(name)) || /^\d+$/.test(key)) return true;
  if (key.length <= 3 && size < HOUSEHOLD_NAME) return true;
  // A small chain's one short word is more often somebody's name.
  if (parts.length === 1 && key.length <= 7 && size < HOUSEHOLD_NAME / 4) return true;
  const rarest = Math.max(...parts.map((word) => (/^\d+$/.test(word) ? 10 : rarity(word))));
  if (rarity(key) <= (size < HOUSEHOLD_NAME ? 60 : 20)) return true;
  return parts.length > 1 && rarest <= (size < HOUSEHOLD_NAME / 4 ? 35 : 10);
}

/** "Pharmacy" and "Pizza" are brands somewhere, but never what a question means. Subway is both. */
function isGeneric(name: string, size: number): boolean {
  const key = phraseKey(name);
  const isKind = vocabulary().senses.get(key)?.strength === STRENGTH.name;
  return brandKey(name).length < 2 || CUISINE_WORDS.has(key) || (isKind && size < 10 * HOUSEHOLD_NAME);
}

const stored: StoredBrands = { kindSets: [], rows: [], keys: {} };
for (const [key, outlets] of [...outletsByBrand].sort((a, b) => sizeOf(b[1]) - sizeOf(a[1]))) {
  const size = sizeOf(outlets);
  const isWidespread = outlets.some(({ locationSet }) =>
    locationSet.include?.some((id) => CONTINENTAL.test(`${id}`)),
  );
  const main = maxBy(outlets, ({ count }) => count) as Outlet;
  const name = (main.tags["brand:en"] ?? main.tags.brand) as string;
  if ((size < FEWEST_PLACES && !isWidespread) || isGeneric(name, size)) continue;
  const otherNames = outlets
    .flatMap(({ tags, matchNames = [] }) => [
      tags.name,
      tags["name:en"],
      tags.short_name,
      tags.alt_name,
      ...matchNames,
    ])
    .filter((each): each is string => each !== undefined && /^[\p{sc=Latin}\P{L}]+$/u.test(each))
    .filter((each) => !outletsByBrand.has(brandKey(each)) && !isGeneric(each, 0) && words(each).length <= 4)
    // Only a household name is known by its first word: "Roman" is not Roman Originals.
    .filter((each) => size >= HOUSEHOLD_NAME || brandKey(each) !== words(name)[0])
    // Longer forms are found by the brand's own name.
    .filter((each) => !brandKey(each).startsWith(key) || isOrdinary(name, size));
  const row = stored.rows.length;
  for (const each of [name, ...otherNames])
    stored.keys[brandKey(each)] ??= isOrdinary(each, size) ? ~row : row;
  for (const each of NICKNAMES[name] ?? []) stored.keys[brandKey(each)] = row;
  const kindSet = unique([main, ...outlets].map(({ kind }) => kind)).join(" ");
  if (!stored.kindSets.includes(kindSet)) stored.kindSets.push(kindSet);
  const ids = unique(outlets.flatMap(({ tags }) => tags["brand:wikidata"] ?? []));
  stored.rows.push([name, ids.join(" "), stored.kindSets.indexOf(kindSet)].join("|"));
}

writeGenerated("brands", stored);
