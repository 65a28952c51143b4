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
  return kind.split("/").map((_, dropped, parts) => parts.slice(0, parts.length - dropped).join("/"));
}

function listingTexts({ text, directions, address, price }: Listing): string[] {
  return [text, directions ?? "", address ?? "", price ?? ""];
}

/** All that is written about a place, apart from its names. */
export function descriptionsOf(place: Place): string[] {
  return [
    ...(place.listings ?? []).flatMap(listingTexts),
    ...(place.mentions ?? []).map((mention) => mention.text),
    ...DESCRIPTIVE_KEYS.map((key) => place.tags[key] ?? ""),
  ].filter(Boolean);
}

function nameWords(name: string): string[] {
  const joined = name.split(/\s+/).filter((part) => /\p{L}[-.&·]\p{L}/u.test(part));
  return [...words(name), ...joined.map(nameKey)];
}

function placeTerms(place: Place): string[] {
  const filters = Object.entries(place.tags).filter(([key]) => FILTER_KEY.test(key));
  return [
    ...[...namesOf(place), ...brandsOf(place)].flatMap(nameWords).map(term.nameWord),
    ...descriptionsOf(place).flatMap(contentStems).map(term.text),
    ...place.kinds.flatMap(kindLineage).map(term.kind),
    ...FAME_TIERS.filter((tier) => place.fame >= tier).map(term.fame),
    ...filters.flatMap(([key, value]) => tagValues(value).map((part) => term.tag(key, part))),
    ...[place.ref, ...(place.aliases ?? [])].map((ref) => term.ref(refBucket(ref))),
    ...[...(place.listings ?? []), ...(place.mentions ?? [])].map(({ page }) => term.page(page)),
  ];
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
