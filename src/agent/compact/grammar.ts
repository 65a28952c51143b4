import { z } from "zod";
import type { Constraint } from "../../model/language/language-model.ts";

export type Choice = { pick: string } | { search: string } | { decline: true };

const LONGEST_SEARCH = 60;

/** Admits a pick of one of the keys, a search while one is left, and declining. No search copies a <placeholder>. */
export function constraintFor(keys: string[], maySearch: boolean): Constraint {
  const rules = [
    keys.length > 0 && String.raw`"{\"pick\": \"" (${keys.map((key) => `"${key}"`).join(" | ")}) "\"}"`,
    maySearch && String.raw`"{\"search\": \"" [^"<>\\\x00-\x1F]{1,${LONGEST_SEARCH}} "\"}"`,
    String.raw`"{\"decline\": true}"`,
  ];
  const only = (key: string, value: object) => ({
    type: "object",
    properties: { [key]: value },
    required: [key],
    additionalProperties: false,
  });
  const forms = [
    keys.length > 0 && only("pick", { type: "string", enum: keys }),
    maySearch && only("search", { type: "string", minLength: 1, maxLength: LONGEST_SEARCH }),
    only("decline", { type: "boolean", enum: [true] }),
  ];
  return {
    gbnf: `root ::= ${rules.filter(Boolean).join(" | ")}`,
    jsonSchema: { anyOf: forms.filter(Boolean) },
  };
}

const CHOICE = z.union([
  z.strictObject({ pick: z.string() }),
  z.strictObject({ search: z.string().max(4 * LONGEST_SEARCH) }),
  z.strictObject({ decline: z.literal(true) }),
]);

/** Reads the one object in a reply. Every reply is read this way, since not every backend holds to a grammar. */
export function parseChoice(text: string): Choice | undefined {
  const visible = text.replace(/<think>[\s\S]*?<\/think>/, "");
  try {
    return CHOICE.parse(JSON.parse(visible.slice(visible.indexOf("{"), visible.lastIndexOf("}") + 1)));
  } catch {
    return undefined;
  }
}
