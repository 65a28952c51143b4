import { findCoordinates } from "../../geo/coordinates.ts";
import { distance, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import type { Place } from "../../pack/records.ts";
import { refsOf } from "../../search/merge.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { isSettlement } from "../../search/where/senses.ts";
import { cached } from "../call-cache.ts";
import type { Briefing } from "../episode.ts";
import { placeByRef } from "../services/details.ts";
import { type PlaceHit, placeHit } from "../services/places.ts";
import { searchWeb, type WebHit } from "../services/web.ts";

// Small models misplace towns and drop the telling words of a question. These mend both, in the same format.

export const FAR_OFF = 25_000;
const FROM_THE_QUESTION = 2;

/** Where to search: the model's point, unless that is far from all that the question names or the tools found. */
export function assistedAnchor(given: Point, retrieved: Point[], { request, direct }: Briefing): Point {
  const likely = request.mentions.flatMap(({ senses }) => senses.filter(({ chance }) => chance > 0.2));
  const area = mainMention(request.mentions)?.senses[0]?.area;
  const stated = findCoordinates(request.text)?.point;
  const points = [stated, request.anchor, ...direct.pins, ...retrieved].filter(
    (point) => point !== undefined,
  );
  const isNear =
    likely.some((sense) => isSettlement(sense.area) && distanceToShape(given, sense.area.shape) < FAR_OFF) ||
    points.some((point) => distance(given, point) < FAR_OFF);
  const [pin] = direct.pins;
  const named = stated ?? (area && (isSettlement(area) || !pin) ? area : (request.anchor ?? pin));
  if (isNear || !named || (named === area && distanceToShape(given, area.shape) === 0)) return given;
  return { lat: Number(named.lat.toFixed(4)), lng: Number(named.lng.toFixed(4)) };
}

/** The model's own hits keep their order, and give up only their last rows. */
function appended<T>(own: T[], extra: T[], limit: number): T[] {
  const added = extra.slice(0, FROM_THE_QUESTION);
  return [...own.slice(0, limit - added.length), ...added];
}

export function withQuestionPlaces(
  own: PlaceHit[],
  at: Point,
  limit: number,
  briefing: Briefing,
): PlaceHit[] {
  const kept = own.slice(0, limit - FROM_THE_QUESTION).flatMap(({ place }) => refsOf(place));
  const extra = briefing.direct.pins
    .filter(({ ref }) => !kept.includes(ref))
    .slice(0, FROM_THE_QUESTION)
    .flatMap(({ ref }): Place | [] => placeByRef(briefing.context, ref) ?? []);
  const refs = extra.flatMap(refsOf);
  const rest = own.filter(({ place }) => !refs.includes(place.ref));
  return appended(
    rest,
    extra.map((place) => placeHit(place, at)),
    limit,
  );
}

export async function withQuestionPages(
  own: WebHit[],
  limit: number,
  { request, context }: Briefing,
): Promise<WebHit[]> {
  const wanted = { query: request.text, near: request.anchor, limit: FROM_THE_QUESTION };
  const best = await cached(searchWeb, context, wanted);
  const isIn = (hits: WebHit[]) => (hit: WebHit) => hits.some(({ text }) => text === hit.text);
  const extra = best.filter((hit) => !isIn(own.slice(0, limit - FROM_THE_QUESTION))(hit));
  return appended(
    own.filter((hit) => !isIn(extra)(hit)),
    extra,
    limit,
  );
}
