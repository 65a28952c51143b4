import { toPoint } from "../../guide/listings.ts";
import { dayOf, type Text } from "../text.ts";

// Front matter, JSON rows and site settings name the same few things in many ways.

export type Fields = Record<string, unknown>;

const MAX_VALUES = 100;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function valuesAt(fields: Fields, keys: string): unknown[] {
  const entries = Object.entries(fields);
  return keys
    .split(" ")
    .flatMap((key) => entries.filter(([name]) => name.toLowerCase().replace(/[-_\s]/g, "") === key))
    .map(([, value]) => value);
}

function asString(value: unknown): string | undefined {
  if (value instanceof Date) return value.toISOString();
  // WordPress's API wraps text in `rendered`, and many sites an author or a place in `name`.
  const plain = isFields(value) ? (value.rendered ?? value.name) : value;
  return typeof plain === "string" || typeof plain === "number"
    ? String(plain).trim() || undefined
    : undefined;
}

/** All that is given under any of some keys, which are in lower case without separators. */
function stringsAt(fields: Fields, keys: string): string[] {
  return valuesAt(fields, keys)
    .flat()
    .slice(0, MAX_VALUES)
    .flatMap((value) => asString(value) ?? []);
}

export function stringAt(fields: Fields, keys: string): string | undefined {
  return stringsAt(fields, keys)[0];
}

function positionIn(fields: Fields): Text["position"] {
  const own = (some: Fields) =>
    toPoint(stringAt(some, "lat latitude"), stringAt(some, "lng lon long longitude"));
  const nested = valuesAt(fields, "coordinates coords geo location position latlng").map((value) => {
    if (isFields(value)) {
      const [lng, lat] = Array.isArray(value.coordinates) ? value.coordinates.map(asString) : [];
      return own(value) ?? toPoint(lat, lng);
    }
    const pair = Array.isArray(value) ? value.map(asString) : asString(value)?.split(/[,;]\s*|\s+/);
    return pair?.length === 2 ? toPoint(pair[0], pair[1]) : undefined;
  });
  return own(fields) ?? nested.find(Boolean);
}

export function isDraft(fields: Fields): boolean {
  const says = (key: string, word: string) =>
    valuesAt(fields, key).some((value) => typeof value !== "object" && String(value).toLowerCase() === word);
  return says("draft", "true") || says("published", "false");
}

/** What a text's fields say about it. */
export function described(fields: Fields): Partial<Text> {
  return {
    title: stringAt(fields, "title headline name"),
    url: stringAt(fields, "canonicalurl canonical url link permalink sourceurl"),
    site: stringAt(fields, "site sitename publisher"),
    author: stringsAt(fields, "author authors byline creator").join(", ") || undefined,
    license: stringAt(fields, "license licence rights copyright"),
    edited: stringsAt(fields, "lastmod updated modified datemodified date pubdate published datepublished")
      .map(dayOf)
      .find(Boolean),
    position: positionIn(fields),
    places: stringsAt(
      fields,
      "location locations place places city town region country destination destinations",
    ),
    tags: stringsAt(fields, "tags categories category keywords"),
  };
}
