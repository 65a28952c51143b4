import type { Excerpt, Listing, Place } from "../../pack/records.ts";
import { sentences } from "../../text/sentences.ts";
import type { FactKind } from "../question/facts.ts";
import { TAG_FACTS } from "./tag-facts.ts";

interface Base {
  /** The source's exact words, or a tag's value. */
  text: string;
  /** The sort of fact that its field or tag holds. */
  answers?: FactKind | undefined;
  /** Words for what its field or tag is about. */
  about: string;
}

/** A sentence, or part of a long one, and where it starts in its excerpt. */
export interface ProseSnippet extends Base {
  from: "listing" | "mention";
  excerpt: Excerpt;
  offset: number;
  opensSentence: boolean;
}

export interface FieldSnippet extends Base {
  from: "field";
  excerpt: Listing;
  says(name: string, value: string): string;
}

export interface TagSnippet extends Base {
  from: "tag";
  keys: string[];
  says(name: string, value: string): string;
}

/** The smallest piece of evidence that can be shown as an answer. */
export type Snippet = ProseSnippet | FieldSnippet | TagSnippet;

/** A longer sentence is split, so that an answer can start near the words that matter. */
const LONGEST_PIECE = 105;
const CLAUSE_BREAK =
  /(?<=[,;:]|\s[-–—])\s+|\s+(?=\(|(?:and|but|which|where|with|while|that|who|when|including) )/g;

type Field =
  "phone" | "email" | "website" | "hours" | "price" | "address" | "directions" | "checkin" | "checkout";

const FIELDS: Record<Field, [answers: FactKind, about: string, says: FieldSnippet["says"]]> = {
  phone: ["phone", "phone number", (name, value) => `The phone number of ${name} is ${value}`],
  email: ["email", "email address", (name, value) => `The email address of ${name} is ${value}`],
  website: ["website", "website", (name, value) => `The website of ${name} is ${value}`],
  hours: ["time", "opening hours open close", (name, value) => `Hours at ${name}: “${value}”`],
  price: [
    "price",
    "entry admission ticket price fee visit",
    (name, value) => `Prices at ${name}: “${value}”`,
  ],
  address: ["address", "address street", (name, value) => `${name} is at ${value}`],
  directions: ["directions", "directions get", (name, value) => `Getting to ${name}: “${value}”`],
  checkin: ["checkin", "check in arrive", (name, value) => `Check-in at ${name} is ${value}`],
  checkout: ["checkin", "check out leave", (name, value) => `Check-out at ${name} is ${value}`],
};

/** Offsets at which the pieces of a sentence start. */
function pieceStarts(sentence: string): number[] {
  const breaks = Array.from(sentence.matchAll(CLAUSE_BREAK), ({ index, 0: gap }) => index + gap.length);
  const starts = [0];
  while (sentence.length - (starts.at(-1) as number) > LONGEST_PIECE) {
    const start = starts.at(-1) as number;
    const usable = breaks.filter((at) => at > start + 30 && at < sentence.length - 20);
    const next =
      usable.findLast((at) => at <= start + LONGEST_PIECE) ?? sentence.lastIndexOf(" ", start + 70) + 1;
    if (next <= start) break;
    starts.push(next);
  }
  return starts;
}

export function proseSnippets(excerpt: Excerpt, from: ProseSnippet["from"]): ProseSnippet[] {
  let cursor = 0;
  return sentences(excerpt.text).flatMap((sentence) => {
    const offset = excerpt.text.indexOf(sentence, cursor);
    cursor = offset + sentence.length;
    return pieceStarts(sentence).map((start, i, starts) => ({
      from,
      excerpt,
      text: sentence.slice(start, starts[i + 1]).trim(),
      about: "",
      offset: offset + start,
      opensSentence: i === 0,
    }));
  });
}

function fieldSnippets(listing: Listing): FieldSnippet[] {
  return Object.entries(FIELDS).flatMap(([field, [answers, about, says]]) => {
    const text = listing[field as Field];
    return text ? [{ from: "field" as const, excerpt: listing, text, answers, about, says }] : [];
  });
}

export function addressSnippet({ tags }: Place): TagSnippet | undefined {
  const street = tags["addr:street"] ? "addr:street" : "addr:place";
  if (!tags[street]) return undefined;
  const keys = [street, "addr:housenumber"].filter((key) => tags[key]);
  const text = keys.map((key) => tags[key]).join(" ");
  return { from: "tag", keys, text, answers: "address", about: "address street", says: FIELDS.address[2] };
}

function tagSnippets(place: Place): TagSnippet[] {
  const facts = TAG_FACTS.flatMap(({ keys, answers, about, says }): TagSnippet[] => {
    const key = keys.find((each) => place.tags[each]);
    if (!key || (key === "fee" && place.tags.charge)) return [];
    return [{ from: "tag", keys: [key], text: place.tags[key] as string, answers, about, says }];
  });
  const address = addressSnippet(place);
  return address ? [...facts, address] : facts;
}

/** The same for two snippets that say the same. */
export function snippetKey({ about, text }: Snippet): string {
  return about + text;
}

/** Everything that could be quoted about a place: tags first, then listings, then prose that names it. */
export function snippetsOf(place: Place): Snippet[] {
  const all = [
    ...tagSnippets(place),
    ...(place.listings ?? []).flatMap((listing) => [
      ...proseSnippets(listing, "listing"),
      ...fieldSnippets(listing),
    ]),
    ...(place.mentions ?? []).flatMap((mention) => proseSnippets(mention, "mention")),
  ];
  return [...new Map(all.toReversed().map((snippet) => [snippetKey(snippet), snippet])).values()].reverse();
}

/** The first sentence of a place's listings that describes it. Many open with an address, directions or hours. */
export function openingOf(place: Place): Snippet | undefined {
  const describes = ({ text }: ProseSnippet) =>
    text.length > 40 &&
    !/^[^,.(]{0,40}\(/.test(text) &&
    (text.match(/\b\p{Ll}{3,}/gu)?.length ?? 0) > text.length / 14;
  return (place.listings ?? [])
    .flatMap((listing) => proseSnippets(listing, "listing"))
    .find((snippet) => snippet.opensSentence && describes(snippet));
}
