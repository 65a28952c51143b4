const SECONDS_PER_DAY = 86_400;
const FIRST_EDITS = Date.UTC(2004, 0) / 1000;
const LAST_PLAUSIBLE = Date.UTC(2200, 0) / 1000;

/** One string a day, shared by every place that was edited on it. */
const days = new Map<number, string>();

/** A timestamp as `YYYY-MM-DD`. Files stripped of their dates hold zeros and the like, which give none. */
export function dayOf(seconds = 0): string | undefined {
  if (!(seconds >= FIRST_EDITS && seconds < LAST_PLAUSIBLE)) return undefined;
  const day = Math.floor(seconds / SECONDS_PER_DAY);
  let text = days.get(day);
  if (text === undefined) {
    text = new Date(seconds * 1000).toISOString().slice(0, 10);
    days.set(day, text);
  }
  return text;
}
