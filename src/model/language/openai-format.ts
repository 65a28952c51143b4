import type { Message, ToolCall, ToolSchema } from "./language-model.ts";

// Endpoints and chat templates both take OpenAI's shapes, and differ only in how a call's arguments are held.

export function toOpenAiTool(tool: ToolSchema) {
  const { name, description, parameters } = tool;
  return { type: "function", function: { name, description, parameters } };
}

export function toOpenAiMessage(message: Message, writeArguments: (values: object) => unknown) {
  const { role, content } = message;
  if (role === "tool") return { role, content, tool_call_id: message.toolCallId };
  if (role !== "assistant" || !message.toolCalls?.length) return { role, content };
  // Servers and templates fail on arguments that are no object; the call's result says what was wrong.
  const write = ({ id, name, arguments: values }: ToolCall) => ({
    id,
    type: "function",
    function: { name, arguments: writeArguments(typeof values === "string" ? {} : values) },
  });
  return { role, content, tool_calls: message.toolCalls.map(write) };
}
