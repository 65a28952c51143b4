import { sumBy } from "../../base/collections.ts";
import { kindPhrase } from "../../kinds/catalog.ts";
import { facilityKeys } from "../../kinds/serves.ts";
import type { Place } from "../../pack/records.ts";
import { describeHours } from "../../search/hours/status.ts";
import { onlySeeksPlace } from "../../search/question/asking.ts";
import type { FactKind } from "../../search/question/facts.ts";
import { spanOf, type Word, wordsOutside } from "../../search/question/words.ts";
import type { Reading, Subject } from "../../search/read/evidence.ts";
import { addressSnippet, openingOf, type Snippet, snippetsOf } from "../../search/read/snippets.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { overlaps } from "../../text/words.ts";
import type { Status } from "../answer.ts";
import type { Turn } from "../reply.ts";
import { hoursClause, settledWishes, unsettledWishes } from "../wording/checks.ts";
import { capitalised, listOf, MOST_CHARACTERS, paragraph, visibleLength } from "../wording/phrases.ts";
import {
  citePlace,
  fullNameOf,
  identityOf,
  nameOf,
  offsetFromAsker,
  warningFor,
  withCommas,
} from "../wording/places.ts";
import { isProse, quotation, statement } from "../wording/quotes.ts";
import { restate } from "./guessed-ask.ts";

// Answers a question about one known place: from a tag or field where one holds the fact, else from prose.

export interface Telling {
  status: Extract<Status, "answered" | "partial" | "unknown">;
  text: string;
}

/** The chances that the sources lack the fact, and that the best snippet holds it. */
export interface FactDoubt {
  unknown: number;
  rightFact: number;
}

const LIKELY_UNKNOWN = 0.35;
/** Below this, the closest words are shown as well, so that the asker can judge. */
const SURELY_UNKNOWN = 0.85;
const SURE_OF_FACT = 0.72;
const NO_BETTER_THAN_A_GUESS = 0.4;
/** The reader's log odds that a text holds the answer. */
const SURE_READING = 3;
/** Words left over weigh less than this when the question asks nothing beyond its cue. */
const IDLE_WEIGHT = 4;
/** What was asked for should stand within this many characters of the start. */
const AT_A_GLANCE = 155;
/** Kept free for a doubt or a warning that may follow. */
const RESERVE = 110;

const FACT_NAMES: Partial<Record<FactKind, string>> = {
  phone: "its phone number",
  email: "its email address",
  website: "its website",
  checkin: "its check-in and check-out times",
  price: "that price",
  height: "that height",
  date: "that date",
  time: "those times",
  count: "that number",
  cuisine: "its cuisine",
  address: "its street address",
};

const weightOf = (words: Word[]) => sumBy(words, (word) => word.weight);

/** Where a place is, and what the guide says first about it. */
export function whereItIs(place: Place, { request, ledger }: Turn): string {
  const address = addressSnippet(place);
  const listing = place.listings?.find((each) => each.address);
  const street = address?.text ?? listing?.address;
  const link =
    !address && listing ? ledger.excerpt(listing, street ?? "") : citePlace(place, ledger, address?.keys);
  const at = street && street !== place.name ? `at ${escapeMarkup(street)}` : "";
  const where = withCommas(identityOf(place, ledger), at, offsetFromAsker(place, request.anchor, ledger));
  return `${capitalised(fullNameOf(place))} is ${where || "at the pin"} (${link}).`;
}

function located(place: Place, turn: Turn): Telling {
  const where = paragraph(whereItIs(place, turn), warningFor(place, turn.ledger));
  const opening = openingOf(place);
  const room = MOST_CHARACTERS - visibleLength(where) - RESERVE;
  const quote =
    opening && room > 100 && quotation([{ snippet: opening, chance: 1 }], room, "whole", turn.ledger);
  return { status: "answered", text: paragraph(where, quote && `${quote.link} says ${quote.words}`) };
}

