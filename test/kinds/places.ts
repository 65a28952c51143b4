import { kindsOf } from "../../src/kinds/catalog.ts";
import type { Listing, Place, Tags } from "../../src/pack/records.ts";

/** Tags from `key=value, key=value`. */
export function tagsOf(text: string): Tags {
  return Object.fromEntries(text.split(", ").map((tag) => tag.split("=")));
}

export function listing(fields: Partial<Listing>): Listing {
  return { page: "https://example.org/Alder", section: [], text: "", type: "see", name: "Heron", ...fields };
}

export function place(tagText: string, more: Partial<Place> = {}): Place {
  const tags = tagsOf(tagText);
  return {
    ref: "N1",
    lat: 0,
    lng: 0,
    fame: 0,
    name: tags.name,
    kinds: kindsOf(tags, "point"),
    tags,
    ...more,
  };
}
