import type { Progress } from "../../base/progress.ts";
import type { Shape } from "../../geo/shape.ts";
import type { Passage, Place } from "../../pack/records.ts";
import type { Article } from "../guide/article.ts";

export interface LinkReport {
  /** Listings in the covered area. */
  listings: number;
  byWikidata: number;
  byName: number;
  /** Sentences of prose attached to the places that they name. */
  mentions: number;
}

export function linkGuide(
  _mapPlaces: Place[],
  _articles: Article[],
  _options: { coverage?: Shape; progress?: Progress } = {},
): { places: Place[]; passages: Passage[]; report: LinkReport } {
  throw new Error("linkGuide is not written yet.");
}
