import type { Protocol } from "../agent/episode.ts";
import type { ToolResult } from "../agent/events.ts";
import type { Wording } from "../agent/wording.ts";
import type { FaultCode } from "./faults.ts";
import type { Operations } from "./operations.ts";

// What passes between the server and its workers.

export interface ModelSetup {
  /** A GGUF file, a pulled model or an endpoint's address. */
  spec: string;
  name?: string | undefined;
  protocol?: Protocol | undefined;
  prompt?: Wording | undefined;
  assist?: boolean | undefined;
}

export interface Setup {
  packs: string[];
  /** When given, it answers every `ask`. */
  model?: ModelSetup | undefined;
}

/** What a kind of worker can do, by name. */
export type Jobs = Record<string, (input: never) => unknown>;
export type JobInput<Name extends keyof Of, Of extends Jobs = Operations> = Parameters<Of[Name]>[0];
export type JobResult<Name extends keyof Of, Of extends Jobs = Operations> = Awaited<ReturnType<Of[Name]>>;

export interface Job<Of extends Jobs = Operations, Given = Setup> {
  setup: Given;
  name: keyof Of;
  input: unknown;
}

export type JobReply = { result: unknown } | { fault: { code: FaultCode; message: string } };

/** A model's calls and what they found. Its prose is unverified, so it is never among these. */
export type Progress =
  | { type: "call"; tool: string; arguments: unknown }
  | { type: "result"; tool: string; status: ToolResult["status"]; found: number };

export type WorkerMessage = { progress: Progress } | { notice: string };

/** Tells a worker that nobody waits for its model any more. */
export const CANCEL = "cancel";
