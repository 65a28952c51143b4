import type { AgentEvent } from "../agent/events.ts";
import { GodwitError } from "../base/errors.ts";
import type { LanguageModel } from "../model/language/language-model.ts";
import { Fault, faultOf } from "./faults.ts";
import type { AskInput } from "./inputs.ts";
import { CANCEL, type Job, type JobReply, type Progress, type Setup } from "./jobs.ts";
import type { Operations } from "./operations.ts";
import { tell } from "./worker-process.ts";

// A process of the pool, which takes one job at a time.

interface Opened {
  operations: Operations;
  model: LanguageModel | undefined;
}

let opened: Opened | undefined;
let current = new AbortController();

process.on("message", (message) => message === CANCEL && current.abort());

// The imports wait for the first job, since the pool can tell only a job that its worker failed to start.
async function open({ packs, model }: Setup): Promise<Opened> {
  const { openOperations } = await import("./operations.ts");
  try {
    const models = model && (await import("../node/models/open-model.ts"));
    return {
      model: model && (await models?.openModel(model.spec, { model: model.name })),
      operations: await openOperations(packs, (notice) => tell({ notice })),
    };
  } catch (error) {
    throw error instanceof GodwitError ? new Fault("unavailable", error.message) : error;
  }
}

function progressOf(event: AgentEvent): Progress | undefined {
  if (event.type === "call") return { type: "call", tool: event.call.name, arguments: event.call.arguments };
  if (event.type !== "result") return undefined;
  const found = event.refs.length + event.handles.length;
  return { type: "result", tool: event.call.name, status: event.status, found };
}

async function askModel(input: AskInput, { operations, model }: Opened, setup: Setup) {
  const { protocol, prompt, assist } = setup.model ?? {};
  const { signal } = current;
  let failure: Fault | undefined;
  const onEvent = (event: AgentEvent) => {
    const progress = progressOf(event);
    if (progress) tell({ progress });
    if (event.type === "end" && event.outcome.ending === "backend_error")
      failure = new Fault("model_failed", event.outcome.error);
  };
  return operations.ask(input, { model, protocol, prompt, assist, onEvent, signal }).catch((error) => {
    throw signal.aborted ? new Fault("unavailable", "The request was cancelled.") : (failure ?? error);
  });
}

export default async function work({ setup, name, input }: Job): Promise<JobReply> {
  current = new AbortController();
  try {
    opened ??= await open(setup);
    if (name === "ask" && opened.model) return { result: await askModel(input as AskInput, opened, setup) };
    return { result: await opened.operations[name](input as never) };
  } catch (error) {
    return { fault: faultOf(error).toJSON() };
  }
}
