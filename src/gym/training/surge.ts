import { maxBy } from "../../base/collections.ts";
import { type Interval, shareOf } from "../statistics.ts";
import { type Count, pooled } from "./series.ts";

/** Steps in a row, by their places in the run. */
export interface Stretch {
  first: number;
  last: number;
  share: number;
  interval: Interval;
}

export interface Surge {
  before: Stretch;
  after: Stretch;
}

/**
 * Short stretches catch a jump at once, and long ones a slow drift. Each is compared with every earlier one, so
 * intervals that merely fail to overlap would be common: a `gap` must lie between them.
 */
const SCALES = [
  { questions: 32, gap: 0.2 },
  { questions: 128, gap: 0.1 },
];

/** The shortest stretch that ends at a step and asks enough questions. */
function stretchTo(last: number, counts: Count[], least: number): Stretch | undefined {
  let [first, asked] = [last + 1, 0];
  while (asked < least && first > 0) asked += counts[--first]?.questions ?? 0;
  if (asked < least) return undefined;
  const { count, of } = pooled(counts.slice(first, last + 1));
  const share = count / of;
  return { first, last, share, interval: shareOf(share * asked, asked).interval as Interval };
}

const gapOf = ({ before, after }: Surge) => after.interval[0] - before.interval[1];

function surgeAt({ questions, gap }: (typeof SCALES)[number], counts: Count[]): Surge | undefined {
  const stretches = counts.map((_, last) => stretchTo(last, counts, questions));
  const lowestUpTo: (Stretch | undefined)[] = [];
  const rises = stretches.flatMap((after) => {
    const lowest = lowestUpTo.at(-1);
    lowestUpTo.push(after && (!lowest || after.interval[1] <= lowest.interval[1]) ? after : lowest);
    const before = after && lowestUpTo[after.first - 1];
    return before ? { before, after } : [];
  });
  const widest = maxBy(rises, gapOf);
  if (!widest || gapOf(widest) < gap) return undefined;
  // The lowest and the highest may lie far out on flat ground, and the reader wants the slope between.
  const [{ before: low, after: high }, all] = [widest, stretches.filter((each) => each !== undefined)];
  const after = all.find(({ first, share }) => first > low.last && share >= high.interval[0]) ?? high;
  const before = all.findLast(({ last, share }) => last < after.first && share <= low.interval[1]) ?? low;
  return { before, after };
}

/** The steepest part of a share's largest rise, if that is too large for chance. */
export function surgeIn(counts: Count[]): Surge | undefined {
  return maxBy(
    SCALES.flatMap((scale) => surgeAt(scale, counts) ?? []),
    gapOf,
  );
}
