import { distance, type Point } from "../../geo/point.ts";
import type { Draft } from "../draft.ts";
import { isJourney, type MapNode } from "../map-object.ts";
import { type Failure, failing } from "../verdict.ts";

/** A route must start and end this near to the places that it is said to join. */
const END_METERS = 250;
const UNROUTED = ["train", "ferry", "flight"];

export function checkRefs({ object, retrieval }: Draft): Failure[] {
  const refs = [...object.map, ...(object.mentions ?? [])].flatMap((node) => ("ref" in node ? node.ref : []));
  const strays = refs.filter((ref) => !retrieval.places.has(ref));
  return failing("object", ...strays.map((ref) => `pins ${ref}, which no search returned`));
}

/** Whether a route starts or ends at a pin. One between other points says nothing about the answer. */
export function concerns(handle: string, { retrieval, pins }: Draft): boolean {
  const leg = retrieval.routes.get(handle);
  const ends = leg ? [leg.from, leg.to] : [];
  return pins.some((pin) => ends.some((end) => distance(pin, end) <= END_METERS + (pin.extent ?? 0)));
}

function legFault(index: number, { object, request, retrieval }: Draft): string | undefined {
  const node = object.map[index] as MapNode;
  if (!("travel" in node) || (UNROUTED.includes(node.travel) && node.route === undefined)) return undefined;
  const leg = retrieval.routes.get(node.route ?? "");
  if (!leg) return "travels by a route that was not calculated";
  if (leg.mode !== node.travel) return `travels by ${node.travel} on a route for ${leg.mode}`;
  const joins = (end: MapNode | undefined, point: Point) => {
    const place = end && "ref" in end ? retrieval.places.get(end.ref) : undefined;
    const at = end && "here" in end ? request.anchor : place;
    return !!at && distance(at, point) <= END_METERS + (place?.extent ?? 0);
  };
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
