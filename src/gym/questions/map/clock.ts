import OpeningHours from "opening_hours";
import type { Place } from "../../../pack/records.ts";
import { wallMinutes } from "../../../search/hours/clock.ts";

// Questions are set in one ordinary week. A time is in minutes from its Monday's midnight, on the place's clock.

export const DAY = 24 * 60;
const MONDAY = { year: 2026, month: 5, date: 15 };
export const WEDNESDAY_NOON = 2.5 * DAY;

const DAYS = "(?:Mo|Tu|We|Th|Fr|Sa|Su)";
const TIMES = String.raw`\d\d:\d\d-\d\d:\d\d`;
const RULE = `(?:${DAYS}(?:[-,]${DAYS})* )?(?:${TIMES}(?:, ?${TIMES})*|off)`;
/** Holidays, seasons, sunsets and comments all leave room for two readings. */
const PLAIN_HOURS = new RegExp(`^(?:24/7|${RULE}(?:; ?${RULE})*)$`);

/** Whether a place is open at a time; undefined unless its hours are plain. */
export function timetableOf({ tags }: Place): ((time: number) => boolean) | undefined {
  const hours = tags.opening_hours ?? "";
  if (!PLAIN_HOURS.test(hours)) return undefined;
  try {
    const parsed = new OpeningHours(hours);
    // The library reads a date on this device's clock, whatever the place's zone.
    return (time) => parsed.getState(new Date(MONDAY.year, MONDAY.month, MONDAY.date, 0, time));
  } catch {
    return undefined;
  }
}

const twoDigits = (value: number) => String(value).padStart(2, "0");

export const timeText = (time: number) =>
  `${twoDigits(Math.floor((time % DAY) / 60))}:${twoDigits(time % 60)}`;

/** "9 pm", "9:30 am". */
export function spokenTime(time: number): string {
  const [hour, minutes] = [Math.floor((time % DAY) / 60), time % 60];
  return `${hour % 12 || 12}${minutes ? `:${twoDigits(minutes)}` : ""} ${hour < 12 ? "am" : "pm"}`;
}

/** A time as ISO 8601, with the offset of a place's zone. */
export function instantAt({ zone = "UTC" }: Place, time: number): string {
  const wall = new Date(Date.UTC(MONDAY.year, MONDAY.month, MONDAY.date, 0, time));
  const offset = wallMinutes(wall, zone) - wall.getTime() / 60_000;
  return `${wall.toISOString().slice(0, 19)}${offset < 0 ? "-" : "+"}${timeText(Math.abs(offset))}`;
}
