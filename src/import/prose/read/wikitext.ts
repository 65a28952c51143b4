import { parseEncyclopedia } from "../../guide/encyclopedia.ts";
import { parseWikitext } from "../../guide/parse-article.ts";
import { plainText } from "../../guide/wikitext/markup.ts";
import type { Text } from "../text.ts";

const GUIDE_TEMPLATE = /\{\{\s*(?:pagebanner|ispartof|geo|see|do|buy|eat|drink|sleep|listing|marker)\s*[|}]/i;

/** Reads one article. Wikitext does not hold its own title, so the file's name gives it. */
export function readWikitext(source: string, stem: string): Text | undefined {
  const named = stem.replaceAll("_", " ");
  // An article opens with its subject in bold, and a file's name may add to that: "Tokyo Roppongi 2024".
  const bold = plainText(/'''([^'\n]{3,200})'''/.exec(source)?.[1] ?? "");
  const title = bold && named.includes(bold) && !named.includes("(") ? bold : named;
  if (/^\s*#redirect/i.test(source)) return undefined;
  if (!GUIDE_TEMPLATE.test(source)) {
    const read = parseEncyclopedia(source);
    return read && { ...read, title, genre: read.position ? "encyclopedia" : "post" };
  }
  const read = parseWikitext(source, { url: "", title });
  if (!read) return undefined;
  const { lines, listings, facts } = read;
  return { title, genre: "guide", lines, listings, status: facts.status, position: facts.geo };
}
