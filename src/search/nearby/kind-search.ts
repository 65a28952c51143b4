import { maxBy, sumBy, unique } from "../../base/collections.ts";
import type { BrandMatch } from "../../kinds/brands.ts";
import { kindLabel, kindPlural } from "../../kinds/catalog.ts";
import type { KindMatch } from "../../kinds/find-kinds.ts";
import { isCuisine, type Wish } from "../../kinds/wishes.ts";
import { brandsOf, namesOf } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { nameKey, overlaps, type Span } from "../../text/words.ts";
import { spansOf } from "../question/cues.ts";
import type { Request } from "../question/request.ts";
import { spanOf, type Word, wordsInside, wordsOutside } from "../question/words.ts";
import { isLikely, mainMention } from "../where/mentions.ts";
import { findLandmarkPhrase, type LandmarkPhrase, phraseFrom } from "./landmark.ts";

/** A question read as "places of this kind, meeting these wishes, around there". */
export interface KindSearch {
  kinds: string[];
  label: string;
  plural: string;
  brand: BrandMatch | undefined;
  wishes: Wish[];
  landmark: LandmarkPhrase | undefined;
  wants: "nearest" | "count" | "list" | "any";
  /** The question asks for a measurement that only this reading gives: the nearest, a count, a limit, an hour. */
  measured: boolean;
  /** Words that narrow the kind and that no wish accounts for: the "rooftop" of "rooftop bar". */
  modifiers: Word[];
  /** Every telling word that this reading leaves unexplained. */
  leftover: Word[];
  /** The kind is a guess at what the asker needs. */
  guessed?: boolean;
}

const TELLING_WEIGHT = 1.6;
/** Words that ask for a kind without narrowing it. */
const FILLER =
  /^(?:best|good|great|nice|decent|top|public|local|fully|friendly|proper|different|possible|various|quick|little|open|other|another|more|options?|spots?|places?|locations?|areas?|points?|please|pls|thanks|exists?|called|names?|mapped|available|visit|choose|serves?|serving|town|city|centre|center|downtown|tell|give|know|found|located|situated|buy|get|go|now|today|tonight|district|lies?|count|stay|like|need|want|help)$/;

