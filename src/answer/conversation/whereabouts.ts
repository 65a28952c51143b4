import { maxBy } from "../../base/collections.ts";
import { findCoordinates } from "../../geo/coordinates.ts";
import type { Area, Place } from "../../pack/records.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import type { Request } from "../../search/question/request.ts";
import type { Word } from "../../search/question/words.ts";
import { isNamed } from "../../search/rank/candidates.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { findTopic } from "../../search/read/topics.ts";
import { placeOfArea } from "../../search/resolve.ts";
import { isIn, type Mention } from "../../search/where/mentions.ts";
import { whereItIs } from "../plans/about-place.ts";
import { answerEmergency } from "../plans/emergency.ts";
import { coordinatesInWords } from "../plans/position.ts";
import { clarifyArea } from "../plans/whereabouts.ts";
import { absent } from "../reply.ts";
import { clipped, paragraph, quoted } from "../wording/phrases.ts";
import { focusedOn, type Memory, type Query, type Step, type Talk, turnOf } from "./memory.ts";
import { conditionsOf, nameWords, tellingWords, without } from "./phrasing.ts";
import {
  afterSearch,
  attempt,
  citeArea,
  requestOf,
  resolveWords,
  search,
  statedMention,
  withOuterAreas,
} from "./query.ts";

// What the asker says about where they are, and how it carries over to later questions.

const WE = "(?:i['’]?m|i am|we['’]?re|we are|i['’]?ve|we['’]?ve|i|we)";
const STAYING = new RegExp(
  `^(?:(?:${WE} )?(?:staying|stay|sleeping|booked|checked in)(?: (?:at|in|into))?|(?:my|our) (?:hotel|hostel|air ?bnb|apartment|accommodation) is(?: called| at)?) `,
  "i",
);
const STANDING = new RegExp(
  `^(?:${WE} (?:(?:now|currently|just|right|here|standing) )*(?:in|at|near|by|outside|visiting|(?:arrived|landed) (?:in|at))|(?:just )?(?:arrived|landed) in) `,
  "i",
);
const CLAUSE_END =
  /(?<!\b\w{1,2})[.!?;]+(?:\s+|$)|,? (?:and|so) (?=(?:i|we|need|want|where|what)\b)|, (?=\p{Ll}|I\b)|\s[-–—]\s/u;

export interface Statement {
  staying: boolean;
  /** The name of the town or place. */
  name: string;
  /** A question that follows in the same breath. */
  rest: string;
}

/** "I'm in Porto", "we're staying at the Savoy". */
export function findStatement(text: string): Statement | undefined {
  const lead = STAYING.exec(text) ?? STANDING.exec(text);
  if (!lead) return undefined;
  const body = text.slice(lead[0].length);
  const end = CLAUSE_END.exec(body);
  const name = body
    .slice(0, end?.index)
    .replace(
      / (?:(?:right )?now|today|tonight|at the moment|this week(?:end)?|for (?:the|a|\d+|two|three) \w+(?: days)?)\W*$/i,
      "",
    );
  return { staying: STAYING.test(text), name, rest: end ? body.slice(end.index + end[0].length) : "" };
}

/** The mention that is all that some words say: "Porto", "in Springfield, Illinois". */
export function bareMention(request: Request): Mention | undefined {
  const isName = (mention: Mention) =>
    mention.spelling !== "partial" &&
    (mention.chance > 0 || mention.senses.some(({ area }) => area.fame > 0.3)) &&
    // Somewhere there is a town called Bank.
    (mention.words.some((word) => word.capital) ||
      ![...request.kinds, ...conditionsOf(request)].some(
        ({ start, end }) => start <= mention.start && mention.end <= end,
      ));
  const main = maxBy(request.mentions.filter(isName), (mention) => mention.words.length - mention.start);
  const isAside = ({ word }: Word) => /^(?:near|around|town|city|central|centre|center|downtown)$/.test(word);
  return main && tellingWords(request, withOuterAreas(main, request)).every(isAside) ? main : undefined;
}

export type Whereabouts =
  | { area: Area; mention?: Mention; landmark?: undefined }
  | { area?: undefined; mention?: undefined; landmark: Place };

/** The town, place or coordinates that some words give, and nothing else. */
export async function readWhereabouts(name: string, talk: Talk): Promise<Whereabouts | undefined> {
  const point = findCoordinates(name)?.point;
  if (point)
    return { landmark: { ...point, ref: "", name: coordinatesInWords(point), kinds: [], tags: {}, fame: 0 } };
  const placed = requestOf({ text: `in ${name}` }, talk);
  const mention = bareMention(placed);
  const [best] = mention?.senses ?? [];
  if (mention && best?.covered) return { area: best.area, mention };
  const { fact, when, cues } = placed;
  if (fact || when || cues.nearest.length + cues.recommend.length + cues.locate.length > 0) return undefined;
  const isFamousTown = !!best && best.area.fame > 0.6;
  const found = isFamousTown ? undefined : await resolveWords(name, talk);
  // Any words at all find something, so they must be its name, its kind or its address.
  const isMeant =
    !found?.candidate || isNamed(found.candidate) || nameWords(placed).length > 0 || placed.kinds.length > 0;
  if (found && isMeant && tellingWords(placed).some(({ word }) => word !== "more"))
    return found.area ? { area: found.area } : { landmark: found.place };
  return mention && best && { area: best.area, mention };
}

