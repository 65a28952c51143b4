// What passes between the page and the worker, besides calls.

import type { AgentEvent } from "../../../src/agent/events.ts";
import type { Answer } from "../../../src/answer/answer.ts";
import type { EngineState, LostPack, ModelState } from "./types.ts";

/** The part of the state that the worker keeps. */
export interface Holdings extends Pick<EngineState, "packs" | "catalogue" | "transfers" | "refines"> {
  /** Packs that are still on record and do not open. */
  broken: Omit<LostPack, "offered">[];
  storedModel?: ModelState["stored"];
  offeredModel?: ModelState["offered"];
  loadingModel: boolean;
}

export type News =
  | { news: "holdings"; changed: Partial<Holdings> }
  | { news: "quick"; asking: number; answer: Answer }
  | { news: "event"; asking: number; event: AgentEvent };

export type Report = (changed: Partial<Holdings>) => void;
