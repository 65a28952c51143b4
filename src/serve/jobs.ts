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

export type JobName = keyof Operations;
export type JobInput<Name extends JobName> = Parameters<Operations[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Operations[Name]>>;

export interface Job {
  setup: Setup;
  name: JobName;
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
