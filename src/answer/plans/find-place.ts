import { servesAs } from "../../kinds/serves.ts";
import { findNearby } from "../../search/nearby/find-nearby.ts";
import { type KindSearch, readKindSearch } from "../../search/nearby/kind-search.ts";
import { findLandmarkPhrase } from "../../search/nearby/landmark.ts";
import { withDoubt } from "../../search/nearby/need-search.ts";
import { type Candidate, isNamed } from "../../search/rank/candidates.ts";
import { holdsWord } from "../../search/rank/features.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { type Resolved, resolvePhrase } from "../../search/resolve.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { overlaps } from "../../text/words.ts";
import { answerSuperlative } from "../comparing/superlative.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { clipped, quoted } from "../wording/phrases.ts";
import { answerBestMatch, findBestMatch, isAbsent, nothingFound } from "./best-match.ts";
import { answerByKind } from "./by-kind.ts";
import {
  fallsBackToKind,
  impliedLandmark,
  isByKind,
  isLastResort,
  isMapped,
  isWrittenUp,
  lacksName,
  needOf,
} from "./kind-or-name.ts";
import { answerFromProse } from "./town-prose.ts";
import { clarifyArea, declineUncovered, surroundingsOf, WHERE_ARE_YOU } from "./whereabouts.ts";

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

/** The restaurant in "vegan dishes at Elettra?", which is asked about and not searched around. */
async function hostOf(
  { landmark, kinds, measured }: KindSearch,
  ranking: Candidate[],
  { request, context }: Turn,
): Promise<Candidate | undefined> {
  const lead = landmark && request.text.slice(landmark.lead.start, landmark.lead.end);
  if (!landmark || lead !== "at" || measured || request.cues.recommend.length + request.cues.here.length > 0)
    return undefined;
  const host = (await resolvePhrase(landmark, request, context))?.place;
  return host && servesAs(host, kinds)
    ? ranking.find((each) => each.place.ref === host.ref && isNamed(each))
    : undefined;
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
  if (search && !landmark && lacksName(search, quick, turn)) return nothingFound(undefined, turn);

  const host = search && !landmark && (await hostOf(search, quick, turn));
  const hosted = host && (await findBestMatch([host], turn));
  if (hosted) return answerBestMatch(hosted, turn);

  const need = landmark ? undefined : needOf(search, quick[0], turn);
  const wanted = need ?? search;
  const implied = wanted && !landmark && isMapped(turn) && impliedLandmark(wanted, quick, turn);
  const beside = implied && (await searchByKind({ ...wanted, modifiers: [] }, turn, implied));
  if (beside) return beside;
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
    const [top] = match?.ranking ?? [];
    const isVouched =
      isFound && top && (top.place.listings?.length || top.name.whole || top.place.fame > 0.5);
    return isVouched && match.assessment.rightPlace > 0.5 ? answerBestMatch(match, turn) : reply;
  }
  const isDoubtful = !isFound || match.assessment.rightPlace < 0.4;
  return (
    (isDoubtful && answerFromProse(match?.ranking[0], turn, "failing a place")) ||
    (need &&
      !isPressing &&
      (request.anchor ? isDoubtful : !isFound && request.words.length > 3) &&
      (await searchByKind(need, turn))) ||
    (search &&
      (fallsBackToKind(search, match, turn) ||
        (isDoubtful && isLastResort(search, match?.ranking[0], turn))) &&
      (await searchByKind(withDoubt(search, request), turn))) ||
    (isFound ? answerBestMatch(match, turn) : nothingFound(match, turn))
  );
}
