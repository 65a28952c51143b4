import { addTo, unique } from "../base/collections.ts";
import type { Excerpt, Place } from "../pack/records.ts";
import { isSamePlace } from "../pack/same-place.ts";

export function refsOf({ ref, aliases = [] }: Place): string[] {
  return [ref, ...aliases];
}

export function isOnMap({ ref }: Place): boolean {
  return !ref.startsWith("G");
}

function joined<T extends Excerpt>(first: T[] = [], second: T[] = []): T[] {
  return [...first, ...second.filter((b) => !first.some((a) => a.page === b.page && a.text === b.text))];
}

/** The map's record leads, or else the one that knows its position, and the other adds what is written about the place. */
function merged(a: Place, b: Place): Place {
  const standing = (place: Place) => (isOnMap(place) ? 2 : Number(!place.approximate));
  const [lead, other] = standing(a) >= standing(b) ? [a, b] : [b, a];
  return {
    ...lead,
    aliases: unique([...refsOf(lead), ...refsOf(other)]).slice(1),
    fame: Math.max(lead.fame, other.fame),
    listings: joined(lead.listings, other.listings),
    mentions: joined(lead.mentions, other.mentions),
  };
}

/** One list from several packs' lists, in which a place that two packs hold appears once. */
export function mergePacks(lists: Place[][]): Place[] {
  const [first = [], ...rest] = lists.filter((list) => list.length > 0);
  const places = [...first];
  for (const list of rest) {
    const byRef = new Map<string, number[]>();
    places.forEach((place, index) => {
      for (const ref of refsOf(place)) addTo(byRef, ref, index);
    });
    const earlier = [...places];
    for (const place of list) {
      const index =
        refsOf(place).flatMap((ref) => byRef.get(ref) ?? [])[0] ??
        earlier.findIndex((other) => Math.abs(other.lat - place.lat) < 0.1 && isSamePlace(other, place));
      if (index < 0) places.push(place);
      else places[index] = merged(places[index] as Place, place);
    }
  }
  return places;
}
