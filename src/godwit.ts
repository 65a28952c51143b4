import type { AgentOptions } from "./agent/ask.ts";
import type { Answer } from "./answer/answer.ts";
import { askDirect } from "./answer/direct.ts";
import {
  type RouteEnd,
  type RouteRequest,
  type RouteResult,
  routeBetween,
} from "./answer/journeys/route-between.ts";
import { type FoundPlace, type SearchOptions, searchPlaces } from "./answer/search.ts";
import { GodwitError } from "./base/errors.ts";
import type { Encoder } from "./model/encoder.ts";
import type { Context } from "./search/context.ts";

/** Open packs, ready for questions. */
export interface Godwit {
  /**
   * Answers from the packs alone, or through `options.model`. Rejects with a `GodwitError` when the question or
   * an option is not usable, or the model's backend fails.
   */
  ask(question: string, options?: AgentOptions): Promise<Answer>;
  /** The places that best fit a name, a kind or a description, best first; none when nothing fits. */
  search(query: string, options?: SearchOptions): Promise<FoundPlace[]>;
  /** Finds a way between two positions or names. Rejects with a `GodwitError` when a name is not found. */
  route(from: RouteEnd, to: RouteEnd, options?: RouteRequest): Promise<RouteResult>;
  /** Closes the packs' files. */
  close(): void;
}

/** `loadEncoder` runs at most once, on the first question that is not quick. */
export function createGodwit(context: Context, loadEncoder: () => Promise<Encoder | undefined>): Godwit {
  let encoder: Promise<Encoder | undefined> | undefined;
  let closed = false;
  return {
    async ask(question, options = {}) {
      if (closed) throw new GodwitError("These packs have been closed; open them again to ask.");
      if (!options.quick) encoder ??= loadEncoder();
      const within = options.quick ? context : { ...context, encoder: await encoder };
      if (!options.model) return askDirect(question, options, within);
      const { askAgent } = await import("./agent/ask.ts");
      return askAgent(question, options.model, options, within);
    },
    async search(query, options = {}) {
      if (closed) throw new GodwitError("These packs have been closed; open them again to search.");
      return searchPlaces(query, options, context);
    },
    async route(from, to, options = {}) {
      if (closed) throw new GodwitError("These packs have been closed; open them again to find a route.");
      return routeBetween(from, to, options, context);
    },
    close() {
      closed = true;
      context.library.close();
    },
  };
}
