import { minBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import type { Library } from "../../pack/library.ts";
import { namesOf } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { nameKey, words } from "../../text/words.ts";
import { hasName } from "../wording/places.ts";

export interface Tap extends Point {
  /** How far off a finger may be. */
  meters?: number | undefined;
  /** The label that it hit. */
  name?: string | undefined;
}

/** A park's or a river's label may be drawn this far from its pin. */
const LABEL_REACH = 3_000;
const MOST_READ = 60;

function around(point: Point, meters: number, library: Library, terms?: string[]): Place[] {
  const places: Place[] = [];
  for (const shelf of library.shelves("places")) {
    let read = 0;
    for (const { record } of shelf.nearest(point, meters, terms)) {
      if (!record.approximate) places.push(record);
      if (++read === MOST_READ) break;
    }
  }
  return places;
}

/** The place whose label was hit, or else the nearest, with a lean towards what is named and well known. */
export function tappedPlace({ meters = 30, name = "", ...point }: Tap, library: Library): Place | undefined {
  const [key, longest] = [nameKey(name), minBy(words(name), (word) => -word.length)];
  const labelled = longest
    ? around(point, Math.max(meters, LABEL_REACH), library, [term.nameWord(longest)]).filter(
        (place) =>
          distance(point, place) <= meters * 3 + (place.extent ?? 0) * 2 &&
          namesOf(place).some((each) => nameKey(each) === key),
      )
    : [];
  const lean = (place: Place) => (hasName(place) ? 0 : 0.5) + (place.closed ? 1 : 0) - place.fame / 2;
  return (
    minBy(labelled, (place) => distance(point, place)) ??
    minBy(around(point, meters, library), (place) => distance(point, place) / meters + lean(place))
  );
}
