import { type ChatRequest, DEFAULT_MAX_TOKENS } from "../language-model.ts";
import { toOpenAiMessage, toOpenAiTool } from "../openai-format.ts";
import { specialTokenGuard } from "../special-tokens.ts";
import { toolsAsText } from "../tools-as-text.ts";
import type { Served } from "./discover.ts";

/** Fields beyond the oldest form of the API, least widely known first. */
const EXTRAS = ["chat_template_kwargs", "response_format", "stream_options"] as const;

/** Each field that a request can do without, and how a server's objection to it reads. */
const OBJECTIONS = {
  chat_template_kwargs: /chat_template_kwargs|enable_thinking/,
  response_format: /response_format|json_schema/,
  stream_options: /stream_options|include_usage/,
  max_tokens: /max_completion_tokens/,
  temperature: /unsupported.*temperature|temperature.*(?:not support|deprecated)/i,
  tools: /not support.*\btools?\b|\btools?\b.*(?:not support|unsupported|requires --)/i,
  stream: /\bstream(?:ing)?\b/i,
};

export type Dispensable = keyof typeof OBJECTIONS;

const guard = specialTokenGuard();

export function requestBody(request: ChatRequest, served: Served, without: ReadonlySet<Dispensable>) {
  const { constraint, tools = [], temperature = 0, maxTokens = DEFAULT_MAX_TOKENS } = request;
  const grammar = served.takesGbnf ? constraint?.gbnf : undefined;
  const schema = grammar ? undefined : constraint?.jsonSchema;
  // llama.cpp refuses tools together with a grammar.
  const inText = without.has("tools") || !served.takesTools || (grammar && tools.length > 0);
  const messages = inText ? toolsAsText(guard(request.messages), tools) : guard(request.messages);
  const body: Record<string, unknown> = {
    model: served.model,
    messages: messages.map((message) => toOpenAiMessage(message, JSON.stringify)),
    tools: inText || tools.length === 0 ? undefined : tools.map(toOpenAiTool),
    temperature,
    [without.has("max_tokens") ? "max_completion_tokens" : "max_tokens"]: maxTokens,
    stream: true,
    stream_options: without.has("stream") ? undefined : { include_usage: true },
    chat_template_kwargs: { enable_thinking: false },
    grammar,
    response_format: schema && { type: "json_schema", json_schema: { name: "reply", schema } },
  };
  for (const field of without) body[field] = undefined;
  return body;
}

/** The field to leave out after an objection: the one that it names, or else the next of the extras. */
export function fieldToDrop(body: Record<string, unknown>, said: string): Dispensable | undefined {
  const isSent = (field: Dispensable) => body[field] !== undefined;
  const sent = (Object.keys(OBJECTIONS) as Dispensable[]).filter(isSent);
  return sent.find((field) => OBJECTIONS[field].test(said)) ?? EXTRAS.find(isSent);
}
