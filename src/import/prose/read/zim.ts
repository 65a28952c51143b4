import { addTo, sortedBy } from "../../../base/collections.ts";
import type { Progress } from "../../../base/progress.ts";
import { damaged } from "../limits.ts";
import { dayOf, type Text, webAddress } from "../text.ts";
import { readPage } from "./page.ts";
import { type ZimEntry, ZimFile } from "./zim-file.ts";

/** Articles are in `A` in older files, and all content is in `C` in newer ones. */
const CONTENT = /^[AC]$/;
const METADATA = ["Title", "Creator", "License", "Date"];
const FORWARDS = /<meta http-equiv="refresh"/i;

async function catalogueOf(zim: ZimFile) {
  const pages: (ZimEntry & { index: number })[] = [];
  const redirects = new Map<number, string[]>();
  const metadata = new Map<string, string>();
  let index = 0;
  for (const entry of zim.entries()) {
    const { namespace, mime, path } = entry;
    if (CONTENT.test(namespace) && mime === undefined) addTo(redirects, entry.cluster, entry.title);
    else if (CONTENT.test(namespace) && mime?.startsWith("text/html")) pages.push({ ...entry, index });
    else if (namespace === "M" && mime && METADATA.includes(path)) metadata.set(path, await zim.text(entry));
    index++;
  }
  return { pages: sortedBy(pages, ({ cluster }) => cluster), redirects, metadata };
}

/** Reads the pages of a Kiwix archive. */
export async function* readZim(name: string, progress?: Progress): AsyncGenerator<Text> {
  let zim: ZimFile | undefined;
  try {
    zim = new ZimFile(name);
    const { pages, redirects, metadata } = await catalogueOf(zim);
    for (const [done, entry] of pages.entries()) {
      progress?.("Reading the Kiwix archive", done + 1, pages.length);
      const html = await zim.text(entry);
      if (FORWARDS.test(html.slice(0, 1000))) continue;
      const text = readPage(html, `${name}/${entry.path}`, entry.title);
      const site = text.site ?? metadata.get("Title");
      const creator = metadata.get("Creator");
      yield {
        ...text,
        path: entry.path,
        // A captured website's paths start with its host.
        url:
          text.url ??
          (/^[\w.-]+\.[a-z]{2,}\//.test(entry.path) ? webAddress(`https://${entry.path}`) : undefined),
        site,
        author: text.author ?? (text.genre || creator === site ? undefined : creator),
        license: text.license ?? metadata.get("License"),
        edited: text.edited ?? dayOf(metadata.get("Date")),
        redirects: redirects.get(entry.index),
      };
    }
  } catch (error) {
    throw damaged(name, error);
  } finally {
    zim?.close();
  }
}
