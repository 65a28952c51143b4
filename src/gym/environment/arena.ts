import QuickLRU from "quick-lru";
import { cacheCalls } from "../../agent/call-cache.ts";
import { type Episode, type Move, type Outcome, type Protocol, unfinished } from "../../agent/episode.ts";
import type { AgentEvent } from "../../agent/events.ts";
import { type EpisodeOptions, startEpisode } from "../../agent/start.ts";
import type { ChatRequest } from "../../model/language/language-model.ts";
import type { Context } from "../../search/context.ts";
import type { BankRow } from "../bank.ts";
import { type QuoteCheck, quoteChecker } from "../judges/quotes.ts";
import { messageOf, optionsOf, playedOf } from "../run/play.ts";
import { type Graded, grade } from "./reward.ts";

export type Rules = Pick<EpisodeOptions, "prompt" | "assist">;

/** Where some moves lead. */
export interface Position extends Pick<Episode, "calls" | "capped"> {
  request: ChatRequest;
  /** Set once the episode is over. */
  graded?: Graded;
}

const KEPT = { openings: 500, calls: 2_000 };

/** Plays rows on one set of packs. An episode is only its moves, which are replayed through the caches each time. */
export class Arena {
  readonly context: Context;
  readonly #rules: Rules;
  readonly #isTrue: QuoteCheck;
  readonly #openings = new QuickLRU<string, Episode>({ maxSize: KEPT.openings });

  constructor(context: Context, rules: Rules = {}) {
    this.context = context;
    this.#rules = rules;
    this.#isTrue = quoteChecker(context.library);
    cacheCalls(context, KEPT.calls);
  }

  /** With `stop`, an episode that the moves leave unfinished ends as cut off. */
  async play(row: BankRow, protocol: Protocol, moves: Move[], stop = false): Promise<Position> {
    const episode = await this.#start(row, protocol);
    const events: AgentEvent[] = [];
    let outcome: Outcome | undefined;
    try {
      for (const move of moves) if (!episode.outcome) await episode.step(move, (event) => events.push(event));
      outcome = episode.outcome ?? (stop ? unfinished("truncated", "") : undefined);
    } catch (error) {
      // The verifier throws on a fault of its own.
      outcome = { ending: "backend_error", error: messageOf(error) };
    }
    const graded = outcome && grade(row, playedOf(episode, outcome, events), episode.briefing, this.#isTrue);
    return { request: episode.prompt(), calls: episode.calls, capped: episode.capped, graded };
  }

  async #start(row: BankRow, protocol: Protocol): Promise<Episode> {
    const options = { ...optionsOf(row), ...this.#rules, protocol, repairs: false };
    const key = JSON.stringify([row.question, optionsOf(row), protocol]);
    const opening = this.#openings.get(key) ?? (await startEpisode(row.question, options, this.context));
    this.#openings.set(key, opening);
    return opening.reset();
  }
}
