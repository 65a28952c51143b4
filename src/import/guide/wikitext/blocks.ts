import { plainText } from "./markup.ts";
import { flattenTables } from "./tables.ts";

/** A paragraph or a list item of expanded wikitext. */
export interface Block {
  section: string[];
  /** The item's marks, such as `*` or `*:`; empty for a paragraph. */
  bullet: string;
  markup: string;
}

export function splitBlocks(expanded: string): Block[] {
  const blocks: Block[] = [];
  let headings: { level: number; title: string }[] = [];
  let section: string[] = [];
  let paragraph: Block | undefined;
  for (const raw of flattenTables(expanded.split("\n"))) {
    const line = raw.trim();
    const level = line.endsWith("=") ? (/^={1,6}/.exec(line)?.[0].length ?? 0) : 0;
    const bullet = /^[*#:;]*/.exec(line)?.[0] ?? "";
    if (line && !level && !bullet && !line.startsWith("----")) {
      if (paragraph) paragraph.markup += ` ${line}`;
      else {
        paragraph = { section, bullet, markup: line };
        blocks.push(paragraph);
      }
      continue;
    }
    paragraph = undefined;
    if (bullet) blocks.push({ section, bullet, markup: line.slice(bullet.length).trim() });
    if (!level) continue;
    const title = plainText(line.replace(/^=+|(?<!=)=+$/g, ""));
    headings = [...headings.filter((heading) => heading.level < level), { level, title }];
    section = headings.map((heading) => heading.title).filter(Boolean);
  }
  return blocks;
}
