import { DAY } from "../../../search/hours/clock.ts";
import { before, type Claim, type Sentence } from "../claim.ts";
import type { Evidence, Passage } from "../evidence.ts";
import { HOLIDAY } from "../read/days.ts";
import type { Opening } from "../read/openings.ts";
import type { Time } from "../read/times.ts";
import { isDoubted } from "../stance.ts";

/** Hours that name this many days are a whole week's, so the days that they leave out are closed. */
const DAYS_OF_A_WEEK = 3;

/** Within one value of OSM's syntax, a rule after a semicolon replaces the earlier ones on its days. */
function withOverrides({ specifics: { openings, dates }, text, key }: Passage): Opening[] {
  if (dates.length > 0) return openings;
  return openings.map((opening) => {
    const replaces = (later: Opening) =>
      later.start >= opening.end &&
      (later.closed
        ? !later.from && !later.at
        : key !== "" && text.slice(opening.end, later.start).includes(";"));
    const replaced = openings
      .slice(0, 40)
      .filter(replaces)
      .flatMap(({ days = [] }) => days);
    if (opening.closed || replaced.length === 0) return opening;
    return {
      ...opening,
      days: (opening.days ?? [0, 1, 2, 3, 4, 5, 6]).filter((day) => !replaced.includes(day)),
    };
  });
}

function openingsOf(passages: Passage[]): Opening[] {
  const openings = passages.flatMap(withOverrides);
  const distinct = new Map(
    openings.map((each) => [[each.days, each.from, each.to, each.at, each.closed].join("|"), each]),
  );
  return [...distinct.values()];
}

export function hasHours(evidence: Evidence): boolean {
  return evidence.derived(openingsOf).length > 0;
}

const same = (a: Time | undefined, b: Time | undefined) => !!a && !!b && a.some((time) => b.includes(time));

function contains({ from, to }: Opening, [time = 0]: Time): boolean {
  const [start, end] = [from?.[0], to?.at(-1)];
  if (start === undefined || end === undefined) return false;
  return (time - start + DAY) % DAY < ((end - start + DAY) % DAY || DAY);
}

/** Tests a statement on one day, or on any when it names none. */
function holdsOn(day: number | undefined, claim: Opening, known: Opening[], meansOpen: boolean): boolean {
  const thatDay = known.filter(
    ({ days }) => day === undefined || (days ? days.includes(day) : day !== HOLIDAY),
  );
  const open = thatDay.filter(({ closed }) => !closed);
  const { from, to, at } = claim;
  if (claim.closed) {
    const isStated = thatDay.some(
      (found) =>
        found.closed &&
        (found.at || found.from ? same(found.at ?? found.from, at ?? from) : day !== undefined),
    );
    if (isStated) return true;
    const ranges = open.filter((found) => found.from && found.to);
    const moment = at ?? from;
    if (moment && ranges.length > 0) return !ranges.some((found) => contains(found, moment));
    const listed = new Set(known.flatMap(({ days = [] }) => days));
    return day !== HOLIDAY && open.every(({ days }) => !days) && listed.size >= DAYS_OF_A_WEEK;
  }
  if (at)
    return open.some(
      (found) =>
        (meansOpen && contains(found, at)) || [found.at, found.from, found.to].some((time) => same(time, at)),
    );
  if (!from && !to) return open.length > 0;
  const opens = (found: Opening) => !from || same(from, found.from ?? found.at);
  const closes = (found: Opening) => !to || same(to, found.to ?? found.at);
  if (open.some((found) => opens(found) && closes(found))) return true;
  // "Opens at 9 and closes at 5" bears out 9 to 5; two different sittings do not.
  const ends = open.filter((found) => !found.from || !found.to);
  return ends.some(opens) && ends.some(closes);
}

/** "On weekdays, and until 22:00 on Fridays" leaves Friday out of the first statement. */
function daysMeant({ days, end }: Opening, all: Opening[]): (number | undefined)[] {
  if (!days) return [undefined];
  const exceptions = all.filter(
    (later) => later.start >= end && later.days && later.days.length < days.length,
  );
  const left = days.filter((day) => !exceptions.some((later) => later.days?.includes(day)));
  return left.length > 0 ? left : days;
}

/** Times, ranges and closures, each on every day that it is said of. */
export function hoursClaims(openings: Opening[], { text }: Sentence): Claim[] {
  return openings
    .filter((claim) => !isDoubted(text, claim))
    .map((claim) => {
      const meansOpen = /\bopen\b/.test(before(text, claim.end, 60));
      const holds = (evidence: Evidence) =>
        daysMeant(claim, openings).every((day) =>
          holdsOn(day, claim, evidence.derived(openingsOf), meansOpen),
        );
      return {
        start: claim.start,
        end: claim.end,
        kind: "hours",
        holds,
        repeatable: !!claim.at && !meansOpen && !claim.closed && /\b(?:if|for|arriv\w+)\b/i.test(text),
      };
    });
}
