// All that the screens use of the engine.

import type { Engine } from "./types.ts";

export type { AgentEvent } from "../../../src/agent/events.ts";
export type { PackSummary, PlaceCard, Suggestion } from "../../../src/answer/app/shapes.ts";
export type * from "./types.ts";

/** Starts the worker and opens the packs. Call it once, as early as possible. */
export function startEngine(): Engine {
  throw new Error("The engine is not built yet.");
}
