import { unique } from "../base/collections.ts";
import type { Place } from "./records.ts";

const NAME_KEY = /^(?:(?:alt|old|short|official|loc|int|nat|reg)_)?name(?::[a-z]{2,3}(?:[-_][A-Za-z]+)*)?$/;

export function isNameKey(key: string): boolean {
  return NAME_KEY.test(key);
}

/** A name without the notes that wikis leave in rendered text: "[dead link] Duna Pension". */
export function withoutNotes(name: string): string {
  return name.replace(/\[(?:(?:formerly )?dead link|citation needed)\]/g, "").trim();
}

/** Every name that a place goes by, in any language, the local one first. */
export function namesOf(place: Pick<Place, "name" | "tags" | "listings">): string[] {
  const names = place.name ? [place.name] : [];
  for (const key in place.tags) {
    if (isNameKey(key)) names.push(...(place.tags[key] as string).split(";"));
  }
  for (const { name, alt } of place.listings ?? []) names.push(name, ...(alt?.split(/[,;/]/) ?? []));
  return unique(names.map(withoutNotes).filter(Boolean));
}

/** The chain or network that a place belongs to. */
export function brandsOf({ tags }: Place): string[] {
  return unique([tags.brand, tags["brand:en"], tags.network].filter((brand) => brand !== undefined));
}
