import { maxBy, minBy, sumBy, unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { type Assessment, assess, nameableWords, runsOf } from "../../search/assess.ts";
import { findLandmarkPhrase } from "../../search/nearby/landmark.ts";
import { onlySeeksPlace } from "../../search/question/asking.ts";
import type { Request } from "../../search/question/request.ts";
import { spanOf, wordsOutside } from "../../search/question/words.ts";
import { type Candidate, isNamed } from "../../search/rank/candidates.ts";
import { holdsWord } from "../../search/rank/features.ts";
import { finalRanking } from "../../search/rank/rank.ts";
import type { Reading } from "../../search/read/evidence.ts";
import { read } from "../../search/read/read.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { nameKey, overlaps } from "../../text/words.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { settledWishes } from "../wording/checks.ts";
import { clipped, listOf, MOST_CHARACTERS, paragraph, quoted, visibleLength } from "../wording/phrases.ts";
import {
  citePlace,
  fullNameOf,
  hasName,
  identityOf,
  nameOf,
  offsetFromAsker,
  warningFor,
  withCommas,
} from "../wording/places.ts";
import { quotation } from "../wording/quotes.ts";
import { type Telling, tellAbout } from "./about-place.ts";

// Answers with the one place that best fits a name or a description, or says that none does.

const LIKELY_ABSENT = 0.38;
const SURE_OF_PLACE = 0.78;
const NO_BETTER_THAN_NONE = 0.3;
const WORTH_NAMING = 0.1;
const SAME_STREET_METERS = 3_000;

export interface BestMatch {
  ranking: [Candidate, ...Candidate[]];
  reading: Reading;
  assessment: Assessment;
}

export async function findBestMatch(
  quick: Candidate[],
  { request, context }: Turn,
): Promise<BestMatch | undefined> {
  const ranking = await finalRanking(quick, request, context);
  const named = namedOnStreet(ranking, request) ?? namedInFull(ranking, request);
  const [top, ...rest] = named ? unique([named, ...ranking]) : ranking;
  if (!top) return undefined;
  const reading = await read(top, request, context);
  const assessment = { ...assess(request, [top, ...rest], reading, context), ...(named && { absent: 0 }) };
  return {
    ranking: [top, ...rest],
    reading,
    assessment:
      onlyMentionsName(top, request) || lacksOpeningName([top, ...rest], request)
        ? { ...assessment, absent: 1, rightPlace: 0 }
        : assessment,
  };
}

/** "Where is the Colosseum" is not answered by a hostel whose listing says that it is near there. */
function onlyMentionsName({ name, whereWords }: Candidate, request: Request): boolean {
  const asked = nameableWords(request).filter((word) => !word.stop && !whereWords.has(word));
  const isLookUp = request.cues.locate.length > 0 || !!request.fact || !!request.when;
  const [first, ...rest] = request.words;
  const isBareName =
    /^\p{Lu}/u.test(request.text) &&
    !first?.stop &&
    !!rest.at(-1)?.capital &&
    rest.every(({ capital, word }) => capital || word.length <= 3);
  const isSaid = asked.some((word) => name.words.includes(word));
  return asked.length > 0 && !isSaid && (isBareName || (isLookUp && asked.every((word) => word.capital)));
}

/** In "the Heron on Mill Lane" the street says which Heron, and is not what is sought. */
function namedOnStreet(ranking: Candidate[], { words }: Request): Candidate | undefined {
  const [top] = ranking;
  const street = top?.name.words[0];
  if (!top?.place.kinds[0]?.startsWith("highway/") || words[(street?.index ?? 0) - 1]?.word !== "on")
    return undefined;
  const isBefore = ({ name }: Candidate) =>
    name.whole && name.words.at(-1)?.index === (street?.index ?? 0) - 2;
  const isOnIt = ({ place }: Candidate) =>
    nameKey(place.tags["addr:street"] ?? "") === nameKey(top.place.name ?? "");
  const named = ranking.filter(
    (each) => isBefore(each) && distance(each.place, top.place) < SAME_STREET_METERS,
  );
  return named.find(isOnIt) ?? minBy(named, ({ place }) => distance(place, top.place));
}

/** A long story can outweigh a name that is written out in full. */
function namedInFull(ranking: Candidate[], request: Request): Candidate | undefined {
  const capitals = nameableWords(request).filter((word) => word.capital);
  if (capitals.length < 2 || !onlySeeksPlace(request) || findLandmarkPhrase(request)) return undefined;
  return ranking.find(({ name }) => name.whole && capitals.every((word) => name.words.includes(word)));
}

/** "Hotel Zaffer has a pool?" is about that hotel, however well a swimming pool fits the other words. */
function lacksOpeningName(
  ranking: Candidate[],
  { text, words, kinds, mentions, cues, fact, when }: Request,
): boolean {
  const [title] = kinds;
  const name = words.find(({ start }) => title && start === title.end + 1);
  if (!title || !name || name.known || name.plain !== name.word) return false;
  const opens = wordsOutside(words, cues.locate).every(
    ({ start, word }) => start >= title.start || /^(?:is|does|has|the)$/.test(word),
  );
  const isName = name.capital
    ? /\p{Lu}/u.test(text.charAt(title.start))
    : !!(fact ?? when ?? cues.locate[0]) && name.word.length > 5;
  return (
    opens &&
    isName &&
    !mentions.some((mention) => overlaps(mention, name)) &&
    !ranking.some((each) => holdsWord(each, name) || each.name.words.includes(name))
  );
}

export function isAbsent(match: BestMatch | undefined): boolean {
  return !match || match.assessment.absent > Math.max(LIKELY_ABSENT, match.assessment.rightPlace);
}

/** Whether a question asks something about a place, rather than asking which place fits. */
export function asksAbout(top: Candidate, { fact }: Reading, { request }: Turn): boolean {
  const isAsked =
    /^(?:how|wh)/i.test(request.text.slice(request.fact?.start)) && request.cues.recommend.length === 0;
  const seeksPlace = request.cues.identify.length + request.cues.recommend.length > 0 && !isNamed(top);
  if (
    fact &&
    fact !== "address" &&
    (seeksPlace
      ? isAsked && request.cues.identify.length === 0
      : top.name.strength > 2 || isAsked || fact === "price")
  )
    return true;
  if (!isNamed(top) || request.cues.identify.length > 0) return false;
  const isWritten = top.name.words.some((word) => word.capital || word.proper > 0.5);
  return isWritten || request.cues.recommend.length === 0 || top.name.cover > 0.8;
}

export function nothingFound(match: BestMatch | undefined, { request }: Turn): Reply {
  const top = match?.ranking[0];
  const words = nameableWords(request);
  const isNameLike = words.some((word) => word.capital)
    ? (word: (typeof words)[0]) => word.capital
    : (word: (typeof words)[0]) => word.weight > 2;
  const isLost = (word: (typeof words)[0]) => !top || !holdsWord(top, word) || onlyMentionsName(top, request);
  const runs = runsOf(words, isNameLike).filter((run) => run.some(isLost));
  const run = maxBy(runs, (each) => sumBy(each, (word) => word.rarity));
  const { start, end } = spanOf(run ?? []);
  const isName =
    run?.some((word) => word.proper > 0.5) ||
    !!request.fact ||
    !!request.when ||
    request.cues.locate.length > 0;
  const what =
    run && isName
      ? `anything called ${quoted(clipped(request.text.slice(start, end), 80))}`
      : "anything like that";
  const area = mainMention(request.mentions)?.senses[0]?.area;
  const where = area ? `for ${escapeMarkup(area.name)}` : request.anchor ? "for this area" : "";
  const text = `I could not find ${what} in my data${where && ` ${where}`}. It may be missing from the map and guide, or go by another name.`;
  return absent(
    text,
    match?.ranking.map(({ place }) => place),
  );
}

/** Names the place that fits a description, and quotes the words that make it fit. */
function recommend(top: Candidate, { evidence }: Reading, room: number, { request, ledger }: Turn): Telling {
  const { place, name } = top;
  const checks = request.wishes
    .filter((wish) => !overlaps(wish, spanOf(name.words)))
    .map((wish) => ({ wish, check: wish.check(place) }));
  const unmet = settledWishes(
    place,
    checks.filter(({ wish, check }) => !wish.hard && check.verdict === "unmet"),
    ledger,
  );
  const opener =
    request.cues.identify.length > 0 || /^\W*(?:what|which)\b/i.test(request.text)
      ? "That sounds like"
      : "Try";
  const lead = `${opener} ${withCommas(fullNameOf(place), identityOf(place, ledger), offsetFromAsker(place, request.anchor, ledger))}`;
  const cautions = paragraph(unmet && `But it ${unmet}.`, warningFor(place, ledger));
  const left = room - visibleLength(lead + cautions) - 45;
  const quote = left > 50 ? quotation(evidence, Math.min(left, 220), "whole", ledger) : undefined;
  const link = citePlace(place, ledger);
  const text = quote ? `${lead}. ${quote.link} says ${quote.words}` : `${lead} (${link}).`;
  return { status: unmet || place.closed ? "partial" : "answered", text: paragraph(text, cautions) };
}

function alternativesTo([top, ...rest]: BestMatch["ranking"]): Candidate[] {
  const isAnother = ({ place }: Candidate) =>
    nameKey(nameOf(place)) !== nameKey(nameOf(top.place)) || distance(place, top.place) > 5_000;
  return rest
    .slice(0, 2)
    .filter((each) => each.chance > WORTH_NAMING && hasName(each.place) && isAnother(each));
}

export async function answerBestMatch(
  { ranking, reading, assessment }: BestMatch,
  turn: Turn,
): Promise<Reply> {
  const [top] = ranking;
  const about = asksAbout(top, reading, turn);
  const sure = assessment.rightPlace >= SURE_OF_PLACE && (about || turn.request.cues.advice.length === 0);
  const others =
    sure && (about || turn.request.cues.recommend.length === 0)
      ? []
      : alternativesTo(ranking).map(({ place }) => place);
  const names = others.map((place) =>
    place.town && place.town !== top.place.town
      ? `${nameOf(place)} in ${escapeMarkup(place.town)}`
      : nameOf(place),
  );
  const doubt = sure ? "" : "I am not sure that this is the place you mean";
  const closing =
    names.length > 0
      ? `${doubt ? `${doubt}; it could be` : "You could also try"} ${listOf(names, "or")}.`
      : doubt && `${doubt}.`;

  const telling = about
    ? await tellAbout(top, reading, assessment, turn)
    : recommend(top, reading, MOST_CHARACTERS - visibleLength(closing), turn);
  // "Unknown" vouches for the place.
  if (telling.status === "unknown" && assessment.rightPlace < NO_BETTER_THAN_NONE)
    return nothingFound({ ranking, reading, assessment }, turn);
  const full = paragraph(telling.text, closing);
  const text =
    full === telling.text ? paragraph(telling.text, doubt && "It may not be the right place.") : full;
  const named = full === telling.text ? [] : others;
  for (const place of named) citePlace(place, turn.ledger);
  return {
    status: sure || telling.status === "unknown" ? telling.status : "partial",
    text,
    doubtful: !sure,
    places: [top.place, ...named],
    considered: ranking.map(({ place }) => place),
  };
}
