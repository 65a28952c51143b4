import { servesAs } from "../../kinds/serves.ts";
import { isSetting, type KindSearch, leftoverWeight } from "../../search/nearby/kind-search.ts";
import { readNeedSearch } from "../../search/nearby/need-search.ts";
import type { Request } from "../../search/question/request.ts";
import { type Word, wordsOutside } from "../../search/question/words.ts";
import { type Candidate, isNamed } from "../../search/rank/candidates.ts";
import { holdsWord } from "../../search/rank/features.ts";
import type { Resolved } from "../../search/resolve.ts";
import { isLikely, mainMention } from "../../search/where/mentions.ts";
import { overlaps } from "../../text/words.ts";
import type { Turn } from "../reply.ts";
import { type BestMatch, isAbsent } from "./best-match.ts";

// Chooses between the two ways of finding a place: by kind and distance, or by name and description.

export function isMapped({ request, context: { library } }: Turn): boolean {
  const area = mainMention(request.mentions)?.senses[0]?.area;
  if (area) return library.isMapped(area);
  return request.anchor ? !!library.mapAt(request.anchor) : library.packs.some(({ meta }) => meta.coverage);
}

/** Whether the words that look like a kind are, or come with, the name of one place: "the Jewish Museum". */
function namesOnePlace(search: KindSearch, { name, place }: Candidate, { request }: Turn): boolean {
  const { landmark, leftover, wants, brand } = search;
  const said = name.words.filter((word) => !word.stop);
  if (place.kinds[0]?.startsWith("place/")) return false;
  if (landmark && !landmark.loose && said.some((word) => overlaps(landmark, word))) return false;
  if (wants === "nearest" || request.reach || !isNamed({ name })) return false;
  if (brand?.matches(place)) return !!request.fact || (!!request.when && request.cues.yesNo.length > 0);
  // "How many stairs has the tower" and "is the café at the Ateneum open" ask about the place named.
  if (landmark && said.some((word) => overlaps(landmark, word))) return !!request.fact || leftover.length > 0;
  if (said.some((word) => leftover.includes(word))) return !search.measured || name.cover > 0.7;
  const isDefinite =
    said.some((word) => word.capital) || request.words[(said[0]?.index ?? 0) - 1]?.word === "the";
  const isBare = request.words.length <= said.length + 1 && place.fame > 0.3;
  return name.whole && said.length > 1 && wants === "any" && (isDefinite || isBare);
}

export function isByKind(search: KindSearch, top: Candidate | undefined, turn: Turn): boolean {
  const { fact, when, cues, anchor } = turn.request;
  if (top && namesOnePlace(search, top, turn)) return false;
  const isPlain = search.leftover.length === 0 && cues.advice.length === 0;
  // A guide lists too few places to measure among, unless nothing else was asked.
  if (!isMapped(turn))
    return (
      isPlain &&
      !search.landmark &&
      search.wishes.length === 0 &&
      (!fact || search.wants === "count") &&
      !when
    );
  if (search.wants === "nearest" || turn.request.reach) return true;
  const hasName = search.leftover.some((word) => word.capital || word.proper > 0.7);
  const isAboutOne = /\b(?:the|its?)\b/i.test(turn.request.text) && !anchor && cues.recommend.length === 0;
  if (search.wants === "count") return !hasName && leftoverWeight(search) < 8;
  if (fact || (when && isAboutOne) || isGuidesChoice(search, top, turn)) return false;
  return search.measured ? !hasName && !(cues.yesNo.length > 0 && search.modifiers.length > 0) : isPlain;
}

/** "The best ice cream in town" is the one that a guide praises, when a guide speaks of it. */
function isGuidesChoice(search: KindSearch, top: Candidate | undefined, { request }: Turn): boolean {
  const asksForMore =
    /\b(?:best|recommend\w*|famous)\b/i.test(request.text) ||
    request.kinds.filter(({ strength }) => strength > 0.5).length > 1;
  const isWritten = !!top?.place.listings?.length && top.chance > 0.6 && top.text.exactShare > 0.6;
  return asksForMore && isWritten && !search.measured && !search.landmark && request.cues.here.length === 0;
}

/** Chatter around a kind leaves words that no place bears out; the kind is then still what is wanted. */
export function fallsBackToKind(search: KindSearch, match: BestMatch | undefined, turn: Turn): boolean {
  const { fact, when, cues, kinds, words } = turn.request;
  const top = match?.ranking[0];
  const { landmark } = search;
  const isLandmark =
    landmark && !landmark.loose && top?.name.words.some((word) => !word.stop && overlaps(landmark, word));
  if (isLandmark && top && isNamed(top) && isMapped(turn) && !fact) return true;
  if (!isMapped(turn) || fact || (when && !search.measured) || search.leftover.some((word) => word.capital))
    return false;
  if (
    search.modifiers.length > 0 &&
    (cues.recommend.length + cues.here.length === 0 || search.modifiers.some((word) => word.proper > 0.7))
  )
    return false;
  if (cues.identify.length > 0 || cues.advice.length > 0) return false;
  const isOnlySetting = (candidate: Candidate) =>
    !servesAs(candidate.place, search.kinds) &&
    kinds.some((kind) => isSetting(kind, words) && servesAs(candidate.place, kind.kinds));
  if (top && isOnlySetting(top)) return true;
  if (top && isNamed(top) && !isAbsent(match)) return false;
  const isBorneOut = top && search.leftover.some((word) => holdsWord(top, word)) && !isAbsent(match);
  return !isBorneOut && !top?.place.listings?.length && leftoverWeight(search) < 16;
}

