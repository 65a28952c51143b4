import type { Span } from "../../../text/words.ts";
import { before, spansOf } from "../claim.ts";
import { type Days, readDays } from "./days.ts";
import { readTimes, type Times } from "./times.ts";

/** One statement about hours: times on some days, days without times, or a closure. */
export interface Opening extends Times {
  days?: number[] | undefined;
  closed?: boolean;
}

/** Days listed together, times listed together, or the word "closed". */
type Group = Span & { days: Days[]; times: Times[]; closed?: boolean };

const CLOSED = /\b(?:closed|shut|(?:not|n['’]t) open|off(?=\s*(?:$|[;,"])))\b/gi;
const LISTED = /^\.?\s*(?:,|,? ?and|&|\/|,? or|\(|)\s*(?:on |from |again from )?$/;
const EXCEPT = /^[\s,(]*(?:except|but not|apart from|excluding)(?: for)?(?: on)? $/;
const TRAILS =
  /^\s?h?[\s,(]*(?:(?:on|from|every|each|during|at|for|all day|the|only|open|today|tomorrow)[\s(]+)*$/i;
const PARTED = /;|\b(?:but|while|whereas)\b|,\s*(?:and|with)\b/;
const OPEN = /\b(?:open|opens|operat\w+|hours)\b[^;]*$/i;

function groupsOf(text: string, key: string): Group[] {
  const parts: Group[] = [
    ...readDays(text).map((days) => ({ start: days.start, end: days.end, days: [days], times: [] })),
    ...readTimes(text, key).map((times) => ({
      start: times.start,
      end: times.end,
      days: [],
      times: [times],
    })),
    ...spansOf(text, CLOSED).map((span) => ({ ...span, days: [], times: [], closed: true })),
  ].sort((a, b) => a.start - b.start);
  const groups: Group[] = [];
  for (const part of parts) {
    const last = groups.at(-1);
    const alike =
      last && ((last.days.length && part.days.length) || (last.times.length && part.times.length));
    const gap = text.slice(last?.end, part.start);
    // In "until 22:00, or 23:00 on Fridays" the days belong to the second time alone.
    if (last && alike && LISTED.test(gap) && !(part.times.length > 0 && gap === ", or ")) {
      last.days.push(...part.days);
      last.times.push(...part.times);
      last.end = part.end;
    } else groups.push(part);
  }
  return groups;
}

/** "Daily, Monday to Friday" means the five days. */
function weekdaysOf({ days }: Group): number[] {
  const named = days.filter((run) => run.days.length < 7);
  return (named.length > 0 ? named : days).flatMap((run) => run.days);
}

/** Gives each group of times, and each "closed", the days that stand before or after it. */
function pair(text: string, groups: Group[]): Map<Group, Group> {
  const daysOf = new Map<Group, Group>();
  const used = new Set<Group>();
  const gap = (a: Group, b: Group) => text.slice(a.end, b.start);
  const trails = (a?: Group, b?: Group) => a && b && b.days.length > 0 && TRAILS.test(gap(a, b));
  for (let i = 0; i < groups.length; i++) {
    const [previous, group, next, beyond] = [groups[i - 1], groups[i] as Group, groups[i + 1], groups[i + 2]];
    if (group.days.length > 0) continue;
    const leads = previous?.days.length && !used.has(previous) && !PARTED.test(gap(previous, group));
    const ownsNext =
      trails(group, next) &&
      /\b(?:on|from)\b/.test(gap(group, next as Group)) &&
      !gap(group, next as Group).includes(",");
    const days = leads && !ownsNext ? previous : trails(group, next) ? next : undefined;
    if (!days) continue;
    // In "9-5 on Monday, and Tuesday 10-6" the list of days belongs to two statements.
    const leadsBeyond = days === next && beyond?.times.length && /^:? (?:from )?$/.test(gap(days, beyond));
    if (
      leadsBeyond &&
      days.days.length > 1 &&
      !(trails(beyond, groups[i + 3]) && !gap(beyond, groups[i + 3] as Group).includes(","))
    ) {
      const commas = days.days.map((run) => /,\s*(?:and )?(?:on )?$/.test(before(text, run.start, 10)));
      const later = days.days.splice(Math.max(1, commas.lastIndexOf(true)));
      groups.splice(i + 2, 0, { start: later[0]?.start ?? days.end, end: days.end, days: later, times: [] });
      days.end = days.days.at(-1)?.end ?? days.end;
    }
    daysOf.set(group, days);
    used.add(days);
    if (leads && previous) used.add(previous);
  }
  return daysOf;
}

/** Takes "except Monday" out of the days before it, which are all seven if none are named. */
function applyExceptions(text: string, groups: Group[]): Group[] {
  const kept: Group[] = [];
  for (const group of groups) {
    const last = kept.at(-1);
    if (!last || group.days.length === 0 || !EXCEPT.test(text.slice(last.end, group.start))) {
      kept.push(group);
      continue;
    }
    const excepted = weekdaysOf(group);
    const target = kept.slice(-2).findLast(({ days }) => days.length > 0);
    const days = (target ? weekdaysOf(target) : [0, 1, 2, 3, 4, 5, 6]).filter(
      (day) => !excepted.includes(day),
    );
    if (target) target.days = [{ start: target.start, end: target.end, days }];
    if (target === last) last.end = group.end;
    if (!target) kept.push({ ...group, start: last.end, days: [{ ...group, days }] });
  }
  return kept;
}

/** The statements about hours in a sentence or a field's value, and the spans that they account for. */
export function readOpenings(text: string, key: string): { openings: Opening[]; taken: Span[] } {
  const all = groupsOf(text, key);
  const taken = all.flatMap(({ days, times }) => [...days, ...times]);
  const groups = applyExceptions(text, all);
  const daysOf = pair(text, groups);
  const paired = new Set(daysOf.values());
  const keyDays = key && groups.length > 0 ? readDays(key)[0]?.days : undefined;
  const openings = groups.flatMap((group, index): Opening[] => {
    const own = daysOf.get(group);
    const days = own ? weekdaysOf(own) : keyDays;
    const span = {
      start: Math.min(group.start, own?.start ?? group.start),
      end: Math.max(group.end, own?.end ?? 0),
    };
    const [previous, next] = [groups[index - 1], groups[index + 1]];
    if (group.closed)
      return days && !(next?.times[0]?.at && next.start - span.end < 5)
        ? [{ ...span, days, closed: true }]
        : [];
    if (group.times.length > 0) {
      const closed =
        previous?.closed === true && /^ (?:at|by|from|between) $/.test(text.slice(previous.end, group.start));
      return group.times.map((times) => ({ ...times, ...span, days, closed }));
    }
    const saysOpen = OPEN.test(before(text, group.start, 30)) && !previous?.closed;
    const isComparison = /\b(?:extended|longer|shorter|later|earlier|reduced|var\w+|differ\w*)\b/.test(
      before(text, group.start, 40),
    );
    return !paired.has(group) && saysOpen && !isComparison ? [{ ...span, days: weekdaysOf(group) }] : [];
  });
  return { openings, taken };
}
