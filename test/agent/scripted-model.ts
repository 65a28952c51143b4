import type { ChatRequest, ChatResult, LanguageModel } from "../../src/model/language/language-model.ts";

/** A reply: its text, some of its fields, or an error to reject with. */
type Reply = string | Partial<ChatResult> | Error;
/** A function sees the request, and so can use what the tools returned. */
export type Turn = Reply | ((request: ChatRequest) => Reply | Promise<Reply>);

export interface ScriptedModel extends LanguageModel {
  /** Every request so far. */
  requests: ChatRequest[];
}

/** A model that gives these turns in order, at 100 prompt and 10 completion tokens each, and throws past the last. */
export function scriptedModel(...turns: Turn[]): ScriptedModel {
  const requests: ChatRequest[] = [];
  return {
    name: "scripted",
    requests,
    async chat(request) {
      const turn = turns[requests.push(request) - 1];
      if (turn === undefined)
        throw new Error(`The script has no turn ${requests.length}: ${lastText(request)}`);
      const reply = typeof turn === "function" ? await turn(request) : turn;
      if (reply instanceof Error) throw reply;
      const result: ChatResult = {
        text: "",
        toolCalls: [],
        finish: "stop",
        constrained: false,
        tokens: { prompt: 100, completion: 10 },
        ...(typeof reply === "string" ? { text: reply } : reply),
      };
      if (result.text) request.onText?.(result.text);
      return result;
    },
  };
}

/** A tool call in Qwen's syntax. Join several to put them in one turn. */
export function call(name: string, values: Record<string, unknown> = {}): string {
  const parameters = Object.entries(values).map(
    ([key, value]) =>
      `<parameter=${key}>\n${typeof value === "string" ? value : JSON.stringify(value)}\n</parameter>\n`,
  );
  return `<tool_call>\n<function=${name}>\n${parameters.join("")}</function>\n</tool_call>`;
}

/** A final answer with its map object. A string is a ref. */
export function final(prose: string, ...nodes: (string | object)[]): string {
  const map = nodes.map((node) => (typeof node === "string" ? { ref: node } : node));
  return `${prose}\n${JSON.stringify({ map })}`;
}

/** The last thing that the model was told. */
export function lastText({ messages }: ChatRequest): string {
  return messages.at(-1)?.content ?? "";
}

/** The ref that a places search gave for a name. */
export function refIn({ messages }: ChatRequest, name: string): string {
  const rows = messages.flatMap(({ role, content }) => (role === "tool" ? content.split("\n") : []));
  const ref = rows.map((row) => row.split(" | ")).find((cells) => cells[1] === name)?.[0];
  if (!ref) throw new Error(`No search found ${name}:\n${rows.join("\n")}`);
  return ref;
}
