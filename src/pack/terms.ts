import { contentStems, nameKey, words } from "../text/words.ts";
import { brandsOf, namesOf } from "./names.ts";
import type { Listing, Place, Shelved } from "./records.ts";

/** The index terms, by what they stand for. The first letter keeps the families apart. */
export const term = {
  nameWord: (word: string) => `n${word}`,
  wholeName: (key: string) => `w${key}`,
  text: (stem: string) => `t${stem}`,
  kind: (kind: string) => `k${kind}`,
  tag: (key: string, value: string) => `f${key}=${value}`,
  fame: (tier: number) => `s${tier}`,
  ref: (ref: string) => `r${ref}`,
  page: (url: string) => `p${url}`,
  about: () => "a",
};

/** A place holds a term for each of these that its fame reaches, so ties are settled without reading it. */
export const FAME_TIERS = [0.2, 0.4, 0.6];

/** Tags whose values people search by. */
const FILTER_KEY = /^(?:cuisine|diet:.+|sport|religion|vending|toilets|atm|drinking_water|shower|ice_cream)$/;
/** Tags whose values describe a place in words. */
const DESCRIPTIVE_KEYS = ["description", "description:en", "cuisine", "sport", "inscription", "artist_name"];

export function tagValues(value: string | undefined): string[] {
  return (value ?? "")
    .toLowerCase()
    .split(/[;,]/)
    .map((part) => part.trim().replaceAll(" ", "_"))
    .filter(Boolean);
}

/** A kind and those above it: `amenity/restaurant/thai`, `amenity/restaurant`, `amenity`. */
export function kindLineage(kind: string): string[] {
  const lineage = [kind];
  for (let end = kind.length - 1; end >= 0; end--) if (kind[end] === "/") lineage.push(kind.slice(0, end));
  return lineage;
}

function listingTexts({ text, directions, address, price }: Listing): string[] {
  return [text, directions ?? "", address ?? "", price ?? ""];
}

/** All that is written about a place, apart from its names. */
export function descriptionsOf(place: Place): string[] {
  const texts = place.listings?.flatMap(listingTexts) ?? [];
  for (const { text } of place.mentions ?? []) texts.push(text);
  for (const key of DESCRIPTIVE_KEYS) texts.push(place.tags[key] ?? "");
  return texts.filter(Boolean);
}

const JOINED_PART = /\p{L}[-.&·]\p{L}/u;

function nameWords(name: string): string[] {
  if (!JOINED_PART.test(name)) return words(name);
  const joined = name.split(/\s+/).filter((part) => JOINED_PART.test(part));
  return words(name).concat(joined.map(nameKey));
}

// Plain loops, as this runs for every place of a country.
function placeTerms(place: Place): string[] {
  const terms = [term.ref(refBucket(place.ref))];
  const add = <Value>(values: Value[], termOf: (value: Value) => string) => {
    for (const value of values) terms.push(termOf(value));
  };
  for (const name of namesOf(place).concat(brandsOf(place))) add(nameWords(name), term.nameWord);
  for (const text of descriptionsOf(place)) add(contentStems(text), term.text);
  for (const kind of place.kinds) add(kindLineage(kind), term.kind);
  for (const tier of FAME_TIERS) if (place.fame >= tier) terms.push(term.fame(tier));
  for (const key in place.tags) {
    if (FILTER_KEY.test(key)) add(tagValues(place.tags[key]), (value) => term.tag(key, value));
  }
  if (place.aliases) add(place.aliases, (ref) => term.ref(refBucket(ref)));
  if (place.listings) add(place.listings, ({ page }) => term.page(page));
  if (place.mentions) add(place.mentions, ({ page }) => term.page(page));
  return terms;
}

/** Refs are indexed by their last four characters, which costs a fraction of a term for each. */
export function refBucket(ref: string): string {
  return ref.slice(-4);
}

/** What each kind of record can be found by. */
export const TERMS_OF: { [Layer in keyof Shelved]: (record: Shelved[Layer]) => string[] } = {
  places: placeTerms,
  addresses: ({ street }) => [term.wholeName(nameKey(street)), ...nameWords(street).map(term.nameWord)],
  pages: ({ url }) => [term.page(url)],
  passages: ({ page, section, text, about }) => [
    term.page(page),
    ...(about ? [term.about()] : []),
    ...[...section, text].flatMap(contentStems).map(term.text),
  ],
  gazetteer: ({ name, names = [], page }) => [
    ...[name, ...names].map((each) => term.wholeName(nameKey(each))),
    ...(page ? words(name).map(term.nameWord) : []),
    ...(page ? [term.page(page)] : []),
  ],
};
