import { posix } from "node:path";
import { addTo, unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { Article, Guide } from "../guide/article.ts";
import type { IsWanted } from "../guide/read-dump.ts";
import { formatOf } from "./formats.ts";
import { MAX_ENCYCLOPEDIA_ARTICLES, tooManyArticles } from "./limits.ts";
import { wholeText } from "./read/bytes.ts";
import { readFeed } from "./read/feed.ts";
import { filesOf, type SourceFile } from "./read/files.ts";
import { readMarkdown, stemOf } from "./read/markdown.ts";
import { readPage } from "./read/page.ts";
import { readRows } from "./read/rows.ts";
import { creditInLicence, creditInSettings } from "./read/settings.ts";
import { readWikitext } from "./read/wikitext.ts";
import { readZim } from "./read/zim.ts";
import { articleOf, type Credit, genreOf, type Text } from "./text.ts";

interface Found {
  text: Text;
  /** Of its file. */
  path: string;
  /** What it is cited as if it has no address. */
  label: string;
}

const LICENCE_FILE = /^(?:licen[sc]e|copying)(?:\.(?:txt|md))?$/i;
const SETTINGS_FILE = /^(?:_?config|hugo)\.(?:toml|ya?ml)$/;
/** A site's repository holds these beside its posts, and a browser saves a page's parts in `…_files`. */
const NOT_A_POST =
  /\/(?:(?:readme|changelog|contributing)\.md$|(?:_drafts|_layouts|_includes|layouts|themes|archetypes|[^/]*_files)\/)/i;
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

/** What a LICENSE file or a site's settings add to what is known of their folder. */
async function withCredit(file: SourceFile, known: Credit = {}): Promise<Credit> {
  const source = await wholeText(file.bytes, file.name);
  // A site's settings outrank its LICENSE file, which may be for its code.
  return LICENCE_FILE.test(posix.basename(file.path))
    ? { ...withoutGaps(creditInLicence(source)), ...known }
    : { ...known, ...withoutGaps(creditInSettings(source, file.name)) };
}

/** A pack holds one page for each address, and no text may be lost to that. */
function distinct(found: Found[], credits: Map<string, Credit>, taken: Set<string>): Article[] {
  const articles = new Map<string, Article>();
  for (const { text, path, label } of found) {
    let unused = label;
    for (let copy = 2; taken.has(unused); copy++) unused = `${label}/${copy}`;
    taken.add(unused);
    const credit = creditAbove(path, credits);
    const article = articleOf(text, unused, credit);
    const earlier = articles.get(article.page.url);
    if (!earlier) articles.set(article.page.url, article);
    else if (earlier.page.title === article.page.title) {
      // One text in several rows, or in two formats.
      const known = new Set(earlier.prose.map((excerpt) => excerpt.text));
      for (const excerpt of article.prose) if (!known.has(excerpt.text)) earlier.prose.push(excerpt);
    } else {
      const own = articleOf({ ...text, site: article.page.site, url: undefined }, unused, credit);
      articles.set(own.page.url, own);
    }
  }
  return [...articles.values()];
}

interface Options {
  progress?: Progress | undefined;
  /** Where an encyclopedia's articles are worth keeping, if not everywhere. */
  isWanted?: IsWanted | undefined;
  /** The names given to texts without an address, shared by the inputs of one build. */
  taken?: Set<string>;
}

/** Reads the writing in a file, folder or archive. */
export async function readProse(
  input: string,
  { progress, isWanted, taken }: Options = {},
): Promise<Guide[]> {
  const found: Found[] = [];
  const credits = new Map<string, Credit>();
  let [read, entries] = [0, 0];
  for await (const file of filesOf(input, progress)) {
    const { dir, base } = posix.parse(file.path);
    const format = formatOf(base);
    if (dir && NOT_A_POST.test(file.path)) continue;
    if (dir && (LICENCE_FILE.test(base) || SETTINGS_FILE.test(base))) {
      credits.set(dir, await withCredit(file, credits.get(dir)));
      continue;
    }
    if (dir && !format) continue;
    const holdsMany = !["markdown", "html", "wikitext"].includes(format ?? "");
    let count = 0;
    for await (const text of textsIn(file, progress)) {
      count++;
      if (!text || text.lines.length + (text.listings?.length ?? 0) === 0) continue;
      read++;
      if (genreOf(text) === "encyclopedia") {
        // In a Kiwix archive, an article about a place states its position.
        if (isWanted && !(text.position ? isWanted(text.position) : format !== "zim")) continue;
        if (++entries > MAX_ENCYCLOPEDIA_ARTICLES) throw tooManyArticles(input);
      }
      found.push({
        text,
        path: file.path,
        label: holdsMany ? `${file.path}/${text.path ?? count}` : file.path,
      });
    }
  }
  if (read === 0)
    throw new GodwitError(
      `${input} holds no published writing in a form that Godwit reads; see "godwit build --help".`,
    );
  return bySource(distinct(found, credits, taken ?? new Set()));
}
