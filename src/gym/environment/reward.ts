import type { Briefing } from "../../agent/episode.ts";
import { unique } from "../../base/collections.ts";
import type { Gate } from "../../verify/verdict.ts";
import type { BankRow } from "../bank.ts";
import { type Attempt, type Cause, judge } from "../judge.ts";
import { attemptOf } from "../judges/attempt.ts";
import type { QuoteCheck } from "../judges/quotes.ts";
import { type Played, rolloutOf } from "../run/rollout-row.ts";
import type { Verdict } from "../verdict.ts";
import { type Habit, habitsOf } from "./habits.ts";
import { type Shape, shapeOf } from "./shape.ts";

/** The verifier's gates, those that need the gold, those against habits, and the model judge. */
export type RewardGate = Gate | (typeof GATE_OF)[keyof typeof GATE_OF] | Habit["gate"] | "judge";

export interface Score {
  /** Null for an episode that says nothing about the model. */
  reward: 0 | 1 | null;
  dropped: string | null;
  shape: Shape | null;
  gates: RewardGate[];
  detail: string;
}

export interface Graded {
  score: Score;
  /** What a model judge needs, when every mechanical gate has passed. */
  passed?: { attempt: Attempt; verdict: Verdict };
}

const GATE_OF = {
  "gold not found": "not-found",
  "gold found, not pinned first": "wrong-place",
  "pinned an absent place": "wrong-place",
  "wrong status": "wrong-status",
  "fact missing": "missing-fact",
  "wrong stops": "wrong-journey",
  "wrong length or time": "wrong-journey",
  "too long": "too-long",
} as const satisfies Partial<Record<Cause, string>>;

export function dropped(reason: string): Score {
  return { reward: null, dropped: reason, shape: null, gates: [], detail: reason };
}

/** 1 when an evaluation would call an answer both correct and grounded, and it shows no bad habit. Otherwise 0. */
export function grade(
  row: BankRow,
  played: Played,
  { context, direct }: Briefing,
  isTrue: QuoteCheck,
): Graded {
  if (played.error !== undefined) return { score: dropped(played.error) };
  const rollout = rolloutOf(row, played, 0, false);
  const attempt = attemptOf(row, rollout, context, isTrue);
  const verdict = { ...judge(row, attempt), in_packs: true };
  const gates: RewardGate[] = attempt.faults.map(({ gate }) => gate);
  const details = verdict.grounded ? [] : [verdict.grounding_reason];
  // The other causes are faults that the verifier has named.
  const miss = GATE_OF[verdict.reason as keyof typeof GATE_OF];
  if (!verdict.correct && (miss || verdict.grounded)) {
    gates.push(miss ?? "wrong-status");
    details.push(verdict.detail);
  }
  for (const { gate, detail } of habitsOf(row, rollout, attempt, direct)) {
    gates.push(gate);
    details.push(detail);
  }
  const score: Score = {
    reward: gates.length === 0 ? 1 : 0,
    dropped: null,
    shape: shapeOf(rollout, attempt),
    gates: unique(gates),
    detail: details.join(" ") || verdict.detail,
  };
  return { score, ...(score.reward === 1 && { passed: { attempt, verdict } }) };
}
