import { isOnEarth, type Point } from "../../geo/point.ts";
import type { Excerpt, Listing } from "../../pack/records.ts";
import type { ArticleListing } from "./article.ts";
import { listsDestinations } from "./destination-sections.ts";
import { detached } from "./strings.ts";
import { LINK, plainText, type Template } from "./wikitext/markup.ts";

const TYPES = ["see", "do", "buy", "eat", "drink", "sleep", "go"];
const TEMPLATES = new Set([...TYPES, "listing", "marker", "vcard", "event"]);
/** The finer types of vCards. */
const FINE_TYPES = Object.entries({
  see: /museum|church|castle|monument|palace|gallery|temple|view|park|garden/,
  eat: /restaurant|cafe|bistro|snack|fast food/,
  drink: /^(?:bar|pub|club|nightclub|brewery)$/,
  sleep: /ho(?:s)?tel|motel|guest|camp|apartment|resort/,
  buy: /shop|mall|market/,
  go: /airport|station|ferry|^bus$|^train$/,
});

/** A name that the site fetches from Wikidata is not in the dump, so another may have to do. */
const NAME_KEYS = ["name", "alt", "wikipedia"];

export type ListingFields = Partial<Omit<Listing, keyof Excerpt>> & { text?: string };

export function isListingTemplate({ name }: Template): boolean {
  return TEMPLATES.has(name);
}

export function hasName({ named }: Template): boolean {
  return NAME_KEYS.some((key) => named.has(key));
}

/** The type of listing that belongs under these headings. */
export function typeOfSection([heading = ""]: string[]): string {
  const word = heading.toLowerCase().split(" ")[0] as string;
  if (/^get (?:in|around)/i.test(heading)) return "go";
  return word !== "go" && TYPES.includes(word) ? word : "other";
}

function typeOf({ name, named }: Template, section: string[]): string {
  const type = named.get("type")?.toLowerCase() ?? (name === "event" ? "do" : name);
  if (TYPES.includes(type)) return type;
  return FINE_TYPES.find(([, pattern]) => pattern.test(type))?.[0] ?? typeOfSection(section);
}

export function toPoint(lat: string | undefined, lng: string | undefined): Point | undefined {
  const degrees = (text = "") =>
    Number(plainText(text).replace("−", "-").replace(/[°,]$/, "").replace(",", ".") || Number.NaN);
  const point = { lat: degrees(lat), lng: degrees(lng) };
  if (point.lat === 0 && point.lng === 0) return undefined;
  return [point, { lat: point.lng, lng: point.lat }].find(isOnEarth);
}

function isoDate(text = ""): string | undefined {
  const [, year, month = "", day = ""] = /^(\d{4})-(0?[1-9]|1[0-2])-([0-3]?\d)\b/.exec(text) ?? [];
  return year && `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

function eventDates(field: (...keys: string[]) => string | undefined): string {
  const day = (prefix: string) =>
    [field(`${prefix}date`), field(`${prefix}month`), field(`${prefix}year`)?.match(/\d{4}/)?.[0]]
      .filter(Boolean)
      .join(" ");
  return [day(""), day("end")].filter(Boolean).join(" – ");
}

/** `render` turns a value into plain text, with any listings nested in it. */
export function fieldsOf(
  template: Template,
  section: string[],
  render: (markup: string) => string,
): ListingFields {
  const field = (...keys: string[]) => {
    const value = keys.map((key) => template.named.get(key)).find(Boolean);
    return (value && render(value)) || undefined;
  };
  return {
    type: typeOf(template, section),
    name: field(...NAME_KEYS),
    alt: template.named.has("name") ? field("alt", "name-local") : undefined,
    address: field("address", "location"),
    directions: field("directions"),
    hours: field("hours") ?? (template.name === "event" ? eventDates(field) : undefined),
    price: field("price"),
    phone: [field("phone"), field("mobile"), field("tollfree")].filter(Boolean).join(", "),
    email: field("email"),
    website: field("url"),
    checkin: field("checkin"),
    checkout: field("checkout"),
    wikidata: field("wikidata")
      ?.match(/^Q\d+$/i)?.[0]
      .toUpperCase(),
    edited: isoDate(field("lastedit")),
    text: field("content", "description"),
  };
}

/** A listing as it reads in the middle of prose. */
export function inlineText({
  name,
  alt,
  address,
  directions,
  phone,
  hours,
  text,
  price,
}: ListingFields): string {
  const aside = (words?: string) => (words ? ` (${words})` : "");
  const head = `${name ?? ""}${aside(alt)}${address ? `, ${address}` : ""}${aside(directions)}${phone ? `, ☏ ${phone}` : ""}`;
  const parts = [head.replace(/^,? /, ""), hours, text, price].filter((part): part is string =>
    Boolean(part),
  );
  return parts
    .map((part, i) => (i === parts.length - 1 || /[.!?]$/.test(part) ? part : `${part}.`))
    .join(" ");
}

/** Whether a template only points to another destination, which has or could have its own article. */
export function isPointer({ named }: Template, section: string[]): boolean {
  const type = named.get("type")?.toLowerCase() ?? "";
  const linked = named.get("name")?.includes(LINK) ?? false;
  if (type === "city" || type === "region") return linked || listsDestinations(section);
  return linked && (type === "vicinity" || listsDestinations(section));
}

export function toListing(
  fields: ListingFields,
  page: string,
  section: string[],
  position?: Point,
): ArticleListing {
  const listing: Listing = { page, section, text: "", type: "other", name: "" };
  for (const [key, value] of Object.entries(fields)) {
    if (value) listing[key as keyof ListingFields] = detached(value);
  }
  return position ? { listing, position } : { listing };
}
