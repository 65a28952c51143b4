import { kindLabel } from "../../src/kinds/catalog.ts";
import type { Library } from "../../src/pack/library.ts";
import type { Place } from "../../src/pack/records.ts";
import { isContact } from "../../src/search/read/passage.ts";
import { snippetsOf } from "../../src/search/read/snippets.ts";

export type Source = "listing" | "prose" | "blog" | "map" | "encyclopedia";

/** One question to be written about a card. */
export interface Task {
  category: "find" | "rec" | "relational" | "attribute" | "described" | "unknown" | "absent";
  where: "town" | "region" | "here" | "partial" | "misleading" | "none";
  voice: string;
  /** The question adds a detail that the text does not mention. */
  stray: boolean;
}

/** What a question's writer sees of a place, and what the bank keeps of it. */
export interface Card {
  id: string;
  source: Source;
  /** The pack that its questions are asked against. */
  region: string;
  ref: string;
  name: string;
  lat: number;
  lng: number;
  heading: string;
  text: string;
  tasks: Task[];
}

export const HELD_OUT_VOICE = "formal";
const MOST_CHARACTERS = 620;

/**
 * One voice and one kind of source are never trained on, to measure how well the reader carries over.
 * A tenth of the rest is kept for the networks that weigh its scores, since it is surer of what it has seen.
 */
export function bankOf({ id, source, tasks }: Card): string {
  if (source === "encyclopedia") return "reader-held-out-source";
  if (tasks[0]?.voice === HELD_OUT_VOICE) return "reader-held-out-voice";
  return id.endsWith("0") ? "reader-calibration" : "reader-train";
}

export function sourceOf({ listings = [], mentions = [] }: Place): Source {
  const [excerpt] = [...listings, ...mentions];
  if (!excerpt) return "map";
  if (excerpt.page.includes("wikipedia.org")) return "encyclopedia";
  if (!excerpt.page.includes("wikivoyage.org")) return "blog";
  return (mentions[0]?.text.length ?? 0) > (listings[0]?.text.length ?? 0) ? "prose" : "listing";
}

/** A place's prose, then the fields and tags that hold more than a way to get in touch. */
export function textOf(place: Place): string {
  const snippets = snippetsOf(place).filter((snippet) => !isContact(snippet));
  let room = MOST_CHARACTERS;
  const prose = snippets.filter(({ about, text }) => {
    if (!about) room -= text.length;
    return !about && room > 0;
  });
  const facts = snippets.flatMap((snippet) =>
    snippet.about
      ? `[${"keys" in snippet ? snippet.keys[0] : snippet.answers}: ${snippet.text.slice(0, 120)}]`
      : [],
  );
  return [...prose.map(({ text }) => text), ...facts.slice(0, 8)].join(" ").replace(/\s+/g, " ");
}

export function headingOf(place: Place, name: string, library: Library): string {
  const url = place.listings?.[0]?.page ?? "";
  const page = library.page(url);
  const parent = page?.parent && library.page(page.parent)?.title;
  const town = url.includes("wikivoyage.org") ? page?.title : place.town;
  const where = [town, parent, place.country].filter(Boolean).join(", ");
  return `${name} (${kindLabel(place.kinds[0] ?? "")}; ${where})`;
}

/** A card as its writer reads it: the place, its text, and a line for each question wanted. */
export function shown({ id, heading, text, tasks }: Card): string {
  const wanted = tasks.map(
    ({ category, where, voice, stray }, i) =>
      `${id}${"abc"[i]}=${category}/${where}/${voice}${stray ? "/stray" : ""}`,
  );
  return `${heading} ${text}\n${wanted.join("  ")}\n`;
}
