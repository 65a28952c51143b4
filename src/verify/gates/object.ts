import { distance, type Point } from "../../geo/point.ts";
import type { Draft } from "../draft.ts";
import { isJourney, type MapNode } from "../map-object.ts";
import { type Failure, failing } from "../verdict.ts";

/** A route must start and end this near to the places that it is said to join. */
const END_METERS = 250;
const UNROUTED = ["train", "ferry", "flight"];
const WAYS: [modes: string[], words: RegExp][] = [
  [["walk"], /\b(?:[Ww]alk(?:s|ing)?|[Oo]n foot|stroll|hike)\b/],
  [["bike"], /\b(?:bike|bicycle|[Cc]ycl(?:e|ing))\b/],
  [["car", "taxi", "bus", "motorcycle"], /\b(?:car|[Dd]riv(?:e|ing)|taxi|bus|motorcycle)\b/],
];

export function checkRefs({ object, retrieval }: Draft): Failure[] {
  const refs = [...object.map, ...(object.mentions ?? [])].flatMap((node) => ("ref" in node ? node.ref : []));
  const strays = refs.filter((ref) => !retrieval.places.has(ref));
  return failing("object", ...strays.map((ref) => `pins ${ref}, which no search returned`));
}

function isAt(place: (Point & { extent?: number }) | undefined, end: Point): boolean {
  return !!place && distance(place, end) <= END_METERS + (place.extent ?? 0);
}

/**
 * Whether a route's figures may support the answer: it joins a pin to the asker or to a place in the answer,
 * and the prose does not speak only of another way of travelling.
 */
export function concerns(handle: string, { own, namings, request, retrieval, pins }: Draft): boolean {
  const leg = retrieval.routes.get(handle);
  if (!leg) return false;
  const ends = [leg.from, leg.to];
  const known = [request.anchor, ...pins, ...namings.flatMap(({ places }) => places)];
  const spoken = WAYS.filter(([, words]) => words.test(own));
  return (
    ends.some((end) => pins.some((pin) => isAt(pin, end))) &&
    ends.every((end) => known.some((place) => isAt(place, end))) &&
    (spoken.length === 0 || spoken.some(([modes]) => modes.includes(leg.mode)))
  );
}

function legFault(index: number, { object, request, retrieval }: Draft): string | undefined {
  const node = object.map[index] as MapNode;
  if (!("travel" in node) || (UNROUTED.includes(node.travel) && node.route === undefined)) return undefined;
  const leg = retrieval.routes.get(node.route ?? "");
  if (!leg) return "travels by a route that was not calculated";
  if (leg.mode !== node.travel) return `travels by ${node.travel} on a route for ${leg.mode}`;
  const joins = (end: MapNode | undefined, point: Point) =>
    isAt(end && "ref" in end ? retrieval.places.get(end.ref) : request.anchor, point);
  const fits = joins(object.map[index - 1], leg.from) && joins(object.map[index + 1], leg.to);
  return fits ? undefined : "has a route that does not join the places on either side of it";
}

export function checkJourney(draft: Draft): Failure[] {
  const { map } = draft.object;
  const hasHere = map.some((node) => "here" in node);
  if (!isJourney(draft.object)) return failing("journey", hasHere && 'has "here" outside a journey');
  const alternates =
    map.length % 2 === 1 && map.every((node, index) => "travel" in node === (index % 2 === 1));
  return failing(
    "journey",
    !alternates && "has a journey that does not alternate places and travel",
    !map.some((node) => "ref" in node) && "has a journey with no place in it",
    hasHere && !draft.request.anchor && 'has "here", though no position was given',
    ...(alternates ? map.map((_, index) => legFault(index, draft)) : []),
  );
}
