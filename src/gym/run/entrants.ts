import { statSync } from "node:fs";
import { defaultProtocol } from "../../agent/ask.ts";
import { SYSTEM_PROMPT as COMPACT_PROMPT } from "../../agent/compact/episode.ts";
import type { Protocol } from "../../agent/episode.ts";
import { SYSTEM_PROMPT, TOOL_SCHEMAS } from "../../agent/finch/prompt.ts";
import type { LanguageModel } from "../../model/language/language-model.ts";
import { ggufPath, isAddress, openModel } from "../../node/models/open-model.ts";
import { sha256Of } from "../digest.ts";
import { withoutHost } from "../formats.ts";
import { type ModelSettings, type Play, playDirect, playWith } from "./play.ts";
import type { Answerer, RunRecord } from "./record.ts";

/** Something to be evaluated. It holds nothing open until its turn comes. */
export interface Entrant {
  name: string;
  answerer: Answerer;
  ladder?: RunRecord["ladder"];
  /** How many questions to ask at once, unless the user says. */
  concurrency: number;
  open(): Promise<{ play: Play; close?(): Promise<void> | undefined }>;
}

/** A model that has been found, and can be opened. */
export interface ModelSource {
  identity: NonNullable<Answerer["model"]>;
  concurrency: number;
  open(): Promise<LanguageModel>;
}

/** A server answers several at once. On this device they would only queue, and spoil each other's times. */
const SERVED_AT_ONCE = 4;

export const DIRECT: Entrant = {
  name: "direct",
  answerer: { protocol: "direct" },
  concurrency: 1,
  open: async () => ({ play: playDirect }),
};

/** Finds what `--model` names, so that a mistake in the ninth stops the run before the first. */
export async function findModel(
  spec: string,
  options: { model?: string | undefined; apiKey?: string | undefined } = {},
): Promise<ModelSource> {
  const open = () => openModel(spec, options);
  const model = await open();
  await model.close?.();
  if (isAddress(spec)) return { identity: { name: model.name }, concurrency: SERVED_AT_ONCE, open };
  const path = ggufPath(spec);
  return {
    identity: { name: model.name, bytes: statSync(path).size, sha256: await sha256Of(path) },
    concurrency: 1,
    open,
  };
}

/** A judge may have a key of its own. */
export function findJudge(spec: string): Promise<ModelSource> {
  return findModel(spec, { apiKey: process.env.GODWIT_JUDGE_API_KEY || undefined });
}

export function modelEntrant(
  source: ModelSource,
  given: Omit<ModelSettings, "protocol"> & { protocol?: Protocol | undefined },
): Entrant {
  const { identity: model, concurrency } = source;
  const { protocol = defaultProtocol(model), prompt, assist = true, temperature = 0, maxTokens } = given;
  const wording =
    protocol === "finch"
      ? { ...prompt, system: prompt?.system ?? SYSTEM_PROMPT, tools: prompt?.tools ?? TOOL_SCHEMAS }
      : { system: prompt?.system ?? COMPACT_PROMPT };
  const context = model.sha256 && process.env.GODWIT_MODEL_CONTEXT;
  return {
    name: `${withoutHost(model.name)} (${protocol})`,
    answerer: { protocol, model, prompt: wording, assist, temperature, maxTokens, context },
    concurrency,
    async open() {
      const opened = await source.open();
      return {
        play: playWith(opened, { protocol, prompt, assist, temperature, maxTokens }),
        close: () => opened.close?.(),
      };
    },
  };
}
