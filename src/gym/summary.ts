import { addTo, sumBy } from "../base/collections.ts";
import type { BankRow } from "./bank.ts";
import { costOf, type Price } from "./prices.ts";
import type { Rollout } from "./rollout.ts";
import { type Estimate, meanOf, medianOf, type Share, shareOf } from "./statistics.ts";
import { exchangesOf } from "./transcript.ts";
import type { Verdict } from "./verdict.ts";

export interface Result {
  row: BankRow;
  rollout: Rollout;
  verdict: Verdict;
}

type Test = (result: Result) => boolean;

const always: Test = () => true;
const hasGold: Test = ({ row }) => row.gold !== undefined;
const isRight: Test = ({ verdict }) => verdict.correct === true;
const isGradable: Test = ({ verdict }) => verdict.grounded !== null;
const isGrounded: Test = ({ verdict }) => verdict.grounded === true;
const isAnswered: Test = ({ verdict }) => verdict.status === "answered";
export const isScored: Test = ({ verdict }) => verdict.correct !== null;

/** Each measure is the share of the rows that it is taken `over` which pass it. */
export const MEASURES = {
  right: { label: "right", over: always, passes: isRight },
  firstPin: { label: "first pin", over: hasGold, passes: ({ verdict }) => verdict.first_pin },
  reach: { label: "reach", over: hasGold, passes: ({ verdict }) => verdict.gold_rank !== null },
  grounded: { label: "grounded", over: isGradable, passes: isGrounded },
  trust: { label: "trust", over: isAnswered, passes: isRight },
  confident: { label: "confident", over: ({ row }) => row.expect === "place", passes: isAnswered },
  unknownAndAbsent: {
    label: "unknown+absent",
    over: ({ row }) => row.expect === "unknown" || row.expect === "absent",
    passes: isRight,
  },
  both: {
    label: "both verdicts",
    over: isGradable,
    passes: (result) => isRight(result) && isGrounded(result),
  },
  firstSearch: { label: "first search", over: hasGold, passes: ({ verdict }) => verdict.first_search_gold },
  declines: {
    label: "declines",
    over: always,
    passes: ({ verdict }) => verdict.status === "absent" || verdict.status === "unknown",
  },
  overBudget: {
    label: "over budget",
    over: always,
    passes: ({ rollout }) => rollout.capped || rollout.protocol === "over_budget",
  },
} satisfies Record<string, { label: string; over: Test; passes: Test }>;

export type Measure = keyof typeof MEASURES;

/** What a question took. An amount is null unless every row records it. */
export interface Amounts {
  calls: Estimate | null;
  promptTokens: Estimate | null;
  completionTokens: Estimate | null;
  /** The median, in milliseconds. */
  latency: Estimate | null;
  /** In dollars. */
  costPer100: Estimate | null;
  /** Tokens read or written in a second of the model's time, leaving out those that it had cached. */
  tokensPerSecond: number | null;
}

export type Scores = { rows: number; failed: number; medianMs: number | null } & Amounts &
  Record<Measure, Share>;

export interface Summary {
  /** The scored rows whose gold place is in a pack, or that need none. */
  overall: Scores;
  categories: Record<string, Scores>;
  /** The scored rows whose gold place is in no pack. */
  outside: Scores;
  /** Rows with no score, because a backend or the judge failed or they have not been asked. */
  unscored: number;
}

export function callsOf(rollout: Rollout): number {
  return rollout.n_tools ?? exchangesOf(rollout).length;
}

function amountsOf(rollouts: Rollout[], price: Price | undefined): Amounts {
  const each = (amount: (rollout: Rollout) => number | undefined) => {
    const values = rollouts.flatMap((rollout) => amount(rollout) ?? []);
    return values.length === rollouts.length ? values : [];
  };
  const total = (values: number[]) => sumBy(values, (value) => value);
  const prompts = each(({ usage }) => usage?.prompt);
  const completions = each(({ usage }) => usage?.completion);
  const worked = total(prompts) + total(completions) - total(each(({ usage }) => usage?.reused ?? 0));
  const modelMs = total(each(({ model_ms }) => model_ms));
  return {
    calls: meanOf(each(callsOf)),
    promptTokens: meanOf(prompts),
    completionTokens: meanOf(completions),
    latency: medianOf(each(({ ms }) => ms)),
    costPer100: meanOf(each((rollout) => price && costOf(rollout, price)).map((cost) => cost * 100)),
    tokensPerSecond: modelMs > 0 && worked > 0 ? (1_000 * worked) / modelMs : null,
  };
}

function scoresOf(results: Result[], price: Price | undefined): Scores {
  const shares = Object.entries(MEASURES).map(([name, { over, passes }]) => {
    const counted = results.filter(over);
    return [name, shareOf(counted.filter(passes).length, counted.length)];
  });
  const amounts = amountsOf(
    results.map(({ rollout }) => rollout),
    price,
  );
  return {
    rows: results.length,
    failed: results.filter(({ rollout }) => rollout.error !== undefined).length,
    medianMs: amounts.latency?.value ?? null,
    ...(Object.fromEntries(shares) as Record<Measure, Share>),
    ...amounts,
  };
}

/** The results that the main totals count. */
export function counted(results: Result[]): Result[] {
  return results.filter((result) => isScored(result) && result.verdict.in_packs);
}

/** `asked` is how many rows the run has, with or without a result. */
export function summarise(results: Result[], asked: number, price?: Price): Summary {
  const scored = results.filter(isScored);
  const byCategory = new Map<string, Result[]>();
  for (const result of counted(results)) addTo(byCategory, result.row.category, result);
  const categories = [...byCategory]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, members]) => [name, scoresOf(members, price)]);
  return {
    overall: scoresOf(counted(results), price),
    categories: Object.fromEntries(categories),
    outside: scoresOf(
      scored.filter(({ verdict }) => !verdict.in_packs),
      price,
    ),
    unscored: asked - scored.length,
  };
}
