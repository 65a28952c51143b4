/** The checks that an answer must pass. docs/verifier.md describes each. */
export type Gate =
  | "protocol"
  | "search"
  | "memory-first"
  | "object"
  | "journey"
  | "prose"
  | "credit"
  | "identity"
  | "stuffing"
  | "locality"
  | "spatial"
  | "details"
  | "claim";

export interface Failure {
  gate: Gate;
  /** Completes "The answer…". It may repeat the model's words, so it is never to be shown as fact. */
  reason: string;
  /** The offending words, exactly as the prose has them. */
  text?: string;
}

export interface Verdict {
  passed: boolean;
  failures: Failure[];
  /** Faults of style, which fail nothing. */
  notes: string[];
}

export function verdictOf(failures: Failure[], notes: string[] = []): Verdict {
  return { passed: failures.length === 0, failures, notes };
}

/** One failure for each reason given. */
export function failing(gate: Gate, ...reasons: (string | false | undefined)[]): Failure[] {
  return reasons.flatMap((reason) => (reason ? { gate, reason } : []));
}