function notInData(place: Place, what: string, { ledger }: Turn, closest: Reading["evidence"] = []): Telling {
  const quote = quotation(closest.slice(0, 1), 150, 150, ledger);
  const found = withCommas(fullNameOf(place), identityOf(place, ledger));
  const contact = ["phone", "website"]
    .map((fact) => snippetsOf(place).find(({ answers }) => answers === fact))
    .find(Boolean);
  const link =
    contact &&
    (contact.from === "tag"
      ? ledger.tags(place, contact.keys)
      : ledger.excerpt(contact.excerpt, contact.text));
  return {
    status: "unknown",
    text: paragraph(
      `I found ${found} (${citePlace(place, ledger)}), but my data does not ${what}.`,
      warningFor(place, ledger),
      quote && `${quote.link} says only ${quote.words}`,
      contact && `You could ask: ${escapeMarkup(contact.text)} (${link}).`,
    ),
  };
}

/** The best snippets as an answer to a question of fact. */
export function factText(place: Place, { evidence }: Reading, { ledger }: Turn): string {
  const [best, second] = evidence;
  if (!best) return "";
  const name = capitalised(nameOf(place));
  const say = (snippet: Snippet, room: number) => {
    if (!isProse(snippet)) return statement(place, snippet, ledger);
    const quote = quotation(evidence, room, AT_A_GLANCE - name.length, ledger);
    return snippet === best.snippet
      ? `${name}: ${quote?.words} (${quote?.link}).`
      : `${quote?.link} says ${quote?.words}`;
  };
  const first = say(best.snippet, MOST_CHARACTERS - RESERVE - name.length - 20);
  const room = MOST_CHARACTERS - RESERVE - visibleLength(first) - 20;
  const adds = second && second.chance > 0.15 && !(isProse(best.snippet) && isProse(second.snippet));
  return paragraph(first, adds && second.snippet.text.length < room && say(second.snippet, room));
}

async function fromHours(
  place: Place,
  { focus, evidence }: Reading,
  { request, ledger }: Turn,
): Promise<Telling | undefined> {
  if (!request.when) return undefined;
  // "When is the monks' chat" asks about something at the place, which prose may answer.
  const best = evidence[0];
  if (
    weightOf(focus) > IDLE_WEIGHT &&
    best &&
    isProse(best.snippet) &&
    best.features.shaped &&
    (best.features.exactShare ?? 0) > 0.3
  )
    return undefined;
  const hours = await describeHours(place, request.when, request.now);
  if (!hours) return undefined;
  const status =
    hours.state === "unknown" && request.when.namesTime
      ? "unknown"
      : hours.uncertain
        ? "partial"
        : "answered";
  return { status, text: `${capitalised(nameOf(place))} ${hoursClause(place, hours, ledger)}` };
}

/** A tag or field that holds just the fact asked for. */
function fromField(place: Place, { fact, focus, evidence }: Reading, turn: Turn): Telling | undefined {
  const isContact = fact === "phone" || fact === "email" || fact === "website";
  const fitting = evidence
    .map(({ snippet }) => snippet)
    .filter((snippet) => fact && snippet.answers === fact);
  const isAbout = ({ about }: Snippet) =>
    weightOf(focus.filter((word) => !about.includes(word.plainStem))) < IDLE_WEIGHT;
  const exact = /^(?:count|size|person|time|directions|distance|duration)$/.test(fact ?? "")
    ? fitting.filter(({ about }) =>
        focus.some((word) => word.plainStem.length > 2 && about.includes(word.plainStem)),
      )
    : fitting.filter((snippet) => snippet.text !== "yes");
  const isOtherEnd = ({ about }: Snippet) =>
    fact === "checkin" && about.includes("out") !== /\bcheck[- ]?out\b/i.test(turn.request.text);
  const snippet = exact
    .filter((each) => !isOtherEnd(each))
    .find((each) => isContact || fact === "address" || isAbout(each));
  if (snippet && !isProse(snippet)) {
    if (fact === "address") return { status: "answered", text: whereItIs(place, turn) };
    return { status: "answered", text: statement(place, snippet, turn.ledger) };
  }
  if (isContact && !evidence.some(({ features }) => features.shaped))
    return notInData(place, `give ${FACT_NAMES[fact]}`, turn);
  return undefined;
}

