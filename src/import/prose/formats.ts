import { posix } from "node:path";

/** The forms of writing that are told by a file's name. */
export type Format = "markdown" | "html" | "feed" | "jsonLines" | "wikitext" | "tar" | "zim";

const EXTENSIONS: [Format, RegExp][] = [
  ["markdown", /^\.(?:md|mdx|markdown)$/],
  ["html", /^\.x?html?$/],
  ["feed", /^\.(?:xml|rss|atom|wxr)$/],
  ["jsonLines", /^\.(?:jsonl|ndjson)$/],
  ["wikitext", /^\.(?:wikitext|wiki|mediawiki)$/],
  ["tar", /^\.(?:tar|tgz|tbz2?)$/],
  ["zim", /^\.zim$/],
];

export function withoutCompression(name: string): string {
  return name.replace(/\.(?:gz|bz2)$/i, "");
}

export function formatOf(name: string): Format | undefined {
  const extension = posix.extname(withoutCompression(name)).toLowerCase();
  return EXTENSIONS.find(([, pattern]) => pattern.test(extension))?.[0];
}
