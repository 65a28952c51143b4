import type { Point } from "../../geo/point.ts";
import type { Page } from "../../pack/records.ts";
import type { Article, ArticleListing, Clues } from "../guide/article.ts";
import { encyclopediaArticle } from "../guide/encyclopedia.ts";
import { toArticle } from "../guide/parse-article.ts";
import { type Line, toExcerpts } from "../guide/prose.ts";
import { detached } from "../guide/strings.ts";

/** Whose a text is. A folder, feed or archive may say this for all that it holds. */
export interface Credit {
  site?: string;
  author?: string;
  license?: string;
  /** A relative one is completed by its site's address. */
  url?: string;
}

/** A piece of writing as a reader of files delivers it. */
export interface Text extends Credit, Partial<Omit<Clues, "genre">> {
  title: string;
  /** What it goes by inside its file. */
  path?: string;
  /** A post unless it says otherwise. A guide is about one destination and has listings. */
  genre?: Clues["genre"] | "guide";
  edited?: string;
  position?: Point;
  lines: Line[];
  listings?: ArticleListing[];
  /** A guide's own word for its subject: `city`, `district`, `park`… */
  status?: string;
  parent?: string;
  redirects?: string[];
}

const NO_LICENCE = "licence not stated";
const MAX_LABEL = 200;
const WIKIMEDIA = /(?:^|\.)(wikipedia|wikivoyage)\.org$/;

/** Only web addresses are kept, since a citation is shown as a link. */
export function webAddress(url: string | undefined, base?: string): string | undefined {
  const parsed = url ? URL.parse(url.trim(), base) : null;
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return undefined;
  [parsed.hash, parsed.username, parsed.password] = ["", "", ""];
  return parsed.href;
}

/** "Wikipedia" or "Wikivoyage", for an address on one of them. */
export function wikiAt(url: string | undefined): string | undefined {
  const name = WIKIMEDIA.exec(URL.parse(url ?? "")?.hostname ?? "")?.[1];
  return name && `W${name.slice(1)}`;
}

/** The year, month and day of a date in figures. 03/04/2024 could be either of two days, and so is neither. */
function figuresOf(date: string): number[] | undefined {
  const [, a = 0, mark, b = 0, c = 0] = /^(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})/.exec(date) ?? [];
  const [first, second, third] = [Number(a), Number(b), Number(c)];
  if (first > 1000) return [first, second, third];
  if (third < 1000) return undefined;
  if (mark === "." || first > 12 || first === second) return [third, second, first];
  return second > 12 ? [third, first, second] : undefined;
}

/** `YYYY-MM-DD` as its writer's calendar had it, from a date in figures or in English words. */
export function dayOf(stated = ""): string | undefined {
  const date = stated.slice(0, MAX_LABEL).replace(/\s+/g, " ").trim();
  const written = /\b\d{1,2} [A-Z][a-z]{2,8} \d{4}\b|\b[A-Z][a-z]{2,8} \d{1,2},? \d{4}\b/.exec(date)?.[0];
  const iso = figuresOf(date)
    ?.map((figure) => String(figure).padStart(2, "0"))
    .join("-");
  const time = iso ? Date.parse(iso) : written && Date.parse(`${written} UTC`);
  return time ? new Date(time).toISOString().slice(0, 10) : undefined;
}

/** "CC BY-SA 4.0" for that licence's address; anything else as it is written. */
export function licenceName(stated: string): string {
  const [, terms, version] = /creativecommons\.org\/licenses\/([a-z-]+)\/(\d\.\d)/.exec(stated) ?? [];
  if (terms) return `CC ${terms.toUpperCase()} ${version}`;
  return /creativecommons\.org\/publicdomain\/zero/.test(stated) ? "CC0" : stated;
}

function label(text: string | undefined): string | undefined {
  return detached((text ?? "").slice(0, MAX_LABEL).replace(/[\s\p{Cc}]+/gu, " ")).trim() || undefined;
}

function headerOf(text: Text, path: string, around: Credit) {
  const address = webAddress(text.url, webAddress(around.url));
  const wiki = wikiAt(address);
  const author = label(text.author ?? around.author);
  const host = address && new URL(address).hostname.replace(/^www\./, "");
  const header: Omit<Page, keyof Point> = {
    url:
      address ??
      `urn:godwit:${path
        .split("/")
        .map((part) => encodeURIComponent(detached(part)))
        .join("/")}`,
    title: label(text.title) ?? path,
    site: label(text.site ?? wiki ?? around.site ?? host ?? author) ?? (path.split("/")[0] as string),
    license: label(licenceName(text.license ?? around.license ?? (wiki ? "CC BY-SA" : ""))) ?? NO_LICENCE,
  };
  for (const key of ["edited", "parent", "redirects"] as const) {
    if (text[key]?.length) Object.assign(header, { [key]: text[key] });
  }
  return author ? { ...header, author } : header;
}

export function genreOf({ genre, url }: Text): NonNullable<Text["genre"]> {
  return genre ?? (wikiAt(url) === "Wikipedia" ? "encyclopedia" : "post");
}

/** `path` names a text that has no address, and `around` is the credit of what holds it. */
export function articleOf(text: Text, path: string, around: Credit): Article {
  const header = headerOf(text, path, around);
  const { lines, position, listings = [], places = [], tags = [] } = text;
  const genre = genreOf(text);
  if (genre === "encyclopedia") return encyclopediaArticle(header, lines, position);
  if (genre === "guide") {
    for (const { listing } of listings) listing.page = header.url;
    return toArticle(header, lines, listings, { status: text.status, geo: position });
  }
  return {
    page: { ...header, ...(position ?? { lat: 0, lng: 0, unlocated: true }) },
    listings: [],
    prose: toExcerpts(lines, header.url),
    clues: { genre, places, tags },
  };
}
