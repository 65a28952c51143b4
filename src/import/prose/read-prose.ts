import { posix } from "node:path";
import { addTo, unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { Article, Guide } from "../guide/article.ts";
import { formatOf } from "./formats.ts";
import { wholeText } from "./read/bytes.ts";
import { readFeed } from "./read/feed.ts";
import { filesOf, type SourceFile } from "./read/files.ts";
import { readMarkdown, stemOf } from "./read/markdown.ts";
import { readPage } from "./read/page.ts";
import { readRows } from "./read/rows.ts";
import { creditInLicence, creditInSettings } from "./read/settings.ts";
import { readWikitext } from "./read/wikitext.ts";
import { readZim } from "./read/zim.ts";
import { articleOf, type Credit, type Text } from "./text.ts";

const LICENCE_FILE = /^(?:licen[sc]e|copying)(?:\.(?:txt|md))?$/i;
const SETTINGS_FILE = /^(?:_?config|hugo)\.(?:toml|ya?ml)$/;
/** A site's repository holds these beside its posts. */
const NOT_A_POST =
  /\/(?:(?:readme|changelog|contributing)\.md$|(?:_drafts|_layouts|_includes|layouts|themes|archetypes)\/)/i;
const MAX_CREDITED = 5;

async function* textsIn(file: SourceFile, progress?: Progress): AsyncGenerator<Text | undefined> {
  const { path, name, bytes } = file;
  const format = formatOf(path);
  if (format === "jsonLines") yield* readRows(file);
  else if (format === "markdown") yield readMarkdown(await wholeText(bytes, name), path, name);
  else if (format === "html") yield readPage(await wholeText(bytes, name), name, stemOf(path));
  else if (format === "wikitext") yield readWikitext(await wholeText(bytes, name), stemOf(path));
  else if (format !== "zim") yield* readFeed(file);
  else if (file.onDisk) yield* readZim(name, progress);
  else throw new GodwitError(`${name} is an archive inside an archive; unpack the outer one first.`);
}

const withoutGaps = (credit: Credit): Credit =>
  Object.fromEntries(Object.entries(credit).filter(([, value]) => value));

/** What the folders above a file say about it, the nearest last. */
function creditAbove(path: string, credits: Map<string, Credit>): Credit {
  const folders = path.split("/").slice(0, -1).slice(0, 64);
  return Object.assign({}, ...folders.map((_, at) => credits.get(folders.slice(0, at + 1).join("/"))));
}

/** One guide for each site and licence, as a pack lists its sources. */
function bySource(articles: Article[]): Guide[] {
  const groups = new Map<string, Article[]>();
  for (const article of articles) addTo(groups, `${article.page.site}\n${article.page.license}`, article);
  return [...groups.values()].map((group) => {
    const { site: name, license } = (group[0] as Article).page;
    const authors = unique(group.flatMap(({ page }) => page.author ?? []));
    const others = authors.length > MAX_CREDITED ? " and others" : "";
    const credit =
      authors.slice(0, MAX_CREDITED).join(", ") + others ||
      (/^Wiki/.test(name) ? `${name} contributors` : name);
    const date = group
      .flatMap(({ page }) => page.edited ?? [])
      .sort()
      .at(-1);
    return { articles: group, source: { kind: "guide", name, credit, license, ...(date && { date }) } };
  });
}

/** Reads the writing in a file, folder or archive. */
export async function readProse(input: string, progress?: Progress): Promise<Guide[]> {
  const found: { text: Text; path: string; label: string }[] = [];
  const credits = new Map<string, Credit>();
  for await (const file of filesOf(input, progress)) {
    const { dir, base } = posix.parse(file.path);
    if (dir && (NOT_A_POST.test(file.path) || /_files\//.test(file.path))) continue;
    if (dir && (LICENCE_FILE.test(base) || SETTINGS_FILE.test(base))) {
      const source = await wholeText(file.bytes, file.name);
      // A site's settings outrank its LICENSE file, which may be for its code.
      const stated = LICENCE_FILE.test(base)
        ? { ...withoutGaps(creditInLicence(source)), ...credits.get(dir) }
        : { ...credits.get(dir), ...withoutGaps(creditInSettings(source, file.name)) };
      credits.set(dir, stated);
    } else if (!dir || formatOf(base)) {
      const holdsMany = !["markdown", "html", "wikitext"].includes(formatOf(base) ?? "");
      let count = 0;
      for await (const text of textsIn(file, progress)) {
        const label = holdsMany ? `${file.path}/${++count}` : file.path;
        if (text && text.lines.length + (text.listings?.length ?? 0) > 0)
          found.push({ text, path: file.path, label });
      }
    }
  }
  if (found.length === 0)
    throw new GodwitError(
      `${input} holds no published writing in a form that Godwit reads; see "godwit build --help".`,
    );
  return bySource(found.map(({ text, path, label }) => articleOf(text, label, creditAbove(path, credits))));
}
