import type { Point } from "../../geo/point.ts";
import type { Page } from "../../pack/records.ts";
import type { Article } from "./article.ts";
import { toPoint } from "./listings.ts";
import { DISAMBIGUATION } from "./parse-article.ts";
import { type Line, leadOf, toExcerpts } from "./prose.ts";
import { detached } from "./strings.ts";
import { splitBlocks } from "./wikitext/blocks.ts";
import { expand, plainText, type Template } from "./wikitext/markup.ts";
import { renderTemplate } from "./wikitext/templates.ts";

// Wikipedia's articles: prose about one subject, with no listings.

const APPARATUS =
  /^(?:see also|notes|footnotes|references|sources|citations|bibliography|further reading|external links|gallery)\b/i;
const UNSEEN =
  /^(?:ipac?\b.*|respell|audio|pp\b.*|good article|featured article|geobox.*|taxobox|portal.*|rp|.*sidebar|.*weather ?box)$/;
const NOTICE =
  /^(?:For other uses|This article is about|Not to be confused|Main articles?:|See also:|Further information:|".*" redirects here)/;

/** `{{coord|51.5|-0.1}}`, or `{{coord|51|30|N|0|7|W}}` with any of degrees, minutes and seconds. */
function coordinatesOf({ args }: Template): Point | undefined {
  const [north, east] = [/^[NS]$/, /^[EW]$/].map((side) => args.findIndex((arg) => side.test(arg))) as [
    number,
    number,
  ];
  if (north < 0 || east < north) return toPoint(args[0], args[1]);
  const degrees = (from: number, to: number) =>
    (/[SW]/.test(args[to] as string) ? -1 : 1) *
    args.slice(from, to).reduce((sum, part, at) => sum + Number(part) / 60 ** at, 0);
  return toPoint(degrees(0, north).toFixed(6), degrees(north + 1, east).toFixed(6));
}

/** An article's prose, and the position in its title; nothing for a disambiguation page. */
export function parseEncyclopedia(wikitext: string): { lines: Line[]; position?: Point } | undefined {
  let position: Point | undefined;
  let isDisambiguation = false;
  const expanded = expand(wikitext, (template) => {
    const { name, named, args } = template;
    isDisambiguation ||= DISAMBIGUATION.test(name);
    if (name !== "coord") return UNSEEN.test(name) ? "" : renderTemplate(template);
    const isOfSubject = /title|^(?:t|it|ti)$/.test(named.get("display") ?? "");
    const isOnEarth = !args.some((arg) => /globe:(?!earth)/i.test(arg));
    if (isOfSubject && isOnEarth) position ??= coordinatesOf(template);
    return "";
  });
  if (isDisambiguation) return undefined;
  const sections = new Map<string[], string[]>();
  const lines = splitBlocks(expanded).flatMap(({ section: shared, bullet, markup }): Line[] => {
    const section = sections.get(shared) ?? shared.map(detached);
    sections.set(shared, section);
    // Pronunciations leave their punctuation behind.
    const text = plainText(markup).replace(/ \([ ,;]{1,9}\)|(?<=\()[ ,;]+/g, "");
    return text ? [{ section, text, role: bullet === ";" ? "label" : bullet ? "item" : "paragraph" }] : [];
  });
  return { lines, position };
}

export function encyclopediaArticle(header: Omit<Page, keyof Point>, all: Line[], position?: Point): Article {
  const lines = all.filter(({ section, text }) => !APPARATUS.test(section[0] ?? "") && !NOTICE.test(text));
  const lead = leadOf(lines, header.title);
  return {
    page: { ...header, ...(position ?? { lat: 0, lng: 0, unlocated: true }), ...(lead && { lead }) },
    listings: [],
    prose: toExcerpts(lines, header.url),
    clues: { genre: "encyclopedia", places: [], tags: [] },
  };
}
