import Flatbush from "flatbush";
import QuickLRU from "quick-lru";
import { addTo, maxBy, unique } from "../../base/collections.ts";
import { boxesAround, distance } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import { type Name, signatureOf } from "../../pack/same-name.ts";
import { isAreaKind, kindFit, matchScore, parsedNames } from "../../pack/same-place.ts";
import type { Entry } from "./entries.ts";

/** Any named place this near a listing may be it. */
export const NEARBY = 250;
const WIKIDATA_REACH = 5000;
/** Namesakes this close together are parts of one place. */
const ONE_SITE = 200;

function cachedNames(): (place: Place) => Name[] {
  const cache = new QuickLRU<Place, Name[]>({ maxSize: 20_000 });
  return (place) => {
    const names = cache.get(place) ?? parsedNames(place);
    cache.set(place, names);
    return names;
  };
}

/** The candidate that best matches a listing. One without coordinates must leave no doubt. */
export function bestMatch(
  entry: Entry,
  candidates: Place[],
  names: (place: Place) => Name[],
): Place | undefined {
  const comparison = { town: entry.setting.town, reach: entry.setting.reach, names };
  const matches = candidates
    .map((place) => ({ place, score: matchScore(entry.place, place, comparison) - (place.closed ? 0.1 : 0) }))
    .filter(({ score }) => score > 0);
  const best = maxBy(matches, ({ score }) => score);
  if (!best || !entry.place.approximate) return best?.place;
  const hasRival = matches.some(
    ({ place, score }) => score > best.score - 0.2 && distance(place, best.place) > ONE_SITE,
  );
  return hasRival ? undefined : best.place;
}

/** The signatures of a listing's names, with its town's words and without. */
export function signaturesOfListed(names: Name[], town: string[]): string[] {
  return names
    .flatMap((name) => [name, { ...name, core: name.core.filter((word) => !town.includes(word)) }])
    .map(signatureOf);
}

export const itemsOf = ({ tags }: Place) => tags.wikidata?.split(";").map((id) => id.trim()) ?? [];

/** Finds the map object that a listing describes. */
export class MapMatcher {
  private readonly ids = new Map<string, Place[]>();
  private readonly signatures = new Map<string, Place[]>();
  private readonly named: Place[] = [];
  private readonly tree: Flatbush | undefined;
  private readonly names = cachedNames();

  constructor(places: Place[]) {
    for (const place of places) {
      for (const id of itemsOf(place)) addTo(this.ids, id, place);
      const signatures = unique(parsedNames(place).map(signatureOf));
      for (const signature of signatures) addTo(this.signatures, signature, place);
      if (signatures.length) this.named.push(place);
    }
    if (this.named.length === 0) return;
    this.tree = new Flatbush(this.named.length);
    for (const place of this.named) {
      const [south, west, north, east] = boxesAround(place, place.extent ?? 0)[0] ?? [0, 0, 0, 0];
      this.tree.add(west, south, east, north);
    }
    this.tree.finish();
  }

  byWikidata({ place: listed, listing, setting }: Entry): Place | undefined {
    const reach = listed.approximate ? 4 * setting.reach : WIKIDATA_REACH;
    // A listing may carry the id of the building that it is in, or of the town that it serves.
    const candidates = (this.ids.get(listing.wikidata ?? "") ?? []).filter(
      (place) => distance(listed, place) <= reach + (place.extent ?? 0) && kindFit(listed, place) !== "never",
    );
    return maxBy(candidates, (place) => matchScore(listed, place, { names: this.names }) + place.fame);
  }

  byName(entry: Entry): Place | undefined {
    const { tree } = this;
    if (!tree) return undefined;
    const { place: listed, setting } = entry;
    const namesakes = signaturesOfListed(this.names(listed), setting.town)
      .flatMap((signature) => this.signatures.get(signature) ?? [])
      .filter(
        (place) => distance(listed, place) <= Math.max(setting.reach, WIKIDATA_REACH) + (place.extent ?? 0),
      );
    const nearby = (listed.approximate ? [] : boxesAround(listed, NEARBY))
      .flatMap(([south, west, north, east]) => tree.search(west, south, east, north))
      .map((index) => this.named[index] as Place);
    // The town that a post is set in is not the station of that name.
    const isTown = setting.home && isAreaKind(listed.kinds[0]);
    const candidates = unique([...namesakes, ...nearby]).filter(
      ({ kinds }) => !isTown || isAreaKind(kinds[0]),
    );
    return bestMatch(entry, candidates, this.names);
  }
}
