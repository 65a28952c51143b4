import { minBy, sumBy } from "../../base/collections.ts";
import type { Wish } from "../../kinds/wishes.ts";
import type { Place } from "../../pack/records.ts";
import type { OpenState } from "../hours/timeline.ts";

// Orders a day's stops. Times are minutes on the local clock.

/** A stop to be made at one of some places. */
export interface Errand {
  choices: Place[];
  /** Minutes spent there. */
  stay: number;
  /** When it should begin, for a meal. */
  window?: [from: number, to: number] | undefined;
  /** "lunch", when the traveller asked for that and not for a place. */
  purpose?: string | undefined;
  wishes: Wish[];
}

export interface Visit {
  errand: Errand;
  place: Place;
  /** When the visit begins, after any wait. */
  begins: number;
  /** Minutes between getting there and beginning. */
  wait: number;
  /** `closing` is open on arrival, but not for the whole stay. */
  state: OpenState | "closing";
  cost: number;
}

export interface Day {
  start: Place | undefined;
  begins: number;
  /** Minutes from one place to another; infinite when no way joins them. */
  travel(from: Place, to: Place): number;
  stateAt(place: Place, time: number): Promise<OpenState>;
}

/** Times are planned, and hours looked up, in steps of this many minutes. */
export const STEP = 5;
const LONGEST_WAIT = 120;
// Each cost is the minutes of travel that one would accept to avoid it.
const COST_OF = { open: 0, unknown: 6, closing: 60, closed: 600 };
const COST_OF_WAITING = 0.5;
const NO_WAY = 10_000;

async function visitOf(
  errand: Errand,
  place: Place,
  from: Place | undefined,
  leaves: number,
  day: Day,
): Promise<Visit> {
  const travel = from ? day.travel(from, place) : 0;
  const arrives = Math.ceil((leaves + (Number.isFinite(travel) ? travel : 0)) / STEP) * STEP;
  const [earliest, latest] = errand.window ?? [arrives, Number.POSITIVE_INFINITY];
  const ready = Math.max(arrives, earliest);
  let begins = ready;
  while (begins <= ready + LONGEST_WAIT && (await day.stateAt(place, begins)) === "closed") begins += STEP;
  if (begins > ready + LONGEST_WAIT) begins = ready;
  const onArrival = await day.stateAt(place, begins);
  const isCutShort =
    onArrival === "open" && (await day.stateAt(place, begins + errand.stay - STEP)) === "closed";
  const state = isCutShort ? "closing" : onArrival;
  const wait = begins - arrives;
  const cost =
    Math.min(travel, NO_WAY) + COST_OF[state] + COST_OF_WAITING * wait + Math.max(0, begins - latest);
  return { errand, place, begins, wait, state, cost };
}

async function schedule(order: Errand[], day: Day): Promise<Visit[]> {
  const visits: Visit[] = [];
  for (const [i, errand] of order.entries()) {
    const last = visits.at(-1);
    const leaves = last ? last.begins + (last.state === "closed" ? 0 : last.errand.stay) : day.begins;
    const unused = errand.choices.filter((place) => !visits.some((visit) => visit.place === place));
    const options = await Promise.all(
      (unused.length > 0 ? unused : errand.choices).map((place) =>
        visitOf(errand, place, last?.place ?? day.start, leaves, day),
      ),
    );
    const onward = (place: Place) =>
      Math.min(NO_WAY, ...(order[i + 1]?.choices.map((next) => day.travel(place, next)) ?? [0]));
    visits.push(minBy(options, ({ cost, place }) => cost + onward(place)) as Visit);
  }
  return visits;
}

function* permutations<T>(items: T[]): Generator<T[]> {
  if (items.length === 0) yield [];
  for (const [i, item] of items.entries()) {
    for (const rest of permutations(items.filter((_, other) => other !== i))) yield [item, ...rest];
  }
}

/** Tries every order, for the least travel and waiting with the fewest closed doors. */
export async function orderDay(errands: Errand[], inOrder: boolean, day: Day): Promise<Visit[]> {
  const plans: Visit[][] = [];
  for (const order of inOrder ? [errands] : permutations(errands)) plans.push(await schedule(order, day));
  return minBy(plans, (visits) => sumBy(visits, ({ cost }) => cost)) as Visit[];
}
