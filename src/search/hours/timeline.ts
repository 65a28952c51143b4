import { DAY, dayAt, daysFrom, NIGHT_ENDS } from "./clock.ts";
import type { Moment } from "./moments.ts";
import { joined, type Period, type Schedule } from "./schedule.ts";

export type OpenState = "open" | "closed" | "unknown";

const DAYS_SEARCHED = 370;

/** A place with no stated closing time might stay open to the end of the night. */
const latestEnd = ({ from, to }: Period) => Math.max(to, (dayAt(from) + 1) * DAY + NIGHT_ENDS);

/** The periods of the day before a time and of some days from it, joined across midnight. */
function periodsAround(schedule: Schedule, time: number, days: number, ordinary: boolean): Period[] {
  return joined(daysFrom(dayAt(time) - 1, days + 1).flatMap((day) => schedule.on(day, ordinary) ?? []));
}

export function stateDuring(schedule: Schedule, moment: Moment, ordinary: boolean): OpenState {
  const { from, to, day, throughout } = moment;
  const periods = periodsAround(schedule, from, dayAt(to - 1) - dayAt(from) + 1, ordinary);
  // Last night's final hour does not make a bar "open on Mondays".
  const wholeDay = !throughout && to === (day + 1) * DAY && from === day * DAY;
  const own = wholeDay ? (schedule.on(day, ordinary) ?? []) : periods;
  const meets = (start: number, end: number) =>
    throughout ? start <= from && end >= to : start < to && end > from;
  const fitting = own.filter((period) => meets(period.from, period.to));
  if (
    fitting.some(
      ({ certainty }) =>
        certainty === "sure" || (wholeDay && certainty === "untimed" && !fitting[0]?.comment),
    )
  )
    return "open";
  const mayRunOn = own.some((period) => period.openEnded && meets(period.from, latestEnd(period)));
  return fitting.length > 0 || mayRunOn || !schedule.on(dayAt(from), ordinary) ? "unknown" : "closed";
}

/** The unbroken period that holds a time. One that lasts a week or more ends at infinity. */
export function periodAt(schedule: Schedule, time: number, ordinary = false): Period | undefined {
  const periods = periodsAround(schedule, time, 8, ordinary).filter(({ from }) => from <= time);
  const period =
    periods.findLast(({ to }) => to > time) ??
    periods.findLast((each) => each.openEnded && latestEnd(each) > time);
  return period && period.to >= time + 7 * DAY ? { ...period, to: Number.POSITIVE_INFINITY } : period;
}

/** The first period that starts after a time, unless a day of unknown hours comes first. */
export function nextOpening(schedule: Schedule, time: number): Period | undefined {
  for (const day of daysFrom(dayAt(time), DAYS_SEARCHED)) {
    const periods = schedule.on(day);
    const next = periods?.find(({ from }) => from > time);
    if (!periods || next) return next;
  }
  return undefined;
}
