import type { ToolCall } from "../../model/language/language-model.ts";

export type Call = Omit<ToolCall, "id">;

const THINKING = /<think>[\s\S]*?(?:<\/think>|$)/g;
/** A closing tag may be missing where the model stopped, and so may the wrapper around a function. */
const BLOCK =
  /<tool_call>([\s\S]*?)(?:<\/tool_call>|(?=<tool_call>)|$)|(<function=[\s\S]*?(?:<\/function>|$))(?:\s*<\/tool_call>)?/g;
const FUNCTION = /<function=([^>\n]*)>([\s\S]*?)(?:<\/function>|(?=<function=)|$)/g;
const PARAMETER = /<parameter=([^>\n]*)>([\s\S]*?)(?:<\/parameter>|(?=<parameter=)|$)/g;

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function qwenCalls(block: string): Call[] {
  return Array.from(block.matchAll(FUNCTION), ([, name = "", body = ""]) => ({
    name: name.trim(),
    arguments: Object.fromEntries(
      Array.from(body.matchAll(PARAMETER), ([, key = "", value = ""]) => [
        key.trim(),
        jsonOrText(value.trim()),
      ]),
    ),
  }));
}

/** Hermes's form, `{"name": …, "arguments": …}`. One that is broken is still a call, so that it gets an error. */
function hermesCall(block: string): Call {
  const value = jsonOrText(block);
  if (!isObject(value) || typeof value.name !== "string")
    return { name: /"name"\s*:\s*"(\w+)"/.exec(block)?.[1] ?? "(unnamed)", arguments: block };
  const given = value.arguments ?? value.parameters ?? {};
  const parsed = typeof given === "string" ? jsonOrText(given) : given;
  return { name: value.name, arguments: isObject(parsed) ? parsed : JSON.stringify(parsed) };
}

/** Parts a model's turn into its prose and the tool calls written in it. */
export function parseTurn(text: string): { prose: string; calls: Call[] } {
  const calls: Call[] = [];
  const prose = text.replace(THINKING, "").replace(BLOCK, (_, wrapped?: string, bare?: string) => {
    const block = (wrapped ?? bare ?? "").trim();
    const functions = block.startsWith("{") ? [] : qwenCalls(block);
    calls.push(...(functions.length > 0 ? functions : [hermesCall(block)]));
    return "";
  });
  return { prose: prose.trim(), calls };
}
