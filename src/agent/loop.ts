import { type LanguageModel, ModelError, type TokenCounts } from "../model/language/language-model.ts";
import { type Episode, type Outcome, unfinished } from "./episode.ts";
import type { Emit } from "./events.ts";

export interface LoopOptions {
  onEvent?: Emit | undefined;
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  temperature?: number | undefined;
}

export interface Run {
  outcome: Outcome;
  turns: number;
  /** Summed over the turns. A count that the backend never gave is absent. */
  tokens: TokenCounts;
}

function failureOf(error: unknown): Outcome {
  if (!(error instanceof ModelError)) throw error;
  // Filling the context is the episode's doing, and would happen again on a retry.
  return error.fault === "context"
    ? unfinished("truncated", "")
    : { ending: "backend_error", error: error.message };
}

/** Lets a model play an episode to its end. */
export async function runEpisode(
  episode: Episode,
  model: LanguageModel,
  options: LoopOptions = {},
): Promise<Run> {
  const { onEvent: emit = () => {}, signal, temperature } = options;
  const { messages, tools } = episode.prompt();
  const question = episode.briefing.request.text;
  emit({ type: "start", question, model: model.name, protocol: episode.protocol, messages, tools });
  const onText = (piece: string) => emit({ type: "draft", piece });
  const tokens: TokenCounts = {};
  let turns = 0;
  let outcome: Outcome | undefined;
  while (!outcome) {
    signal?.throwIfAborted();
    emit({ type: "turn", turn: ++turns });
    const reply = await model.chat({ temperature, ...episode.prompt(), signal, onText }).catch(failureOf);
    if ("ending" in reply) outcome = reply;
    else {
      for (const key of ["prompt", "completion", "reused"] as const) {
        const count = reply.tokens[key];
        if (count !== undefined) tokens[key] = (tokens[key] ?? 0) + count;
      }
      emit({ type: "reply", ...reply });
      await episode.step(reply, emit);
      outcome = episode.outcome;
    }
  }
  emit({ type: "end", outcome });
  return { outcome, turns, tokens };
}
