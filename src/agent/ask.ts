import QuickLRU from "quick-lru";
import type { Answer, AskOptions } from "../answer/answer.ts";
import { unique } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import type { LanguageModel } from "../model/language/language-model.ts";
import type { Context } from "../search/context.ts";
import type { Protocol } from "./episode.ts";
import { type LoopOptions, runEpisode } from "./loop.ts";
import { objectionTo } from "./objection.ts";
import { type EpisodeOptions, startEpisode } from "./start.ts";

export interface AgentOptions
  extends AskOptions,
    Pick<EpisodeOptions, "prompt" | "assist">,
    Pick<LoopOptions, "onEvent" | "signal"> {
  /** Lets a language model drive the tools. Without one, the other options of the agent do nothing. */
  model?: LanguageModel | undefined;
  /** By default `finch` for Finch and for endpoints, and `compact` for other models. */
  protocol?: Protocol | undefined;
}

/** Callers keep only their questions, so the answers that each model's conversations got are kept here. */
const shownBy = new WeakMap<LanguageModel, QuickLRU<string, Answer>>();

/** Finch knows its own protocol, and a served model (named "… at host") is usually large enough for it. */
export function defaultProtocol({ name }: Pick<LanguageModel, "name">): Protocol {
  return /finch| at \S+$/i.test(name) ? "finch" : "compact";
}

/**
 * Answers through a model. What fails verification is replaced by the direct answer, with a notice.
 * A failure of the model's backend or of a pack rejects with a `GodwitError`, and is never passed off as an answer.
 */
export async function askAgent(
  question: string,
  model: LanguageModel,
  { protocol: chosen, onEvent, signal, ...options }: AgentOptions,
  context: Context,
): Promise<Answer> {
  if (typeof model.chat !== "function")
    throw new GodwitError("The model must be one that openModel returned, or an object with a chat method.");
  const protocol = chosen ?? defaultProtocol(model);
  const started = performance.now();
  const remembered = shownBy.get(model) ?? new QuickLRU<string, Answer>({ maxSize: 100 });
  shownBy.set(model, remembered);
  const history = Array.isArray(options.history) ? options.history : [];
  const keyOf = (questions: string[]) => JSON.stringify([options.at, questions]);
  const shown = history.map((_, index) => remembered.get(keyOf(history.slice(0, index + 1))));

  const episode = await startEpisode(question, { ...options, protocol, shown }, context);
  const { outcome, tokens } = await runEpisode(episode, model, { onEvent, signal });
  if (outcome.ending === "backend_error") throw new GodwitError(outcome.error);
  const { direct } = episode.briefing;
  const objection = objectionTo(outcome, episode.briefing);
  const failedGates = unique(outcome.verdict.failures.map(({ gate }) => gate));
  const answer: Answer = {
    ...(objection || !outcome.answer ? direct : outcome.answer),
    ...(objection && { notice: `${objection}, so this answer comes straight from the data.` }),
    agent: { model: model.name, protocol, verified: !objection, failedGates, calls: episode.calls, tokens },
    ms: Math.round(performance.now() - started),
  };
  remembered.set(keyOf([...history, question]), answer);
  onEvent?.({ type: "answer", answer });
  return answer;
}
