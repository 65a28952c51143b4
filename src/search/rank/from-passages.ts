import { addTo, maxBy, minBy, sortedBy, sumBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Library } from "../../pack/library.ts";
import { namesOf } from "../../pack/names.ts";
import type { Excerpt, Passage, Place } from "../../pack/records.ts";
import { isAreaKind, isSamePlace } from "../../pack/same-place.ts";
import { type IdRange, idsIn, type Shelf } from "../../pack/shelf.ts";
import { term } from "../../pack/terms.ts";
import { sentenceSpans } from "../../text/sentences.ts";
import { contentStems, nameKey, words } from "../../text/words.ts";
import { isOnMap, mergePacks, refsOf } from "../merge.ts";
import type { Request } from "../question/request.ts";
import type { Word } from "../question/words.ts";

// Posts and encyclopedias say more than can be indexed under each place, so their passages are searched too, and the
// sentences that match go to the place that they are about.

/** The words sought, and what each is worth. */
type Clues = Map<string, number>;

type PlaceOf = (ref: string) => Place | undefined;

interface Part {
  excerpt: Excerpt;
  places: Place[];
  worth: number;
}

const MOST_PASSAGES = 12;
const MOST_FOR_A_PLACE = 2;
/** Of a question with this many words, a passage must hold two. */
const MANY_WORDS = 4;
const SEEKING_REACH = 6;
/** When a place is wanted, its town must match this much better to be the answer. */
const CLEAR_LEAD = 1.3;
const SAME_TOWN = 15_000;
const SAME_REGION = 200_000;

function cluesOf(asked: Word[], shelf: Shelf<Passage>): Clues {
  // The subject's own name is in most of its passages, and tells none from another.
  const scarcity = (stem: string) => Math.log1p(shelf.size / (1 + shelf.ids(term.text(stem)).length));
  return new Map(asked.map(({ stem, weight }) => [stem, Math.sqrt(weight) * scarcity(stem)]));
}

function bestPassages(shelf: Shelf<Passage>, clues: Clues, ranges: IdRange[], least: number): Passage[] {
  const [scores, counts] = [new Float32Array(shelf.size), new Uint8Array(shelf.size)];
  for (const [stem, worth] of clues) {
    for (const id of shelf.ids(term.text(stem))) {
      (scores[id] as number) += worth;
      (counts[id] as number)++;
    }
  }
  const searched = shelf.ids(term.about());
  const matching = new Set<number>();
  for (const range of ranges) {
    for (const id of idsIn(searched, range)) if ((counts[id] as number) >= least) matching.add(id);
  }
  return sortedBy(matching, (id) => -(scores[id] as number))
    .slice(0, MOST_PASSAGES)
    .map((id) => shelf.record(id));
}

const isArea = ({ kinds }: Place) => isAreaKind(kinds[0]);

/** The places that a passage names: those linked when it was packed, and those of other packs or further afield. */
function placesIn(passage: Passage, stored: Place[], question: string, placeOf: PlaceOf): Place[] {
  const linked = (passage.places ?? []).flatMap((ref) => placeOf(ref) ?? []);
  const isNamed = (place: Place) => (name: string) =>
    name.includes(" ") &&
    passage.text.includes(name) &&
    distance(place, passage) < (nameKey(question).includes(nameKey(name)) ? SAME_REGION : SAME_TOWN);
  return mergePacks([
    linked,
    stored.filter((place) => place.listings && namesOf(place).some(isNamed(place))),
  ]);
}

/** The sentences of a passage that best match, with the places that they are about. */
function bestPart(passage: Passage, named: Place[], clues: Clues, reach: number, placeOf: PlaceOf): Part {
  const { page, section, text, about = "" } = passage;
  const spans = sentenceSpans(text);
  const between = (first: number, last: number) => text.slice(spans[first]?.start, spans[last]?.end);
  const worthOf = (some: string) => sumBy(new Set(contentStems(some)), (stem) => clues.get(stem) ?? 0);
  const around = (at: number) => [Math.max(0, at - 1), Math.min(spans.length - 1, at + 1)] as const;
  const worthAt = (at: number) =>
    worthOf(between(at, at)) + worthOf(`${section.join(" ")} ${between(...around(at))}`);
  const best = maxBy(spans.keys(), worthAt) ?? 0;
  const part = (places: Place[], quote: string) => ({
    excerpt: { page, section, text: quote },
    places,
    worth: worthAt(best),
  });
  const namedIn = (some: string) => {
    const key = nameKey(some);
    return named.filter((place) => namesOf(place).some((name) => key.includes(nameKey(name))));
  };
  const spots = spans.map((_, at) => namedIn(between(at, at)).filter((place) => !isArea(place)));
  const subject = placeOf(about);
  if (subject && !isArea(subject)) return part([subject], text);
  const [first, last] = around(best);
  // A sentence that names nothing carries on about what was named last, or leads up to what is named next.
  const naming = minBy(
    [...spans.keys()].filter((at) => spots[at]?.length && Math.abs(at - best) <= reach),
    (at) => (at <= best ? best - at : 2 * (at - best) + 0.5),
  );
  const choices = [spots[naming ?? -1] ?? [], namedIn(between(best, best)), [subject ?? []].flat()];
  const places = choices.find((some) => some.length > 0) ?? [];
  const isOwn = (at: number) => spots[at]?.every((place) => places.includes(place));
  const ends = [naming ?? best, isOwn(first) ? first : best, isOwn(last) ? last : best];
  return part(places, between(Math.min(...ends), Math.max(...ends)));
}

