import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { Point } from "../../geo/point.ts";
import type { PackSource, Page } from "../../pack/records.ts";
import { MAX_ENCYCLOPEDIA_ARTICLES, tooManyArticles } from "../prose/limits.ts";
import type { Article, Guide } from "./article.ts";
import { readDumpPages, type SiteInfo } from "./dump-pages.ts";
import { encyclopediaArticle, parseEncyclopedia } from "./encyclopedia.ts";
import { parseArticle } from "./parse-article.ts";
import { detached } from "./strings.ts";

const REDIRECT = /^\s*#redirect\s*:?\s*\[\[([^\]|]+)/i;
const WIKIMEDIA = /\.(?:wikivoyage|wikipedia)\.org$/;
const MAX_REDIRECT_HOPS = 5;

interface Site {
  name: string;
  license: string;
  credit: string;
  /** What stands before a title in a page's URL. */
  prefix: string;
  isEncyclopedia: boolean;
}

function siteOf({ sitename, base = "", license }: SiteInfo, path: string): Site {
  if (!sitename || !/^https?:\/\//.test(base) || !URL.canParse(base)) {
    throw new GodwitError(
      `${path} has no site name and base URL in its <siteinfo>, so its pages cannot be cited.`,
    );
  }
  const isWikimedia = WIKIMEDIA.test(new URL(base).hostname);
  const name = detached(sitename);
  return {
    name,
    license: detached(license || (isWikimedia ? "CC BY-SA 4.0" : "licence not stated")),
    credit: isWikimedia ? `${name} contributors` : name,
    prefix: base.replace(/[^/=]*$/, ""),
    isEncyclopedia: new URL(base).hostname.endsWith(".wikipedia.org"),
  };
}

function canonicalTitle(title: string): string {
  const spaced = title.replace(/[_\s]+/g, " ").trim();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

function urlOf(title: string, { prefix }: Site): string {
  const path = encodeURIComponent(title.replaceAll(" ", "_")).replace(/%(?:2F|2C|3A)/g, decodeURIComponent);
  return detached(prefix + path);
}

/** Gives each article its redirects and its parent, which may itself be named through a redirect. */
function connect(
  articles: Map<string, Article>,
  redirects: Map<string, string>,
  parents: Map<string, string>,
  site: Site,
): void {
  const resolve = (title: string) => {
    let current = title;
    for (let hop = 0; hop < MAX_REDIRECT_HOPS && !articles.has(current); hop++)
      current = redirects.get(current) ?? current;
    return current;
  };
  for (const title of redirects.keys()) {
    const page = articles.get(resolve(title))?.page;
    if (page) page.redirects = [...(page.redirects ?? []), title];
  }
  for (const [title, article] of articles) {
    const above = title.slice(0, Math.max(0, title.lastIndexOf("/")));
    const isSubpage = articles.has(above);
    const parent = resolve(canonicalTitle(parents.get(title) ?? (isSubpage ? above : "")));
    if (parent && parent !== title) article.page.parent = urlOf(parent, site);
    if (isSubpage && article.areaKind === "town") article.areaKind = "district";
  }
}

export type IsWanted = (position: Point) => boolean;

function parseEntry(
  wikitext: string,
  header: Omit<Page, keyof Point>,
  isWanted?: IsWanted,
): ReturnType<typeof parseArticle> {
  if (isWanted && !/\{\{\s*coord\s*\|/i.test(wikitext)) return undefined;
  const { lines, position } = parseEncyclopedia(wikitext) ?? {};
  if (!lines || (isWanted && !(position && isWanted(position)))) return undefined;
  return { article: encyclopediaArticle(header, lines, position) };
}

/**
 * Reads the articles of a MediaWiki XML dump: plain, `.bz2` or `.gz`.
 * Wikipedia is too large to hold, so with `isWanted` only its articles at such positions are kept.
 */
export async function readDump(path: string, progress?: Progress, isWanted?: IsWanted): Promise<Guide> {
  const articles = new Map<string, Article>();
  const redirects = new Map<string, string>();
  const parents = new Map<string, string>();
  let site: Site | undefined;
  let date = "";
  const info = await readDumpPages(
    path,
    ({ title: rawTitle, timestamp, wikitext }, info) => {
      site ??= siteOf(info, path);
      const title = detached(rawTitle);
      const target = REDIRECT.exec(wikitext)?.[1];
      if (target) {
        redirects.set(title, detached(canonicalTitle(target.replace(/#.*/, ""))));
        return;
      }
      const edited = detached(timestamp.slice(0, 10));
      const header = { url: urlOf(title, site), title, site: site.name, license: site.license };
      const dated = edited ? { ...header, edited } : header;
      const parsed = site.isEncyclopedia
        ? parseEntry(wikitext, dated, isWanted)
        : parseArticle(wikitext, dated);
      if (!parsed) return;
      articles.set(title, parsed.article);
      if (site.isEncyclopedia && articles.size > MAX_ENCYCLOPEDIA_ARTICLES) throw tooManyArticles(path);
      if (parsed.partOf) parents.set(title, parsed.partOf);
      if (edited > date) date = edited;
    },
    progress,
  );
  site ??= siteOf(info, path);
  connect(articles, redirects, parents, site);
  const source: PackSource = { kind: "guide", name: site.name, credit: site.credit, license: site.license };
  return { articles: [...articles.values()], source: date ? { ...source, date } : source };
}
