import { ChatTemplate } from "../../model/language/chat-template.ts";
import { type ChatRequest, type Message, ModelError } from "../../model/language/language-model.ts";
import { specialTokenGuard } from "../../model/language/special-tokens.ts";
import type { LlamaModel } from "./llama-types.ts";

/** GGUF's unknown, control and user-defined tokens: llama.cpp matches their text before anything else. */
const SPECIAL_TYPES = [2, 3, 4];

function sharedLength(a: number[], b: number[]): number {
  const index = a.findIndex((token, i) => token !== b[i]);
  return index < 0 ? a.length : index;
}

/** Turns a conversation into one model's tokens. */
export class Prompter {
  readonly #model: LlamaModel;
  readonly #template: ChatTemplate;
  readonly #guard: (messages: Message[]) => Message[];

  constructor(model: LlamaModel, name: string) {
    const { chat_template, ggml } = model.fileInfo.metadata.tokenizer ?? {};
    if (!chat_template) {
      throw new ModelError("refused", `${name} has no chat template; use an instruction-tuned model.`);
    }
    this.#model = model;
    this.#template = new ChatTemplate(
      chat_template,
      model.tokens.bosString ?? "",
      model.tokens.eosString ?? "",
    );
    this.#guard = specialTokenGuard(
      ggml?.tokens?.filter((_, i) => SPECIAL_TYPES.includes(ggml.token_type?.[i] ?? 0)),
    );
  }

  tokens({ messages, tools }: ChatRequest, open = true): number[] {
    const tokens = this.#model.tokenize(this.#template.render(this.#guard(messages), tools, open), true);
    const { bos, shouldPrependBosToken } = this.#model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  /** Where the next question's prompt will part from this one, and where the next turn's may. */
  forks(request: ChatRequest, prompt: number[]): number[] {
    const system = request.messages.filter(({ role }) => role === "system");
    const another = this.tokens({ ...request, messages: [...system, { role: "user", content: "§" }] });
    return [sharedLength(prompt, another), sharedLength(prompt, this.tokens(request, false))];
  }
}
