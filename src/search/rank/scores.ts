import type { Place } from "../../pack/records.ts";
import type { IdRange, Shelf } from "../../pack/shelf.ts";
import { FAME_TIERS, term } from "../../pack/terms.ts";

// Scores every place of a pack from its index alone, so that only the best have to be read.

/** Terms that stand for one thing that was said. A place scores for the best of them that it holds. */
export type Clue = [term: string, weight: number][];

const FAME_BONUS = 0.4;

/** Ids are grouped in runs of two to this power. */
const RUN_BITS = 6;

const fameTiers = new WeakMap<Shelf<Place>, Uint8Array>();

/** How many tiers of fame each place reaches. */
function fameTiersOf(shelf: Shelf<Place>): Uint8Array {
  let tiers = fameTiers.get(shelf);
  if (!tiers) {
    tiers = new Uint8Array(shelf.size);
    for (const tier of FAME_TIERS) for (const id of shelf.ids(term.fame(tier))) (tiers[id] as number)++;
    fameTiers.set(shelf, tiers);
  }
  return tiers;
}

/** The scores of one pack's places. Its arrays are kept between questions, as a country's take megabytes. */
export class Scores {
  #scores = new Float32Array(0);
  #lastClue = new Uint16Array(0);
  /** The highest score in each run of ids. Few runs hold a contender, and the rest are never looked into. */
  #peaks = new Float32Array(0);

  /** Replaces the scores. `postings` has the shelf's ids for each term of the clues. */
  count(shelf: Shelf<Place>, clues: Clue[], postings: Map<string, Uint32Array>): void {
    this.#clear(shelf.size);
    const fame = fameTiersOf(shelf);
    clues.forEach((clue, index) => {
      const held = clue.filter(([each]) => postings.get(each)?.length);
      for (const [each, weight] of held.sort((a, b) => b[1] - a[1]))
        this.#add(postings.get(each) as Uint32Array, weight, index + 1, fame);
    });
  }

  of(id: number): number {
    return this.#scores[id] as number;
  }

  /** The ids of highest score, among those above `floor`. */
  best(ranges: IdRange[], count: number, floor: number): number[] {
    if (ranges.length === 0) return [];
    const [scores, peaks] = [this.#scores, this.#peaks];
    let kept: number[] = [];
    let least = floor;
    const trim = () => {
      kept = [...new Set(kept)].sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, count);
      if (kept.length === count) least = scores[kept.at(-1) as number] ?? least;
    };
    for (const [start, end] of ranges) {
      for (let run = start >> RUN_BITS; run << RUN_BITS < end; run++) {
        if ((peaks[run] as number) <= least) continue;
        const last = Math.min(end, (run + 1) << RUN_BITS);
        for (let id = Math.max(start, run << RUN_BITS); id < last; id++) {
          if ((scores[id] as number) > least && kept.push(id) > 4 * count) trim();
        }
      }
    }
    trim();
    return kept;
  }

  #add(ids: Uint32Array, weight: number, clue: number, fame: Uint8Array): void {
    const [scores, lastClue, peaks] = [this.#scores, this.#lastClue, this.#peaks];
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i] as number;
      if (lastClue[id] === clue) continue;
      lastClue[id] = clue;
      const score = (scores[id] || FAME_BONUS * (fame[id] as number)) + weight;
      scores[id] = score;
      if (score > (peaks[id >> RUN_BITS] as number)) peaks[id >> RUN_BITS] = score;
    }
  }

  #clear(size: number): void {
    const runs = (size >> RUN_BITS) + 1;
    if (this.#scores.length < size) {
      this.#scores = new Float32Array(size);
      this.#lastClue = new Uint16Array(size);
      this.#peaks = new Float32Array(runs);
    } else {
      this.#scores.fill(0, 0, size);
      this.#lastClue.fill(0, 0, size);
      this.#peaks.fill(0, 0, runs);
    }
  }
}
