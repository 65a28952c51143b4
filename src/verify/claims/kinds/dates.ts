import type { Claim, Sentence } from "../claim.ts";
import type { CalendarDate } from "../read/dates.ts";
import { stanceAt } from "../stance.ts";

function covers(found: CalendarDate, claim: CalendarDate): boolean {
  const sinceStart = (month: number) => (month - found.month + 12) % 12;
  if (
    claim.lastMonth &&
    found.lastMonth &&
    (claim.month !== found.month || claim.lastMonth !== found.lastMonth)
  )
    return false;
  if (!claim.day && !claim.year) return sinceStart(claim.month) <= sinceStart(found.lastMonth ?? found.month);
  return (
    claim.month === found.month &&
    (!claim.day || claim.day === found.day) &&
    (!claim.year || claim.year === found.year)
  );
}

/** A date may leave out detail that the evidence has, and never add any. */
export function dateClaims(dates: CalendarDate[], { text }: Sentence): Claim[] {
  return dates.map((claim) => ({
    start: claim.start,
    end: claim.end,
    kind: "date",
    holds: ({ passages }) =>
      passages.some(({ specifics }) => specifics.dates.some((found) => covers(found, claim))),
    // The day of a visit is the asker's to name; the day of a founding is not.
    repeatable: stanceAt(text, claim) !== "yes" || (!claim.year && /\b(?:open|closed)\b/.test(text)),
  }));
}
