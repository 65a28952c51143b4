import { minBy } from "../../base/collections.ts";
import { findCoordinates } from "../../geo/coordinates.ts";
import { decodePlusCode, findPlusCode } from "../../geo/plus-code.ts";
import { distance, type Point } from "../../geo/point.ts";
import type { Library } from "../../pack/library.ts";
import type { Place } from "../../pack/records.ts";
import type { AddressMatch } from "../../search/addresses.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import { type Request, understand } from "../../search/question/request.ts";
import { textOutside, wordsOutside } from "../../search/question/words.ts";
import { resolveAddress } from "../../search/resolve.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { townAt } from "../../search/where/surrounding.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { paragraph } from "../wording/phrases.ts";
import {
  citePlace,
  fullNameOf,
  identityOf,
  offsetFromAsker,
  offsetOf,
  townPhrase,
  withCommas,
} from "../wording/places.ts";
import { findPlace } from "./find-place.ts";
import { areaLabel, WHERE_ARE_YOU } from "./whereabouts.ts";

// Answers questions that give a position outright: coordinates, a plus code, an address, or "where am I".

const AT_METERS = 5_000;
const WHERE_AM_I =
  /\bwhere (?:am i|are we)\b(?! (?:\w+ing|supposed|meant|likely|allowed|able)\b(?<!standing))|\bwhat(?:['’]?s| is) (?:around |near )?(?:here|me|nearby)\W*$/i;

export function coordinatesInWords({ lat, lng }: Point): string {
  return `${lat.toFixed(5)}, ${lng.toFixed(5)}`;
}

/** The named places closest to a point, nearest first. */
export function namedPlacesAt(point: Point, library: Library, count: number): Place[] {
  const found: Place[] = [];
  for (const shelf of library.shelves("places")) {
    let taken = 0;
    for (const { record } of shelf.nearest(point, AT_METERS)) {
      // A street's or a trail's pin says little about where the rest of it lies.
      if (
        !record.name ||
        record.approximate ||
        /^(?:highway\/(?!bus_stop)|type\/|waterway\/)/.test(record.kinds[0] ?? "")
      )
        continue;
      found.push(record);
      if (++taken === count) break;
    }
  }
  return found.sort((a, b) => distance(point, a) - distance(point, b)).slice(0, count);
}

function whatIsAt(point: Point, { request, context: { library }, ledger }: Turn): Reply {
  const isAsker = point === request.anchor;
  const position = coordinatesInWords(point);
  const cited = `[${position}](${ledger.computed("The position asked about", position)})`;
  const places = namedPlacesAt(point, library, 10);
  const [place] = places;
  if (place) {
    const what = withCommas(
      fullNameOf(place),
      identityOf(place, ledger),
      offsetOf(place, point, isAsker ? "you" : "it", ledger),
    );
    return {
      status: "answered",
      text: `${isAsker ? `You are at ${cited}. The nearest place` : `The nearest place to ${cited}`} is ${what} (${citePlace(place, ledger)}).`,
      places: [place],
      considered: places,
    };
  }
  const town = townAt(point, library);
  if (town) ledger.computed("Gazetteer (GeoNames, CC BY 4.0)", areaLabel(town));
  return absent(
    paragraph(`My packs have no place near ${cited}.`, town && `The nearest town is ${areaLabel(town)}.`),
  );
}

function statedPosition({ request }: Turn): (Span & { point?: Point }) | undefined {
  const code = findPlusCode(request.text);
  if (!code) return findCoordinates(request.text);
  const towns = request.mentions.filter((mention) => !overlaps(mention, code));
  // Completing a code needs only the town's position, so a town that no pack covers will do.
  const town = (mainMention(towns) ?? minBy(towns, ({ senses }) => -(senses[0]?.area.fame ?? 0)))?.senses[0]
    ?.area;
  const near = town ?? request.anchor;
  return code.short && !near ? code : { ...code, point: decodePlusCode(code.code, near) };
}

export async function answerPosition(turn: Turn): Promise<Reply | undefined> {
  const { request, context } = turn;
  if (WHERE_AM_I.test(request.text)) {
    return request.anchor
      ? whatIsAt(request.anchor, turn)
      : { ...WHERE_ARE_YOU, text: "I do not have your position. Give it, or name a place that you can see." };
  }
  const stated = statedPosition(turn);
  if (!stated) return undefined;
  const { point } = stated;
  if (!point) return { ...WHERE_ARE_YOU, text: "That is a short plus code. Which town is it in?" };
  const rest = understand(textOutside(request.text, [stated]), { anchor: point, now: request.now }, context);
  if (!readKindSearch(rest)) return whatIsAt(point, turn);
  const name = coordinatesInWords(point);
  return findPlace(
    { ...turn, request: rest },
    { place: { ...point, ref: "", name, kinds: [], tags: {}, fame: 0 } },
  );
}

/** Whether the address is what is sought, and not somewhere to search around or a place to tell about. */
function seeksAddress(match: AddressMatch, place: Place, request: Request): boolean {
  const { cues, fact, when, words } = request;
  const search = readKindSearch(request);
  const lead = search?.landmark && request.text.slice(search.landmark.lead.start, search.landmark.lead.end);
  if (cues.nearest.length > 0 || search?.measured) return false;
  if (lead && (!/^(?:at|in|on|inside)$/i.test(lead) || cues.recommend.length > 0)) return false;
  // A number that the street really has is no accident, whatever story comes with it.
  const asksMore = when || (fact && fact.kind !== "address" && fact.kind !== "directions");
  if (match.found && (!asksMore || !place.name || place.kinds[0] === "address")) return true;
  const rest = wordsOutside(words, [match, ...request.mentions, ...cues.locate]);
  return !lead && rest.every(({ word, weight }) => weight <= 3 || /^\d+$|^(?:address|number)$/.test(word));
}

export function answerAddress({ request, context, ledger }: Turn): Reply | undefined {
  const resolved = resolveAddress(request, context);
  if (!resolved || !seeksAddress(resolved.match, resolved.place, request)) return undefined;
  const { match, place } = resolved;
  const { street } = match.street;
  const where = withCommas(townPhrase(place, ledger), offsetFromAsker(place, request.anchor, ledger));
  if (!match.found) {
    const first = match.street.numbers[0]?.[1] ?? "";
    const link = ledger.tags({ ...place, ref: first, name: undefined, tags: { "addr:street": street } }, [
      "addr:street",
    ]);
    const text = `The map has no number ${escapeMarkup(match.number)} on ${escapeMarkup(street)}, so the pin marks the street${where && `, ${where}`} (${link}).`;
    return { status: "partial", text, places: [{ ...place, ref: first, name: street }] };
  }
  const isBare = place.kinds[0] === "address";
  const link = ledger.tags(isBare ? { ...place, name: undefined } : place, [
    "addr:street",
    "addr:housenumber",
  ]);
  const address = escapeMarkup(`${street} ${match.number}`);
  ledger.computed("Address index", `${street} ${match.number}`);
  const text =
    isBare || !place.name
      ? `${address} is ${where || "at the pin"} (${link}).`
      : `${address} is ${withCommas(fullNameOf(place), where)} (${link}).`;
  return {
    status: "answered",
    text,
    places: [place.name ? place : { ...place, name: `${street} ${match.number}` }],
  };
}
