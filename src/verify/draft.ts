import { pinName } from "../answer/wording/places.ts";
import { sumBy, unique } from "../base/collections.ts";
import { namesOf } from "../pack/names.ts";
import type { Place } from "../pack/records.ts";
import { isSamePlace } from "../pack/same-place.ts";
import type { Context } from "../search/context.ts";
import type { Request } from "../search/question/request.ts";
import { visibleText } from "../text/markup.ts";
import { isStopWord, type Span, tokenize, words } from "../text/words.ts";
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

const QUOTATION = /“[^“”]*”|"[^"]*"/g;
/** This much of a name, by the rarity of its words, stands for all of it: "Kiasma" for "Kiasma Museum". */
const MOST_OF_A_NAME = 0.55;

const blank = (text: string) => "░".repeat(text.length);

export function allNames(place: Place): string[] {
  return unique([pinName(place), ...namesOf(place)]);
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

/** Where the prose first names a place, in full or by the telling part of a name that no other place has. */
export function whereNamed(place: Place, { own, namings, context }: Draft): number | undefined {
  const inFull = namings.find(({ places }) => places.includes(place));
  if (inFull) return inFull.start;
  const others = namings.filter(({ places }) => !places.every(isArea));
  const free = tokenize(own).filter(({ start }) => !others.some((n) => n.start <= start && start < n.end));
  const town = words(place.town ?? "");
  const weigh = (some: string[]) => sumBy(some, (word) => Math.min(10, context.lexicon.rarity(word)));
  for (const name of allNames(place)) {
    const telling = words(name).filter(
      (word) => word.length > 2 && !isStopWord(word) && !town.includes(word),
    );
    const said = free.filter(({ word }) => telling.includes(word));
    const share = weigh(unique(said.map(({ word }) => word))) / weigh(telling);
    if (share >= MOST_OF_A_NAME) return said[0]?.start;
  }
  return undefined;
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
