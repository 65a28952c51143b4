import { maxBy } from "../../base/collections.ts";
import { findPlusCode } from "../../geo/plus-code.ts";
import { distance } from "../../geo/point.ts";
import type { Area, Place } from "../../pack/records.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import { findLandmarkPhrase } from "../../search/nearby/landmark.ts";
import { type Request, understand } from "../../search/question/request.ts";
import { wordsInside } from "../../search/question/words.ts";
import { isNamed } from "../../search/rank/candidates.ts";
import { NameMatcher } from "../../search/rank/name-match.ts";
import { type Resolved, resolvePhrase } from "../../search/resolve.ts";
import { isIn, type Mention, mainMention } from "../../search/where/mentions.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { replyTo } from "../plan.ts";
import { answerEmergency } from "../plans/emergency.ts";
import { findPlace } from "../plans/find-place.ts";
import { areaLabel } from "../plans/whereabouts.ts";
import { absent, type Turn } from "../reply.ts";
import { focusedOn, isAmong, type Outcome, type Query, type Step, type Talk, turnOf } from "./memory.ts";
import { withLead, without } from "./phrasing.ts";

// Runs a question whose whereabouts come from the conversation.

const NEAR_METERS = 50_000;
const BEFORE_AREA = /^(?:in|around|near|at|within|across|the|central|downtown|of)$/;
const BEFORE_LANDMARK = /^(?:close|closer|next|near|adjacent|right)$/;

/** The mention that says where a question is about, whether or not a pack covers it. */
export function statedMention({ mentions }: Request): Mention | undefined {
  const isName = ({ words, senses }: Mention) =>
    words.some((word) => word.capital || word.proper > 0.7) || senses.some(({ area }) => area.fame > 0.6);
  return (
    mainMention(mentions) ??
    maxBy(
      mentions.filter((mention) => mention.stated && mention.spelling === "exact" && isName(mention)),
      ({ words }) => words.length,
    )
  );
}

/** A mention and those of the regions around it: Springfield and Illinois. */
export function withOuterAreas(main: Mention, { mentions }: Request): Mention[] {
  const isOuter = (other: Mention) =>
    other.senses.some(({ area }) => main.senses.some((sense) => sense.area.within?.includes(area.name)));
  return mentions.filter((mention) => mention === main || isOuter(mention));
}

/** The words that say which town, with their "in". */
export function areaSpans(request: Request): Span[] {
  const main = statedMention(request);
  return main ? withOuterAreas(main, request).map((mention) => withLead(mention, request, BEFORE_AREA)) : [];
}

/** Understands a query. Its area is put in as a mention with one sense, so that no namesake competes. */
export function requestOf({ text, area, landmark }: Query, { request, context }: Talk): Request {
  if (!area || landmark) return text === request.text ? request : understand(text, request, context);
  const lead = `${text.replace(/[\s,.?!]+$/, "")} in `;
  const placed = understand(lead + area.name, request, context);
  const span = { start: lead.length, end: placed.text.length };
  const covered = context.library.coversArea(area);
  const chance = Number(covered);
  const mention: Mention = {
    ...span,
    words: wordsInside(placed.words, span),
    spelling: "exact",
    senses: [{ area, covered, features: {}, chance }],
    chance,
    stated: true,
  };
  const outside = <T extends Span>(spans: T[]) => spans.filter((each) => !overlaps(each, span));
  return {
    ...placed,
    mentions: [...outside(placed.mentions), mention],
    kinds: outside(placed.kinds),
    wishes: outside(placed.wishes),
    brands: outside(placed.brands),
  };
}

export function citeArea(area: Area, { ledger }: Pick<Turn, "ledger">): string {
  const label = areaLabel(area);
  return `[${label}](${ledger.computed("Gazetteer (GeoNames, CC BY 4.0, and guide titles)", label)})`;
}

/** `amend` narrows the request, as to places not yet shown. */
export async function attempt(
  query: Query,
  talk: Talk,
  amend = (request: Request) => request,
): Promise<Outcome> {
  const request = amend(requestOf(query, talk));
  const { area, landmark } = query;
  const admits = (place: Place) =>
    distance(place, landmark ?? place) < NEAR_METERS && (request.admits?.(place) ?? true);
  const turn = turnOf(talk, landmark ? { ...request, admits } : request);
  if (
    area &&
    !landmark &&
    !talk.context.library.coversArea(area) &&
    !findPlusCode(query.text) &&
    !answerEmergency(turnOf(talk, request))
  )
    return { reply: absent(`None of your packs covers ${citeArea(area, turn)}.`), ledger: turn.ledger };
  const reply = await (landmark ? findPlace(turn, { place: landmark }) : replyTo(turn));
  return { reply, ledger: turn.ledger };
}

