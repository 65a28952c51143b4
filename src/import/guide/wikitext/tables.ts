import { BREAK } from "./markup.ts";

const ATTRIBUTES = /^\s*[\w-]+\s*=[^|]*\|/;

/**
 * Rewrites each table as one paragraph with a line a row. Lists and headings in a table are only being laid
 * out in columns, so they pass through.
 */
export function flattenTables(lines: string[]): string[] {
  const flat: string[] = [];
  let depth = 0;
  let rows: string[][] = [[]];
  const flush = () => {
    const filled = rows.filter((cells) => cells.some(Boolean)).map((cells) => cells.join(" | "));
    if (filled.length) flat.push("", filled.join(BREAK), "");
    rows = [[]];
  };
  for (const raw of lines) {
    const line = raw.trim();
    const cells = rows.at(-1) as string[];
    if (/^:*\s*\{\|/.test(line)) depth++;
    else if (depth === 0) flat.push(raw);
    else if (line.startsWith("|}")) {
      depth--;
      flush();
    } else if (line.startsWith("|-")) rows.push([]);
    else if (line.startsWith("|+")) rows.push([line.slice(2).replace(ATTRIBUTES, "")], []);
    else if (/^[|!]/.test(line)) {
      for (const cell of line.slice(1).split(/\|\||!!/)) cells.push(cell.replace(ATTRIBUTES, "").trim());
    } else if (/^[*#=]/.test(line) || cells.length === 0) {
      flush();
      flat.push(line);
    } else cells[cells.length - 1] += ` ${line}`;
  }
  flush();
  return flat;
}
