// Hours are compared on the place's wall clock, counted in days and minutes since 1970. No arithmetic
// passes through the device's zone, so neither its changes of clock nor the place's can shift anything.

export const HOUR = 60;
export const DAY = 24 * HOUR;
/** Until this time of day, the night still belongs to the day before. */
export const NIGHT_ENDS = 5 * HOUR;

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
export const MONTHS =
  "January February March April May June July August September October November December".split(" ");

const formats = new Map<string, Intl.DateTimeFormat>();

/** What clocks in a zone show at an instant, in minutes since 1970. */
export function wallMinutes(instant: Date, timeZone: string): number {
  let format = formats.get(timeZone);
  if (!format) {
    const [day, hour] = ["numeric", "numeric"] as const;
    format = new Intl.DateTimeFormat("en-US", {
      timeZone,
      hourCycle: "h23",
      year: day,
      month: day,
      day,
      hour,
      minute: hour,
    });
    formats.set(timeZone, format);
  }
  const parts = format.formatToParts(instant);
  const part = (type: string) => Number(parts.find((each) => each.type === type)?.value);
  return dayFrom(part("year"), part("month") - 1, part("day")) * DAY + part("hour") * HOUR + part("minute");
}

export const dayAt = (minutes: number) => Math.floor(minutes / DAY);

/** Months count from 0. */
export const dayFrom = (year: number, month: number, date: number) =>
  Date.UTC(year, month, date) / (DAY * 60_000);

/** 0 is Monday. */
export const weekdayOf = (day: number) => (((day + 3) % 7) + 7) % 7;

export function calendarOf(day: number): { year: number; month: number; date: number } {
  const midnight = new Date(day * DAY * 60_000);
  return { year: midnight.getUTCFullYear(), month: midnight.getUTCMonth(), date: midnight.getUTCDate() };
}

export const daysFrom = (first: number, count: number) =>
  Array.from({ length: count }, (_, index) => first + index);

export const weekdayName = (day: number) => WEEKDAYS[weekdayOf(day)] as string;

export function dateName(day: number): string {
  const { month, date } = calendarOf(day);
  return `${date} ${MONTHS[month]}`;
}

/** The time of day, as 09:30. */
export function clockTime(minutes: number): string {
  const sinceMidnight = minutes - dayAt(minutes) * DAY;
  const pad = (number: number) => String(number).padStart(2, "0");
  return `${pad(Math.floor(sinceMidnight / HOUR))}:${pad(sinceMidnight % HOUR)}`;
}
