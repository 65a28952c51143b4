import { randomInt } from "node:crypto";
import { open } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import pLimit from "p-limit";
import { GodwitError } from "../../base/errors.ts";
import {
  type ChatRequest,
  type ChatResult,
  DEFAULT_MAX_TOKENS,
  type LanguageModel,
  ModelError,
} from "../../model/language/language-model.ts";
import { llamaPackageEntry } from "./llama-package.ts";
import type { Llama, LlamaModel, LlamaPackage, LlamaSequence } from "./llama-types.ts";
import { MAX_CHECKPOINTS, PromptCache } from "./prompt-cache.ts";
import { Prompter } from "./prompter.ts";
import { withoutGgufEnding } from "./store.ts";

export interface GgufOptions {
  /** In tokens. By default the model's own, up to 16,384, as memory allows. */
  contextSize?: number;
  /** By default one for each core that is good at arithmetic. */
  threads?: number;
}

const LARGEST_DEFAULT_CONTEXT = 16_384;

interface Loaded {
  library: LlamaPackage;
  llama: Llama;
  model: LlamaModel;
  sequence: LlamaSequence;
}

class GgufModel implements LanguageModel {
  readonly name: string;
  readonly #loaded: Loaded;
  readonly #prompter: Prompter;
  readonly #cache: PromptCache;
  readonly #queue = pLimit(1);
  readonly #closing = new AbortController();

  constructor(name: string, loaded: Loaded) {
    this.name = name;
    this.#loaded = loaded;
    this.#prompter = new Prompter(loaded.model, name);
    this.#cache = new PromptCache(loaded.sequence);
  }

  chat(request: ChatRequest): Promise<ChatResult> {
    const signal = AbortSignal.any([this.#closing.signal, ...(request.signal ? [request.signal] : [])]);
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      // An aborted call ends at once, though its turn in the queue is still to come.
      const abandon = () => reject(signal.reason);
      signal.addEventListener("abort", abandon);
      this.#queue(() => this.#reply(request, signal))
        .then(resolve, (error) => reject(this.#asModelError(error)))
        .finally(() => signal.removeEventListener("abort", abandon));
    });
  }

  async close(): Promise<void> {
    this.#closing.abort(new ModelError("unavailable", `${this.name} has been closed.`));
    await this.#queue(() => this.#loaded.llama.dispose());
  }

  #asModelError(error: unknown): ModelError {
    if (error instanceof ModelError) return error;
    return new ModelError("unavailable", `Running ${this.name} failed (${reasonOf(error)}).`);
  }

  async #reply(request: ChatRequest, signal: AbortSignal): Promise<ChatResult> {
    signal.throwIfAborted();
    const { constraint, temperature = 0, maxTokens = DEFAULT_MAX_TOKENS, onText } = request;
    const { model, sequence } = this.#loaded;
    const prompt = this.#prompter.tokens(request);
    // node-llama-cpp would make room by silently forgetting the start of the prompt.
    const room = sequence.contextSize - prompt.length - 1;
    if (room < 1) {
      throw new ModelError(
        "context",
        `The prompt has ${prompt.length} tokens, but ${this.name} has room for ${sequence.contextSize}; shorten it, or raise GODWIT_MODEL_CONTEXT.`,
      );
    }
    const grammarEvaluationState = constraint && (await this.#startGrammar(constraint.gbnf));
    const forks = sequence.needsCheckpoints ? this.#prompter.forks(request, prompt) : [];
    const reused = await this.#cache.load(prompt.slice(0, -1), forks, signal);

    const sampling = { temperature, topK: 0, topP: 1, seed: randomInt(2 ** 31), grammarEvaluationState };
    const written: number[] = [];
    let [text, shown] = ["", 0];
    let finish: ChatResult["finish"] = "stop";
    for await (const token of sequence.evaluate(prompt.slice(-1), sampling)) {
      signal.throwIfAborted();
      written.push(token);
      const piece = model.detokenize(written.slice(shown), true, written.slice(0, shown));
      // A character may span several tokens.
      if (!piece.endsWith("\uFFFD")) {
        [text, shown] = [text + piece, written.length];
        onText?.(piece);
      }
      if (written.length >= Math.min(maxTokens, room)) {
        finish = "length";
        break;
      }
    }
    const tokens = { prompt: prompt.length, completion: written.length, reused };
    return { text, toolCalls: [], finish, constrained: Boolean(constraint), tokens };
  }

  async #startGrammar(gbnf: string): Promise<object> {
    const { library, llama, model } = this.#loaded;
    const grammar = await llama.createGrammar({ grammar: gbnf }).catch((error) => {
      throw new ModelError("refused", `The grammar is not valid GBNF (${reasonOf(error)}).`);
    });
    return new library.LlamaGrammarEvaluationState({ model, grammar });
  }
}

function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.trim().replace(/\s+/g, " ").slice(0, 200) || "no reason given";
}

export async function checkIsGguf(path: string): Promise<void> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
  if (buffer.toString("latin1") === "GGUF") return;
  throw new GodwitError(`${path} is not a GGUF file; "godwit model convert" makes one from safetensors.`);
}

/** Runs a GGUF file in this process, one call at a time. */
export async function loadGguf(path: string, options: GgufOptions = {}): Promise<LanguageModel> {
  await checkIsGguf(path);
  const entry = pathToFileURL(llamaPackageEntry()).href;
  let llama: Llama | undefined;
  // llama.cpp logs why a load failed, and throws only that it did.
  let firstComplaint: string | undefined;
  try {
    const library: LlamaPackage = await import(entry);
    const logger = (_level: string, message: string) => {
      firstComplaint ??= message;
    };
    llama = await library.getLlama({ build: "never", logLevel: "error", logger, maxThreads: 0 });
    firstComplaint = undefined;
    const model = await llama.loadModel({ modelPath: path });
    const context = await model.createContext({
      contextSize: options.contextSize ?? { max: LARGEST_DEFAULT_CONTEXT },
      threads: options.threads ?? Math.min(llama.cpuMathCores, availableParallelism()),
    });
    const sequence = context.getSequence({ checkpoints: { max: MAX_CHECKPOINTS, interval: false } });
    return new GgufModel(withoutGgufEnding(basename(path)), { library, llama, model, sequence });
  } catch (error) {
    await llama?.dispose();
    if (error instanceof ModelError) throw error;
    const reason = reasonOf(firstComplaint ?? error);
    throw new ModelError(
      "unavailable",
      llama
        ? `Could not load ${path} (${reason}); pull or convert it again, or use a smaller model.`
        : `node-llama-cpp could not start (${reason}); install it again, or serve the model and give its address.`,
    );
  }
}
