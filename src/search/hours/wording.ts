import { addTo, sortedBy } from "../../base/collections.ts";
import {
  clockTime,
  DAY,
  dateName,
  dayAt,
  daysFrom,
  MONTHS,
  WEEKDAYS,
  weekdayName,
  weekdayOf,
} from "./clock.ts";
import { isHabitual, type Moment } from "./moments.ts";
import type { Period, Schedule } from "./schedule.ts";
import { nextOpening, type OpenState, periodAt, stateDuring } from "./timeline.ts";
import type { When } from "./when.ts";

const MAX_LENGTH = 130;

const endTime = (to: number) => clockTime(to).replace("00:00", "24:00");
const listed = (items: string[], last = " and ") =>
  items.length > 1 ? items.slice(0, -1).join(", ") + last + items.at(-1) : items.join("");

function rangeWords({ from, to, certainty, openEnded }: Period): string {
  if (certainty === "untimed") return "at unlisted times";
  if (openEnded) return `from ${clockTime(from)}`;
  return to - from === DAY && from % DAY === 0 ? "24 hours" : `${clockTime(from)}–${endTime(to)}`;
}

const hoursWords = (periods: Period[]) => listed(periods.map(rangeWords));

/** "Monday to Wednesday and Friday". */
function weekdayWords(weekdays: number[], letters?: number): string {
  if (weekdays.length === 7) return "daily";
  const name = (weekday: number) => WEEKDAYS[weekday % 7]?.slice(0, letters) ?? "";
  const runs = sortedBy(weekdays, Number)
    .filter((weekday) => !weekdays.includes((weekday + 6) % 7))
    .flatMap((first) => {
      const length = daysFrom(first, 7).findIndex((weekday) => !weekdays.includes(weekday % 7));
      return length > 2
        ? `${name(first)}${letters ? "–" : " to "}${name(first + length - 1)}`
        : daysFrom(first, length).map(name);
    });
  return listed(runs, letters ? ", " : " and ");
}

/** Puts a place's hours into words that follow its name. `now` is the time at the place. */
export class Wording {
  readonly #schedule: Schedule;
  readonly #when: When;
  readonly #now: number;
  readonly #today: number;
  readonly #ordinary: boolean;

  constructor(schedule: Schedule, when: When, now: number) {
    this.#schedule = schedule;
    this.#when = when;
    this.#now = now;
    this.#today = dayAt(now);
    this.#ordinary = isHabitual(when);
  }

