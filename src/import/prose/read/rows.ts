import { GodwitError } from "../../../base/errors.ts";
import { parseJsonLines } from "../../../node/json-lines.ts";
import { type Text, wikiAt } from "../text.ts";
import { described, isDraft, isFields, stringAt } from "./fields.ts";
import type { SourceFile } from "./files.ts";
import { linesOfBody } from "./plain-text.ts";

/** Reads JSON Lines, a text on each. */
export async function* readRows({ bytes, name }: SourceFile): AsyncGenerator<Text> {
  for await (const row of parseJsonLines(bytes, name)) {
    if ("error" in row) throw new GodwitError(`${name}: ${row.error}`);
    const { value, line } = row;
    const keys = ["text", "content", "body", "markdown", "html", "contenthtml", "contenttext"];
    if (
      !isFields(value) ||
      !Object.keys(value).some((key) => keys.includes(key.toLowerCase().replace("_", "")))
    )
      throw new GodwitError(`${name}: Line ${line} has no "text"; give each line an object with one.`);
    if (isDraft(value)) continue;
    const said = described(value);
    const title = said.title ?? "Untitled";
    const options = { title, isWiki: wikiAt(said.url) !== undefined };
    const lines = linesOfBody(stringAt(value, keys.join(" ")) ?? "", `${name}, line ${line},`, options);
    yield { ...said, title, lines };
  }
}