export function remembering({ area, landmark }: Whereabouts, staying: boolean, memory: Memory): Memory {
  if (area) return { ...memory, area, standpoint: undefined };
  const known = { ...memory, area: memory.area && isIn(landmark, memory.area) ? memory.area : undefined };
  return staying ? { ...known, home: landmark } : { ...known, standpoint: landmark };
}

/** Answers a bare statement by saying what was understood. */
export function acknowledge({ name, staying }: Statement, found: Whereabouts | undefined, talk: Talk): Step {
  const turn = turnOf(talk);
  const { ledger } = turn;
  const cleared = {
    ...talk.memory,
    search: undefined,
    asked: undefined,
    pending: undefined,
    seen: [],
    shown: [],
  };
  if (!found) {
    const reply = absent(
      `I could not find ${quoted(clipped(name, 80))} in my data. Try its address, or a place beside it.`,
    );
    const lost = staying ? { home: undefined, lodging: undefined } : { standpoint: undefined };
    return { reply, ledger, memory: { ...cleared, ...lost, focus: undefined } };
  }
  const memory = remembering(found, staying, cleared);
  const { area, landmark, mention } = found;
  if (landmark) {
    const text = paragraph(
      landmark.ref && whereItIs(landmark, turn),
      "What would you like to find near there?",
    );
    return focusedOn(
      landmark,
      { reply: { status: "answered", text, places: landmark.ref ? [landmark] : [] }, ledger },
      memory,
    );
  }
  const question = clarifyArea(mention, turn);
  if (question) {
    const pending = { query: { text: "" }, lacks: "whereabouts" as const, choices: question.choices };
    return { reply: question, ledger, memory: { ...cleared, area: undefined, focus: undefined, pending } };
  }
  const label = citeArea(area, turn);
  if (!talk.context.library.coversArea(area))
    return {
      reply: absent(`None of your packs covers ${label}.`),
      ledger,
      memory: { ...memory, focus: undefined },
    };
  const place = placeOfArea(area);
  const text = `I will look in ${label}. What would you like to find?`;
  return focusedOn(place, { reply: { status: "answered", text, places: [place] }, ledger }, memory);
}

/** Whether a question that names no town is about the one named before. */
function belongsIn(area: Area, talk: Talk): boolean {
  const { request, context } = talk;
  const names = nameWords(request);
  if (answerEmergency(turnOf(talk))) return true;
  if (findCoordinates(request.text)) return false;
  if (names.length === 0) {
    const isGeneral = readKindSearch(request) || findTopic(request.text) || request.cues.recommend.length > 0;
    if (isGeneral && request.cues.identify.length === 0) return true;
  }
  // A name is looked for in the town only when the town has a place by that name.
  const [local] = quickRanking(requestOf({ text: request.text, area }, talk), context);
  const [anywhere] = quickRanking(request, context);
  if (!local || !isNamed(local) || !isIn(local.place, area) || local.place.ref === anywhere?.place.ref)
    return (
      names.length > 0 && !!readKindSearch(request)?.landmark && !!anywhere && isIn(anywhere.place, area)
    );
  return (
    local.name.cover >= (anywhere?.name.cover ?? 0) && local.name.strength >= (anywhere?.name.strength ?? 0)
  );
}

/** Answers a question on its own words. The conversation adds only whereabouts that it lacks. */
export async function askAfresh(talk: Talk): Promise<Step> {
  const { request, memory } = talk;
  const alone: Query = { text: request.text };
  if (request.anchor || statedMention(request)) return search(alone, talk);
  const kind = readKindSearch(request);
  const measures = request.cues.nearest.length + request.cues.here.length > 0 || !!request.reach;
  const landmark = memory.standpoint ?? memory.home;
  const isLocal = kind && !kind.landmark && nameWords(request).length === 0 && !answerEmergency(turnOf(talk));
  if (landmark && isLocal && (measures || memory.standpoint))
    return search({ text: without(request, request.cues.here), landmark }, talk);
  const { area } = memory;
  if (area && belongsIn(area, talk)) return search({ ...alone, area }, talk);
  const outcome = await attempt(alone, talk);
  const isLost = outcome.reply.status === "clarify" && !outcome.reply.choices && !kind?.landmark;
  if (isLost && area) return search({ ...alone, area }, talk);
  return isLost && landmark && isLocal
    ? search({ ...alone, landmark }, talk)
    : afterSearch(alone, outcome, talk);
}
