import { GodwitError } from "../../base/errors.ts";

export type JsonSchema = Record<string, unknown>;

/** A function that the model may call. */
export interface ToolSchema {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface ToolCall {
  /** Pairs the call with its result; unique within a conversation. */
  id: string;
  name: string;
  /** Parsed arguments, or the model's own text when that was no JSON object. */
  arguments: Record<string, unknown> | string;
}

export type Message =
  | { role: "system" | "user"; content: string }
  /** `content` is the prose alone: the backend writes `toolCalls` in the model's own syntax. */
  | { role: "assistant"; content: string; toolCalls?: ToolCall[] }
  | { role: "tool"; content: string; toolCallId: string; name: string };

/** What the reply may look like. Both forms describe the same output, and a backend uses whichever it can. */
export interface Constraint {
  /** A llama.cpp grammar, starting at `root`. */
  gbnf: string;
  /** For endpoints without GBNF. Leave it out when the output is not JSON. */
  jsonSchema?: JsonSchema;
}

export interface ChatRequest {
  messages: Message[];
  tools?: ToolSchema[];
  constraint?: Constraint;
  /** 0, the default, always takes the likeliest token. */
  temperature?: number;
  /** Defaults to `DEFAULT_MAX_TOKENS`. */
  maxTokens?: number;
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /**
   * Hears the reply as it is written, and no part twice. The pieces add up to the result's `text`, unless a
   * cut reply was worded otherwise on its retry: then they stop at the cut.
   */
  onText?: (piece: string) => void;
}

export const DEFAULT_MAX_TOKENS = 1500;

/** A count is absent when the backend does not give it. */
export interface TokenCounts {
  prompt?: number;
  completion?: number;
  /** How many of the prompt's tokens were kept from an earlier call. */
  reused?: number;
}

export interface ChatResult {
  /** As the model wrote it, with any tool calls that the backend did not parse. */
  text: string;
  /** The calls that the backend parsed itself, which are not in `text`. */
  toolCalls: ToolCall[];
  finish: "stop" | "length" | "tool_calls";
  /** True only when a constraint was given and the backend is known to have held the model to it. */
  constrained: boolean;
  tokens: TokenCounts;
}

export interface LanguageModel {
  /** Safe to show and to store: it holds no key. */
  readonly name: string;
  /** Rejects with a `ModelError` when the backend fails. Calls may overlap. */
  chat(request: ChatRequest): Promise<ChatResult>;
  /** Frees whatever the model holds. */
  close?(): Promise<void>;
}

/** `context`: the prompt is too long for the model. `refused`: the request or key was rejected. */
export type ModelFault = "unavailable" | "timeout" | "refused" | "context" | "bad-reply";

/** A failure of the backend, as opposed to a poor answer from the model. */
export class ModelError extends GodwitError {
  override name = "ModelError";
  readonly fault: ModelFault;

  constructor(fault: ModelFault, message: string) {
    super(message);
    this.fault = fault;
  }
}
