import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import type { AgentOptions } from "../agent/ask.ts";
import type { Protocol } from "../agent/episode.ts";
import type { AgentEvent } from "../agent/events.ts";
import { parseWording } from "../agent/wording.ts";
import { clipped } from "../answer/wording/phrases.ts";
import { GodwitError } from "../base/errors.ts";
import { openModel } from "../node/models/open-model.ts";
import { printable } from "./terminal.ts";

export interface AgentFlags {
  model: string;
  modelName?: string | undefined;
  protocol?: Protocol | undefined;
  prompt?: string | undefined;
  assist?: boolean | undefined;
  trace?: string | undefined;
}

const LONGEST_LINE = 160;

/** Calls and their results, as they happen. The model's own prose is unverified, so it is never among them. */
function progressLine(event: AgentEvent): string | undefined {
  if (event.type === "call") return `→ ${event.call.name} ${JSON.stringify(event.call.arguments)}`;
  if (event.type !== "result") return undefined;
  const found = [...event.refs, ...event.handles];
  return `  ${event.status === "ok" ? `${found.length || "nothing"} found` : event.text}`;
}

/** Opens the model and files that the flags name. */
export async function openAgent(
  flags: AgentFlags,
): Promise<{ options: AgentOptions; close(): Promise<void> }> {
  const { protocol, assist, modelName } = flags;
  if (modelName && !/^\s*https?:/i.test(flags.model))
    throw new GodwitError("--model-name picks a model at an endpoint, so --model must be its address.");
  const prompt = flags.prompt === undefined ? undefined : parseWording(readFileSync(flags.prompt, "utf8"));
  const trace = flags.trace === undefined ? undefined : openSync(flags.trace, "a");
  const model = await openModel(flags.model, { model: modelName });
  const onEvent = (event: AgentEvent) => {
    const line = progressLine(event);
    if (line) console.error(clipped(printable(line), LONGEST_LINE));
    if (trace !== undefined && event.type !== "draft") writeSync(trace, `${JSON.stringify(event)}\n`);
  };
  return {
    options: { model, protocol, prompt, assist, onEvent },
    async close() {
      if (trace !== undefined) closeSync(trace);
      await model.close?.();
    },
  };
}
