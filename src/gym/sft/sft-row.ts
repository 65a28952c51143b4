import type { ChatRequest, Message } from "../../model/language/language-model.ts";
import { toOpenAiMessage, toOpenAiTool } from "../../model/language/openai-format.ts";
import { toolsAsText } from "../../model/language/tools-as-text.ts";
import { digestOf } from "../digest.ts";

/** What a model was sent, and what it should write back. */
export interface Turn extends Pick<ChatRequest, "messages" | "tools"> {
  reply: Message;
}

/** A chat template takes a call's arguments as an object. */
const forTemplate = (message: Message) => toOpenAiMessage(message, (values) => values);

/** A turn in TRL's conversational prompt-completion shape. `asText` is for a chat template that knows no tools. */
export function sftRow(label: string, { messages, tools, reply }: Turn, asText: boolean) {
  const row = {
    prompt: (asText ? toolsAsText(messages, tools) : messages).map(forTemplate),
    completion: (asText ? toolsAsText([reply]) : [reply]).map(forTemplate),
    ...(tools && !asText && { tools: tools.map(toOpenAiTool) }),
  };
  return { id: `${label}/${digestOf(row).slice(0, 8)}`, ...row };
}

export type SftRow = ReturnType<typeof sftRow>;
