import { sortedBy } from "../../base/collections.ts";
import { type Box, boxesAround } from "../../geo/point.ts";
import { boxesOf } from "../../geo/shape.ts";
import { kindTerms } from "../../kinds/find-kinds.ts";
import type { Passage, Place } from "../../pack/records.ts";
import type { IdRange, Shelf } from "../../pack/shelf.ts";
import { FAME_TIERS, term } from "../../pack/terms.ts";
import { allowedEdits, editDistance, oneEditAway, soundKey } from "../../text/spelling.ts";
import type { Context } from "../context.ts";
import { mergePacks } from "../merge.ts";
import type { Request } from "../question/request.ts";
import type { Word } from "../question/words.ts";
import { isSettlement } from "../where/senses.ts";
import { withPassages } from "./from-passages.ts";

// The first stage: a few dozen places for each part of the world that the question may be about.

/** Where to look, and how many places to take for their text and for their names. */
interface Scope {
  /** Missing for the whole world. */
  boxes?: Box[] | undefined;
  /** An article whose listings count wherever they are. */
  page?: string | undefined;
  /** Posts that pass through, though they may lie elsewhere. */
  texts?: string[] | undefined;
  byText: number;
  byName: number;
}

/** Terms that stand for one thing that was said. A place scores for the best of them that it holds. */
type Clue = [term: string, weight: number][];

const MOST_AREAS = 6;
const LEAST_CHANCE = 0.03;
const MOST_COMPLETIONS = 30;
/** Slips after this many letters are found by scanning the index, and those within them by trying each. */
const PREFIX = 3;
const FAME_BONUS = 0.4;

function scopesOf({ mentions, anchor }: Request, bounds: Box[] | undefined): Scope[] {
  const senses = mentions.flatMap((mention) => mention.senses).filter(({ chance }) => chance > LEAST_CHANCE);
  const likeliest = sortedBy(senses, ({ chance }) => -chance).slice(0, MOST_AREAS);
  const hasTown = likeliest.some(({ area, chance }) => chance > 0.5 && isSettlement(area));
  const scopes: Scope[] = likeliest.map(({ area, chance }) => ({
    boxes: boxesOf(area.shape, area.kind === "district" ? 1_000 : 6_000),
    page: area.page,
    texts: area.texts,
    byText: Math.round((hasTown && !isSettlement(area) ? 6 : 56) * chance ** 0.7),
    byName: Math.ceil(7 * Math.sqrt(chance)),
  }));
  if (anchor) {
    scopes.push(
      { boxes: boxesAround(anchor, 400), byText: 5, byName: 5 },
      { boxes: boxesAround(anchor, 4_000), byText: 40, byName: 7 },
      { boxes: boxesAround(anchor, 40_000), byText: 16, byName: 5 },
    );
  }
  const placed = anchor ? 1 : (likeliest[0]?.chance ?? 0);
  return [
    ...scopes,
    { boxes: bounds, byText: Math.round(2 + 48 * (1 - placed)), byName: Math.round(3 + 14 * (1 - placed)) },
  ];
}

/** Name words in a pack that a word may be a slip for, another romanisation of, or the start of. */
function nearNames(word: Word, isLast: boolean, shelf: Shelf<Place>): string[] {
  const typed = word.word;
  if (
    typed.length < 4 ||
    typed.length > 30 ||
    /\d/.test(typed) ||
    (word.known && word.proper < 0.5 && !isLast)
  )
    return [];
  const [sound, limit] = [soundKey(typed), allowedEdits(typed)];
  const completions = isLast ? shelf.termsStartingWith(term.nameWord(typed)).slice(0, MOST_COMPLETIONS) : [];
  const alike = shelf
    .termsStartingWith(term.nameWord(typed.slice(0, PREFIX)), typed.length - 1, typed.length + 3)
    .filter((found) => {
      const edits = editDistance(typed, found.slice(1), 2);
      return edits <= limit || (edits === 2 && !word.known && soundKey(found.slice(1)) === sound);
    })
    .concat(completions);
  if (word.known) return alike;
  const otherStarts = oneEditAway(typed, PREFIX).map(term.nameWord);
  return [...alike, ...shelf.knownTerms(otherStarts).map(([found]) => found)];
}

/** Words that say where say little about which place it is there. */
function shareAboutPlace(word: Word, { mentions }: Request): number {
  const chances = mentions.filter(({ words }) => words.includes(word)).map(({ chance }) => chance);
  return 1 - 0.75 * Math.max(0, ...chances);
}

function nameClue(word: Word, request: Request, shelf: Shelf<Place>): Clue {
  const weight = (word.weight + word.rarity) * (0.4 + 0.3 * word.proper) * shareAboutPlace(word, request);
  const [before, after] = [request.words[word.index - 1]?.word, request.words[word.index + 1]?.word];
  const forms = [word.plain, `${word.word}s`, word.word.replace(/s$/, "")];
  const joined = [before && before + word.word, after && word.word + after].filter(
    (form) => form !== undefined,
  );
  return [
    [term.nameWord(word.word), weight],
    ...[...forms, ...joined].map((form): Clue[0] => [term.nameWord(form), 0.9 * weight]),
    ...nearNames(word, after === undefined, shelf).map((near): Clue[0] => [near, 0.7 * weight]),
  ];
}

