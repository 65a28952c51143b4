import type { Excerpt } from "../../pack/records.ts";
import type { End } from "../../search/journey/ends.ts";
import type { Trip } from "../../search/journey/trip.ts";
import { findWrittenWay, type WrittenWay } from "../../search/journey/written-way.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { declineLive } from "../plans/live.ts";
import { quoteFrom } from "../plans/town-prose.ts";
import { areaLabel } from "../plans/whereabouts.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { capitalised, paragraph } from "../wording/phrases.ts";
import { nameOf } from "../wording/places.ts";
import { citeEnd } from "./route-words.ts";

// Answers in a guide's words about journeys that the map cannot work out: by boat, or beyond its edge.

const QUOTE_ROOM = 210;

/** “Words” (the guide on Alder, by train). */
export function guideSays(excerpt: Excerpt, sentence: string, { context, ledger }: Turn): string {
  const title = context.library.page(excerpt.page)?.title;
  const means = excerpt.section.find((heading) => /^By \D+$/.test(heading) && heading !== "By plane");
  const where = [title && ` on ${title}`, means && `, ${means.toLowerCase()}`].filter(Boolean).join("");
  if (title) ledger.computed("Article", title);
  // A listing's directions are no part of its text.
  const source = excerpt.text.includes(sentence) ? excerpt : { ...excerpt, text: sentence };
  return `${quoteFrom(source, sentence, QUOTE_ROOM, ledger)}${escapeMarkup(where)}).`;
}

function wayInWords({ excerpt, sentence, isOwn }: WrittenWay, to: End, turn: Turn): string {
  return `${isOwn ? `${capitalised(nameOf(to.place))}: ` : ""}${guideSays(excerpt, sentence, turn)}`;
}

/** Undefined when the guides say nothing of it. `caveat` follows their words. */
export function answerByGuide(
  trip: Trip,
  from: End | undefined,
  to: End,
  turn: Turn,
  caveat: string,
): Reply | undefined {
  const way = findWrittenWay(trip, from, to, turn.request.text, turn.context);
  if (!way) return undefined;
  if (!to.area) citeEnd(to.place, turn.ledger);
  const live = declineLive(turn);
  const isSettled = way.isOwn && way.hasTime && trip.byBoat && !trip.from && !live && !to.isGuess;
  return {
    status: isSettled ? "answered" : "partial",
    text: paragraph(live?.text, wayInWords(way, to, turn), !live && !isSettled && caveat),
    places: [to.place],
  };
}

/** Declines a journey to or from a town that no pack covers, with whatever the guide to the other end says of it. */
export function declineBeyond(trip: Trip, from: End | undefined, to: End, turn: Turn): Reply | undefined {
  const { request, context, ledger } = turn;
  const far = [to, from].find((end) => end?.area && !context.library.coversArea(end.area));
  if (!far?.area) return undefined;
  const label = areaLabel(far.area);
  ledger.computed("Gazetteer (GeoNames, CC BY 4.0)", `${label} lies outside every open pack`);
  const way = !trip.enRoute && findWrittenWay(trip, far === to ? from : to, far, request.text, context);
  const text = paragraph(
    declineLive(turn)?.text,
    `None of your packs covers ${label}.`,
    way && wayInWords(way, far, turn),
    'Add a pack for it with "godwit get".',
  );
  return { ...absent(text), uncovered: true };
}
