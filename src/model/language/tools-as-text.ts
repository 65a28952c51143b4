import type { Message, ToolCall, ToolSchema } from "./language-model.ts";

function callAsText({ name, arguments: values }: Omit<ToolCall, "id">): string {
  const parameter = ([key, value]: [string, unknown]) =>
    `<parameter=${key}>\n${typeof value === "string" ? value : JSON.stringify(value)}\n</parameter>`;
  const body = typeof values === "string" ? [values] : Object.entries(values).map(parameter);
  return ["<tool_call>", `<function=${name}>`, ...body, "</function>", "</tool_call>"].join("\n");
}

function instructions(tools: ToolSchema[]): string {
  return [
    "These tools are available:",
    "<tools>",
    ...tools.map((tool) => JSON.stringify(tool)),
    "</tools>",
    "To use one, write a call like this and stop. Its result will follow.",
    callAsText({ name: "tool_name", arguments: { parameter_name: "value" } }),
  ].join("\n");
}

function asPlainTurn(message: Message): Message {
  if (message.role === "tool") {
    return { role: "user", content: `<tool_response>\n${message.content}\n</tool_response>` };
  }
  if (message.role !== "assistant") return message;
  const parts = [message.content, ...(message.toolCalls ?? []).map(callAsText)];
  return { role: "assistant", content: parts.filter(Boolean).join("\n") };
}

/** Joins neighbours of one role, since many templates insist that turns alternate. */
export function joinTurns(messages: Message[]): Message[] {
  const turns: Message[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    if (last?.role === message.role) last.content += `\n\n${message.content}`;
    else turns.push({ ...message });
  }
  return turns;
}

/** Writes schemas, calls and results into ordinary turns, in Qwen's syntax, for a model that knows no tools. */
export function toolsAsText(messages: Message[], tools: ToolSchema[] = []): Message[] {
  const preamble: Message[] = tools.length > 0 ? [{ role: "system", content: instructions(tools) }] : [];
  return joinTurns([...preamble, ...messages.map(asPlainTurn)]);
}