const ANYTHING_OPEN = /\b(?:what(?:['’]?s| is)|any(?:thing|where)) (?:still )?open\b/gi;
const DAILY_NEEDS = [
  ...["restaurant", "fast_food", "cafe", "bar", "pub", "pharmacy"].map((kind) => `amenity/${kind}`),
  ...["supermarket", "convenience", "bakery"].map((kind) => `shop/${kind}`),
];

function joinedByOr(a: Span, b: Span, text: string): boolean {
  return /^\s*(?:,|\/|,? ?(?:or|and|&))\s*(?:an? |the )?$/i.test(text.slice(a.end, b.start));
}

/** "We just landed at the airport, where can I…": a kind that says where the asker is, not what they want. */
export function isSetting(match: KindMatch, words: Word[]): boolean {
  const before = words.filter(({ end }) => end <= match.start).slice(-2);
  const isPlaced = /^(?:at|in|from|left|leaving|outside) (?:the|my|our|an?)$/.test(
    before.map(({ word }) => word).join(" "),
  );
  const isAtHand = /^(?:on|in|at|with|of) (?:this|these|those)$/.test(
    before.map(({ word }) => word).join(" "),
  );
  return isAtHand || (isPlaced && words.some((word) => word.start > match.end && word.afterBreak));
}

/** The kind that is wanted, with those listed beside it, rather than one mentioned on the way there. */
function wantedKinds(matches: KindMatch[], { cues, text, words }: Request): KindMatch[] {
  const asking = [...cues.nearest, ...cues.count];
  const standing = (match: KindMatch) => {
    const next = matches.find(
      (other) => other.start > match.end && !text.slice(match.end, other.start).trim(),
    );
    const gaps = asking.map(
      (cue) =>
        wordsInside(words, { start: Math.min(cue.end, match.end), end: Math.max(cue.start, match.start) })
          .length,
    );
    // In "museum café" the last noun is the thing.
    return (
      match.strength * (isSetting(match, words) ? 0.5 : 1) +
      0.5 / (1 + Math.min(...gaps)) -
      (next && next.strength > 0.6 ? 0.6 : 0) -
      match.start / 2_000
    );
  };
  const main = maxBy(matches, standing);
  if (!main) return [];
  const listed = [main];
  for (const match of matches.filter(({ start }) => start > main.start)) {
    if (joinedByOr(listed.at(-1) as KindMatch, match, text)) listed.push(match);
  }
  for (const match of matches.filter(({ start }) => start < main.start).reverse()) {
    if (joinedByOr(match, listed[0] as KindMatch, text)) listed.unshift(match);
  }
  return listed;
}

function modifiersOf(subject: Span, leftover: Word[], explained: Span[], { words }: Request): Word[] {
  const modifiers: Word[] = [];
  const [first, last] = [wordsInside(words, subject)[0], wordsInside(words, subject).at(-1)];
  for (let word = first; word && !word.afterBreak; word = words[word.index - 1]) {
    const before = words[word.index - 1];
    const isOwn = !!before && /^(?:my|our)$/.test(words[before.index - 1]?.word ?? "");
    if (before && leftover.includes(before) && !isOwn) modifiers.unshift(before);
    else if (!before || before.stop || !explained.some((span) => overlaps(span, before))) break;
  }
  const link = words[(last?.index ?? 0) + 1];
  // The name in "hotel edelweiss".
  if (link && !link.afterBreak && !link.known && link.proper > 0.7 && leftover.includes(link))
    modifiers.push(link);
  if (
    link &&
    !link.afterBreak &&
    /^(?:with|that|which|selling|serving|called|named|where)$/.test(link.word)
  ) {
    const clause = words.slice(link.index + 1);
    const end = clause.findIndex((word) => word.afterBreak);
    modifiers.push(...clause.slice(0, end < 0 ? undefined : end).filter((word) => leftover.includes(word)));
  }
  return modifiers;
}

/** A name after "nearest" that no list of brands has: "nearest citi bike", "closest Alepa". */
function ownBrand(request: Request, isFree: (span: Span) => boolean): BrandMatch | undefined {
  const cue = request.words.find((word) => request.cues.nearest.some((each) => overlaps(each, word)));
  const phrase = cue ? phraseFrom(cue.index + 1, request).filter((word) => isFree(word) && !word.stop) : [];
  const explained = [
    ...request.kinds,
    ...request.wishes,
    ...request.cues.here,
    ...request.mentions.filter(isLikely),
  ];
  const own = wordsOutside(phrase, explained).filter((word) => word.proper > 0.7 && !FILLER.test(word.plain));
  if (
    own.length === 0 ||
    own[0] !== phrase[0] ||
    request.kinds.some((kind) => kind.strength > 0.9 && overlaps(kind, spanOf(phrase)))
  )
    return undefined;
  const span = spanOf(phrase);
  const matches = (place: Place) =>
    [...namesOf(place), ...brandsOf(place), place.tags.operator ?? ""].some((name) =>
      nameKey(name).includes(own.map(({ word }) => word).join("")),
    );
  return { ...span, name: request.text.slice(span.start, span.end), kinds: [], matches };
}

/** The reading of a question as a search by kind, if it names a kind, a brand or a wish that implies one. */
export function readKindSearch(
  request: Request,
  landmark = findLandmarkPhrase(request),
): KindSearch | undefined {
  const { cues, reach, when, mentions, fact } = request;
  // The Prague of "which Budapest station has trains to Prague" says something about the station.
  const areas = mentions.filter(
    (mention) =>
      mention.stated ||
      (isLikely(mention) && (mention === mainMention(mentions) || !mention.senses[0]?.features.afterTo)),
  );
  const where = [
    ...(landmark ? [landmark, landmark.lead] : []),
    ...(reach?.spans ?? []),
    ...(when?.spans ?? []),
  ];
  const isFree = (span: Span) => !where.some((taken) => overlaps(taken, span));
  const isOutsideAreas = (span: Span) => !areas.some((area) => area.chance > 0.6 && overlaps(area, span));
  const isRefused = (span: Span) =>
    request.wishes.some((wish) => wish.start <= span.start && span.end <= wish.end);
  const brand =
    request.brands.find((each) => isFree(each) && isOutsideAreas(each) && !isRefused(each)) ??
    ownBrand(request, isFree);
  const stated = request.wishes.filter((wish) => isFree(wish) && !(brand && overlaps(brand, wish)));
  const implied = stated.find((wish) => wish.impliedKinds)?.impliedKinds;
  const matches = request.kinds.filter(
    (kind) => isFree(kind) && isOutsideAreas(kind) && !(brand && overlaps(brand, kind)),
  );
  const wanted = wantedKinds(
    matches.filter(({ strength }) => strength > (implied || brand ? 0.5 : 0)),
    request,
  );
  const anything = when?.namesTime ? spansOf(request.text, ANYTHING_OPEN)[0] : undefined;
  const kinds =
    wanted.length > 0
      ? unique(wanted.flatMap((match) => match.kinds))
      : (brand?.kinds ?? implied ?? (anything && DAILY_NEEDS));
  // The seafood of "buy seafood" is the shop's trade, not a cuisine that it must serve.
  const isTrade = (wish: Wish) =>
    wish.impliedKinds &&
    wanted.some((match) => overlaps(match, wish) && match.kinds.every((kind) => kind.startsWith("shop")));
  // "We've had barbecue three nights running. Japanese would be lovely."
  const isDropped = (wish: Wish) =>
    isCuisine(wish) &&
    stated.some((later) => isCuisine(later) && /[.!?]\s/.test(request.text.slice(wish.end, later.start)));
  const isTheKind = (wish: Wish) =>
    !wish.impliedKinds && wanted.some(({ start, end }) => start === wish.start && end === wish.end);
  const wishes = stated.filter((wish) => !isTrade(wish) && !isDropped(wish) && !isTheKind(wish));
  const subject = brand ?? wanted[0] ?? wishes.find((wish) => wish.impliedKinds) ?? anything;
  if (!kinds || !subject) return undefined;

  const asking = [
    ...cues.nearest,
    ...cues.here,
    ...cues.count,
    ...cues.list,
    ...cues.locate,
    ...cues.recommend,
  ];
  const synonyms = matches.filter((match) => match.kinds.some((kind) => kinds.includes(kind)));
  const described = [
    ...synonyms,
    ...wishes.flatMap((wish) => [wish, ...(wish.repeats ?? [])]),
    ...(brand ? [brand] : []),
  ];
  const explained = [...where, ...areas, ...asking, ...described, ...(fact ? [fact] : [])];
  const leftover = wordsOutside(request.words, explained).filter(
    (word) =>
      (word.weight > TELLING_WEIGHT && !FILLER.test(word.plain) && !/^\d+$/.test(word.word)) ||
      (!!request.degree?.superlative && overlaps(word, request.degree)),
  );
  const isPlural = wanted.some((match) =>
    wordsInside(request.words, match).some(({ word }) => /[^s]s$/.test(word)),
  );
  const counted = cues.count.length > 0 && fact?.kind !== "phone";
  const [lone] = kinds.length === 1 ? kinds : [];
  return {
    kinds,
    label:
      wanted.map(({ label }) => label).join(" or ") ||
      (lone ? kindLabel(lone) : kinds === DAILY_NEEDS ? "place" : "place to eat"),
    plural:
      wanted.map(({ plural }) => plural).join(" or ") ||
      (lone ? kindPlural(lone) : kinds === DAILY_NEEDS ? "places" : "places to eat"),
    brand,
    wishes,
    landmark,
    wants:
      cues.nearest.length > 0
        ? "nearest"
        : counted
          ? "count"
          : isPlural || cues.list.length > 0
            ? "list"
            : "any",
    measured: cues.nearest.length > 0 || counted || !!reach || (!!when?.namesTime && when.ask === "state"),
    modifiers: modifiersOf(subject, leftover, described, request),
    leftover,
  };
}

export function leftoverWeight({ leftover }: KindSearch): number {
  return sumBy(leftover, (word) => word.weight);
}
