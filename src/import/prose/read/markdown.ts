import { posix } from "node:path";
import MarkdownIt from "markdown-it";
import { GodwitError } from "../../../base/errors.ts";
import { withoutCompression } from "../formats.ts";
import { dayOf, type Text } from "../text.ts";
import { described, isDraft } from "./fields.ts";
import { linesOf, parseHtml, tidy } from "./html.ts";
import { parseFields } from "./settings.ts";

const renderer = new MarkdownIt({ html: true });
/** Hugo's shortcodes, Liquid's tags, and MDX's imports, comments and computed attributes. */
const TEMPLATING =
  /(?<=\s)\w{1,30}=\{\{?[^{}]{0,300}\}\}?|\{\{[^{}]{0,500}\}\}|\{%[^{}]{0,500}%\}|\{\/\*[^{}]{0,500}\*\/\}|^import .{1,200} from ["'].{1,200}$|^:::.*|\{#[\w-]{1,80}\}/gm;
const DATED_NAME = /^(\d{4})-?(\d\d)-?(\d\d)[-_]/;

export function renderMarkdown(markdown: string): string {
  return renderer.render(markdown.replace(TEMPLATING, ""));
}

/** A file's name without its extension. A post named `index` goes by its folder's. */
export function stemOf(path: string): string {
  const { name, dir } = posix.parse(withoutCompression(path));
  return /^_?index$/.test(name) && dir ? posix.basename(dir) : name;
}

function splitFrontMatter(source: string, name: string) {
  const [opening, fence] = /^(---|\+\+\+)[ \t]*\n/.exec(source) ?? [];
  if (!opening) return { fields: {}, body: source };
  const rest = source.slice(opening.length);
  const closing = (fence === "---" ? /^(?:---|\.\.\.)[ \t]*$/m : /^\+\+\+[ \t]*$/m).exec(rest);
  if (!closing) throw new GodwitError(`${name} never closes its front matter; add a line of ${fence}.`);
  return {
    fields: parseFields(rest.slice(0, closing.index), fence === "---" ? "YAML" : "TOML", name),
    body: rest.slice(closing.index + closing[0].length),
  };
}

/** Reads a post. A draft gives nothing. */
export function readMarkdown(source: string, path: string, name: string): Text | undefined {
  const { fields, body } = splitFrontMatter(source.trimStart(), name);
  if (isDraft(fields)) return undefined;
  const said = described(fields);
  const page = parseHtml(renderMarkdown(body), name);
  const stem = stemOf(path);
  const title =
    said.title ??
    (tidy(page.querySelector("h1")?.textContent) || stem.replace(DATED_NAME, "").replace(/[-_]/g, " "));
  const edited = said.edited ?? dayOf(DATED_NAME.exec(stem)?.slice(1).join("-"));
  return { ...said, title, edited, lines: linesOf(page.body, title) };
}
