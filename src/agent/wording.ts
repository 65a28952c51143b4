import { z } from "zod";
import { GodwitError } from "../base/errors.ts";
import type { ToolSchema } from "../model/language/language-model.ts";
import { TOOL_SCHEMAS } from "./finch/prompt.ts";

/** What replaces Godwit's own wording. A trained model can be brittle to the slightest change of it. */
export interface Wording {
  system?: string | undefined;
  tools?: ToolSchema[] | undefined;
  /** Adds ` | hours unknown` to each row of a places search. */
  hoursColumn?: boolean | undefined;
}

const NAME = z.enum(TOOL_SCHEMAS.map(({ name }) => name));
const SCHEMA = z.object({
  name: NAME,
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
});
const FILE = z.strictObject({
  system: z.string().optional(),
  tools: z.union([z.array(z.object({ function: SCHEMA })), z.partialRecord(NAME, z.string())]).optional(),
  hoursColumn: z.boolean().optional(),
});

/** Reads a prompt file: the system prompt as text, or a JSON object with `system`, `tools` and `hoursColumn`. */
export function parseWording(file: string): Wording {
  const text = file.replace(/\r\n?/g, "\n").trim();
  if (!text) throw new GodwitError("The prompt file is empty.");
  if (!/^(?:\{|```json|\/\/)/.test(text)) return { system: text };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new GodwitError(`The prompt file starts like JSON but is not: ${(error as Error).message}.`);
  }
  const { data } = FILE.safeParse(value);
  if (!data) {
    throw new GodwitError(
      `The prompt file may hold only "system" (text), "hoursColumn" (true or false) and "tools" (descriptions by name, or a list of function schemas, for ${NAME.options.join(", ")}).`,
    );
  }
  const { tools, ...rest } = data;
  if (Array.isArray(tools)) return { ...rest, tools: tools.map((tool) => tool.function) };
  const described = TOOL_SCHEMAS.map((tool) => ({
    ...tool,
    description: tools?.[tool.name] ?? tool.description,
  }));
  return { ...rest, tools: described };
}
