import { lowerBound, sortedBy, unique } from "../../base/collections.ts";
import { boxesAround, type Point } from "../../geo/point.ts";
import type { Library } from "../../pack/library.ts";
import type { Area, Place } from "../../pack/records.ts";
import { idsIn, type Shelf } from "../../pack/shelf.ts";
import { FAME_TIERS, term } from "../../pack/terms.ts";
import { mergePacks } from "../../search/merge.ts";

// These run at every keystroke, so they choose by the index which few records to read.

const MOST_COMPLETIONS = 40;
const MOST_READ = 90;
const NEARBY_METERS = [1_500, 20_000];

function holds(ids: Uint32Array, id: number): boolean {
  return ids[lowerBound(ids, id)] === id;
}

/** The ids under a term and under its commonest completions. */
function idsStartingWith(shelf: Shelf<Point>, prefix: string): number[] {
  const terms = shelf.termsStartingWith(prefix);
  const chosen =
    terms.length <= MOST_COMPLETIONS
      ? terms
      : sortedBy(shelf.knownTerms(terms), ([each, count]) => (each === prefix ? -Infinity : -count))
          .slice(0, MOST_COMPLETIONS)
          .map(([each]) => each);
  return unique(chosen.flatMap((each) => [...shelf.ids(each)]));
}

/** Records that may hold all the words. A short list is left for the caller to test against the last. */
function candidateIds(shelf: Shelf<Place>, whole: string[], start: string): number[] {
  const [rarest, ...lists] = sortedBy(
    whole.map((word) => shelf.ids(term.nameWord(word))),
    (ids) => ids.length,
  );
  if (!rarest) return idsStartingWith(shelf, term.nameWord(start));
  const ids = [...rarest].filter((id) => lists.every((list) => holds(list, id)));
  if (ids.length <= MOST_READ / 6) return ids;
  const completed = new Set(idsStartingWith(shelf, term.nameWord(start)));
  return ids.filter((id) => completed.has(id));
}

function mostPromising(shelf: Shelf<Place>, ids: number[], most: number, near?: Point): number[] {
  if (ids.length <= most) return ids;
  const tiers = FAME_TIERS.map((tier) => shelf.ids(term.fame(tier)));
  const byFame = sortedBy(ids, (id) => -tiers.filter((tier) => holds(tier, id)).length);
  const ascending = Uint32Array.from(ids).sort();
  const within = (meters: number) =>
    near ? shelf.rangesIn(boxesAround(near, meters)).flatMap((range) => [...idsIn(ascending, range)]) : [];
  const nearby = NEARBY_METERS.flatMap(within);
  return unique([...byFame.slice(0, most / 2), ...nearby, ...byFame]).slice(0, most);
}

/** Some of the places whose names may hold these words and one beginning with `start`. */
export function placesStartingWith(whole: string[], start: string, library: Library, near?: Point): Place[] {
  const found = library
    .shelves("places")
    .map((shelf) => ({ shelf, ids: candidateIds(shelf, whole, start) }))
    .filter(({ ids }) => ids.length > 0);
  const share = Math.ceil(MOST_READ / Math.max(2, found.length));
  return mergePacks(
    found.map(({ shelf, ids }) => mostPromising(shelf, ids, share, near).map((id) => shelf.record(id))),
  );
}

/** Towns and regions of the packs themselves, since nothing can be said of the gazetteer's others. */
export function areasStartingWith(key: string, { packs }: Library): Area[] {
  return packs.flatMap((pack) => {
    const shelf = pack.shelf("gazetteer");
    return shelf ? idsStartingWith(shelf, term.wholeName(key)).map((id) => shelf.record(id)) : [];
  });
}
