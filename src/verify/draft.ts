import { pinName } from "../answer/wording/places.ts";
import { maxBy, sumBy, unique } from "../base/collections.ts";
import { namesOf } from "../pack/names.ts";
import type { Place } from "../pack/records.ts";
import { isSamePlace } from "../pack/same-place.ts";
import type { Context } from "../search/context.ts";
import type { Request } from "../search/question/request.ts";
import { visibleText } from "../text/markup.ts";
import { isStopWord, type Span, type Token, tokenize, words } from "../text/words.ts";
import { PlaceFinder } from "./claims/places.ts";
import { type MapObject, pinnedRefs } from "./map-object.ts";
import type { Retrieval } from "./retrieval.ts";

/** Words that name one of the places in the evidence, or several namesakes. */
export interface Naming extends Span {
  places: Place[];
  /** The sentence only takes its bearings from it. */
  isLandmark: boolean;
}

/** A model's final answer, read once for all the gates. */
export interface Draft {
  /** As written, without the map object. */
  prose: string;
  /** The model's own visible words: quotations and citations' labels are blanked. */
  own: string;
  links: { label: string; handle: string }[];
  object: MapObject;
  /** The main place first. */
  pins: Place[];
  namings: Naming[];
  request: Request;
  retrieval: Retrieval;
  context: Context;
}

const ASIDE = /\([^()]*\)|\[[^[\]]*\]/g;
const QUOTATION = /“[^“”]*”|"[^"]*"/g;
/** This much of a name, by the rarity of its words, stands for all of it: "Kiasma" for "Kiasma Museum". */
const MOST_OF_A_NAME = 0.55;
/** Less will do with three capitalised words, or one this rare: "the Clérigos Tower" for "Torre dos Clérigos". */
const [PART_OF_A_NAME, PROPER_WORD] = [0.35, 8];

const blank = (text: string) => "░".repeat(text.length);

export function allNames(place: Place): string[] {
  const names = [pinName(place), ...namesOf(place)];
  return unique([...names, ...names.map((name) => name.replace(ASIDE, " ").trim() || name)]);
}

export function isArea({ kinds }: Place): boolean {
  return /^(?:place|boundary)\/(?!square)/.test(kinds[0] ?? "");
}

/** The retrieved record of a place that a page lists, since two packs may each have their own. */
export function asRetrieved(place: Place, { places }: Retrieval): Place {
  const all = [...places.values()];
  const isNear = (other: Place) => Math.abs(other.lat - place.lat) < 0.1 && isSamePlace(other, place);
  return all.find(({ ref }) => ref === place.ref) ?? all.find(isNear) ?? place;
}

export function namingsIn(text: string, places: Place[]): Naming[] {
  const finder = new PlaceFinder(places.map((place) => ({ ref: place.ref, names: allNames(place) })));
  return finder.mentionsIn(text).map(({ start, end, refs, isLandmark }) => ({
    start,
    end,
    isLandmark,
    places: places.filter(({ ref }) => refs.includes(ref)),
  }));
}

/** How much of any of a place's names some words say, and where they start to. */
function partNamed(place: Place, tokens: Token[], { own, context }: Draft): { share: number; at?: number } {
  const town = words(place.town ?? "");
  const rarity = (word: string) => Math.min(10, context.lexicon.rarity(word));
  const parts = allNames(place).flatMap((name) => {
    const telling = words(name).filter(
      (word) => word.length > 2 && !isStopWord(word) && !town.includes(word),
    );
    const said = tokens.filter(({ word }) => telling.includes(word));
    const [first] = said;
    if (!first) return [];
    const share = sumBy(unique(said.map(({ word }) => word)), rarity) / sumBy(telling, rarity);
    const capitalised = said.filter(({ start }) => /\p{Lu}/u.test(own.charAt(start)));
    const isProper = capitalised.length > 2 || capitalised.some(({ word }) => rarity(word) >= PROPER_WORD);
    return share >= (isProper ? PART_OF_A_NAME : MOST_OF_A_NAME) ? { share, at: first.start } : [];
  });
  return maxBy(parts, ({ share }) => share) ?? { share: 0 };
}

/** Where the prose first names a place, in full or by a telling part that fits no other place better. */
export function whereNamed(place: Place, draft: Draft): number | undefined {
  const { own, namings, retrieval } = draft;
  const inFull = namings.find(({ places }) => places.includes(place));
  if (inFull) return inFull.start;
  const others = namings.filter(({ places }) => !places.every(isArea));
  const free = tokenize(own).filter(({ start }) => !others.some((n) => n.start <= start && start < n.end));
  const { share, at } = partNamed(place, free, draft);
  const isOutdone = (other: Place) => {
    const rival = partNamed(other, free, draft);
    return rival.share > share && (rival.at ?? 0) <= (at ?? 0) && !isSamePlace(other, place);
  };
  return [...retrieval.places.values()].some(isOutdone) ? undefined : at;
}

export function readDraft(
  prose: string,
  object: MapObject,
  setting: Pick<Draft, "request" | "retrieval" | "context">,
): Draft {
  const { retrieval } = setting;
  const pins = unique(pinnedRefs(object).flatMap((ref) => retrieval.places.get(ref) ?? []));
  const listed = retrieval.facts.flatMap(({ about }) => (about ? asRetrieved(about, retrieval) : []));
  const known = unique([...retrieval.places.values(), ...listed]);
  const links: Draft["links"] = [];
  const visible = visibleText(prose, (label, handle) => {
    links.push({ label, handle });
    return blank(label);
  });
  const isName = (quoted: string) =>
    namingsIn(quoted, known).some(({ start, end }) => end - start >= quoted.length - 4);
  const own = visible.replace(QUOTATION, (quoted) => (isName(quoted) ? quoted : blank(quoted)));
  // "The museum" does not name a place called Museum, unless that is the one pinned.
  const namings = namingsIn(own, known).filter(
    ({ start, end, places }) =>
      !/^[\p{Ll}\s]+$/u.test(own.slice(start, end)) || places.some((place) => pins.includes(place)),
  );
  return { prose, own, links, object, pins, namings, ...setting };
}
