import type { Place } from "../../pack/records.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import type { Request } from "../../search/question/request.ts";
import { townAt } from "../../search/where/surrounding.ts";
import type { Span } from "../../text/words.ts";
import { namedPlacesAt } from "../plans/position.ts";
import { absent } from "../reply.ts";
import { listOf } from "../wording/phrases.ts";
import { citePlace, nameOf, offsetOf } from "../wording/places.ts";
import { isJourney } from "./about.ts";
import { focusedOn, isAmong, isTown, type Step, type Talk, turnOf } from "./memory.ts";
import { firstSpan, nameWords, subjectsOf, tellingWords, withLead, without } from "./phrasing.ts";
import { whichPlace } from "./pointing.ts";
import { requestOf, search, statedMention } from "./query.ts";
import type { Reference } from "./reference.ts";

// Hears a search around an earlier place.

const NEARNESS =
  /^(?:near|nr|nearby|close|next|around|round|by|beside|opposite|outside|to|from|of|right|over)$/;
const NEARBY =
  /\b(?:near ?by|close by|in (?:the|that) (?:same )?(?:area|neighbou?rhood|vicinity)|next door|around(?=\W*$))/;

function whatIsAround(place: Place, talk: Talk): Step {
  const { ledger } = turnOf(talk);
  const places = namedPlacesAt(place, talk.context.library, 30)
    .filter((other) => !isAmong(other, [place]))
    .sort((a, b) => b.fame - a.fame)
    .slice(0, 3);
  const [first] = places;
  if (!first)
    return { reply: absent(`My data has nothing else near ${nameOf(place)}.`), ledger, memory: talk.memory };
  const names = places.map((other) => {
    citePlace(other, ledger);
    return `${nameOf(other)} (${offsetOf(other, place, nameOf(place), ledger).split(" of ")[0]})`;
  });
  const text = `Near ${nameOf(place)} (${citePlace(place, ledger)}) you will find ${listOf(names)}.`;
  const memory = { ...talk.memory, search: undefined, asked: undefined, shown: places, seen: places };
  return focusedOn(first, { reply: { status: "answered", text, places }, ledger }, memory);
}

/** The words that make a reference a place to search around: "near there", "nearest … to it". */
export function aroundSpan(reference: Reference, request: Request): Span | undefined {
  const span = withLead(reference, request, NEARNESS);
  const lead = request.text.slice(span.start, reference.start).trim().toLowerCase();
  const measures = request.cues.nearest.length > 0 || !!request.reach;
  if (/^(?:to|from|of)$/.test(lead)) return measures ? span : undefined;
  const isThere = request.text.slice(reference.start, reference.end).toLowerCase() === "there";
  return lead || (isThere && subjectsOf(request).length > 0 && !isJourney(request.text)) ? span : undefined;
}

function around(place: Place | undefined, text: string, talk: Talk): Promise<Step> | Step | undefined {
  const rest = requestOf({ text }, talk);
  const isOpen =
    /^(?:what|anything)/i.test(text) &&
    tellingWords(rest).every(({ word }) => /^(?:else|interesting)$/.test(word));
  if (!readKindSearch(rest) && !isOpen) return undefined;
  if (!place) return whichPlace(talk);
  const isVague = isTown(place) || place.approximate;
  const area = isVague && (talk.memory.area ?? townAt(place, talk.context.library));
  if (area) return search({ text, area }, talk);
  return isOpen ? whatIsAround(place, talk) : search({ text, landmark: place }, talk);
}

/** "A café near there", "nearest ATM to it", "is it near a station?", "any toilets nearby?" */
export function searchAround(references: Reference[], talk: Talk): Promise<Step> | Step | undefined {
  const { request, memory } = talk;
  for (const reference of references) {
    const span = aroundSpan(reference, request);
    const isInward =
      reference.by === "pronoun" &&
      (nameWords(request).length > 0 ||
        !!statedMention(request) ||
        (!reference.place && request.words.length > 8));
    // In "an old fort with roses round it", "it" is the fort.
    const isDescribed = reference.by === "pronoun" && (readKindSearch(request)?.leftover.length ?? 0) > 2;
    if (span && !isInward && !isDescribed) return around(reference.place, without(request, [span]), talk);
    const kind = /^ (?:near|close to|next to) (?:an?|any) (.+)/i.exec(request.text.slice(reference.end))?.[1];
    if (kind && /^is $/i.test(request.text.slice(0, reference.start)))
      return around(reference.place, `nearest ${kind}`, talk);
  }
  // With a position, "nearby" means near the asker.
  const nearby = firstSpan(request.text, NEARBY);
  const isOwn =
    (request.anchor && !/that|same|next door/i.test(request.text)) ||
    statedMention(request) ||
    nameWords(request).length > 0;
  if (!nearby || !memory.focus || isOwn || references.some(({ by }) => by !== "pronoun")) return undefined;
  // After a search around one place, "nearby" is still that place.
  return around(memory.search?.landmark ?? memory.focus, without(request, [nearby]), talk);
}
