import { createHash } from "node:crypto";
import { distance, type Point } from "../../geo/point.ts";
import { kindsOfListing } from "../../kinds/catalog.ts";
import type { AreaKind, Listing, Place } from "../../pack/records.ts";
import { words } from "../../text/words.ts";
import { isSettlement } from "../gazetteer/area-basics.ts";
import type { Article } from "../guide/article.ts";

/** A listing as the place that it would be on its own. */
export interface Entry {
  place: Place;
  listing: Listing;
  setting: Setting;
  /** Metres from its article's position. */
  fromArticle: number;
}

/** Where an article is about. */
export interface Setting {
  article: Article;
  /** The folded words of its title. */
  town: string[];
  /** How far from its position the places that it describes can lie, in metres. */
  reach: number;
  /** For one scene of a longer text, that text's position, and the place that it is about when it names no other. */
  home?: Point;
  subject?: Listing;
}

const REACH: Record<AreaKind, number> = {
  district: 5000,
  town: 15_000,
  island: 50_000,
  region: 100_000,
  country: 500_000,
};
const FAME_OF_TYPE: Record<string, number> = {
  see: 0.3,
  do: 0.22,
  go: 0.25,
  buy: 0.17,
  eat: 0.17,
  drink: 0.15,
  sleep: 0.15,
};

function settingOf(article: Article): Setting {
  const town = words(article.page.title.replace(/ \(.*\)/, ""));
  return { article, town, reach: article.page.unlocated ? 0 : REACH[article.areaKind ?? "town"] };
}

/** An article's setting, or one for each of its scenes as if that were an article about its town. */
export function settingsOf(article: Article): Setting[] {
  const { page, scenes = [] } = article;
  if (scenes.length === 0) return [settingOf(article)];
  return scenes.map(({ area, lat, lng, listings, prose, subject, backdrop }) => {
    const areaKind = isSettlement(area) ? "town" : area.kind;
    const scene = { page: { ...page, title: area.name, lat, lng }, areaKind, listings, prose };
    return { ...settingOf(scene), home: page, subject: subject ?? backdrop };
  });
}

/** `G` and 44 bits. Packs store these, so the recipe must never change. */
function listingRef({ page, name }: Listing, earlierNamesakes: number): string {
  const digest = createHash("sha256").update(`${page}\n${name}\n${earlierNamesakes}`).digest("hex");
  return `G${Number.parseInt(digest.slice(0, 11), 16)}`;
}

function listingFame({ type, wikidata, text }: Listing, isLocated: boolean): number {
  const fame = (FAME_OF_TYPE[type] ?? 0.1) + (wikidata ? 0.15 : 0) + 0.12 * Math.min(1, text.length / 600);
  return isLocated ? fame : 0.75 * fame;
}

/** Fame moved a share of the way to 1. */
export function raised(fame: number, share: number): number {
  return Math.round(1000 * (fame + (1 - fame) * share)) / 1000;
}

/** The listings of an article that have a position, their own or else the article's. */
export function entriesOf(setting: Setting): Entry[] {
  const { page, listings } = setting.article;
  const seen = new Map<string, number>();
  return listings.flatMap(({ listing, position, kinds }) => {
    const namesakes = seen.get(listing.name) ?? 0;
    seen.set(listing.name, namesakes + 1);
    if (!position && page.unlocated) return [];
    const place: Place = {
      ref: listingRef(listing, namesakes),
      name: listing.name,
      lat: (position ?? page).lat,
      lng: (position ?? page).lng,
      kinds: kinds ?? kindsOfListing(listing),
      tags: {},
      fame: raised(0, listingFame(listing, position !== undefined)),
      listings: [listing],
    };
    if (!position) place.approximate = true;
    const fromArticle = page.unlocated ? Number.MAX_VALUE : distance(place, page);
    return { place, listing, setting, fromArticle };
  });
}