/** "Does it have wifi?" */
function fromWishes({ place, name }: Subject, reading: Reading, turn: Turn): Telling | undefined {
  const { fact, focus } = reading;
  const wishes = turn.request.wishes.filter((wish) => !overlaps(wish, spanOf(name.words)));
  if (wishes.length === 0 || (fact && fact !== "price")) return undefined;
  const checks = wishes.map((wish) => ({ wish, check: wish.check(place) }));
  const isAll = weightOf(wordsOutside(focus, wishes)) < 2 * IDLE_WEIGHT;
  const isSettled = checks.some(({ wish, check }) => !wish.hard && check.verdict !== "unknown");
  if (!isAll && !(isSettled && turn.request.cues.yesNo.length > 0)) return undefined;
  if (fact && checks.some(({ check }) => !check.says?.includes("free"))) return undefined;
  const [settled, open] = [settledWishes(place, checks, turn.ledger), listOf(unsettledWishes(checks), "or")];
  if (settled) {
    const text = paragraph(
      `${capitalised(nameOf(place))} ${settled}.`,
      open && `My data does not say whether it ${open}.`,
    );
    return { status: open ? "partial" : "answered", text };
  }
  return seemsAnswered(reading) ? undefined : notInData(place, `say whether it ${open}`, turn);
}

/** "Does it have an ATM?" */
function fromFacility(
  { place, name }: Subject,
  { fact }: Reading,
  { request, ledger }: Turn,
): Telling | undefined {
  if (fact || !/\b(?:ha(?:ve|s)|got|there)\b/i.test(request.text)) return undefined;
  for (const match of request.kinds.filter((each) => !overlaps(each, spanOf(name.words)))) {
    const key = facilityKeys(match.kinds).find((each) => place.tags[each]);
    if (!key) continue;
    const has = place.tags[key] === "no" ? `no ${match.label}` : kindPhrase(match.kinds[0] ?? "");
    return {
      status: "answered",
      text: `${capitalised(nameOf(place))} has ${has} (${ledger.tags(place, [key])}).`,
    };
  }
  return undefined;
}

function sharesWords({ evidence: [best] }: Reading): boolean {
  return (best?.features.exactShare ?? 0) > 0.4;
}

/** Whether the best snippet shares the question's words, or is prose in which the reader is sure of an answer. */
function seemsAnswered(reading: Reading): boolean {
  const [best] = reading.evidence;
  const { answers = 0, pointed = 0 } = best?.features ?? {};
  return sharesWords(reading) || (!!best && isProse(best.snippet) && answers > SURE_READING && pointed > 0.8);
}

function asksOnlyWhere(reading: Reading, { request }: Turn): boolean {
  const { fact, focus } = reading;
  if (fact || request.when) return false;
  if (!sharesWords(reading) && onlySeeksPlace(request)) return true;
  const asks =
    request.cues.yesNo.length > 0 || /\b(?:what|which|who|why|how)\b(?! do i find)/i.test(request.text);
  if (weightOf(focus) < IDLE_WEIGHT && !(asks && focus.length > 0)) return true;
  return (
    request.cues.locate.length > 0 &&
    !asks &&
    !seemsAnswered(reading) &&
    !/\bwhere (?:can|do|should) (?:i|we) (?!find)/i.test(request.text)
  );
}