function givesName(request: Request, place: Place, { context }: Talk): boolean {
  const where = new Set(mainMention(request.mentions)?.words);
  const name = new NameMatcher(request, context.lexicon).match(place, where);
  const search = readKindSearch(request);
  const general = [...request.kinds, ...request.wishes, ...(search?.landmark ? [search.landmark] : [])];
  if (search?.brand) return !!request.fact || request.cues.yesNo.length > 0;
  if (!search) return isNamed({ name });
  const isOwn = name.words.some((word) => !word.stop && !general.some((span) => overlaps(span, word)));
  return (
    isNamed({ name }) &&
    !(search.measured && search.leftover.length === 0) &&
    (isOwn || name.words.length > 1)
  );
}

/** What the conversation knows once a search has been answered. */
export function afterSearch(query: Query, outcome: Outcome, talk: Talk): Step {
  const { reply } = outcome;
  const { memory } = talk;
  const request = requestOf(query, talk);
  const places = reply.status === "clarify" ? [] : reply.places;
  const [first] = places;
  const senses = mainMention(request.mentions)?.senses ?? [];
  const said = (senses.find(({ area }) => first && isIn(first, area)) ?? senses[0])?.area;
  const named = !!first && givesName(request, first, talk);
  const asksFact = !!request.fact || !!request.when || request.cues.yesNo.length > 0;
  const asked = named && asksFact ? query.text : undefined;
  // Asking about one of a list by its name leaves the list standing.
  if (first && named && isAmong(first, memory.shown)) return focusedOn(first, outcome, { ...memory, asked });

  const hasLeft =
    !!first && !!memory.area && !isIn(first, memory.area) && distance(first, memory.area) > NEAR_METERS;
  const isElsewhere = !!statedMention(request) && !said;
  const next = {
    ...memory,
    search: { ...query, named },
    seen: places,
    shown: places,
    asked,
    area: reply.choices || isElsewhere ? undefined : (said ?? (hasLeft ? undefined : memory.area)),
  };
  if (first) return focusedOn(first, outcome, next);
  const pending =
    reply.status === "clarify" ? { query, lacks: "whereabouts" as const, choices: reply.choices } : undefined;
  return { ...outcome, memory: { ...next, focus: undefined, pending } };
}

export async function search(query: Query, talk: Talk): Promise<Step> {
  return afterSearch(query, await attempt(query, talk), talk);
}

/** The place that some words name, looked for first where the conversation is. */
export async function resolveWords(text: string, talk: Talk): Promise<Resolved | undefined> {
  const { request, context, memory } = talk;
  const phrase = { start: 0, end: text.length };
  const anchor = memory.focus ?? memory.area ?? request.anchor;
  const own = understand(text, { ...request, anchor }, context);
  const local =
    memory.area && !statedMention(own)
      ? await resolvePhrase(
          phrase,
          requestOf({ text, area: memory.area }, { ...talk, request: own }),
          context,
        )
      : undefined;
  return local ?? resolvePhrase(phrase, own, context);
}

/** The words that name a landmark in a search by kind, with those that lead up to them. */
export function landmarkSpan(request: Request): Span | undefined {
  const phrase = findLandmarkPhrase(request);
  if (phrase && request.when?.spans.some((span) => overlaps(span, phrase))) return undefined;
  return phrase && withLead({ start: phrase.lead.start, end: phrase.end }, request, BEFORE_LANDMARK);
}

/** The same query with its town and landmark taken out of its words, so that either can be changed. */
export async function settled(query: Query, talk: Talk): Promise<Query> {
  const request = requestOf({ text: query.text }, talk);
  const phrase = query.landmark ? undefined : readKindSearch(request)?.landmark;
  const found = phrase && (await resolvePhrase(phrase, requestOf(query, talk), talk.context));
  const span = found && landmarkSpan(request);
  const senses = statedMention(request)?.senses ?? [];
  const said: Area | undefined = (senses.find(({ area }) => area.ref === talk.memory.area?.ref) ?? senses[0])
    ?.area;
  const towns = areaSpans(request).filter((each) => !phrase || !overlaps(each, phrase));
  return {
    text: without(request, [...towns, ...(span ? [span] : [])]),
    area: found?.area ?? query.area ?? (towns.length > 0 ? said : undefined),
    landmark: found && !found.area ? found.place : query.landmark,
  };
}
