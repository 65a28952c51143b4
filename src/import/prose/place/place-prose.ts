import { readFileSync } from "node:fs";
import { addTo, maxBy } from "../../../base/collections.ts";
import type { Progress } from "../../../base/progress.ts";
import { distance, type Point } from "../../../geo/point.ts";
import { Lexicon } from "../../../model/lexicon.ts";
import { LEXICON } from "../../../node/paths.ts";
import { nameKey, words } from "../../../text/words.ts";
import type { WorldGazetteer } from "../../gazetteer/world-gazetteer.ts";
import type { Article, ArticleListing, Scene } from "../../guide/article.ts";
import { PostFollower } from "./follow-post.ts";
import { itineraryOf } from "./itinerary.ts";
import { LocalGazetteer, type LocalMap } from "./local-gazetteer.ts";
import { FAR_FLUNG } from "./nouns.ts";
import { isSmall, NameReader } from "./reading.ts";
import { Sightings } from "./sightings.ts";
import { isRare } from "./spot-places.ts";
import { subjectOf } from "./subject.ts";

/** How often its text names each place. */
type Counts = Map<ArticleListing, number>;

/** What these sections of an encyclopedia name is gone, elsewhere or no place to visit. */
const NOT_FOR_VISITORS =
  /history|etymolog|twin|sister|relations|notable|people|demograph|media|popular culture|education|econom/i;
const ANOTHER_TOWN = 40_000;

function moveTo({ page }: Article, { lat, lng }: Point): void {
  Object.assign(page, { lat, lng });
  delete page.unlocated;
}

function placePost(article: Article, reader: NameReader): Counts | undefined {
  // A post with a position of its own is often named for the place there.
  const readings = reader.read(article.prose, article.page.unlocated ? "" : article.page.title);
  const runs = readings.flatMap(({ runs, heading = [] }) => [...heading, ...runs.flat()]);
  const itinerary = itineraryOf(article, runs, reader.gazetteer, reader.lexicon);
  if (!itinerary) return undefined;
  if (article.page.unlocated) moveTo(article, itinerary.home);
  const follower = new PostFollower(article.page, itinerary, reader);
  for (const reading of readings) follower.follow(reading);
  article.scenes = follower.scenes;
  return follower.finish();
}

function placeEncyclopedia(article: Article, reader: NameReader): Counts | undefined {
  const subject = subjectOf(article, reader.gazetteer);
  if (!subject) return undefined;
  const { area, entry, isArea } = subject;
  moveTo(article, entry.position as Point);
  const scene: Scene = { area, ...(entry.position as Point), listings: [entry], prose: article.prose };
  scene[isArea ? "backdrop" : "subject"] = entry.listing;
  article.scenes = [scene];
  if (!isArea || !isSmall(area)) return undefined;
  const sightings = new Sightings();
  for (const { excerpt, sentences, runs } of reader.read(article.prose)) {
    if (excerpt.section.some((heading) => NOT_FOR_VISITORS.test(heading))) continue;
    const seen = runs.flatMap((names, at) => {
      if (names.some(({ name }) => reader.isElsewhere(name, area))) return [];
      const places = names.flatMap((run) => reader.spot(run, scene, false) ?? []);
      return places.map((place) => ({ ...place, scene, excerpt, at }));
    });
    sightings.add({ sentences, sightings: seen }, false);
  }
  return sightings.list();
}

/**
 * Writers look back and ahead: "after Angkor Wat, the temples here…". A place that one text names once, and another
 * dwells on somewhere else, is only there.
 */
function dropAsides(articles: Article[], counts: Counts, lexicon: Lexicon): void {
  const namesakes = new Map<string, { entry: ArticleListing; scene: Scene; count: number }[]>();
  for (const scene of articles.flatMap(({ scenes = [] }) => scenes)) {
    for (const entry of scene.listings) {
      const { name } = entry.listing;
      const isOneOfAKind =
        !entry.position && (FAR_FLUNG.test(name) || words(name).some((word) => isRare(word, lexicon)));
      if (isOneOfAKind) addTo(namesakes, nameKey(name), { entry, scene, count: counts.get(entry) ?? 0 });
    }
  }
  for (const all of namesakes.values()) {
    const main = maxBy(all, ({ count }) => count) as (typeof all)[0];
    for (const { entry, scene, count } of all) {
      const isAside = FAR_FLUNG.test(entry.listing.name) ? count < main.count : 2 * count <= main.count;
      if (isAside && distance(scene, main.scene) > ANOTHER_TOWN)
        scene.listings = scene.listings.filter((other) => other !== entry);
    }
  }
}

/** Gives each text its position and its scenes, in place. One about nowhere is left with none. */
export function placeProse(
  articles: Article[],
  world: WorldGazetteer,
  map?: LocalMap,
  progress?: Progress,
): void {
  const reader = new NameReader(new LocalGazetteer(world, map), new Lexicon(readFileSync(LEXICON)));
  const counts: Counts = new Map();
  for (const [done, article] of articles.entries()) {
    progress?.("Finding the places in the writing", done + 1, articles.length);
    article.scenes = [];
    const place = article.clues?.genre === "encyclopedia" ? placeEncyclopedia : placePost;
    for (const [entry, count] of place(article, reader) ?? []) counts.set(entry, count);
  }
  dropAsides(articles, counts, reader.lexicon);
}
