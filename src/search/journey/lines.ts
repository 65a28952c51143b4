import { minBy, sortedBy, unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Place, TransitLine } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import type { Context } from "../context.ts";
import { mergePacks } from "../merge.ts";
import { doorToDoor } from "./by-travel.ts";

/** A stop, and the walk between it and one end of a journey. */
export interface NearStop {
  place: Place;
  /** Missing when the map has no way there. */
  seconds: number | undefined;
}

/** Lines that call at one stop and later at another. */
export interface Ride {
  board: NearStop;
  alight: NearStop;
  lines: TransitLine[];
  /** They call in the other order, as a line does that is mapped in one direction only. */
  isReversed?: true;
}

const STOP_TERMS = [
  "highway/bus_stop",
  "railway/tram_stop",
  "railway/station",
  "railway/halt",
  "amenity/bus_station",
  "amenity/ferry_terminal",
  "public_transport",
].map(term.kind);
const STOP_METERS = 3_000;
const MOST_STOPS = 40;
const LONGEST_WALK_SECONDS = 15 * 60;
/** Only for choosing among lines; no time on board is ever stated. */
const RIDE_SPEED = 6;
const SPECIAL_LINE_SECONDS = 300;

/** The words for each value of a route's `route` tag. */
export const VEHICLES: Record<string, RegExp> = {
  bus: /\bbus(?:es)?\b(?! st)/i,
  trolleybus: /\bbus(?:es)?\b(?! st)/i,
  tram: /\btrams?\b(?! st)/i,
  subway: /\b(?:metro|subway|tube|underground|u-?bahn|skytrain)\b(?! st)/i,
  light_rail: /\b(?:trains?|s-?bahn|metro)\b(?! st)/i,
  train: /\b(?:trains?|s-?bahn)\b(?! st)/i,
};

/** The stops around a place, the shortest walk first. */
export function stopsNear(end: Place, { library, router }: Context): NearStop[] {
  const lists = library.shelves("places").map((shelf) => {
    const stops: Place[] = [];
    for (const { record } of shelf.nearest(end, STOP_METERS, STOP_TERMS)) {
      if (!record.closed && (record.name || record.lines) && stops.push(record) === MOST_STOPS) break;
    }
    return stops;
  });
  const places = mergePacks(lists);
  const travels = router.travelTimes(end, places, { mode: "walk" });
  const stops = places.map((place, i) => ({ place, seconds: travels[i] && doorToDoor(travels[i], place) }));
  return sortedBy(stops, ({ place, seconds }) => seconds ?? 1e6 + distance(end, place));
}

function linesBetween(board: Place, alight: Place): TransitLine[] {
  return (board.lines ?? []).filter((line) =>
    alight.lines?.some(({ ref, order }) => ref === line.ref && order > line.order),
  );
}

function rideInOrder(starts: NearStop[], ends: NearStop[], wanted: string[]): Ride | undefined {
  const walkable = (stops: NearStop[]) =>
    stops.filter(({ seconds }) => seconds !== undefined && seconds <= LONGEST_WALK_SECONDS);
  const walking = ({ board, alight }: Ride) => (board.seconds ?? 0) + (alight.seconds ?? 0);
  const rides = walkable(starts).flatMap((board) =>
    walkable(ends).flatMap((alight) => {
      const lines = linesBetween(board.place, alight.place);
      const modes = unique(lines.map(({ mode }) => mode));
      return modes.map((mode) => ({ board, alight, lines: lines.filter((line) => line.mode === mode) }));
    }),
  );
  const asked = rides.filter(({ lines }) => wanted.includes(lines[0]?.mode ?? ""));
  // A bus with no plain number tends to run only at night or in season.
  const isSpecial = ({ lines }: Ride) =>
    lines.every(({ mode, label }) => mode === "bus" && !/^\d/.test(label));
  return minBy(
    asked.length > 0 ? asked : rides,
    (ride) =>
      walking(ride) +
      distance(ride.board.place, ride.alight.place) / RIDE_SPEED +
      SPECIAL_LINE_SECONDS * Number(isSpecial(ride)),
  );
}

/** The ride with no change that needs least walking, by a wanted kind of vehicle when there is one. */
export function findRide(starts: NearStop[], ends: NearStop[], wanted: string[]): Ride | undefined {
  const ride = rideInOrder(starts, ends, wanted);
  const back = ride ? undefined : rideInOrder(ends, starts, wanted);
  return back ? { board: back.alight, alight: back.board, lines: back.lines, isReversed: true } : ride;
}
