import { parseEncyclopedia } from "../../guide/encyclopedia.ts";
import { parseWikitext } from "../../guide/parse-article.ts";
import type { Text } from "../text.ts";

const GUIDE_TEMPLATE = /\{\{\s*(?:pagebanner|ispartof|geo|see|do|buy|eat|drink|sleep|listing|marker)\s*[|}]/i;

/** Reads one article. Wikitext does not hold its own title, so the file's name gives it. */
export function readWikitext(source: string, stem: string): Text | undefined {
  const title = stem.replaceAll("_", " ");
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
