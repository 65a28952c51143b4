import type { Place } from "../../pack/records.ts";
import { DAY, dayAt, HOUR, wallMinutes } from "../hours/clock.ts";
import { momentsOf } from "../hours/moments.ts";
import { minutesOf } from "../hours/phrases.ts";
import { openAt } from "../hours/status.ts";
import type { OpenState } from "../hours/timeline.ts";
import type { When } from "../hours/when.ts";
import { type Day, STEP } from "./day-order.ts";
import type { DayWish } from "./day-wish.ts";

/** When a day's plan begins. */
export interface DayStart {
  /** Days from today. */
  offset: number;
  /** Days since 1970, on the local calendar. */
  day: number;
  /** Minutes after that day's midnight. */
  begins: number;
}

const USUAL_STARTS: Record<string, number> = {
  morning: 9 * HOUR,
  afternoon: 13 * HOUR,
  evening: 18 * HOUR,
  night: 19 * HOUR,
};
const DAY_STARTS = 10 * HOUR;
/** After these times, "my day" or "my afternoon" is tomorrow's. */
const TOO_LATE: Record<string, number> = {
  morning: 12 * HOUR,
  afternoon: 18 * HOUR,
  evening: 23 * HOUR,
  night: DAY,
};
const DAY_IS_OVER = 17 * HOUR;

/** The start that the question names, or the usual one for its part of the day, and never in the past. */
export async function startOfDay({ times, part = "" }: DayWish, where: Place, now: Date): Promise<DayStart> {
  const zone = where.zone ?? (await import("@photostructure/tz-lookup")).default(where.lat, where.lng);
  const local = wallMinutes(now, zone);
  const today = dayAt(local);
  const present = Math.ceil((local - today * DAY) / STEP) * STEP;
  const clock = times
    .filter((phrase) => phrase.type === "clock")
    .find(({ relation }) => !/until|till?|by|before/.test(relation));
  const days = times.find((phrase) => phrase.type === "days")?.days;
  const stated = clock && minutesOf(clock.first, part || undefined);
  const usual = stated ?? USUAL_STARTS[part] ?? DAY_STARTS;
  const isOver = stated === undefined ? present >= (TOO_LATE[part] ?? DAY_IS_OVER) : present > stated + HOUR;
  const [moment] = days ? momentsOf({ spans: [], ask: "state", namesTime: true, days }, local) : [];
  const day = moment?.day ?? today + Number(isOver && !times.some(({ type }) => type === "now"));
  // Someone who plans the afternoon at noon means to begin now.
  const isSoon = stated === undefined && usual - present <= HOUR;
  return {
    offset: day - today,
    day,
    begins: day === today ? (isSoon ? present : Math.max(usual, present)) : usual,
  };
}

/** The question "is it open at this time of the day planned". */
export function momentOn({ offset }: DayStart, time: number): When {
  const times = { from: time, to: time + 1, throughout: true };
  return { spans: [], ask: "state", namesTime: true, days: { kind: "relative", offset }, times };
}

/** Tells whether a place is open at a time of the day planned, working each answer out once. */
export function hoursOfDay(start: DayStart, now: Date): Day["stateAt"] {
  const states = new Map<string, Promise<OpenState>>();
  return (place, time) => {
    const key = `${place.ref} ${time}`;
    const state = states.get(key) ?? openAt(place, momentOn(start, time), now);
    states.set(key, state);
    return state;
  };
}
