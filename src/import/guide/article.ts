import type { Point } from "../../geo/point.ts";
import type { Area, AreaKind, Excerpt, Listing, PackSource, Page } from "../../pack/records.ts";

/** A listing or marker as its article gives it, before it becomes or joins a place. */
export interface ArticleListing {
  listing: Listing;
  position?: Point;
  /** What it is, when the listing's own words would mislead. */
  kinds?: string[];
}

/** What a text that is no guide says about where it is set. */
export interface Clues {
  genre: "post" | "encyclopedia";
  /** Given as its whereabouts. */
  places: string[];
  tags: string[];
}

/** A stretch of such a text that is set in one area. Places with no position of their own take the scene's. */
export interface Scene extends Point {
  area: Area;
  /** The places that it names. */
  listings: ArticleListing[];
  prose: Excerpt[];
  /** The one place that all of it is about. */
  subject?: Listing;
  /** Failing that, the area itself as a place: what is being described when no place in it is. */
  backdrop?: Listing;
}

/** A piece of travel writing, as every guide reader delivers it. */
export interface Article {
  page: Page;
  /** What the article says that it describes, when it is a destination. */
  areaKind?: AreaKind;
  listings: ArticleListing[];
  /** Its prose in reading order, in pieces of about a paragraph. */
  prose: Excerpt[];
  /** Present in a post or an encyclopedia's article, whose `scenes` are worked out from them. */
  clues?: Clues;
  scenes?: Scene[];
}

export interface Guide {
  articles: Article[];
  source: PackSource;
}
