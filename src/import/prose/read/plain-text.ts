import { type Line, withoutScraps } from "../../guide/prose.ts";
import { linesOfFragment, Outline, tidy } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";

const FOOTNOTE =
  /\[(?:\d{1,3}|[a-z]{1,2}|(?:note|nb|n) \d{1,3}|[a-z ]{1,20} needed|\w{3,8}\?)\](?::\d[\d–]{0,8})?/g;
const CONTENTS_ENTRY = /^(\d{1,2}(?:\.\d{1,2}){0,4}) (\S.{0,150})$/;
const WRAPPED_WIDTH = 100;

/** The text of a wiki's page as a browser shows it. Its table of contents tells the headings and their levels. */
function linesOfWikiText(rows: string[]): Line[] {
  const outline = new Outline();
  const levels = new Map<string, number>();
  let isInContents = false;
  for (const row of rows) {
    const [, number, listed] = (isInContents && CONTENTS_ENTRY.exec(row)) || [];
    if (number && listed) {
      levels.set(listed, number.split(".").length);
      continue;
    }
    isInContents = row === "Contents" && levels.size === 0;
    const bare = row.replace(/\[edit\]$/, "");
    const marks = /^={2,6}/.exec(row)?.[0].length;
    if (marks) outline.heading(marks - 1, tidy(row.replaceAll("=", "")));
    else if (levels.has(bare) || bare !== row) outline.heading(levels.get(bare) ?? 1, bare);
    else if (!/^(?:\^|Retrieved from |Coordinates: )/.test(row)) outline.add(row.replace(FOOTNOTE, ""));
  }
  // What is left of infoboxes and tables does not end as a sentence does.
  return withoutScraps(outline.lines).filter(({ text }) => /[.!?。]["”’)]?$/.test(text));
}

/** A body that may be HTML, Markdown or plain text, whether wrapped or with a paragraph on each line. */
export function linesOfBody(body: string, name: string, { title = "", isWiki = false }): Line[] {
  const text = body.replace(/\r\n?/g, "\n");
  if (isWiki && !/<\/p>/.test(text)) return linesOfWikiText(text.split("\n").map(tidy).filter(Boolean));
  if (/<\/(?:p|div)>/i.test(text)) return linesOfFragment(text, name, title);
  const isWrapped = text.split("\n").every((row) => row.length <= WRAPPED_WIDTH);
  const paragraphs = (isWrapped ? text : text.replaceAll("\n", "\n\n")).replace(/^[ \t]+/gm, "");
  return linesOfFragment(renderMarkdown(paragraphs), name, title);
}
