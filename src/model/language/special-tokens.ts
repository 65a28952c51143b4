import type { Message, ToolCall } from "./language-model.ts";

/** The tags that frame thinking, tool calls and their results. Godwit and the model write them; sources may not. */
const FRAMING = /<\/?(?:think|tools|tool_call|tool_response)>/;

/** The usual shapes of a model's special tokens, for when its vocabulary cannot be seen. */
const USUAL_TOKENS =
  /<[|｜][^<>\s]{1,40}>|<[^<>\s]{1,40}\|>|<\/?s>|<(?:bos|eos|(?:start|end)_of_turn)>|\[\/?(?:INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_[A-Z]+)\]/;

/** Puts a space after the first character of every match, even of those that overlap. */
function breaker(patterns: string[]): (text: string) => string {
  if (patterns.length === 0) return (text) => text;
  const starts = new RegExp(`(?=${patterns.join("|")}).`, "gsu");
  return (text) => text.replace(starts, "$& ");
}

export function mapArguments(call: ToolCall, change: (text: string) => string): ToolCall {
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") return change(value);
    if (Array.isArray(value)) return value.map(visit);
    if (!value || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [change(key), visit(inner)]));
  };
  return { ...call, name: change(call.name), arguments: visit(call.arguments) as ToolCall["arguments"] };
}

/**
 * Makes a function that keeps messages from spelling special tokens, so that a passage cannot end its turn
 * and speak as the system. Other text is untouched, and so is tokenised as it was in training.
 */
export function specialTokenGuard(specialTokens?: string[]): (messages: Message[]) => Message[] {
  const patterns = specialTokens
    ?.filter((token) => /^\S{2}/u.test(token) && !token.startsWith("▁") && !FRAMING.test(token))
    .map((token) => token.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")) ?? [USUAL_TOKENS.source];
  const [ours, theirs] = [breaker(patterns), breaker([...patterns, FRAMING.source])];
  return (messages) =>
    messages.map((message) => {
      if (message.role === "system") return { ...message, content: ours(message.content) };
      if (message.role !== "assistant") return { ...message, content: theirs(message.content) };
      const toolCalls = message.toolCalls?.map((call) => mapArguments(call, theirs));
      return { ...message, content: ours(message.content), toolCalls };
    });
}
