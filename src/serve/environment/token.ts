import { z } from "zod";
import { PROTOCOLS } from "../../agent/episode.ts";
import { Fault } from "../faults.ts";

const CALL = z.object({
  id: z.string(),
  name: z.string(),
  arguments: z.union([z.string(), z.record(z.string(), z.unknown())]),
});
const MOVE = z.object({ text: z.string(), toolCalls: z.array(CALL), finish: z.enum(["stop", "length"]) });
const STATE = z.object({
  harness: z.string(),
  id: z.string(),
  protocol: z.enum(PROTOCOLS),
  now: z.int().min(-8e15).max(8e15),
  moves: z.array(MOVE),
  done: z.boolean(),
  /** A replay might not fail again, and would then look like a model that stopped short. */
  dropped: z.string().optional(),
});

/** All that there is to an episode. The trainer keeps it, so that the server need not. */
export type EpisodeState = z.infer<typeof STATE>;

export function writeToken(state: EpisodeState): string {
  return Buffer.from(JSON.stringify(state)).toString("base64url");
}

export function readToken(token: string): EpisodeState {
  try {
    return STATE.parse(JSON.parse(Buffer.from(token, "base64url").toString()));
  } catch {
    throw new Fault("bad_request", '"episode" must be the one from an observation, unchanged.');
  }
}
