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
const TRACE_VERSION = 1;

function counted(count: number, noun: string): string {
  return `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;
}

function resultLine({ status, text, call, refs, handles }: AgentEvent & { type: "result" }): string {
  if (status !== "ok") return text;
  if (call.name === "calculate_route") return counted(handles.length, "route");
  return call.name.startsWith("web_") ? counted(handles.length, "page") : counted(refs.length, "place");
}

/** The work as it happens. The model's own prose is unverified, so it is never among these lines. */
function progressLine(event: AgentEvent): string | undefined {
  switch (event.type) {
    case "start":
      return `Asking ${event.model} (${event.protocol} protocol)`;
    case "call":
      return `→ ${event.call.name} ${JSON.stringify(event.call.arguments)}`;
    case "result":
      return `  ${resultLine(event)}`;
    case "repair":
      return "  The reply had the wrong form; asking once more";
    default:
      return undefined;
  }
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
    if (trace === undefined || event.type === "draft") return;
    const row = event.type === "start" ? { version: TRACE_VERSION, ...event } : event;
    writeSync(trace, `${JSON.stringify(row)}\n`);
  };
  return {
    options: { model, protocol, prompt, assist, onEvent },
    async close() {
      if (trace !== undefined) closeSync(trace);
      await model.close?.();
    },
  };
}
