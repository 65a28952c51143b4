import { Template } from "@huggingface/jinja";
import { type Message, ModelError, type ToolSchema } from "./language-model.ts";
import { toOpenAiMessage, toOpenAiTool } from "./openai-format.ts";
import { joinTurns, toolsAsText } from "./tools-as-text.ts";

const QUESTION: Message = { role: "user", content: "probe-question" };
const PROBE_TOOL = {
  name: "probe",
  description: "probe-schema",
  parameters: { type: "object", properties: {} },
};
const TOOL_PROBE: Message[] = [
  QUESTION,
  {
    role: "assistant",
    content: "",
    toolCalls: [{ id: "probe0001", name: "probe", arguments: { a: "probe-call" } }],
  },
  { role: "tool", content: "probe-result", toolCallId: "probe0001", name: "probe" },
];

function templateError(error: unknown): ModelError {
  return new ModelError("refused", `The model's chat template failed (${(error as Error).message}).`);
}

/** A model's own Jinja template, with thinking off. What it has no place for is written into ordinary turns. */
export class ChatTemplate {
  readonly #template: Template;
  readonly #tokens: { bos_token: string; eos_token: string };
  readonly #knowsSystem: boolean;
  readonly #knowsTools: boolean;

  constructor(source: string, bos = "", eos = "") {
    try {
      this.#template = new Template(source);
    } catch (error) {
      throw templateError(error);
    }
    this.#tokens = { bos_token: bos, eos_token: eos };
    this.#knowsSystem = this.#shows(
      ["probe-system"],
      [{ role: "system", content: "probe-system" }, QUESTION],
    );
    // A call in any syntax but Qwen's would go unread.
    const toolMarks = ["probe-schema", "probe-call", "probe-result", "<tool_call>"];
    this.#knowsTools = this.#shows(toolMarks, TOOL_PROBE, [PROBE_TOOL]);
  }

  /** The prompt for the next reply; with `open` false, only the turns so far. */
  render(messages: Message[], tools: ToolSchema[] = [], open = true): string {
    try {
      if (this.#knowsTools) return this.#fill(messages, tools, open);
      const turns = toolsAsText(messages, tools);
      const asUser = (turn: Message): Message => (turn.role === "system" ? { ...turn, role: "user" } : turn);
      return this.#fill(this.#knowsSystem ? turns : joinTurns(turns.map(asUser)), [], open);
    } catch (error) {
      throw templateError(error);
    }
  }

  #fill(messages: Message[], tools: ToolSchema[], open: boolean): string {
    return this.#template.render({
      ...this.#tokens,
      messages: messages.map((message) => toOpenAiMessage(message, (values) => values)),
      ...(tools.length > 0 && { tools: tools.map(toOpenAiTool) }),
      add_generation_prompt: open,
      enable_thinking: false,
    });
  }

  #shows(marks: string[], messages: Message[], tools: ToolSchema[] = []): boolean {
    try {
      const prompt = this.#fill(messages, tools, true);
      return marks.every((mark) => prompt.includes(mark));
    } catch {
      return false;
    }
  }
}
