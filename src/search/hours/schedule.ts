import { getTimes } from "suncalc";
import { sortedBy } from "../../base/collections.ts";
import type { Point } from "../../geo/point.ts";
import { DAY, dayAt, HOUR, wallMinutes } from "./clock.ts";
import type { Rule } from "./rules.ts";
import type { Holiday, Syntax } from "./syntax.ts";

/** A time of being open, in wall-clock minutes. It belongs to the day on which it starts. */
export interface Period {
  from: number;
  to: number;
  /** `maybe`: the times hold on a condition. `untimed`: the day is listed, with no times. */
  certainty: "sure" | "maybe" | "untimed";
  /** No closing time is given, and `to` is only how long the place is sure to stay open. */
  openEnded?: true;
  comment?: string;
}

export interface Site extends Point {
  zone: string;
  country?: string;
}

const HOLIDAY = /([PS])H(?: ([+-]\d+) days?)?/g;
const WEEKDAYS_ONLY = /^(?:Mo|Tu|We|Th|Fr|Sa|Su|[-, ])*$/;
const SINGLE_DATES =
  /^(?:(?:(?:\d{4} )?[A-Z][a-z]{2} \d\d(?:[-,]\d\d)*|easter(?: [+-]\d+ days?)?)(?:, ?|$))+$/;
const SURE_OF_OPEN_END = 2 * HOUR;

function without(periods: Period[], gap: Period): Period[] {
  return periods
    .flatMap(({ openEnded, ...period }) => [
      {
        ...period,
        to: Math.min(period.to, gap.from),
        ...(openEnded && period.to <= gap.from && { openEnded }),
      },
      { ...period, from: Math.max(period.from, gap.to), ...(openEnded && { openEnded }) },
    ])
    .filter(({ from, to }) => from < to);
}

/** Joins periods that touch, in order of time. */
export function joined(periods: Period[]): Period[] {
  const result: Period[] = [];
  for (const period of sortedBy(periods, ({ from }) => from)) {
    const last = result.at(-1);
    if (!last || period.from > last.to || period.certainty !== last.certainty) result.push(period);
    else if (period.to > last.to) result[result.length - 1] = { ...period, from: last.from };
  }
  return result;
}

/**
 * One place's hours, day by day. Where the syntax and its writers' habits part, it follows the writers:
 * a night runs past midnight whatever the next day's rule, and days without times are not open all day.
 */
export class Schedule {
  readonly rules: Rule[];
  readonly site: Site;
  readonly #syntax: Syntax;

  constructor(rules: Rule[], site: Site, syntax: Syntax) {
    this.rules = rules;
    this.site = site;
    this.#syntax = syntax;
  }

  holiday(day: number): Holiday {
    return this.#syntax.holiday(this.site.country, day);
  }

  /** Whether more than the weekday and holidays decides the hours. */
  get seasonal(): boolean {
    return this.rules.some(
      ({ selector }) => !WEEKDAYS_ONLY.test(selector.replace(HOLIDAY, "")) && !SINGLE_DATES.test(selector),
    );
  }

  /** The periods that start on a day; undefined when nothing is said of it. `ordinary` ignores holidays. */
  on(day: number, ordinary = false): Period[] | undefined {
    // `Nov-Mar off` alone says nothing about July.
    const listsOpenDays = this.rules.some(
      ({ state, selector }) => state !== "closed" && !/^[PS]H[^,]*$/.test(selector),
    );
    let periods: Period[] | undefined = listsOpenDays ? [] : undefined;
    let closedForDate = false;
    for (const rule of this.rules) {
      if (rule.joins === "fallback" && periods?.length) continue;
      const picked = this.#picks(rule.selector, day, ordinary);
      const weekly = WEEKDAYS_ONLY.test(rule.selector);
      // `PH off; Mo-Fr 09:00-17:00` means the same in either order.
      if (picked === false || (closedForDate && weekly)) continue;
      const own = picked && this.#periodsOf(rule, day);
      if (!own) return undefined;
      if (rule.state !== "closed") {
        const isRemark =
          rule.times.length === 0 && !rule.selector && rule !== this.rules[0] && rule.joins !== "fallback";
        if (!isRemark) periods = rule.joins === "add" ? [...(periods ?? []), ...own] : own;
      } else if (rule.times.length > 0) periods = periods && own.reduce(without, periods);
      else [periods, closedForDate] = [[], !weekly && !/Mo|Tu|We|Th|Fr|Sa|Su/.test(rule.selector)];
    }
    return periods && joined(periods);
  }

  #picks(selector: string, day: number, ordinary: boolean): boolean | undefined {
    if (ordinary && SINGLE_DATES.test(selector)) return false;
    const days = selector
      .replace(HOLIDAY, (_, kind: string, offset = "0") =>
        kind === "P" && !ordinary && this.holiday(day - Number(offset)) === "yes" ? "ALL" : "NONE",
      )
      .replace(/,NONE|NONE,/g, "")
      .replace(/ALL (?=Mo|Tu|We|Th|Fr|Sa|Su)/, "")
      .replaceAll("ALL", "Mo-Su");
    if (days.includes("NONE")) return false;
    return days === "" || this.#syntax.picks(days, day);
  }

  #periodsOf({ times, state, comment }: Rule, day: number): Period[] | undefined {
    if (times.length === 0) return [{ from: day * DAY, to: (day + 1) * DAY, certainty: "untimed", comment }];
    const periods = times.map((range): Period => {
      const [from = 0, end] = (range.match(/\(.*?\)|[\w:]+/g) ?? []).map((time) =>
        this.#minutesOf(time, day),
      );
      // Mappers write 23:59 for midnight.
      const to =
        end === undefined ? from + SURE_OF_OPEN_END : end === DAY - 1 ? DAY : end <= from ? end + DAY : end;
      const certainty = state === "unknown" ? "maybe" : "sure";
      return {
        from: day * DAY + from,
        to: day * DAY + to,
        certainty,
        comment,
        ...(range.endsWith("+") && { openEnded: true }),
      };
    });
    return periods.some(({ from, to }) => Number.isNaN(from + to)) ? undefined : periods;
  }

  /** Minutes after midnight; NaN for a sun that does not rise or set that day. */
  #minutesOf(time: string, day: number): number {
    const [, event, sign, hours = 0, minutes = 0] = /([a-z]+)?(?:([+-])?(\d\d):(\d\d))?\)?$/.exec(time) ?? [];
    const stated = Number(hours) * HOUR + Number(minutes);
    if (!event) return stated;
    const { lat, lng, zone } = this.site;
    const solarNoon = new Date((day * DAY + 12 * HOUR - lng * 4) * 60_000);
    const instant = getTimes(solarNoon, lat, lng)[event as "sunrise" | "sunset" | "dawn" | "dusk"];
    if (!instant) return Number.NaN;
    const wall = wallMinutes(instant, zone);
    return wall - dayAt(wallMinutes(solarNoon, zone)) * DAY + (sign === "-" ? -stated : stated);
  }
}
