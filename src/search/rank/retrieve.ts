import { sortedBy } from "../../base/collections.ts";
import { type Box, boxesAround } from "../../geo/point.ts";
import { boxesOf } from "../../geo/shape.ts";
import { kindTerms } from "../../kinds/find-kinds.ts";
import type { Library } from "../../pack/library.ts";
import type { Passage, Place } from "../../pack/records.ts";
import type { IdRange, Shelf } from "../../pack/shelf.ts";
import { term } from "../../pack/terms.ts";
import { allowedEdits, editDistance, oneEditAway, soundKey } from "../../text/spelling.ts";
import type { Context } from "../context.ts";
import { mergePacks } from "../merge.ts";
import type { Request } from "../question/request.ts";
import type { Word } from "../question/words.ts";
import { isSettlement } from "../where/senses.ts";
import { withPassages } from "./from-passages.ts";
import { type Clue, Scores } from "./scores.ts";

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

/** The best places by one measure, and how many of them are wanted. */
interface Shortlist {
  hits: { shelf: Shelf<Place>; id: number; score: number }[];
  room: number;
}

const MOST_AREAS = 6;
const LEAST_CHANCE = 0.03;
const MOST_COMPLETIONS = 30;
/** Slips after this many letters are found by scanning the index, and those within them by trying each. */
const PREFIX = 3;
const MOST_LISTED = 6;
/** Several packs together may fill this many times the room that one has. */
const SHARED_ROOM = 1.25;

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
function nearNames(word: Word, isLast: boolean): (shelf: Shelf<Place>) => string[] {
  const typed = word.word;
  if (
    typed.length < 4 ||
    typed.length > 30 ||
    /\d/.test(typed) ||
    (word.known && word.proper < 0.5 && !isLast)
  )
    return () => [];
  const [sound, limit] = [soundKey(typed), allowedEdits(typed)];
  const isAlike = (found: string) => {
    const edits = editDistance(typed, found.slice(1), 2);
    return edits <= limit || (edits === 2 && !word.known && soundKey(found.slice(1)) === sound);
  };
  const start = term.nameWord(typed.slice(0, PREFIX));
  const otherStarts = word.known ? [] : oneEditAway(typed, PREFIX).map(term.nameWord);
  return (shelf) => [
    ...shelf.termsStartingWith(start, typed.length - 1, typed.length + 3).filter(isAlike),
    ...(isLast ? shelf.termsStartingWith(term.nameWord(typed)).slice(0, MOST_COMPLETIONS) : []),
    ...shelf.knownTerms(otherStarts).map(([found]) => found),
  ];
}

/** Words that say where say little about which place it is there. */
function shareAboutPlace(word: Word, { mentions }: Request): number {
  const chances = mentions.filter(({ words }) => words.includes(word)).map(({ chance }) => chance);
  return 1 - 0.75 * Math.max(0, ...chances);
}

