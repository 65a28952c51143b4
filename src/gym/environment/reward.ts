import { unique } from "../../base/collections.ts";
import type { Context } from "../../search/context.ts";
import type { Gate } from "../../verify/verdict.ts";
import type { BankRow } from "../bank.ts";
import { type Attempt, type Cause, judge } from "../judge.ts";
import { attemptOf } from "../judges/attempt.ts";
import type { QuoteCheck } from "../judges/quotes.ts";
import type { Rollout } from "../rollout.ts";
import { type Played, rolloutOf } from "../run/rollout-row.ts";
import type { Verdict } from "../verdict.ts";
import { type Shape, shapeOf } from "./shape.ts";

/** The verifier's gates, those that need the gold, and the model judge. */
export type RewardGate = Gate | (typeof GATE_OF)[keyof typeof GATE_OF] | "judge";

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

/** In use, a grammar admits only the object, so a model must not learn to lean on words around it. */
function hasPadding({ answerer, messages }: Rollout): boolean {
  const isBare = (text: string) => /^\{.*\}$/s.test(text.replace(/^\s*<think>\s*<\/think>/, "").trim());
  return (
    answerer === "compact" && messages.some(({ role, content }) => role === "assistant" && !isBare(content))
  );
}

/** Rewards what an evaluation counts: 1 when an answer is both correct and grounded, and otherwise 0. */
export function grade(row: BankRow, played: Played, context: Context, isTrue: QuoteCheck): Graded {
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
  if (attempt.status && hasPadding(rollout)) {
    gates.push("prose");
    details.push("The reply has words around its object.");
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