  /** Undefined when the hours say nothing about the time asked for. */
  say(moments: Moment[], state: OpenState): string | undefined {
    const { ask, days, times } = this.#when;
    const [moment] = moments;
    if (!moment) return undefined;
    if (moments.length > 1)
      return this.#severalDays(
        moments.map(({ day }) => day),
        true,
      );
    if (!days && !times) return ask === "hours" ? this.#week() : this.#present(state);
    if (ask === "state" && times?.throughout && times.to - times.from === DAY) return this.#allDay(state);
    if (ask === "state" && times && moment.to - moment.from === 1) return this.#instant(moment, state);
    return this.#oneDay(moment, state);
  }

  #dayWords(day: number): string {
    if (this.#ordinary) return `on ${weekdayName(day)}s`;
    if (this.#when.days?.kind === "date" || day - this.#today > 6)
      return `on ${weekdayName(day)} ${dateName(day)}`;
    const relative = ["today", "tomorrow"][day - this.#today];
    return relative ? `${relative} (${weekdayName(day)})` : `on ${weekdayName(day)}`;
  }

  /** "at 17:00" on the day spoken of, else "Tuesday 10:00" or "1 April 10:00". */
  #timeWords({ from, certainty }: Period, spokenOf: number): string {
    const day = dayAt(from);
    const name = day - this.#today > 6 && day - spokenOf > 2 ? dateName(day) : weekdayName(day);
    if (certainty === "untimed") return `on ${name}`;
    return `${day === spokenOf ? "at" : name} ${clockTime(from)}`;
  }

  #thenOpens(after: number, spokenOf: number): string {
    const next = nextOpening(this.#schedule, after);
    return next && !this.#ordinary
      ? `, and ${next.certainty === "sure" ? "opens" : "may open"} ${this.#timeWords(next, spokenOf)}`
      : "";
  }

  #until({ from, to, openEnded, certainty }: Period, time: number): string {
    if (certainty === "untimed") return "but its times are not listed";
    if (openEnded) return `from ${clockTime(from)} with no set closing time`;
    if (to === Number.POSITIVE_INFINITY) return "24 hours a day";
    return `until ${to - time > DAY ? `${weekdayName(dayAt(to - 1))} ` : ""}${endTime(to)}`;
  }

  #present(state: OpenState): string | undefined {
    const { ask, delay } = this.#when;
    if (delay)
      return this.#instant({ day: this.#today, from: this.#now, to: this.#now + 1, throughout: true }, state);
    if (state === "closed") {
      const next = nextOpening(this.#schedule, this.#now);
      if (next?.certainty !== "sure" || ask === "state")
        return `is closed now${this.#thenOpens(this.#now, this.#today)}`;
      const opens = `opens ${this.#timeWords(next, this.#today)}, ${this.#until(next, next.from)}`;
      return ask === "opens" ? `${opens}, and is closed now` : `is closed now, and ${opens}`;
    }
    const period = periodAt(this.#schedule, this.#now);
    if (!period) return undefined;
    const until = this.#until(period, this.#now);
    if (state === "unknown") return `may be open now, ${until}`;
    if (ask === "state" || !until.startsWith("until")) return `is open now, ${until}`;
    if (ask === "closes")
      return `closes ${until.replace(/^until (?=\d)/, "at ").replace("until ", "")}, and is open now`;
    const opened = this.#now - period.from < DAY ? `opened at ${clockTime(period.from)} and ` : "";
    return `${opened}is open now, ${until}${this.#thenOpens(period.to, this.#today).replace(", and opens", "; it next opens")}`;
  }

  #instant({ from, to, day }: Moment, state: OpenState): string | undefined {
    // "Until 23:00" is tested a minute before it.
    const isEnd = to % 5 === 0 && !this.#when.delay;
    const dayWords =
      day <= this.#today && !this.#ordinary && this.#when.days?.kind !== "date"
        ? ""
        : ` ${this.#dayWords(day)}`;
    const night = dayWords && dayAt(from) > day ? ` on ${weekdayName(day)} night` : dayWords;
    const at = `${isEnd ? `by ${endTime(to)}` : `at ${clockTime(from)}`}${night}`;
    const verb = this.#ordinary ? "is" : from < this.#now ? "was" : "will be";
    if (state === "closed") {
      const periods = this.#schedule.on(day, this.#ordinary) ?? [];
      const rest =
        periods.length > 0
          ? `; its hours that day are ${hoursWords(periods)}`
          : this.#thenOpens(from, dayAt(from));
      return `${verb} closed ${at}${rest}`;
    }
    const period = periodAt(this.#schedule, from, this.#ordinary);
    return (
      period &&
      `${state === "open" ? verb : "may be"} open${isEnd ? night : ` ${at},`} ${this.#until(period, from)}`
    );
  }

  #allDay(state: OpenState): string | undefined {
    const week = this.#week();
    if (state !== "closed" || !week) return week;
    const full = `is not open 24 hours${week.includes("24 hours") ? " that day" : ""}: it ${week}`;
    return full.length <= MAX_LENGTH ? full : `is not open 24 hours, and ${this.#present(this.#stateNow())}`;
  }

  #stateNow(): OpenState {
    return stateDuring(
      this.#schedule,
      { day: this.#today, from: this.#now, to: this.#now + 1, throughout: true },
      false,
    );
  }

  #oneDay({ day }: Moment, state: OpenState): string | undefined {
    const { ask, days, times } = this.#when;
    const periods = this.#schedule.on(day, this.#ordinary);
    const isToday = day <= this.#today && !this.#ordinary && (!days || days.kind === "relative");
    const current = isToday ? periodAt(this.#schedule, this.#now) : undefined;
    // After midnight, "today" and "tonight" are first of all the night that is still going on.
    if (
      current &&
      current.from < this.#today * DAY &&
      ask !== "opens" &&
      ask !== "hours" &&
      state !== "closed"
    ) {
      if (ask === "closes" || !periods?.length || day < this.#today) return this.#present(this.#stateNow());
    }
    const named = this.#dayWords(day);
    const last = periods?.at(-1);
    if (!periods) return undefined;
    if (!last) return `is closed ${named}${this.#thenOpens((day + 1) * DAY - 1, day) || this.#otherDays()}`;
    const hours = hoursWords(periods);
    if (periods.some(({ certainty }) => certainty === "maybe")) return `may be open ${named} ${hours}`;
    if (isToday && last.to <= this.#now && !last.openEnded) {
      return `is closed now (it was open ${hours} today)${this.#thenOpens(this.#now, day)}`;
    }
    if (ask === "state" && times && state === "closed")
      return `is not open then: its hours ${named} are ${hours}`;
    if (isToday && /^\d\d:/.test(hours) && !last.openEnded) {
      const next = periods.find(({ from }) => from > this.#now);
      if (ask === "closes")
        return `closes at ${endTime(last.to)} ${last.to > (day + 1) * DAY ? "tonight" : "today"} (open ${hours})`;
      if (ask === "opens" && next && !current)
        return `opens at ${clockTime(next.from)} today (open ${hours})`;
    }
    return `is open ${named} ${hours}`;
  }

  #otherDays(): string {
    const open = daysFrom(this.#today, 7).filter((day) => this.#schedule.on(day, true)?.length);
    return this.#ordinary && open.length > 0 ? `, and open ${weekdayWords(open.map(weekdayOf))}` : "";
  }

  #week(): string | undefined {
    const days = daysFrom(this.#today, 7);
    const anyOpen = days.some((day) => this.#schedule.on(day, true)?.length);
    if (anyOpen) return this.#severalDays(days, false);
    const closed = days.filter((day) => this.#schedule.on(day, true));
    if (closed.length === 7) return this.#present(this.#stateNow());
    return closed.length > 0
      ? `is closed on ${weekdayWords(closed.map(weekdayOf))}; its other hours are not listed`
      : undefined;
  }

  #severalDays(days: number[], sayClosed: boolean): string | undefined {
    const ordinary = this.#ordinary || !sayClosed;
    const byHours = new Map<string, number[]>();
    for (const day of sortedBy(days, weekdayOf)) {
      const periods = this.#schedule.on(day, ordinary);
      if (periods) addTo(byHours, hoursWords(periods), weekdayOf(day));
    }
    const month = this.#when.days?.kind === "month" ? ` in ${MONTHS[this.#when.days.month]}` : "";
    const closed = byHours.get("");
    byHours.delete("");
    if (byHours.size === 0)
      return closed && `is closed${closed.length === 7 ? month : ` on ${weekdayWords(closed)}${month}`}`;
    const doubtful = days.some((day) =>
      this.#schedule.on(day, ordinary)?.some(({ certainty }) => certainty === "maybe"),
    );
    const sentence = (groups: [string, number[]][], letters?: number) => {
      const open = groups.map(([hours, weekdays]) => `${weekdayWords(weekdays, letters)} ${hours}`);
      const shut = closed && sayClosed ? [`closed ${weekdayWords(closed, letters)}`] : [];
      return `${doubtful ? "may be" : "is"} open${month} ${listed([...open, ...shut], letters ? ", " : ", and ")}`.replace(
        "daily 24 hours",
        "24 hours a day",
      );
    };
    const groups = [...byHours];
    const whole = [sentence(groups), sentence(groups, 3)].find((text) => text.length <= MAX_LENGTH);
    if (whole) return whole;
    const soonest = sortedBy(groups, ([, weekdays]) =>
      Math.min(...weekdays.map((each) => (each + 7 - weekdayOf(this.#today)) % 7)),
    );
    const shortened = soonest.map(
      (_, dropped) => `${sentence(soonest.slice(0, soonest.length - dropped), 3)}; other days differ`,
    );
    return shortened.find((text) => text.length <= MAX_LENGTH) ?? shortened.at(-1);
  }
}
