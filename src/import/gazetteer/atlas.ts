import { addTo, sortedBy } from "../../base/collections.ts";
import type { Progress } from "../../base/progress.ts";
import { hilbertKey } from "../../geo/hilbert.ts";
import type { Point } from "../../geo/point.ts";
import type { PackSource, Page } from "../../pack/records.ts";
import type { Article, Guide } from "../guide/article.ts";
import { type Destination, describe, findByTitle } from "./destination.ts";
import { mostCentral } from "./discs.ts";
import { adoptOrphans, ancestorsOf, joinFamilies, placeWithin } from "./hierarchy.ts";
import { type LeadRegion, leadRegions } from "./lead-regions.ts";
import type { WorldGazetteer } from "./world-gazetteer.ts";

/** Guides with their geography worked out. Any number of packs can be built from one. */
export interface Atlas {
  /** By URL. */
  articles: Map<string, Article>;
  /** By URL. */
  destinations: Map<string, Destination>;
  regions: LeadRegion[];
  sources: PackSource[];
}

function moveTo(page: Page, { lat, lng }: Point): void {
  Object.assign(page, { lat, lng });
  delete page.unlocated;
}

/** Places the articles that have no position by their titles, amid the articles below them, or in their town. */
function locate(articles: Map<string, Article>, world: WorldGazetteer): void {
  for (const article of articles.values()) {
    const found = article.page.unlocated && !article.clues && findByTitle(article, world);
    if (!found) continue;
    moveTo(article.page, found);
    article.areaKind ??= found.kind;
  }
  const below = new Map<Article, Page[]>();
  for (const article of articles.values()) {
    if (article.page.unlocated || !article.areaKind) continue;
    for (const above of ancestorsOf(article, articles)) {
      if (above.page.unlocated) addTo(below, above, article.page);
    }
  }
  for (const [article, pages] of below) {
    moveTo(article.page, mostCentral(pages));
    article.areaKind ??= "region";
  }
  for (const article of articles.values()) {
    const town = articles.get(article.page.parent ?? "");
    if (!article.page.unlocated || town?.areaKind !== "town" || town.page.unlocated) continue;
    moveTo(article.page, town.page);
    article.areaKind ??= "district";
  }
}

/** Works out where each article is, what area it describes and what lies above it. Changes their pages. */
export function makeAtlas(guides: Guide[], world: WorldGazetteer, progress?: Progress): Atlas {
  // Where guides overlap, the later copy of an article wins.
  const articles = new Map(guides.flatMap((guide) => guide.articles).map((each) => [each.page.url, each]));
  locate(articles, world);
  // Neighbours in turn read the same blocks of the gazetteer.
  const inOrder = sortedBy(articles.values(), ({ page }) => hilbertKey(page));
  const destinations = inOrder.flatMap((article, done) => {
    progress?.("Placing articles", done + 1, inOrder.length);
    return article.areaKind && !article.page.unlocated ? describe(article, article.areaKind, world) : [];
  });
  const missingParents = adoptOrphans(destinations, articles);
  joinFamilies(destinations, articles);
  const regions = leadRegions(destinations, missingParents, world);
  for (const { area, members } of sortedBy(regions, ({ area }) => area.fame)) {
    for (const member of members) placeWithin(member, [area.name]);
  }
  return {
    articles,
    destinations: new Map(destinations.map((each) => [each.article.page.url, each])),
    regions,
    sources: guides.map(({ source }) => source),
  };
}
