import type { Progress } from "../../base/progress.ts";
import { distanceToShape, type Shape } from "../../geo/shape.ts";
import type { Passage, Place } from "../../pack/records.ts";
import type { Article } from "../guide/article.ts";
import { type Entry, entriesOf, type Setting, settingsOf } from "./entries.ts";
import { Groups } from "./groups.ts";
import { MapMatcher } from "./map-matcher.ts";
import { linkMentions } from "./mentions.ts";

export interface LinkReport {
  /** Listings in the covered area. */
  listings: number;
  byWikidata: number;
  byName: number;
  /** Sentences of prose attached to the places that they name. */
  mentions: number;
}

interface LinkOptions {
  /** Listings outside it are left out. */
  coverage?: Shape;
  progress?: Progress;
}

const COVERAGE_MARGIN = 500;

function linkListings(mapPlaces: Place[], settings: Setting[], { coverage, progress }: LinkOptions) {
  const matcher = new MapMatcher(mapPlaces);
  const groups = new Groups();
  const counts = { listings: 0, byWikidata: 0, byName: 0 };
  const [located, approximate]: [Entry[], Entry[]] = [[], []];
  for (const [done, setting] of settings.entries()) {
    progress?.("Linking listings to the map", done + 1, settings.length);
    for (const entry of entriesOf(setting)) {
      const isCovered = !coverage || distanceToShape(entry.place, coverage) <= COVERAGE_MARGIN;
      // A listing without coordinates may be on the map though its article's centre is not.
      if (!isCovered && !entry.place.approximate) continue;
      const identified = matcher.byWikidata(entry);
      const mapped = identified ?? matcher.byName(entry);
      if (mapped) {
        groups.addMapped(entry, mapped);
        counts[identified ? "byWikidata" : "byName"]++;
      } else if (isCovered) (entry.place.approximate ? approximate : located).push(entry);
      if (mapped || isCovered) counts.listings++;
    }
  }
  // Those with coordinates go first, so that the others can join them.
  const unmatched = located.concat(approximate);
  for (const [done, entry] of unmatched.entries()) {
    if (done % 1000 === 0) progress?.("Merging repeated listings", done, unmatched.length);
    if (groups.add(entry)) counts.byName++;
  }
  return { places: groups.places(mapPlaces), counts };
}

/** Joins a guide to a map, which may be empty. Every map place is returned; the inputs are left unchanged. */
export function linkGuide(
  mapPlaces: Place[],
  articles: Article[],
  options: LinkOptions = {},
): { places: Place[]; passages: Passage[]; report: LinkReport } {
  const settings = articles.flatMap(settingsOf);
  const listed = linkListings(mapPlaces, settings, options);
  const { places, passages, mentions } = linkMentions(listed.places, settings, options.progress);
  return { places, passages, report: { ...listed.counts, mentions } };
}
