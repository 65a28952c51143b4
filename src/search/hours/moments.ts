import { calendarOf, DAY, dayAt, dayFrom, daysFrom, HOUR, NIGHT_ENDS, weekdayOf } from "./clock.ts";
import type { Days, Times } from "./phrases.ts";
import type { When } from "./when.ts";

/** One stretch of wall-clock time that a question asks about, and the day that it counts as part of. */
export interface Moment extends Times {
  day: number;
}

function namedDays(days: Days, today: number): number[] {
  const { year } = calendarOf(today);
  switch (days.kind) {
    case "relative":
      return [today + days.offset];
    case "weekdays":
      // A weekend is a Saturday and the Sunday after it, so on a Sunday only that day is left.
      return daysFrom(today + (days.next ? 1 : 0), 7)
        .filter((day) => days.weekdays.includes(weekdayOf(day)))
        .filter((day, index, all) => days.habitual || day - index === all[0]);
    case "date": {
      const coming = daysFrom(year, 9).map((each) => dayFrom(each, days.month, days.date));
      return coming.filter((day) => day >= today && calendarOf(day).month === days.month).slice(0, 1);
    }
    case "month":
      return daysFrom(dayFrom(year + (days.month < calendarOf(today).month ? 1 : 0), days.month, 12), 7);
  }
}

/** Whether the question is about a usual day rather than a particular one, which may be a holiday. */
export function isHabitual({ days }: When): boolean {
  return days?.kind === "month" || (days?.kind === "weekdays" && days.habitual);
}

/** Pins a question's days and times to the calendar, given the time at the place. */
export function momentsOf(when: When, now: number): Moment[] {
  const today = dayAt(now);
  const { days, times } = when;
  if (!days && !times) return [{ day: today, from: now, to: now + 1, throughout: true }];
  const { from, to, throughout } = times ?? { from: 0, to: DAY, throughout: false };
  const on = (day: number, shift = 0) => ({
    day,
    from: day * DAY + from + shift,
    to: day * DAY + to + shift,
    throughout,
  });
  const remaining = (moment: Moment) =>
    throughout || moment.to <= now ? moment : { ...moment, from: Math.max(moment.from, now) };
  if (!days) {
    const shifts = when.eitherHalf ? [-12 * HOUR, 0, 12 * HOUR] : [0];
    const candidates = daysFrom(today - 1, 3).flatMap((day) => shifts.map((shift) => on(day, shift)));
    // Nobody who says "at 3" at dinner time means three in the morning.
    const coming = candidates.filter(
      (moment) =>
        moment.to > now &&
        (!when.eitherHalf || moment.from % DAY > NIGHT_ENDS || moment.from - now < 5 * HOUR),
    );
    return [remaining(coming[0] ?? on(today + 1))];
  }
  if (days.kind !== "relative" || days.offset !== 0) return namedDays(days, today).map((day) => on(day));
  // At one in the morning, "2:30 tonight" is still to come.
  const lastNight = on(today - 1);
  return [remaining(lastNight.to > now && now - today * DAY < NIGHT_ENDS ? lastNight : on(today))];
}