/** Answers the likeliest reading of a question that neither patterns nor prose could answer. */
async function fromGuess(subject: Subject, reading: Reading, turn: Turn): Promise<Telling | undefined> {
  const { place } = subject;
  const restated = restate(subject, turn.request);
  if (!restated) return undefined;
  const { fact, when, key, isSure } = restated;
  const { request: asked } = turn;
  const hasOwnSubject =
    asked.fact?.kind === "person" && /\b(?:built|designed|made) the \w+ (?:in|at|of)\b/i.test(asked.text);
  if (
    hasOwnSubject ||
    (asked.wishes.some((wish) => !overlaps(wish, spanOf(subject.name.words))) &&
      (fact || asked.cues.yesNo.length > 0))
  )
    return undefined;
  if ((asked.fact || asked.when) && !fact && !when) return undefined;
  const snippet = snippetsOf(place).find(
    (each) =>
      fact && each.answers === fact.kind && (!key || (each.from === "tag" && each.keys.includes(key))),
  );
  const request = { ...asked, when };
  const telling: Telling | undefined = fact
    ? snippet && !isProse(snippet)
      ? { status: "answered", text: statement(place, snippet, turn.ledger) }
      : undefined
    : when
      ? await fromHours(place, { ...reading, focus: [] }, { ...turn, request })
      : located(place, turn);
  if (!telling || isSure) return telling;
  return { status: "partial", text: paragraph(telling.text, "That may not be what you asked.") };
}

/** Tells what was asked about a place that the question names or refers to. */
export async function tellAbout(
  subject: Subject,
  reading: Reading,
  doubt: FactDoubt,
  turn: Turn,
): Promise<Telling> {
  const { place } = subject;
  const { fact, evidence } = reading;
  const direct =
    (await fromHours(place, reading, turn)) ??
    fromField(place, reading, turn) ??
    fromWishes(subject, reading, turn) ??
    fromFacility(subject, reading, turn);
  if (direct)
    return place.closed && !turn.request.when
      ? { ...direct, text: paragraph(direct.text, warningFor(place, turn.ledger)) }
      : direct;
  if (asksOnlyWhere(reading, turn)) {
    const guessed = reading.focus.length > 0 ? await fromGuess(subject, reading, turn) : undefined;
    return guessed?.status === "answered" ? guessed : located(place, turn);
  }

  const isInProse =
    doubt.unknown <= LIKELY_UNKNOWN && evidence.length > 0 && doubt.rightFact >= NO_BETTER_THAN_A_GUESS;
  // The reader is not shown contacts, so it may take "mail id" for the postcode.
  const isUnworded = evidence[0] && !isProse(evidence[0].snippet) && !evidence[0].features.exactShare;
  const guessed = (!isInProse || isUnworded) && (await fromGuess(subject, reading, turn));
  if (guessed && (!isInProse || guessed.status === "answered")) return guessed;

  const asksTheWay = fact === "directions" || fact === "distance" || fact === "address";
  if (asksTheWay && !evidence.slice(0, 2).some(({ features }) => features.shaped || features.wayThere)) {
    return { ...located(place, turn), status: fact === "directions" ? "answered" : "partial" };
  }
  if (!asksTheWay && (doubt.unknown > LIKELY_UNKNOWN || evidence.length === 0)) {
    const what = fact && FACT_NAMES[fact] ? `give ${FACT_NAMES[fact]}` : "answer that";
    return notInData(place, what, turn, doubt.unknown < SURELY_UNKNOWN ? evidence : []);
  }
  const sure = doubt.rightFact >= SURE_OF_FACT;
  const text = paragraph(
    factText(place, reading, turn),
    !sure && "That is the closest my data comes; it may not answer your question.",
    asksTheWay &&
      turn.request.anchor &&
      `It is ${offsetFromAsker(place, turn.request.anchor, turn.ledger) || "far from you"}.`,
    place.closed && warningFor(place, turn.ledger),
  );
  return { status: sure ? "answered" : "partial", text };
}
