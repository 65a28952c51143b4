import Flatbush from "flatbush";
import type { Progress } from "../../base/progress.ts";
import { boxesAround } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import { signatureOf } from "../../pack/same-name.ts";
import { parsedNames } from "../../pack/same-place.ts";
import type { Article } from "../guide/article.ts";
import { IdSet } from "../osm/id-set.ts";
import { hashOf } from "../scratch/id-map.ts";
import type { RecordList } from "../scratch/record-list.ts";
import { entriesOf, settingsOf } from "./entries.ts";
import { itemsOf, NEARBY, signaturesOfListed } from "./map-matcher.ts";
import { forPossibleNames, wordedNamesOf } from "./name-finder.ts";

type Test = (place: Place) => boolean;

/** A map with fewer places is cheaper to hold whole than to sift. */
const FEW_PLACES = 20_000;

/** A test that every place passes which the articles' prose, headings or titles may name. */
export function mayBeNamedIn(articles: Article[]): Test {
  const keys = new IdSet();
  for (const { page, prose, scenes = [] } of articles) {
    const excerpts = [...prose, ...scenes.flatMap((scene) => scene.prose)];
    const texts = new Set([page.title, ...excerpts.flatMap(({ text, section }) => [text, ...section])]);
    for (const text of texts) forPossibleNames(text, (key) => keys.add(hashOf(key)));
  }
  return (place) => wordedNamesOf(place).some((words) => keys.has(hashOf(words.join(""))));
}

/** A test that every place passes which a `MapMatcher` would weigh for one of the articles' listings. */
export function mayBeListedIn(articles: Article[]): Test {
  const entries = articles.flatMap(settingsOf).flatMap(entriesOf);
  if (entries.length === 0) return () => false;
  const items = new Set(entries.map(({ listing }) => listing.wikidata ?? ""));
  const signatures = new Set(
    entries.flatMap(({ place, setting }) => signaturesOfListed(parsedNames(place), setting.town)),
  );
  const boxes = entries.flatMap(({ place }) => boxesAround(place, place.approximate ? 0 : NEARBY));
  const tree = new Flatbush(boxes.length);
  for (const box of boxes) tree.add(...box);
  tree.finish();
  return (place) => {
    if (itemsOf(place).some((item) => items.has(item))) return true;
    const names = parsedNames(place);
    if (names.length === 0) return false;
    const isNear = boxesAround(place, place.extent ?? 0).some((box) => tree.search(...box).length > 0);
    return isNear || names.some((name) => signatures.has(signatureOf(name)));
  };
}

/** The places that pass any of the tests, by their indexes. A small map's are all taken. */
export function shortlist(
  places: RecordList<Place>,
  makeTests: () => Test[],
  progress?: Progress,
): Map<number, Place> {
  const tests = places.length < FEW_PLACES ? [() => true] : makeTests();
  const chosen = new Map<number, Place>();
  for (let index = 0; index < places.length; index++) {
    const place = places.at(index);
    if (tests.some((test) => test(place))) chosen.set(index, place);
    if (index % 1000 === 0) progress?.("Sifting the map's places", index, places.length);
  }
  return chosen;
}
