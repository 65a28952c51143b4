// All that the screens use of the engine.

import { engineOf } from "./page/engine.ts";
import { Session } from "./page/session.ts";
import type { Engine } from "./types.ts";

export type { AgentEvent } from "../../../src/agent/events.ts";
export type { PackSummary, PlaceCard, Suggestion } from "../../../src/answer/app/shapes.ts";
export type * from "./types.ts";

/** Starts the worker and opens the packs. Call it once, as early as possible. */
export function startEngine(): Engine {
  const engine = engineOf(new Session(new URL(".", document.baseURI).href));
  // For the browser's console, the tests and the benchmark.
  Object.assign(globalThis, { godwit: engine });
  return engine;
}
