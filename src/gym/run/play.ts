import { newOptions } from "../../agent/compact/candidates.ts";
import type { Episode, Outcome } from "../../agent/episode.ts";
import type { AgentEvent } from "../../agent/events.ts";
import { runEpisode } from "../../agent/loop.ts";
import { type EpisodeOptions, startEpisode } from "../../agent/start.ts";
import type { AskOptions, Pin } from "../../answer/answer.ts";
import { askDirect, pinOf } from "../../answer/direct.ts";
import { unique } from "../../base/collections.ts";
import { DEFAULT_MAX_TOKENS, type LanguageModel } from "../../model/language/language-model.ts";
import type { Context } from "../../search/context.ts";
import type { Prompt } from "../bank.ts";
import { digestOf } from "../digest.ts";
import type { Played } from "./rollout-row.ts";

/** Attempts one question. It never rejects: a failure costs that row and not the run. */
export type Play = (prompt: Prompt, context: Context) => Promise<Played>;

export interface ModelSettings extends Pick<EpisodeOptions, "protocol" | "prompt" | "assist"> {
  temperature?: number | undefined;
  /** A lower limit on each of the model's turns. */
  maxTokens?: number | undefined;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
export const optionsOf = ({ anchor, now, history }: Prompt): AskOptions => ({ at: anchor, now, history });

export const playDirect: Play = async (prompt, context) => {
  const asked = [...(prompt.history ?? []), prompt.question].map((content) => ({
    role: "user" as const,
    content,
  }));
  const base = { answerer: "direct" as const, usage: { prompt: 0, completion: 0 } };
  try {
    const answer = await askDirect(prompt.question, optionsOf(prompt), context);
    const messages = [...asked, { role: "assistant" as const, content: answer.text }];
    return { ...base, ending: "ok", final: answer.text, messages, answer };
  } catch (error) {
    return { ...base, ending: "no_answer", messages: asked, error: messageOf(error) };
  }
};

/** The places that the harness puts before the model unasked. */
function offeredBy({ protocol, briefing }: Episode): Pin[] {
  if (protocol === "finch") return briefing.earlier.flatMap(({ answer }) => answer.pins);
  return unique(newOptions(briefing.direct, [], briefing).map(({ place }) => place)).map(pinOf);
}

/** What an episode came to, apart from what it cost. */
export function playedOf(episode: Episode, outcome: Outcome, events: AgentEvent[]): Played {
  const { protocol: answerer, messages, calls, capped } = episode;
  const played = { answerer, messages, events, calls, capped, usage: {} };
  if (outcome.ending === "backend_error") return { ...played, ...outcome };
  const { ending, final, answer, verdict } = outcome;
  const verifier = { digest: digestOf(final), failures: verdict.failures };
  return { ...played, ending, final, answer, verifier, offered: offeredBy(episode) };
}

async function playEpisode(episode: Episode, model: LanguageModel, settings: ModelSettings): Promise<Played> {
  const { temperature, maxTokens = Number.POSITIVE_INFINITY } = settings;
  const events: AgentEvent[] = [];
  let modelMs = 0;
  const metered: LanguageModel = {
    name: model.name,
    async chat(request) {
      const started = performance.now();
      const limited = { ...request, maxTokens: Math.min(maxTokens, request.maxTokens ?? DEFAULT_MAX_TOKENS) };
      return model.chat(limited).finally(() => {
        modelMs += performance.now() - started;
      });
    },
  };
  // The verifier throws on a fault of its own, which is no more the model's than a backend's is.
  const { outcome, tokens } = await runEpisode(episode, metered, {
    temperature,
    onEvent: (event) => events.push(event),
  }).catch((error) => ({
    outcome: { ending: "backend_error" as const, error: messageOf(error) },
    tokens: {},
  }));
  return { ...playedOf(episode, outcome, events), usage: tokens, model_ms: Math.round(modelMs) };
}

/** Plays the model's own episode to its end. The direct answer that would replace a failed one is never used. */
export function playWith(model: LanguageModel, settings: ModelSettings): Play {
  const { protocol, prompt: wording, assist } = settings;
  return (prompt, context) =>
    startEpisode(prompt.question, { ...optionsOf(prompt), protocol, prompt: wording, assist }, context).then(
      (episode) => playEpisode(episode, model, settings),
      (error): Played => ({
        answerer: protocol,
        ending: "no_answer",
        messages: [{ role: "user", content: prompt.question }],
        usage: { prompt: 0, completion: 0 },
        model_ms: 0,
        error: messageOf(error),
      }),
    );
}
