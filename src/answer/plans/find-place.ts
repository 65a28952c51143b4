import { servesAs } from "../../kinds/serves.ts";
import { findNearby } from "../../search/nearby/find-nearby.ts";
import {
  isSetting,
  type KindSearch,
  leftoverWeight,
  readKindSearch,
} from "../../search/nearby/kind-search.ts";
import { findLandmarkPhrase } from "../../search/nearby/landmark.ts";
import { readNeedSearch, withDoubt } from "../../search/nearby/need-search.ts";
import { wordsOutside } from "../../search/question/words.ts";
import { type Candidate, isNamed } from "../../search/rank/candidates.ts";
import { holdsWord } from "../../search/rank/features.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { type Resolved, resolvePhrase } from "../../search/resolve.ts";
import { isLikely, mainMention } from "../../search/where/mentions.ts";
import { overlaps } from "../../text/words.ts";
import { answerSuperlative } from "../comparing/superlative.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { clipped, quoted } from "../wording/phrases.ts";
import { answerBestMatch, type BestMatch, findBestMatch, isAbsent, nothingFound } from "./best-match.ts";
import { answerByKind } from "./by-kind.ts";
import { answerFromProse } from "./town-prose.ts";
import { clarifyArea, declineUncovered, surroundingsOf, WHERE_ARE_YOU } from "./whereabouts.ts";

// Chooses between the two ways of finding a place: by kind and distance, or by name and description.

