import QuickLRU from "quick-lru";
import type { Source } from "../../answer/answer.ts";
import type { Library } from "../../pack/library.ts";
import type { Tags } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { nameKey, words } from "../../text/words.ts";

export type QuoteCheck = (source: Source) => boolean;

const OSM_OBJECT = /^https:\/\/(?:www\.)?openstreetmap\.org\/(node|way|relation)\/(-?\d+)$/;
const UNNAMED_OBJECT = /^(node|way|relation) (-\d+) /;
const OMISSION = /\s*…\s*/;

/** Values hold "; " too, so the quote is matched against the tags rather than split. */
function quotesTags(quote: string, pairs: string[]): boolean {
  return pairs.some(
    (pair) =>
      quote === pair || (quote.startsWith(`${pair}; `) && quotesTags(quote.slice(pair.length + 2), pairs)),
  );
}

const refFrom = (type: string, id = "") => `${type.charAt(0).toUpperCase()}${id}`;
const quotedValue = (quote: string, key: string) =>
  new RegExp(`(?:^|; )${key}=([^;]*)`).exec(quote)?.[1] ?? "";

/**
 * What the packs hold of an OSM object, as a place, a house number or an area. One that was never uploaded has
 * no address to take a ref from, so any object with a negative id and the quoted name may be it.
 */
function tagsOf(ref: string | undefined, quote: string, library: Library): Tags[] {
  const isIt = (other: string) => (ref ? other === ref : other.includes("-"));
  const quoted = (key: string) => term.wholeName(nameKey(quotedValue(quote, key)));
  const [firstWord = ""] = words(quotedValue(quote, "name"));
  const places = ref
    ? [library.place(ref) ?? []].flat()
    : library
        .shelves("places")
        .flatMap((shelf) => shelf.withTerm(term.nameWord(firstWord)))
        .filter((place) => isIt(place.ref));
  const houses = library
    .shelves("addresses")
    .flatMap((shelf) => shelf.withTerm(quoted("addr:street")))
    .flatMap(({ street, town, numbers }) =>
      numbers
        .filter((house) => isIt(house[1]))
        .map(([number]) => ({
          "addr:street": street,
          "addr:housenumber": number,
          ...(town && { "addr:city": town }),
        })),
    );
  const areas = library
    .shelves("gazetteer")
    .flatMap((shelf) => shelf.withTerm(quoted("name")))
    .filter((area) => isIt(area.ref))
    .map(({ name, population }) => ({ name, ...(population && { population: String(population) }) }));
  return [...places.map(({ name, tags }) => ({ ...(name && { name }), ...tags })), ...houses, ...areas];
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
  return ({ handle, title, url, quote }) => {
    if (url === null && !handle.startsWith("o")) return handle.startsWith("c");
    const [, type, id] = (url === null ? UNNAMED_OBJECT.exec(title) : OSM_OBJECT.exec(url)) ?? [];
    if (type || url === null) {
      return tagsOf(type && refFrom(type, id), quote, library).some((tags) =>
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
