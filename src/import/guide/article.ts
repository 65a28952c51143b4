import type { Point } from "../../geo/point.ts";
import type { AreaKind, Excerpt, Listing, PackSource, Page } from "../../pack/records.ts";

/** A listing or marker as its article gives it, before it becomes or joins a place. */
export interface ArticleListing {
  listing: Listing;
  position?: Point;
}

/** A piece of travel writing, as every guide reader delivers it. */
export interface Article {
  page: Page;
  /** What the article says that it describes, when it is a destination. */
  areaKind?: AreaKind;
  listings: ArticleListing[];
  /** Its prose in reading order, in pieces of about a paragraph. */
  prose: Excerpt[];
}

export interface Guide {
  articles: Article[];
  source: PackSource;
}
