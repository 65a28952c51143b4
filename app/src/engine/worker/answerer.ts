import type { AgentEvent } from "../../../../src/agent/events.ts";
import type { Answer, AskOptions } from "../../../../src/answer/answer.ts";
import { askDirect } from "../../../../src/answer/direct.ts";
import { GodwitError } from "../../../../src/base/errors.ts";
import type { Context } from "../../../../src/search/context.ts";
import type { ModelChoice } from "../types.ts";
import type { Models } from "./models.ts";
import type { Refiner } from "./refiner.ts";

interface Listener {
  signal: AbortSignal;
  onQuick(answer: Answer): void;
  onEvent(event: AgentEvent): void;
}

const pinsOf = ({ pins }: Answer) => pins.map(({ ref }) => ref).join();

/** Answers quickly first, and then as well as the device can. */
export class Answerer {
  readonly #refiner: Refiner;
  readonly #models: Models;
  /** Conversations in which the better answer pinned other places than the quick one. */
  readonly #parted = new Set<string>();

  constructor(refiner: Refiner, models: Models) {
    [this.#refiner, this.#models] = [refiner, models];
  }

  async ask(
    question: string,
    options: AskOptions,
    choice: ModelChoice,
    context: Context,
    listener: Listener,
  ) {
    const { signal, onQuick, onEvent } = listener;
    if (options.quick || (choice === "none" && !this.#refiner.isAvailable))
      return askDirect(question, options, context);
    const { history = [] } = options;
    // There, a quick follow-up would be about a place that the user was not left with.
    const hasParted = history.some((_, index) =>
      this.#parted.has(JSON.stringify(history.slice(0, index + 1))),
    );
    const quick = hasParted ? undefined : await askDirect(question, options, context);
    if (quick) onQuick(quick);

    const within = { ...context, encoder: await this.#refiner.encoder(signal) };
    signal.throwIfAborted();
    const answer = await this.#throughModel(question, { ...options, signal, onEvent }, choice, within);
    if (quick && pinsOf(quick) !== pinsOf(answer)) this.#parted.add(JSON.stringify([...history, question]));
    return answer;
  }

  /** A traveller whose endpoint is out of reach still gets the direct answer, and is told why. */
  async #throughModel(
    question: string,
    options: AskOptions & Omit<Listener, "onQuick">,
    choice: ModelChoice,
    context: Context,
  ): Promise<Answer> {
    try {
      const model = await this.#models.get(choice);
      if (model) {
        const { askAgent } = await import("../../../../src/agent/ask.ts");
        return await askAgent(question, model, options, context);
      }
    } catch (error) {
      options.signal.throwIfAborted();
      if (!(error instanceof GodwitError)) throw error;
      const notice = `${error.message} This answer comes straight from the data.`;
      return { ...(await askDirect(question, options, context)), notice };
    }
    return askDirect(question, options, context);
  }
}