/** What a question needs, when it tells a story and is about no place in particular. */
export function needOf(
  search: KindSearch | undefined,
  top: Candidate | undefined,
  turn: Turn,
): KindSearch | undefined {
  const { request } = turn;
  const { fact, cues, degree, anchor, when } = request;
  const isRanked = degree?.superlative && degree.quality !== "distance";
  if (
    cues.advice.length > 0 ||
    isRanked ||
    (when && when.ask !== "state" && cues.nearest.length === 0) ||
    !isMapped(turn)
  )
    return undefined;
  const need = readNeedSearch(search, request);
  if (!need || cues.nearest.length > 0) return cues.identify.length > 0 && !anchor ? undefined : need;
  // "Who can fix them?" asks for no person, and "forgot my charger" tries to recall nothing.
  if ((fact && (fact.kind !== "person" || !anchor)) || (cues.identify.length > 0 && !anchor))
    return undefined;
  return namesSomething(need, top, request) ? undefined : need;
}

/** Whether words that a search by kind leaves out look like the name of one place. */
function namesSomething(search: KindSearch, top: Candidate | undefined, request: Request): boolean {
  const { words, mentions, wishes, when, text } = request;
  const names = [
    ...(top && isNamed(top) ? top.name.words : []),
    ...search.modifiers,
    ...words.filter((word) => word.capital && !/day$/.test(word.word)),
  ].filter((word) => word.proper > 0.7);
  const explained = [
    ...mentions.filter(isLikely),
    ...wishes,
    ...(when?.spans ?? []),
    ...(search.landmark ? [search.landmark] : []),
  ];
  return /\b(?:called|named)\b/i.test(text) || wordsOutside(names, explained).length > 0;
}

/** Whether "where is the painted heron bar" names a bar that the packs lack, which no other bar will do for. */
export function lacksName(search: KindSearch, ranking: Candidate[], { request }: Turn): boolean {
  const { words, kinds, cues, fact, when } = request;
  const { leftover, wants, measured, brand, landmark, wishes } = search;
  const kind = kinds.find(({ strength, label }) => strength > 0.9 && label === search.label);
  if (!kind || wants !== "any" || measured || brand || landmark || wishes.length > 0) return false;
  const own = leftover.filter(({ word }) => word !== "map");
  const title = words.filter((word) => own.includes(word) || overlaps(word, kind));
  const [first, last] = [title[0]?.index ?? 0, title.at(-1)?.index ?? 0];
  const isLookUp = cues.locate.length > 0 || !!fact || (!!when && when.ask !== "state");
  const isStrange = own.some(({ known, plain, word }) => !known && (plain === word || word.length > 6));
  const isOne =
    last - first === title.length - 1 &&
    !title.slice(1).some(({ afterBreak }) => afterBreak) &&
    !/^(?:an?|some|any)$/.test(words[first - 1]?.word ?? "");
  if (!isLookUp || !isOne || !(isStrange || (own.length === 2 && (ranking[0]?.text.softShare ?? 0) < 0.6)))
    return false;
  const has = (each: Candidate) => (word: Word) => holdsWord(each, word) || each.name.words.includes(word);
  return !ranking.some((each) =>
    servesAs(each.place, search.kinds) ? own.some(has(each)) : own.every(has(each)),
  );
}

/** With nothing that fits the whole story, someone who asks for a kind where they are still wants one. */
export function isLastResort(search: KindSearch, top: Candidate | undefined, turn: Turn): boolean {
  const { anchor, fact, cues, when } = turn.request;
  const isStrange = search.leftover.some(
    ({ known, plain, word }) => !known && plain === word && word.length > 5,
  );
  const asksOtherwise =
    (fact && fact.kind !== "person") ||
    (when && when.ask !== "state") ||
    cues.advice.length + cues.identify.length > 0;
  return (
    !!anchor && !asksOtherwise && !isStrange && isMapped(turn) && !namesSomething(search, top, turn.request)
  );
}

/** The place in "after the zoo we'll be hungry; nearest café to it?", which no "near" leads up to. */
export function impliedLandmark(
  search: KindSearch,
  ranking: Candidate[],
  { request }: Turn,
): Resolved | undefined {
  const pointsBack = /\b(?:near|to|from|by) (?:it|there)\b/i.test(request.text);
  const isPlaced =
    search.landmark && (request.anchor || search.landmark.words.some((word) => word.proper > 0.5));
  if (isPlaced || !(pointsBack || (search.wants === "nearest" && !request.anchor))) return undefined;
  const towns = request.mentions.filter(isLikely);
  const candidate = ranking
    .slice(0, 10)
    .find(
      (each) =>
        isNamed(each) &&
        !servesAs(each.place, search.kinds) &&
        wordsOutside(each.name.words, towns).some((word) => word.capital),
    );
  return candidate && { place: candidate.place, candidate };
}

/** A guide has such a place, in the very words asked. */
export function isWrittenUp(top: Candidate | undefined, { kinds }: KindSearch): boolean {
  return (
    !!top?.place.listings?.length &&
    top.chance > 0.5 &&
    top.text.exactShare > (servesAs(top.place, kinds) ? 0.4 : 0.6)
  );
}
