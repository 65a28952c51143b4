import { createParser } from "eventsource-parser";
import { z } from "zod";
import type { TokenCounts, ToolCall } from "../language-model.ts";

const Count = z.number().nullish();
const Text = z.string().nullish();

const CallPiece = z.object({
  index: Count,
  id: Text,
  function: z.object({ name: Text, arguments: z.unknown().optional() }).nullish(),
});

const Piece = z.object({
  content: z.union([Text, z.array(z.object({ text: Text }))]).optional(),
  reasoning: Text,
  reasoning_content: Text,
  tool_calls: z.array(CallPiece).nullish(),
});

const Chunk = z.object({
  choices: z
    .array(z.object({ delta: Piece.nullish(), message: Piece.nullish(), finish_reason: Text }))
    .nullish(),
  usage: z
    .object({
      prompt_tokens: Count,
      completion_tokens: Count,
      prompt_tokens_details: z.object({ cached_tokens: Count }).nullish(),
    })
    .nullish(),
  timings: z.object({ cache_n: Count }).nullish(),
  error: z.unknown().optional(),
});

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseArguments(text: string): ToolCall["arguments"] {
  return z.record(z.string(), z.unknown()).safeParse(parseJson(text.trim() || "{}")).data ?? text;
}

/** One chat completion, put together from a stream of events or from a single JSON body. */
export class Reply {
  text = "";
  tokens: TokenCounts = {};
  finishReason: string | undefined;
  thought = false;
  /** The JSON of an error that came in place of the reply, or part of the way through it. */
  error: string | undefined;
  /** Something that was not a chat completion. */
  unreadable: string | undefined;
  #hasChoice = false;
  #ended = false;
  readonly #calls: { index?: number | null; id: string; name: string; json: string }[] = [];

  get isWhole(): boolean {
    return this.#hasChoice && (this.#ended || this.finishReason !== undefined);
  }

  /** Calls that the server gave no id have an empty one. */
  get toolCalls(): ToolCall[] {
    return this.#calls.map(({ id, name, json }) => ({ id, name, arguments: parseArguments(json) }));
  }

  /** `onOutput` hears each sign that the model is writing, which a keep-alive is not. */
  async read(response: Response, onOutput: () => void): Promise<void> {
    if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream")) {
      const body = await response.text();
      this.#add(body);
      if (!this.#hasChoice && !this.error) this.unreadable = body;
      this.#ended = true;
      return;
    }
    const parser = createParser({
      onEvent: ({ data }) => {
        if (data.trim() === "[DONE]") this.#ended = true;
        else if (data.trim() && this.#add(data)) onOutput();
      },
    });
    // Safari cannot iterate over a stream.
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    while (!this.#ended && !this.error && this.unreadable === undefined) {
      const { done, value } = await reader.read();
      if (done) break;
      parser.feed(value);
    }
  }

  #add(json: string): boolean {
    const chunk = Chunk.safeParse(parseJson(json)).data;
    if (!chunk) this.unreadable = json;
    if (chunk?.error) this.error = json;
    const { usage, timings, choices } = chunk ?? {};
    const counts = {
      prompt: usage?.prompt_tokens,
      completion: usage?.completion_tokens,
      reused: usage?.prompt_tokens_details?.cached_tokens ?? timings?.cache_n,
    };
    Object.assign(this.tokens, Object.fromEntries(Object.entries(counts).filter(([, n]) => n != null)));
    const choice = choices?.[0];
    if (!choice) return false;
    this.#hasChoice = true;
    this.finishReason = choice.finish_reason || this.finishReason;
    const { content, reasoning, reasoning_content, tool_calls } = choice.delta ?? choice.message ?? {};
    const text = Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
    const thinks = Boolean(reasoning || reasoning_content);
    this.text += text;
    this.thought ||= thinks;
    for (const piece of tool_calls ?? []) this.#addToCall(piece);
    return Boolean(text || thinks || tool_calls?.length);
  }

  /** Some servers number every call 0, or not at all: a new id, or failing that a new name, starts a call. */
  #addToCall({ index, id, function: part }: z.infer<typeof CallPiece>): void {
    let call = this.#calls.findLast((each) => index == null || each.index === index);
    const isAnother = id ? id !== call?.id : part?.name && parseJson(call?.json ?? "") !== undefined;
    if (!call || isAnother) {
      call = { index, id: id ?? "", name: "", json: "" };
      this.#calls.push(call);
    }
    call.name ||= part?.name ?? "";
    const values = part?.arguments ?? "";
    call.json += typeof values === "string" ? values : JSON.stringify(values);
  }
}
