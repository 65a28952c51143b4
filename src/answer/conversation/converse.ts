import { readKindSearch } from "../../search/nearby/kind-search.ts";
import { spansOf } from "../../search/question/cues.ts";
import { findTopic } from "../../search/read/topics.ts";
import { answerEmergency } from "../plans/emergency.ts";
import { declineLive } from "../plans/live.ts";
import { askAbout, isJourney, MORE, WHERE_IS_IT } from "./about.ts";
import { searchAround } from "./around.ts";
import { askForAnother } from "./ask-another.ts";
import { takeReply } from "./clarified.ts";
import { type Step, type Talk, turnOf } from "./memory.ts";
import {
  conditionsOf,
  firstSpan,
  isSmallTalk,
  subjectsOf,
  tellingWords,
  trimmed,
  without,
  wordsAt,
} from "./phrasing.ts";
import { askAboutReferent, namesPlace, whichPlace } from "./pointing.ts";
import { requestOf, search, statedMention } from "./query.ts";
import { findReferences, HOME } from "./reference.ts";
import { reviseSearch } from "./revise.ts";
import { acknowledge, askAfresh, findStatement, readWhereabouts, remembering } from "./whereabouts.ts";

// Decides what sort of follow-up a question is, if it is one at all.

const MODE = /\b(?:by (?:bike|bicycle|car|taxi|foot)|on (?:foot|a bike)|walking|driving|cycling)\b/gi;
const START = /\bfrom .*?(?= to | by |$)/gi;
const MOST_BARE_WORDS = 2;

async function takeStatement(talk: Talk): Promise<Step | undefined> {
  const statement = findStatement(talk.request.text);
  if (!statement) return undefined;
  const { name, rest, staying } = statement;
  const named = requestOf({ text: name }, talk);
  // "I'm in need of a pharmacy" and "I'm in Porto looking for a bar" are questions.
  const asks =
    Object.values(named.cues).flat().length > 0 ||
    named.words.length > 7 ||
    /^(?:an?|need|search|the mood)\b/i.test(name);
  if (asks) return undefined;
  const found = await readWhereabouts(name, talk);
  if (!rest)
    return found || staying || namesPlace({ ...talk, request: named })
      ? acknowledge(statement, found, talk)
      : undefined;
  if (!found?.landmark) return undefined;
  const memory = { ...remembering(found, staying, talk.memory), focus: found.landmark };
  const pointsBack = HOME.test(rest) || /\b(?:near|to|from|around) (?:there|it)\b/i.test(rest);
  if (pointsBack) return follow(rest, { ...talk, memory });
  const step = await search({ text: talk.request.text }, talk);
  return { ...step, memory: remembering(found, staying, step.memory) };
}

/** "And by bike?", "from the station": the last journey, made another way. */
function changeJourney(talk: Talk): Promise<Step> | undefined {
  const { request, memory } = talk;
  const earlier = memory.asked ?? memory.search?.text;
  if (!earlier || !isJourney(earlier)) return undefined;
  const mode = firstSpan(request.text, MODE);
  const isMode = !!mode && tellingWords(request, [mode]).length === 0;
  if (!isMode && !/^from (?!.*\bto\b)/i.test(request.text)) return undefined;
  const kept = without(requestOf({ text: earlier }, talk), spansOf(earlier, isMode ? MODE : START));
  const text = isMode
    ? `${kept.replace(/\b(?:walk|drive|cycle)(?= (?:there|to|from)\b)/i, "get")} ${wordsAt(request, mode)}`
    : `${kept} ${request.text}`;
  const wasFollowUp = memory.search?.text !== earlier;
  return memory.focus && wasFollowUp
    ? askAbout(memory.focus, text, talk)
    : search({ ...memory.search, text }, talk);
}

/** "Phone?", "how much", "and on Sunday?", "are dogs allowed?": about the place in focus, which goes unsaid. */
function askBare(talk: Talk): Promise<Step> | Step | undefined {
  const { request, memory } = talk;
  const { text, cues, fact, when, wishes } = request;
  const rest = tellingWords(request, conditionsOf(request));
  const isWay = isJourney(text) && !/\b(?:to|from) (?!walk|get|drive|cycle)\w/i.test(text);
  const isPlain =
    MORE.test(text) || /^(?:where(?: exactly)?|number|name|show me(?: on (?:the|a) map)?)\W*$/i.test(text);
  if (!isPlain) {
    const asks = fact || when || isWay || wishes.length > 0 || cues.yesNo.length > 0;
    const seeks =
      subjectsOf(request).length + cues.nearest.length + cues.here.length + cues.identify.length > 0 ||
      /\b(?:where|any(?:where|thing)|some(?:where|thing)|places?|what['’]?s open|what is open)\b/i.test(
        text,
      ) ||
      (wishes.some((wish) => wish.impliedKinds) && cues.yesNo.length === 0 && !/\?\s*$|options/.test(text));
    const isTopic = !!findTopic(text) && wishes.length === 0;
    if (
      !asks ||
      seeks ||
      isTopic ||
      statedMention(request) ||
      rest.length > MOST_BARE_WORDS ||
      namesPlace(talk)
    )
      return undefined;
    if (
      !memory.focus &&
      (rest.length > 0 ||
        !(fact || isWay || when) ||
        (request.anchor && when?.ask === "state" && cues.yesNo.length === 0))
    )
      return undefined;
    if (!isWay && (request.reach || readKindSearch(request)?.wants === "count")) return undefined;
  }
  if (!memory.focus) return whichPlace(talk);
  return askAbout(
    memory.focus,
    isPlain && /^(?:where|name|show me(?! more))/i.test(text) ? WHERE_IS_IT : text,
    talk,
  );
}

function smallTalk(talk: Talk): Step {
  const reply = {
    status: "clarify" as const,
    text: `What ${talk.memory.search ? "else " : ""}would you like to find?`,
    places: [],
  };
  return { reply, ledger: turnOf(talk).ledger, memory: talk.memory };
}

/** Answers a question in its conversation. The first reading that fits is taken; the last is that it stands alone. */
export async function follow(question: string, earlier: Talk): Promise<Step> {
  const whole = { ...earlier, request: requestOf({ text: question }, earlier) };
  const { memory } = whole;
  if (answerEmergency(turnOf(whole)) || declineLive(turnOf(whole))) return askAfresh(whole);
  if (isSmallTalk(question)) return smallTalk(whole);
  const { text, ...link } = trimmed(question);
  const talk = { ...whole, request: requestOf({ text }, whole) };
  const references = findReferences(talk);
  const isPick = references.some(({ by, place }) => place && by !== "pronoun");
  return (
    (isPick && memory.pending?.lacks === "place" ? undefined : await takeReply(talk, follow)) ??
    (await takeStatement(talk)) ??
    (await askForAnother(references, link, talk)) ??
    (await searchAround(references, talk)) ??
    (await changeJourney(talk)) ??
    (await reviseSearch(references, link, talk)) ??
    (await askAboutReferent(references, link.linked, talk)) ??
    (references.length === 0 ? await askBare(talk) : undefined) ??
    askAfresh(whole)
  );
}
