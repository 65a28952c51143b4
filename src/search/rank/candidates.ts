import { maxBy, sumBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import type { Features } from "../../model/chooser.ts";
import type { Lexicon } from "../../model/lexicon.ts";
import { namesOf } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { descriptionsOf } from "../../pack/terms.ts";
import type { Span } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { isOnMap } from "../merge.ts";
import type { Request } from "../question/request.ts";
import type { Word } from "../question/words.ts";
import { isIn, type Mention, type Sense } from "../where/mentions.ts";
import { type NameMatch, NameMatcher } from "./name-match.ts";
import { retrieve } from "./retrieve.ts";
import { type Bag, bagOf, type TextMatch, TextMatcher } from "./text-match.ts";

/** A place that may be the answer, and how it meets the question. */
export interface Candidate {
  place: Place;
  /** The mentions that it lies in, each with the sense that holds it. */
  within: Map<Mention, Sense>;
  /** The words that say where it is. */
  whereWords: Set<Word>;
  name: NameMatch;
  bag: Bag;
  /** Against everything asked but where. */
  text: TextMatch;
  features: Features;
  score: number;
  /** Its share of the belief among the candidates. */
  chance: number;
}

/** A day trip's length: no answer lies farther than this outside the area asked about. */
const FARTHEST_OUTSIDE = 80_000;
const FARTHEST_FROM_ASKER = 150_000;
const UNLIKELY = 0.04;
/** Around an area less likely than this, only the area itself is searched. */
const LIKELY = 0.12;

const bags = new WeakMap<Place, Bag>();

function bagOfPlace(place: Place, lexicon: Lexicon): Bag {
  let bag = bags.get(place);
  if (!bag) {
    const headings = (place.listings ?? []).flatMap(({ section }) => section.slice(1));
    const names = namesOf(place).slice(0, 3);
    const parts = [
      ...names,
      place.tags["name:en"],
      ...place.kinds.map((kind) => kindLabel(kind)),
      ...headings,
    ];
    bag = bagOf(
      [...parts, ...descriptionsOf(place), place.tags["addr:street"], place.district].join("\n"),
      lexicon,
    );
    bags.set(place, bag);
  }
  return bag;
}

/** A place listed in several articles is shown as the article of the town asked about has it. */
function seenFrom(place: Place, senses: Iterable<Sense>): Place {
  if (!place.listings || place.listings.length < 2) return place;
  const pages = [...senses].map(({ area }) => area.page);
  const listing = place.listings.find(({ page }) => pages.includes(page));
  if (!listing || listing === place.listings[0]) return place;
  const listings = [listing, ...place.listings.filter((other) => other !== listing)];
  return { ...place, listings, ...(isOnMap(place) ? {} : { name: listing.name }) };
}

/** Whether the question names this place, rather than describing it. */
export function isNamed({ name }: Pick<Candidate, "name">): boolean {
  return (
    (name.cover >= 0.45 && name.strength >= 6) ||
    (name.whole && (name.strength >= 2 || name.words.length > 1))
  );
}

/** Whether a mention surely says where, even if it is unclear which of its senses is meant. */
function isBinding(mention: Mention): boolean {
  const { article, ownName, proper = 0, capitalBefore, capitalAfter } = mention.senses[0]?.features ?? {};
  const isTownName = !!article && !!ownName && proper > 0.85 && !capitalBefore && !capitalAfter;
  return (
    mention.chance > 0.5 ||
    (mention.spelling === "exact" && mention.chance > LIKELY && (mention.stated || isTownName))
  );
}

/** A town's whole name, written as one, though it may be only where the asker comes from or goes next. */
function isWrittenTown({ spelling, words, senses }: Mention): boolean {
  const isTown = ({ features: { article, ownName, town, capitalBefore, capitalAfter } }: Sense) =>
    article && ownName && town && !capitalBefore && !capitalAfter;
  return spelling === "exact" && !!words[0]?.capital && senses.some(isTown);
}

/** A stated location is a constraint: what lies far from it is no candidate, however well it reads. */
function isWhereAsked(
  { place, within, name }: Pick<Candidate, "place" | "within" | "name">,
  { text, mentions, anchor, cues }: Request,
): boolean {
  const isNearAsker = !!anchor && distance(anchor, place) < FARTHEST_FROM_ASKER;
  const isNamedInFull = name.cover > 0.8 && name.strength > 9;
  // The Denver of "which airport near me has flights to Denver" is not where.
  const isByAsker = ({ start, end }: Span) =>
    /\b(?:me|us)$/i.test(text.slice(start, end)) || !mentions.some(({ stated }) => stated);
  if (anchor && cues.here.some(isByAsker)) return isNearAsker || isNamedInFull;

  const isPartOfName = ({ words }: Mention) =>
    name.cover > 0.6 && words.every((word) => name.words.includes(word));
  const binding = mentions.filter(
    (mention) => isBinding(mention) && (mention.stated || !isPartOfName(mention)),
  );
  const towns = mentions.filter(isWrittenTown);
  // Any town named may be the one meant, but not every village that shares its name.
  const isNearOne = () =>
    mentions.some((mention) => {
      const least = [...binding, ...towns].includes(mention)
        ? Math.min(UNLIKELY, mention.chance / 8)
        : UNLIKELY;
      const reach = binding.length === 0 || mention.chance > LIKELY ? FARTHEST_OUTSIDE : 0;
      return mention.senses.some(
        ({ area, chance }) =>
          chance > least && (isIn(place, area) || distanceToShape(place, area.shape) < reach),
      );
    });
  if (binding.length > 0) return isNearOne();
  if (within.size > 0 || isNearAsker || isNamedInFull) return true;
  return towns.length > 0 ? isNearOne() || (!anchor && isNamed({ name })) : !anchor;
}

/** Retrieves places and matches each against the question; features and scores are still to come. */
export function gatherCandidates(request: Request, context: Context): Candidate[] {
  const names = new NameMatcher(request, context.lexicon);
  const texts = new TextMatcher(request.words, context.lexicon);
  return retrieve(request, context).flatMap((stored) => {
    if (request.admits?.(stored) === false) return [];
    const within = new Map<Mention, Sense>();
    for (const mention of request.mentions) {
      const sense = mention.senses.find(({ area, chance }) => chance > UNLIKELY / 8 && isIn(stored, area));
      if (sense) within.set(mention, sense);
    }
    const place = seenFrom(stored, within.values());
    const whereWords = new Set([...within.keys()].flatMap(({ words }) => words));
    const name = names.match(place, whereWords);
    if (!isWhereAsked({ place, within, name }, request)) return [];
    const bag = bagOfPlace(stored, context.lexicon);
    const text = texts.match(bag, whereWords);
    return [{ place, within, whereWords, name, bag, text, features: {}, score: 0, chance: 0 }];
  });
}

/** The share of some words' weight that passes a test; 0 when they weigh nothing. */
export function shareOf(
  words: Word[],
  test: (word: Word) => boolean,
  weigh = (word: Word) => word.weight,
): number {
  return sumBy(words.filter(test), weigh) / (sumBy(words, weigh) || 1);
}

export function likeliestSense({ within }: Candidate): Sense | undefined {
  return maxBy(within.values(), ({ chance }) => chance);
}