/** How many sentences from a place's name are taken to be about it: more when a place is what is wanted. */
function reachFor({ fact, cues, kinds }: Request): number {
  if (fact && fact.kind !== "address") return 0;
  return cues.identify.length + cues.recommend.length + cues.locate.length + kinds.length > 0
    ? SEEKING_REACH
    : 2;
}

function describedBy(place: Place, excerpts: Excerpt[]): Place {
  if (excerpts.length === 0) return place;
  const isNew = ({ text }: Excerpt) => !place.listings?.some((listing) => listing.text.includes(text));
  const isKept = ({ text }: Excerpt) => !excerpts.some((excerpt) => excerpt.text.includes(text));
  return { ...place, mentions: [...excerpts.filter(isNew), ...(place.mentions ?? []).filter(isKept)] };
}

/** Where a place is, which a post does not say: its one clear twin in another pack. */
function locatedTwin(place: Place, library: Library): Place[] {
  const terms = words(place.name ?? "").map(term.nameWord);
  const twins = library.shelves("places").flatMap((shelf) => {
    const rarest = minBy(terms, (each) => shelf.ids(each).length) ?? "";
    const namesakes = Array.from(shelf.nearest(place, SAME_TOWN, [rarest]), ({ record }) => record);
    const found = namesakes.filter((other) => !other.approximate && isSamePlace(place, other));
    return found.length === 1 ? found : [];
  });
  return twins.slice(0, 1);
}

/** Adds to the places retrieved those that posts and encyclopedias describe in the words asked. */
export function withPassages(
  stored: Place[],
  request: Request,
  rangesOf: (shelf: Shelf<Passage>) => IdRange[],
  library: Library,
): Place[] {
  const shelves = library.shelves("passages").filter((shelf) => shelf.ids(term.about()).length > 0);
  if (shelves.length === 0) return stored;
  const { mentions } = request;
  const reach = reachFor(request);
  const where = mentions.filter(({ chance }) => chance > 0.5);
  const asked = request.words.filter(
    (word) => word.weight > 0 && !where.some((each) => each.words.includes(word)),
  );
  const parts = shelves.flatMap((shelf) => {
    const clues = cluesOf(asked, shelf);
    const least = clues.size < MANY_WORDS ? 1 : 2;
    const passages = bestPassages(shelf, clues, rangesOf(shelf), least);
    const placeOf = (ref: string) => library.placeNamedIn(shelf, ref);
    return passages.map((passage) =>
      bestPart(passage, placesIn(passage, stored, request.text, placeOf), clues, reach, placeOf),
    );
  });
  const described = [
    ...new Map(parts.flatMap(({ places }) => places).map((each) => [each.ref, each])).values(),
  ];
  const isAlone = library.shelves("places").length < 2;
  const twins = described.flatMap((place) =>
    place.approximate && !isAlone ? locatedTwin(place, library) : [],
  );
  const all = mergePacks([stored, described, twins]);
  const found = new Map<Place | undefined, Part[]>();
  for (const part of sortedBy(parts, ({ worth }) => -worth)) {
    for (const { ref } of part.places)
      addTo(
        found,
        all.find((place) => refsOf(place).includes(ref)),
        part,
      );
  }
  const margin = reach === SEEKING_REACH ? CLEAR_LEAD : 1;
  const most = Math.max(0, ...parts.map(({ worth, places }) => worth * (places.every(isArea) ? 1 : margin)));
  const written = mentions.filter(({ senses }) => senses.some(({ area }) => area.texts?.length));
  const settings = new Set(written.map((mention) => mention.words.map(({ word }) => word).join("")));
  return all.flatMap((place) => {
    const own = found.get(place)?.slice(0, MOST_FOR_A_PLACE) ?? [];
    const excerpts = own.map(({ excerpt }) => excerpt);
    const [listing] = place.listings ?? [];
    const isSetting = isArea(place) && namesOf(place).some((name) => settings.has(nameKey(name)));
    if (!isSetting || !listing || asked.length === 0) return describedBy(place, excerpts);
    // The town that a question is set in has a little of everything written about it, and would match anything.
    if (own[0] && own[0].worth >= most)
      return { ...place, listings: [{ ...listing, ...excerpts[0] }], mentions: [] };
    return isOnMap(place) ? { ...place, listings: undefined, mentions: undefined } : [];
  });
}
