import QuickLRU from "quick-lru";
import type { Source } from "../answer/answer.ts";
import type { Library } from "../pack/library.ts";
import type { Tags } from "../pack/records.ts";
import { term } from "../pack/terms.ts";
import { nameKey } from "../text/words.ts";

export type QuoteCheck = (source: Source) => boolean;

const OSM_OBJECT = /^https:\/\/(?:www\.)?openstreetmap\.org\/(node|way|relation)\/(-?\d+)$/;
const OMISSION = /\s*…\s*/;

/** Values hold "; " too, so the quote is matched against the tags rather than split. */
function quotesTags(quote: string, pairs: string[]): boolean {
  return pairs.some(
    (pair) =>
      quote === pair || (quote.startsWith(`${pair}; `) && quotesTags(quote.slice(pair.length + 2), pairs)),
  );
}

/** What the packs hold of an OSM object, as a place, a house number or an area. */
function tagsOf(ref: string, quote: string, library: Library): Tags[] {
  const quoted = (key: string) =>
    term.wholeName(nameKey(new RegExp(`(?:^|; )${key}=([^;]*)`).exec(quote)?.[1] ?? ""));
  const place = library.place(ref);
  const houses = library
    .shelves("addresses")
    .flatMap((shelf) => shelf.withTerm(quoted("addr:street")))
    .flatMap(({ street, town, numbers }) =>
      numbers
        .filter((house) => house[1] === ref)
        .map(([number]) => ({
          "addr:street": street,
          "addr:housenumber": number,
          ...(town && { "addr:city": town }),
        })),
    );
  const areas = library
    .shelves("gazetteer")
    .flatMap((shelf) => shelf.withTerm(quoted("name")))
    .filter((area) => area.ref === ref)
    .map(({ name, population }) => ({ name, ...(population && { population: String(population) }) }));
  return [
    ...(place ? [{ ...(place.name && { name: place.name }), ...place.tags }] : []),
    ...houses,
    ...areas,
  ];
}

/** Every text that the packs hold from a page: its prose, and each field of its listings. */
function textsOf(url: string, library: Library): string[] {
  const onPage = <Name extends "passages" | "places">(name: Name) =>
    library.shelves(name).flatMap((shelf) => shelf.withTerm(term.page(url)));
  const excerpts = onPage("places")
    .flatMap(({ listings = [], mentions = [] }) => [...listings, ...mentions])
    .filter(({ page }) => page === url);
  return [
    library.page(url)?.lead ?? "",
    ...onPage("passages").map(({ text }) => text),
    ...excerpts.flatMap((excerpt) => Object.values(excerpt).filter((value) => typeof value === "string")),
  ];
}

/** Checks quotes against the packs themselves. A computed source has no original, so it passes. */
export function quoteChecker(library: Library): QuoteCheck {
  const pages = new QuickLRU<string, string[]>({ maxSize: 32 });
  return ({ handle, url, quote }) => {
    if (url === null) return handle.startsWith("c");
    const [, type, id] = OSM_OBJECT.exec(url) ?? [];
    if (type) {
      return tagsOf(`${type.charAt(0).toUpperCase()}${id}`, quote, library).some((tags) =>
        quotesTags(
          quote,
          Object.entries(tags).map(([key, value]) => `${key}=${value}`),
        ),
      );
    }
    const page = url.replace(/#.*/, "");
    const texts = pages.get(page) ?? textsOf(page, library);
    pages.set(page, texts);
    const parts = quote.split(OMISSION).filter(Boolean);
    return parts.length > 0 && parts.every((part) => texts.some((text) => text.includes(part)));
  };
}
