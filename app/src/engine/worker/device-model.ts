import { Wllama } from "@wllama/wllama";
import compatibleWorker from "@wllama/wllama-compat/wasm/wllama.js?raw";
import pLimit from "p-limit";
import { ChatTemplate } from "../../../../src/model/language/chat-template.ts";
import {
  type ChatRequest,
  type ChatResult,
  DEFAULT_MAX_TOKENS,
  type LanguageModel,
  ModelError,
} from "../../../../src/model/language/language-model.ts";
import { specialTokenGuard } from "../../../../src/model/language/special-tokens.ts";
import { NEEDS_COMPATIBLE_BUILD } from "./runtime-urls.ts";

const CONTEXT_TOKENS = 8_192;
const SILENT = { debug() {}, log() {}, warn() {}, error() {} };

async function reply(wllama: Wllama, prompt: string, request: ChatRequest): Promise<ChatResult> {
  const { constraint, temperature = 0, maxTokens = DEFAULT_MAX_TOKENS, signal, onText } = request;
  signal?.throwIfAborted();
  const result: ChatResult = {
    text: "",
    toolCalls: [],
    finish: "stop",
    constrained: !!constraint,
    tokens: {},
  };
  // The chat call would evaluate the whole prompt again at every turn.
  await wllama.createCompletion({
    prompt,
    temperature,
    max_tokens: maxTokens,
    grammar: constraint?.gbnf,
    abortSignal: signal,
    stream: true,
    onData({ choices: [choice], usage, timings }) {
      result.text += choice?.text ?? "";
      if (choice?.text) onText?.(choice.text);
      if (choice?.finish_reason === "length") result.finish = "length";
      if (usage)
        result.tokens = {
          prompt: usage.prompt_tokens,
          completion: usage.completion_tokens,
          reused: timings?.cache_n,
        };
    },
  });
  return result;
}

/** Runs a GGUF file through wllama, which reads it piece by piece and never holds a second copy. */
export async function loadDeviceModel(name: string, file: File, runtime: Blob): Promise<LanguageModel> {
  const wasm = URL.createObjectURL(runtime);
  const wllama = new Wllama({ default: wasm }, { logger: SILENT, suppressNativeLog: true });
  // Left alone, it would fetch this build from a CDN.
  wllama.setCompat(
    NEEDS_COMPATIBLE_BUILD ? { wasm, worker: { code: compatibleWorker } } : null,
    "firefox_safari",
  );
  const failure = (doing: string, error: unknown) =>
    error instanceof ModelError
      ? error
      : new ModelError(
          "unavailable",
          `${doing} ${name} failed (${String((error as Error).message).slice(0, 120)}); use a smaller model, or none.`,
        );
  try {
    await wllama.loadModel([file], { n_ctx: CONTEXT_TOKENS, n_parallel: 1 });
    const source = wllama.getChatTemplate();
    if (!source)
      throw new ModelError("refused", `${name} has no chat template; use an instruction-tuned model.`);
    const [template, guard, oneAtATime] = [new ChatTemplate(source), specialTokenGuard(), pLimit(1)];
    return {
      name,
      chat: (request) =>
        oneAtATime(() =>
          reply(wllama, template.render(guard(request.messages), request.tools), request),
        ).catch((error) => {
          request.signal?.throwIfAborted();
          throw failure("Running", error);
        }),
      close: () => oneAtATime(() => wllama.exit()),
    };
  } catch (error) {
    await wllama.exit().catch(() => {});
    throw failure("Loading", error);
  } finally {
    URL.revokeObjectURL(wasm);
  }
}