function isMapped({ request, context: { library } }: Turn): boolean {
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

function isByKind(search: KindSearch, top: Candidate | undefined, turn: Turn): boolean {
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
  const namesSomething = search.leftover.some((word) => word.capital || word.proper > 0.7);
  const isAboutOne = /\b(?:the|its?)\b/i.test(turn.request.text) && !anchor && cues.recommend.length === 0;
  if (search.wants === "count") return !namesSomething && leftoverWeight(search) < 8;
  if (fact || (when && isAboutOne) || isGuidesChoice(search, top, turn)) return false;
  return search.measured
    ? !namesSomething && !(cues.yesNo.length > 0 && search.modifiers.length > 0)
    : isPlain;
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
function fallsBackToKind(search: KindSearch, match: BestMatch | undefined, turn: Turn): boolean {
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
function needOf(
  search: KindSearch | undefined,
  top: Candidate | undefined,
  turn: Turn,
): KindSearch | undefined {
  const { request } = turn;
  const { fact, cues, degree } = request;
  const isOtherwise = cues.identify.length + cues.advice.length > 0 || (fact && cues.nearest.length === 0);
  if (isOtherwise || (degree?.superlative && degree.quality !== "distance") || !isMapped(turn))
    return undefined;
  const need = readNeedSearch(search, request);
  if (!need || cues.nearest.length > 0) return need;
  const named = top && isNamed(top) ? top.name.words.filter((word) => word.proper > 0.7) : [];
  const names = [
    ...named,
    ...need.modifiers.filter((word) => word.proper > 0.7),
    ...request.words.filter((word) => word.capital),
  ];
  const explained = [...request.mentions.filter(isLikely), ...request.wishes, ...(request.when?.spans ?? [])];
  const strays = wordsOutside(names, need.landmark ? [need.landmark, ...explained] : explained);
  return strays.length > 0 ? undefined : need;
}

/** A guide has such a place, in the very words asked. */
function isWrittenUp(top: Candidate | undefined, { kinds }: KindSearch): boolean {
  return (
    !!top?.place.listings?.length &&
    top.chance > 0.5 &&
    top.text.exactShare > (servesAs(top.place, kinds) ? 0.4 : 0.6)
  );
}

/** Searches by kind. Undefined when a loose landmark phrase turned out to name no place. */
async function searchByKind(search: KindSearch, turn: Turn, known?: Resolved): Promise<Reply | undefined> {
  const { request, context } = turn;
  const phrase = search.landmark;
  const isOwn = /^(?:my|our)$/.test(phrase?.words[0]?.word ?? "");
  const landmark = known ?? (phrase && !isOwn ? await resolvePhrase(phrase, request, context) : undefined);
  if (phrase && !landmark) {
    const words = quoted(clipped(request.text.slice(phrase.start, phrase.end), 80));
    if (isOwn)
      return { status: "clarify", text: `Where is ${words}? Give me its name or address.`, places: [] };
    if (!phrase.loose || phrase.words.every((word) => word.capital || word.stop)) {
      return absent(`I could not find ${words} in my data, so I cannot search around it.`);
    }
    if (!search.measured) return undefined;
  }
  const around = surroundingsOf(landmark, turn);
  if (!around) return WHERE_ARE_YOU;
  const question = around.area && clarifyArea(mainMention(request.mentions), turn);
  return question ?? answerByKind(search, await findNearby(search, around, request, context), around, turn);
}

/** Measures for "the highest peak", unless a guide calls some place so in as many words. */
async function findUtmost(
  search: KindSearch,
  top: Candidate | undefined,
  turn: Turn,
): Promise<Reply | undefined> {
  const { degree, fact } = turn.request;
  if (!degree?.superlative || degree.quality === "distance" || degree.quality === "hours") return undefined;
  const isAllAsked = search.leftover.every((word) => overlaps(word, degree)) && !search.landmark;
  const isWritten =
    top && servesAs(top.place, search.kinds) && search.leftover.every((word) => holdsWord(top, word));
  if (!isAllAsked || isWritten || !isMapped(turn) || (fact && fact.kind !== "height")) return undefined;
  const around = surroundingsOf(undefined, turn);
  return around && answerSuperlative(search, degree, around, turn);
}

/** Finds the place that a question asks for or about. `landmark` stands for "there" or "my hotel" in it. */
export async function findPlace(turn: Turn, landmark?: Resolved): Promise<Reply> {
  const { request, context } = turn;
  const search = readKindSearch(request, findLandmarkPhrase(request));
  const quick = quickRanking(request, context);
  const uncovered = landmark ? undefined : declineUncovered(quick, turn);
  if (uncovered) return uncovered;

  const need = landmark ? undefined : needOf(search, quick[0], turn);
  const isPressing = need && (need.measured || (!!request.anchor && !isWrittenUp(quick[0], need)));
  const met = isPressing && (await searchByKind(need, turn));
  if (met && (met.status !== "absent" || need.measured)) return met;

  const utmost = search && !landmark && (await findUtmost(search, quick[0], turn));
  if (utmost) return utmost;
  const byKind = search && (landmark || isByKind(search, quick[0], turn));
  const prose = !(byKind && search.measured) && answerFromProse(quick[0], turn, "plainly");
  if (prose) return prose;
  const reply = byKind && (await searchByKind(search, turn, landmark));
  // Tags may lack what a guide knows, and a guide's kinds are guesses.
  const isWorthRanking =
    reply && reply.status === "absent" && !search.measured && !search.brand && !search.landmark;
  if (reply && !isWorthRanking) return reply;

  const match = await findBestMatch(quick, turn);
  const isFound = match && !isAbsent(match);
  if (reply) {
    // A shoe shop called Foot Locker is no luggage locker.
    const isVouched = isFound && (!!match.ranking[0].place.listings?.length || match.ranking[0].name.whole);
    return isVouched && match.assessment.rightPlace > 0.5 ? answerBestMatch(match, turn) : reply;
  }
  const isDoubtful = !isFound || match.assessment.rightPlace < 0.4;
  return (
    (isDoubtful && answerFromProse(match?.ranking[0], turn, "failing a place")) ||
    (need && !isPressing && (request.anchor ? isDoubtful : !isFound) && (await searchByKind(need, turn))) ||
    (search &&
      fallsBackToKind(search, match, turn) &&
      (await searchByKind(withDoubt(search, request), turn))) ||
    (isFound ? answerBestMatch(match, turn) : nothingFound(match, turn))
  );
}
