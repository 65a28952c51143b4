import { Readability } from "@mozilla/readability";
import { toPoint } from "../../guide/listings.ts";
import { dayOf, type Text, webAddress } from "../text.ts";
import { linesOf, parseHtml, tidy } from "./html.ts";
import { readWikiPage } from "./wiki-page.ts";

/** Browsers note where a page was saved from. */
const SAVED_FROM = /<!-- saved from url=\(\d+\)(\S+) -->/;
const FURNITURE = "#comments, .comments, .comments-area, .sharedaddy, .wp-caption-text";

/** What a page says about itself, outside its text. */
function headOf(page: Document, html: string) {
  const stated = new Map<string, string[]>();
  for (const meta of page.querySelectorAll("meta[content]")) {
    const key = (meta.getAttribute("name") ?? meta.getAttribute("property") ?? "").toLowerCase();
    stated.set(key, [...(stated.get(key) ?? []).slice(0, 50), tidy(meta.getAttribute("content"))]);
  }
  const all = (...keys: string[]) => keys.flatMap((key) => stated.get(key) ?? []).filter(Boolean);
  const link = (selector: string) => page.querySelector(selector)?.getAttribute("href") ?? undefined;
  const [lat, lng] = all("geo.position", "icbm")[0]?.split(/[;,]/) ?? [];
  const addresses = [
    link('link[rel="canonical"]'),
    ...all("og:url"),
    SAVED_FROM.exec(html.slice(0, 1000))?.[1],
  ];
  return {
    title: all("og:title")[0],
    url: addresses.map((each) => webAddress(each)).find(Boolean),
    site: all("og:site_name")[0],
    author: all("author", "dc.creator")[0],
    license: link('[rel~="license"]') ?? all("dc.rights", "copyright")[0],
    edited: all("article:modified_time", "article:published_time", "date").map(dayOf).find(Boolean),
    position:
      toPoint(lat, lng) ?? toPoint(all("place:location:latitude")[0], all("place:location:longitude")[0]),
    places: all("geo.placename"),
    tags: all("article:tag", "keywords").flatMap((each) => each.split(",")),
  };
}

/** Reads a saved page, leaving out its menus, sidebars and comments. */
export function readPage(html: string, name: string, untitled: string): Text {
  const page = parseHtml(html, name);
  const head = headOf(page, html);
  const content = page.querySelector("#mw-content-text");
  if (content) return readWikiPage(page, content, { ...head, title: untitled });

  const [heading, shown] = ["h1", "title"].map((tag) => tidy(page.querySelector(tag)?.textContent));
  const postHeading = tidy(page.querySelector("article h1, main h1")?.textContent);
  const title = head.title ?? (postHeading || shown || heading || untitled);
  for (const element of page.querySelectorAll(FURNITURE)) element.remove();
  const main = new Readability(page, { serializer: (node) => node as Element }).parse();
  return {
    ...head,
    title,
    site: head.site ?? main?.siteName ?? undefined,
    author: head.author ?? (tidy(main?.byline).replace(/^by /i, "") || undefined),
    edited: head.edited ?? dayOf(main?.publishedTime ?? undefined),
    lines: main?.content ? linesOf(main.content, postHeading || heading || title) : [],
  };
}
