import { sortedBy } from "../../base/collections.ts";
import type { Library } from "../../pack/library.ts";
import type { Passage, Place } from "../../pack/records.ts";
import { type IdRange, idsIn, type Shelf } from "../../pack/shelf.ts";
import { term } from "../../pack/terms.ts";
import type { Word } from "../question/words.ts";

// An article about one place is too long to index as that place, so its passages are searched instead.

const MOST_PASSAGES = 8;
const MOST_FOR_A_PLACE = 2;
const LEAST_WORDS = 2;

function bestPassages(shelf: Shelf<Passage>, words: Word[], ranges: IdRange[]): Passage[] {
  const about = shelf.ids(term.about());
  const scores = new Map<number, { score: number; words: number }>();
  for (const range of ranges) for (const id of idsIn(about, range)) scores.set(id, { score: 0, words: 0 });
  for (const { stem, weight } of words) {
    const ids = shelf.ids(term.text(stem));
    // The subject's own name is in most of its passages, and tells none from another.
    const scarcity = Math.log1p(shelf.size / (1 + ids.length));
    for (const id of ids) {
      const tally = scores.get(id);
      if (tally) [tally.score, tally.words] = [tally.score + Math.sqrt(weight) * scarcity, tally.words + 1];
    }
  }
  const matching = [...scores].filter(([, tally]) => tally.words >= LEAST_WORDS);
  return sortedBy(matching, ([, { score }]) => -score)
    .slice(0, MOST_PASSAGES)
    .map(([id]) => shelf.record(id));
}

/** The places whose own articles answer the words, each with those passages as its mentions. */
export function placesFromPassages(
  words: Word[],
  rangesOf: (shelf: Shelf<Passage>) => IdRange[],
  library: Library,
): Place[] {
  const places = new Map<string, Place>();
  const asked = words.filter(({ weight }) => weight > 0);
  for (const shelf of library.shelves("passages")) {
    if (shelf.ids(term.about()).length === 0) continue;
    for (const { about = "", page, section, text } of bestPassages(shelf, asked, rangesOf(shelf))) {
      const found = places.get(about);
      const place = found ?? library.place(about);
      const mentions = found?.mentions ?? [];
      if (place && mentions.length < MOST_FOR_A_PLACE)
        places.set(about, { ...place, mentions: [...mentions, { page, section, text }] });
    }
  }
  return [...places.values()];
}
