import type { Answer } from "../answer/answer.ts";
import type { ChatResult, Message, ToolCall, ToolSchema } from "../model/language/language-model.ts";
import type { Outcome, Protocol } from "./episode.ts";

/** What a tool call came to. `refs` and `handles` come from its data, not from its text. */
export interface ToolResult {
  /** `invalid`: the call was the model's mistake. `refused`: over budget. `failed`: the backend broke. */
  status: "ok" | "invalid" | "refused" | "failed";
  text: string;
  refs: string[];
  handles: string[];
}

/** What happens in an episode, in order. Each is plain data. Only the `answer` event's text has been verified. */
export type AgentEvent =
  | {
      type: "start";
      question: string;
      model: string;
      protocol: Protocol;
      messages: Message[];
      tools?: ToolSchema[];
    }
  | { type: "turn"; turn: number }
  | { type: "draft"; piece: string }
  | ({ type: "reply" } & ChatResult)
  | { type: "call"; call: ToolCall }
  | ({ type: "result"; call: ToolCall } & ToolResult)
  | { type: "repair"; request: string }
  | { type: "end"; outcome: Outcome }
  | { type: "answer"; answer: Answer };

export type Emit = (event: AgentEvent) => void;