function textClue(word: Word, request: Request): Clue {
  const weight = word.weight * shareAboutPlace(word, request);
  const next = request.words[word.index + 1];
  const stems = [word.stem, word.plainStem, ...(next ? [word.word + next.stem] : [])];
  return stems.map((stem) => [term.text(stem), weight]);
}

function kindClues({ kinds, wishes }: Request): Clue[] {
  return [
    ...kinds.map((match): Clue => kindTerms(match.kinds).map((each) => [each, 3.5 * match.strength])),
    ...wishes.map((wish): Clue => (wish.terms ?? []).map((each) => [each, 2])),
  ];
}

/** Room to score every place of the largest pack, kept between questions: a country's takes megabytes. */
let scratch = { byName: new Float32Array(0), byText: new Float32Array(0), lastClue: new Uint16Array(0) };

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

function scoresOf(shelf: Shelf<Place>, clues: Clue[], into: "byName" | "byText"): Float32Array {
  const { size } = shelf;
  if (scratch.lastClue.length < size) {
    scratch = {
      byName: new Float32Array(size),
      byText: new Float32Array(size),
      lastClue: new Uint16Array(size),
    };
  }
  const scores = scratch[into].fill(0, 0, size);
  const lastClue = scratch.lastClue.fill(0, 0, size);
  const fame = fameTiersOf(shelf);
  clues.forEach((clue, index) => {
    for (const [each, weight] of sortedBy(clue, ([, weight]) => -weight)) {
      const ids = shelf.ids(each);
      for (let i = 0; i < ids.length; i++) {
        const id = ids[i] as number;
        if (lastClue[id] === index + 1) continue;
        lastClue[id] = index + 1;
        scores[id] = (scores[id] || FAME_BONUS * (fame[id] as number)) + weight;
      }
    }
  });
  return scores;
}

/** The ids of highest score, among those above `floor`. */
function best(scores: Float32Array, ranges: IdRange[], count: number, floor: number): number[] {
  let kept: number[] = [];
  let least = floor;
  const trim = () => {
    kept = [...new Set(kept)].sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, count);
    if (kept.length === count) least = scores[kept.at(-1) as number] ?? least;
  };
  for (const [start, end] of ranges) {
    for (let id = start; id < end; id++) {
      if ((scores[id] as number) > least && kept.push(id) > 4 * count) trim();
    }
  }
  trim();
  return kept;
}

function rangesOnPage(shelf: Shelf<Place> | Shelf<Passage>, url: string): IdRange[] {
  return Array.from(shelf.ids(term.page(url)), (id) => [id, id + 1]);
}

function retrieveFrom(shelf: Shelf<Place>, request: Request, scopes: Scope[]): Place[] {
  const words = request.words.filter((word) => !word.stop || word.capital);
  const names = words.map((word) => nameClue(word, request, shelf));
  const kinds = kindClues(request);
  const faintKinds = kinds.map((clue): Clue => clue.map(([each, weight]) => [each, weight / 3]));
  const byName = scoresOf(shelf, [...names, ...faintKinds], "byName");
  const byText = scoresOf(
    shelf,
    [...words.map((word, i) => [...(names[i] as Clue), ...textClue(word, request)]), ...kinds],
    "byText",
  );
  const ids = new Set<number>();
  for (const scope of scopes) {
    const listed = scope.page ? rangesOnPage(shelf, scope.page) : [];
    const ranges: IdRange[] = scope.boxes ? [...shelf.rangesIn(scope.boxes), ...listed] : [[0, shelf.size]];
    // A paraphrase can share no word with its listing, so a small town's listings are all taken.
    const floor = listed.length > 0 && listed.length <= scope.byText * 0.7 ? -1 : 0;
    for (const id of best(byText, listed, scope.byText, floor).slice(0, floor < 0 ? undefined : 6))
      ids.add(id);
    for (const id of best(byText, ranges, scope.byText, 0)) ids.add(id);
    for (const id of best(byName, ranges, scope.byName, 0)) ids.add(id);
  }
  return Array.from(ids, (id) => shelf.record(id));
}

export function retrieve(request: Request, { library }: Context): Place[] {
  const scopes = scopesOf(request, library.bounds);
  const lists = library.shelves("places").map((shelf) => retrieveFrom(shelf, request, scopes));
  const isPlaced = request.anchor || request.mentions.some(({ chance }) => chance > 0.5);
  const areas = isPlaced ? scopes.slice(0, -1) : scopes;
  const rangesOf = (shelf: Shelf<Passage>) =>
    areas.flatMap(({ boxes, texts = [] }): IdRange[] =>
      boxes
        ? [...shelf.rangesIn(boxes), ...texts.flatMap((url) => rangesOnPage(shelf, url))]
        : [[0, shelf.size]],
    );
  return withPassages(mergePacks(lists), request, rangesOf, library);
}
