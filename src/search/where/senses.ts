import { addTo, sortedBy, unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Library } from "../../pack/library.ts";
import type { Area } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { editDistance, oneEditAway } from "../../text/spelling.ts";
import type { Word } from "../question/words.ts";

// Looks up runs of a question's words in the gazetteers.

export type Spelling = "exact" | "misspelt" | "partial";

export interface NamedRun {
  words: Word[];
  spelling: Spelling;
  areas: Area[];
}

const LONGEST_NAME = 5;
const INTACT_LETTERS = 4;
/** Past this many namesakes a word is a generic part of names, such as San or North. */
const MOST_PARTIAL_MATCHES = 8;
const SAME_TOWN_METERS = 12_000;
const SAME_REGION_METERS = 250_000;

export function isSettlement({ kind }: Area): boolean {
  return kind === "town" || kind === "district";
}

/** Gazetteers repeat each other. The earliest entry is kept, as packs know an area's shape best. */
function withoutRepeats(areas: Area[]): Area[] {
  const kept: Area[] = [];
  for (const area of areas) {
    const reach = isSettlement(area) ? SAME_TOWN_METERS : SAME_REGION_METERS;
    const twin = kept.findIndex(
      (other) =>
        (isSettlement(area) ? isSettlement(other) : other.kind === area.kind) &&
        !(area.page && other.page && area.page !== other.page) &&
        distance(area, other) < reach,
    );
    const other = kept[twin];
    if (!other) kept.push(area);
    else {
      const discs = [...(other.shape.discs ?? []), ...(area.shape.discs ?? [])];
      // Two guesses at a region's shape each miss parts of it.
      const shape = isSettlement(area) || other.shape.rings ? other.shape : { ...area.shape, discs };
      const texts = area.texts && other.texts && { texts: unique([...other.texts, ...area.texts]) };
      kept[twin] = { ...area, ...other, ...texts, shape, fame: Math.max(area.fame, other.fame) };
    }
  }
  return sortedBy(kept, (area) => -area.fame);
}

function areasWithTerms(
  library: Library,
  terms: string[],
  mostEach = Number.POSITIVE_INFINITY,
): Map<string, Area[]> {
  const found = new Map<string, Area[]>();
  if (terms.length === 0) return found;
  for (const shelf of library.shelves("gazetteer")) {
    for (const [known, count] of shelf.knownTerms(terms)) {
      if (count <= mostEach) for (const area of shelf.withTerm(known)) addTo(found, known, area);
    }
  }
  return found;
}

/** Terms that a name may be one slip from. A late slip leaves a start that few names share, which is quicker to scan for. */
function slipsOf(key: string, library: Library): string[] {
  const start = term.wholeName(key.slice(0, INTACT_LETTERS));
  const late = library
    .shelves("gazetteer")
    .flatMap((shelf) => shelf.termsStartingWith(start, key.length, key.length + 2))
    .filter((found) => editDistance(key, found.slice(1), 1) === 1);
  return unique([...oneEditAway(key, INTACT_LETTERS).map(term.wholeName), ...late]);
}

const SHORT_FORMS: Record<string, string> = { st: "saint", saint: "st", mt: "mount", ft: "fort" };

function keysOf(words: Word[]): string[] {
  const [first = "", ...rest] = words.map(({ word }) => word);
  const key = first + rest.join("");
  const other =
    rest.length > 0 && Object.hasOwn(SHORT_FORMS, first) ? [SHORT_FORMS[first] + rest.join("")] : [];
  return [key, ...other];
}

/** Most English words are also a village somewhere, so a lone word needs some sign of being a name. */
function mayBeName(run: Word[], all: Word[]): boolean {
  const [first, last] = [run[0] as Word, run.at(-1) as Word];
  if ((last.stop && !last.capital) || /^\d/.test(last.word)) return false;
  if (run.length > 1) return !first.stop || first.capital || first.word === "the";
  if (!first.capital && /^(?:town|city|village|cent(?:re|er))$/.test(first.word)) return false;
  // Terse questions open or close with their town, in lower case: "bath townhouse tour".
  const isAtEdge = (first.index === 0 || first === all.at(-1)) && !all.some((word) => word.capital);
  return (
    first.proper >= (isAtEdge ? 0.08 : 0.25) ||
    (first.weight > 0 && /^(?:in|near)$/.test(all[first.index - 1]?.word ?? ""))
  );
}

function runsOf(words: Word[]): Word[][] {
  return words.flatMap((_, start) => {
    const runs: Word[][] = [];
    for (let end = start + 1; end <= Math.min(words.length, start + LONGEST_NAME); end++) {
      const run = words.slice(start, end);
      if (run.length > 1 && run.at(-1)?.afterBreak) break;
      if (mayBeName(run, words)) runs.push(run);
    }
    return runs;
  });
}

/** Every run of words that names an area: exactly, with one slip, or by one word of a longer name. */
export function namedRuns(words: Word[], text: string, library: Library): NamedRun[] {
  const runs = runsOf(words);
  const exact = areasWithTerms(library, runs.flatMap(keysOf).map(term.wholeName));
  const found: NamedRun[] = [];
  const add = (run: Word[], spelling: Spelling, areas: Area[]) => {
    if (areas.length > 0) found.push({ words: run, spelling, areas: withoutRepeats(areas) });
  };
  for (const run of runs) {
    const areas = keysOf(run).flatMap((key) => exact.get(term.wholeName(key)) ?? []);
    const typed = text.slice(run[0]?.start, run.at(-1)?.end);
    // Of two-letter names only abbreviations count: KY, or "frankfort ky".
    add(
      run,
      "exact",
      typed.length > 2 ? areas : areas.filter((area) => !isSettlement(area) || run[0]?.capital),
    );
  }
  const settled = found.filter(({ areas }) => areas.some((area) => area.page || area.fame > 0.5));
  const isOpen = (word: Word) => !settled.some((run) => run.words.includes(word));
  for (const run of runs) {
    const [key = ""] = keysOf(run);
    if (
      run.length <= 3 &&
      key.length >= 5 &&
      key.length <= 24 &&
      run.some((word) => !word.known && isOpen(word))
    ) {
      const near = areasWithTerms(library, slipsOf(key, library));
      add(
        run,
        "misspelt",
        [...near.values()].flat().filter((area) => area.page || area.fame > 0.45),
      );
    }
    const [word] = run;
    if (word && run.length === 1 && word.proper > 0.7 && word.rarity > 6 && key.length > 3 && isOpen(word)) {
      add(
        run,
        "partial",
        [...areasWithTerms(library, [term.nameWord(key)], MOST_PARTIAL_MATCHES).values()].flat(),
      );
    }
  }
  return found;
}
