import { pinName } from "../../answer/wording/places.ts";
import { unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Listing, Place } from "../../pack/records.ts";
import { refBucket, term } from "../../pack/terms.ts";
import type { Context } from "../../search/context.ts";
import { mergePacks, refsOf } from "../../search/merge.ts";
import { addressSnippet } from "../../search/read/snippets.ts";
import { ownRef } from "./refs.ts";

export const MOST_DETAILS = 5;

/** Each field, the tags that hold it, and the listing's field that stands in for them. */
const FIELDS = [
  ["website", ["website", "contact:website", "url"], "website"],
  ["phone", ["phone", "contact:phone", "contact:mobile"], "phone"],
  ["opening_hours", ["opening_hours"], "hours"],
  ["fee", ["charge", "fee"], "price"],
  ["wheelchair", ["wheelchair"], undefined],
  ["wikipedia", ["wikipedia"], undefined],
  ["wikidata", ["wikidata"], "wikidata"],
] as const;

export type DetailField = "formatted_address" | (typeof FIELDS)[number][0];

/** A value of `/places/details`. What is not known is left out. */
export type DetailsRow = Partial<Record<DetailField, string>> & {
  name: string;
  blog_references?: { blog_count: number };
};

/** A field's value, and the tags or the listing that it was read from. */
export interface Detail {
  field: DetailField;
  value: string;
  from: { keys: string[] } | { listing: Listing; quote: string };
}

function listed({ listings = [] }: Place, field: DetailField, key: keyof Listing): Detail | undefined {
  const listing = listings.find((each) => each[key]);
  const value = listing?.[key] as string;
  return listing && { field, value, from: { listing, quote: value } };
}

function addressOf(place: Place): Detail | undefined {
  const field = "formatted_address";
  const mapped = addressSnippet(place);
  const address = mapped
    ? { field, value: mapped.text, from: { keys: mapped.keys } }
    : listed(place, field, "address");
  if (!address) return undefined;
  const town = place.town && !address.value.includes(place.town) ? `, ${place.town}` : "";
  return { ...address, field, value: address.value + town };
}

export function detailsOf(place: Place): Detail[] {
  const others = FIELDS.map(([field, keys, fallback]): Detail | undefined => {
    const key = keys.find((each) => place.tags[each]);
    const mapped = key && { field, value: place.tags[key] as string, from: { keys: [key] } };
    const written = fallback && listed(place, field, fallback);
    // A guide's price says more than `fee=yes`.
    return mapped?.value === "yes" ? (written ?? mapped) : (mapped ?? written);
  });
  return [addressOf(place), ...others].filter((detail) => detail !== undefined);
}

export function detailsRow(place: Place): DetailsRow {
  const pages = unique([...(place.listings ?? []), ...(place.mentions ?? [])].map(({ page }) => page));
  return {
    name: pinName(place),
    ...Object.fromEntries(detailsOf(place).map(({ field, value }) => [field, value])),
    ...(pages.length > 0 && { blog_references: { blog_count: pages.length } }),
  };
}

/** A place with what every pack says about it. Takes a ref as shown or as stored. */
export function placeByRef({ library }: Context, shown: string): Place | undefined {
  const ref = ownRef(shown);
  const lists = library
    .shelves("places")
    .map((shelf) => shelf.withTerm(term.ref(refBucket(ref))).filter((place) => refsOf(place).includes(ref)));
  return mergePacks(lists)[0];
}

/** Details under each ref as it was given. Refs that no pack has are left out. */
export function placeDetails(context: Context, refs: string[]): Record<string, DetailsRow> {
  if (refs.length > MOST_DETAILS)
    throw new GodwitError(`Ask for the details of at most ${MOST_DETAILS} places at once.`);
  return Object.fromEntries(
    refs.flatMap((ref) => {
      const place = placeByRef(context, ref);
      return place ? [[ref, detailsRow(place)]] : [];
    }),
  );
}