function nameClue(word: Word, request: Request): (shelf: Shelf<Place>) => Clue {
  const weight = (word.weight + word.rarity) * (0.4 + 0.3 * word.proper) * shareAboutPlace(word, request);
  const [before, after] = [request.words[word.index - 1]?.word, request.words[word.index + 1]?.word];
  const forms = [word.plain, `${word.word}s`, word.word.replace(/s$/, "")];
  const joined = [before && before + word.word, after && word.word + after].filter(
    (form) => form !== undefined,
  );
  const spelt: Clue = [
    [term.nameWord(word.word), weight],
    ...[...forms, ...joined].map((form): Clue[0] => [term.nameWord(form), 0.9 * weight]),
  ];
  const nearIn = nearNames(word, after === undefined);
  return (shelf) => [...spelt, ...nearIn(shelf).map((near): Clue[0] => [near, 0.7 * weight])];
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

function rangesOnPage(shelf: Shelf<Place> | Shelf<Passage>, url: string): IdRange[] {
  return Array.from(shelf.ids(term.page(url)), (id) => [id, id + 1]);
}

/** The clues that are the same in every pack. */
function cluesOf(request: Request) {
  const words = request.words.filter((word) => !word.stop || word.capital);
  const kinds = kindClues(request);
  return {
    words: words.map((word) => ({ nameIn: nameClue(word, request), text: textClue(word, request) })),
    kinds,
    faintKinds: kinds.map((clue): Clue => clue.map(([each, weight]) => [each, weight / 3])),
  };
}

const [byName, byText] = [new Scores(), new Scores()];

/** For each scope, a pack's best places: by their text among its listings, by their text, and by their names. */
function shortlistsOf(shelf: Shelf<Place>, clues: ReturnType<typeof cluesOf>, scopes: Scope[]): Shortlist[] {
  const names = clues.words.map(({ nameIn }) => nameIn(shelf));
  const texts = clues.words.map(({ text }, i) => [...(names[i] as Clue), ...text]);
  const all = [...texts, ...clues.kinds];
  const postings = shelf.idsOfEach(all.flatMap((clue) => clue.map(([each]) => each)));
  byName.count(shelf, [...names, ...clues.faintKinds], postings);
  byText.count(shelf, all, postings);
  const shortlist = (scores: Scores, ranges: IdRange[], room: number, floor = 0): Shortlist => ({
    room,
    hits: scores.best(ranges, room, floor).map((id) => ({ shelf, id, score: scores.of(id) })),
  });
  return scopes.flatMap((scope) => {
    const listed = scope.page ? rangesOnPage(shelf, scope.page) : [];
    const ranges: IdRange[] = scope.boxes ? [...shelf.rangesIn(scope.boxes), ...listed] : [[0, shelf.size]];
    // A paraphrase can share no word with its listing, so a small town's listings are all taken.
    const floor = listed.length > 0 && listed.length <= scope.byText * 0.7 ? -1 : 0;
    const { room, hits } = shortlist(byText, listed, scope.byText, floor);
    return [
      { room, hits: floor < 0 ? hits : hits.slice(0, MOST_LISTED) },
      shortlist(byText, ranges, scope.byText),
      shortlist(byName, ranges, scope.byName),
    ];
  });
}

/** Each pack's places among the best of them all. */
function retrieveFrom(shelves: Shelf<Place>[], request: Request, scopes: Scope[]): Place[][] {
  const clues = cluesOf(request);
  const shortlists = shelves.map((shelf) => shortlistsOf(shelf, clues, scopes));
  const ids = new Map(shelves.map((shelf) => [shelf, new Set<number>()]));
  shortlists[0]?.forEach(({ room }, i) => {
    const rivals = shortlists.flatMap((lists) => lists[i]?.hits ?? []);
    for (const { shelf, id } of sortedBy(rivals, ({ score }) => -score).slice(0, room * SHARED_ROOM))
      ids.get(shelf)?.add(id);
  });
  return Array.from(ids, ([shelf, kept]) => Array.from(kept, (id) => shelf.record(id)));
}

/**
 * Maps of regions compete for one shortlist, as the parts of a large map would, so that more of them cost little.
 * A guide has its own, since it says other things of the same places.
 */
function retrieveFromEach(library: Library, request: Request, scopes: Scope[]): Place[][] {
  const maps = library.packs.flatMap((pack) => (pack.meta.coverage && pack.shelf("places")) || []);
  const mapped = retrieveFrom(maps, request, scopes);
  return library
    .shelves("places")
    .flatMap((shelf) =>
      maps.includes(shelf) ? [mapped[maps.indexOf(shelf)] ?? []] : retrieveFrom([shelf], request, scopes),
    );
}

export function retrieve(request: Request, { library }: Context): Place[] {
  const scopes = scopesOf(request, library.bounds);
  const lists = retrieveFromEach(library, request, scopes);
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
