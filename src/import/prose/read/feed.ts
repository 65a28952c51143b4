import { decodeHTML, escapeUTF8 } from "entities";
import { SaxesParser } from "saxes";
import { addTo } from "../../../base/collections.ts";
import { GodwitError } from "../../../base/errors.ts";
import { toPoint } from "../../guide/listings.ts";
import { MAX_MARKUP_DEPTH, MAX_TEXT_BYTES, tooDeep, tooLong } from "../limits.ts";
import { dayOf, type Text, webAddress } from "../text.ts";
import { decoded } from "./bytes.ts";
import type { SourceFile } from "./files.ts";
import { linesOfBody } from "./plain-text.ts";

// RSS, Atom, and WordPress's export, which is RSS with more fields.

/** The texts inside an item or a feed, by their paths from it: `title`, `author/name`. */
type Values = Map<string, string[]>;

const ROOTS = ["rss", "feed", "rdf:RDF"];
const ITEMS = ["item", "entry"];
const BODIES = ["content:encoded", "content", "description", "summary"];
const SHORTCODE =
  /\[caption\b[^\]]{0,500}\][^[]{0,2000}\[\/caption\]|\[\/?(?:gallery|embed|video|audio|[a-z]+_\w+)\b[^\]]{0,500}\]/g;

function first(values: Values, ...paths: string[]): string | undefined {
  return paths.flatMap((path) => values.get(path) ?? []).find(Boolean);
}

function isPublished(item: Values): boolean {
  const isPost = ["post", "page"].includes(first(item, "wp:post_type") ?? "post");
  const isOpen = (first(item, "wp:status") ?? "publish") === "publish" && !first(item, "wp:post_password");
  return isPost && isOpen && first(item, "app:control/app:draft") !== "yes";
}

function textOf(item: Values, feed: Values, name: string): Text {
  const custom = (key: string) =>
    item.get("wp:postmeta/wp:meta_value")?.[item.get("wp:postmeta/wp:meta_key")?.indexOf(key) ?? -1];
  const [lat, lng] = first(item, "georss:point")?.split(/\s+/) ?? [];
  const creator =
    first(item, "dc:creator", "author/name", "author") ?? first(feed, "author/name", "dc:creator");
  const account = feed.get("wp:author/wp:author_login")?.indexOf(creator ?? "") ?? -1;
  const rights = ["creativeCommons:license", "link:license", "dc:rights", "rights", "copyright"];
  const title = decodeHTML(first(item, "title") ?? "Untitled");
  const body = (first(item, ...BODIES) ?? "").replace(SHORTCODE, "");
  return {
    title,
    url: webAddress(
      first(item, "link", "link:alternate", "guid"),
      webAddress(first(feed, "link", "link:alternate")),
    ),
    site: decodeHTML(first(feed, "title") ?? "") || undefined,
    // RSS writes an author as "address (Name)".
    author:
      feed.get("wp:author/wp:author_display_name")?.[account] || creator?.replace(/^\S+@\S+ \((.*)\)$/, "$1"),
    license: first(item, ...rights) ?? first(feed, ...rights),
    edited: dayOf(first(item, "updated", "wp:post_date", "pubDate", "published", "dc:date")),
    position:
      toPoint(lat, lng) ??
      toPoint(first(item, "geo:lat"), first(item, "geo:long")) ??
      toPoint(custom("geo_latitude"), custom("geo_longitude")),
    places: [first(item, "georss:featurename") ?? custom("geo_address") ?? []].flat(),
    tags: item.get("category") ?? [],
    lines: linesOfBody(body, name, { title }),
  };
}

/** Reads a feed's published posts. Other XML gives nothing. */
export async function* readFeed({ bytes, name }: SourceFile): AsyncGenerator<Text> {
  const parser = new SaxesParser();
  const [feed, ready, open]: [Values, Values[], string[]] = [new Map(), [], []];
  let item: { values: Values; depth: number } | undefined;
  let [text, root, sinceItem] = ["", "", 0];
  const inside = () => open.slice(item?.depth ?? (root === "feed" ? 1 : 2));
  // Atom may hold a post as XHTML elements rather than as text.
  const isInBody = () => !!item && inside().length > 1 && BODIES.includes(inside()[0] as string);

  parser.on("error", (cause) => {
    if (root && !ROOTS.includes(root)) return;
    throw new GodwitError(`${name} is not well-formed XML at line ${parser.line}; export it again.`, {
      cause,
    });
  });
  parser.on("opentag", ({ name: tag, attributes }) => {
    root ||= tag;
    if (open.push(tag) > MAX_MARKUP_DEPTH) throw tooDeep(name);
    if (!item && ITEMS.includes(tag)) item = { values: new Map(), depth: open.length };
    text = isInBody() ? `${text}<${tag}>` : tag === "category" ? (attributes.term ?? "") : "";
    if (tag === "link" && attributes.href && inside().length === 1)
      addTo(item?.values ?? feed, `link:${attributes.rel ?? "alternate"}`, attributes.href);
  });
  for (const event of ["text", "cdata"] as const) {
    parser.on(event, (more) => {
      text += isInBody() ? escapeUTF8(more) : more;
    });
  }
  parser.on("closetag", ({ name: tag }) => {
    if (isInBody()) text += `</${tag}>`;
    else if (item?.depth === open.length) {
      if (ROOTS.includes(root) && isPublished(item.values)) ready.push(item.values);
      [item, sinceItem] = [undefined, 0];
    } else {
      addTo(item?.values ?? feed, inside().join("/"), text.trim());
      text = "";
    }
    open.pop();
  });

  for await (const chunk of decoded(bytes, name)) {
    sinceItem += chunk.length;
    // WordPress's plugins are known for blank lines before the XML declaration.
    parser.write(root ? chunk : chunk.trimStart());
    if (root === "mediawiki" || root === "osm")
      throw new GodwitError(`${name} is a dump or a map; name it as an input of its own.`);
    if (root && !ROOTS.includes(root)) return;
    if (sinceItem > MAX_TEXT_BYTES) throw tooLong(name);
    for (const values of ready.splice(0)) yield textOf(values, feed, name);
  }
  parser.close();
}
