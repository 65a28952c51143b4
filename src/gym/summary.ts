import { addTo } from "../base/collections.ts";
import type { BankRow } from "./bank.ts";
import type { Verdict } from "./judge.ts";
import type { Rollout } from "./rollout.ts";

export interface Result {
  row: BankRow;
  rollout: Rollout;
  verdict: Verdict;
}

/** `count` of `of` rows, with a 95% Wilson interval. With no rows there is no share. */
export interface Share {
  count: number;
  of: number;
  share: number | null;
  interval: [low: number, high: number] | null;
}

type Test = (result: Result) => boolean;

const always: Test = () => true;
const hasGold: Test = ({ row }) => row.gold !== undefined;
const isRight: Test = ({ verdict }) => verdict.right;
const isAnswered: Test = ({ rollout }) => rollout.answer?.status === "answered";

/** Each measure is the share of the rows that it is taken `over` which pass it. */
export const MEASURES = {
  right: { label: "right", over: always, passes: isRight },
  firstPin: { label: "first pin", over: hasGold, passes: ({ verdict }) => verdict.firstPin },
  reach: { label: "reach", over: hasGold, passes: ({ verdict }) => verdict.goldRank !== undefined },
  grounded: { label: "grounded", over: always, passes: ({ verdict }) => verdict.grounded },
  trust: { label: "trust", over: isAnswered, passes: isRight },
  confident: { label: "confident", over: ({ row }) => row.expect === "place", passes: isAnswered },
  unknownAndAbsent: {
    label: "unknown+absent",
    over: ({ row }) => row.expect === "unknown" || row.expect === "absent",
    passes: isRight,
  },
} satisfies Record<string, { label: string; over: Test; passes: Test }>;

export type Measure = keyof typeof MEASURES;
export type Scores = { rows: number; failed: number; medianMs: number } & Record<Measure, Share>;

export interface Summary {
  overall: Scores;
  categories: Record<string, Scores>;
}

const Z = 1.959964;
const rounded = (value: number) => Math.round(value * 10_000) / 10_000;

function shareOf(count: number, of: number): Share {
  if (of === 0) return { count, of, share: null, interval: null };
  const middle = (count + Z ** 2 / 2) / (of + Z ** 2);
  const margin = (Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)) / (of + Z ** 2);
  return {
    count,
    of,
    share: count / of,
    interval: [rounded(Math.max(0, middle - margin)), rounded(middle + margin)],
  };
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return rounded(((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2);
}

function scoresOf(results: Result[]): Scores {
  const shares = Object.entries(MEASURES).map(([name, { over, passes }]) => {
    const counted = results.filter(over);
    return [name, shareOf(counted.filter(passes).length, counted.length)];
  });
  return {
    rows: results.length,
    failed: results.filter(({ rollout }) => !rollout.answer).length,
    medianMs: median(results.map(({ rollout }) => rollout.ms)),
    ...(Object.fromEntries(shares) as Record<Measure, Share>),
  };
}

export function summarise(results: Result[]): Summary {
  const byCategory = new Map<string, Result[]>();
  for (const result of results) addTo(byCategory, result.row.category, result);
  const categories = [...byCategory]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, members]) => [name, scoresOf(members)]);
  return { overall: scoresOf(results), categories: Object.fromEntries(categories) };
}
