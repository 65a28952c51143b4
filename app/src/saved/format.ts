// Saved places and history, as kept on the device and as exported. Every later release must read every version.

import * as z from "zod/mini";
import { GodwitError } from "../../../src/base/errors.ts";

const FORMAT = "godwit-saved";
const VERSION = 1;
export const MOST_QUESTIONS = 200;
export const LARGEST_FILE = 2_000_000;

const degrees = (most: number) => z.number().check(z.gte(-most), z.lte(most));
const text = z.string().check(z.minLength(1));
const time = z.iso.datetime({ offset: true });

// Objects are loose, so that fields added by a later release pass through this one.
const PLACE = z.looseObject({
  /** Empty for a point that the user chose. */
  ref: z.string(),
  name: text,
  latinName: z.optional(text),
  lat: degrees(90),
  lng: degrees(180),
  approximate: z.optional(z.literal(true)),
  kind: z.optional(z.string()),
  /** Kept so that the place can be shown to a driver after its pack is removed. */
  local: z.optional(z.looseObject({ name: text, address: z.optional(text), lang: z.optional(text) })),
  saved: time,
});
const QUESTION = z.looseObject({ question: text, earlier: z.array(text), asked: time });
const HEADER = z.object({ format: z.literal(FORMAT), version: z.int().check(z.gte(1)) });
const SAVED = z.looseObject({ ...HEADER.shape, places: z.array(PLACE), history: z.array(QUESTION) });

export type SavedPlace = z.infer<typeof PLACE>;
export type AskedQuestion = z.infer<typeof QUESTION>;
/** Both lists are newest first. */
export type Saved = z.infer<typeof SAVED>;

export const NOTHING_SAVED: Saved = { format: FORMAT, version: VERSION, places: [], history: [] };

export class NewerFormat extends GodwitError {}

export function placeKey({ ref, lat, lng }: { ref: string; lat: number; lng: number }): string {
  return ref || `${lat.toFixed(5)},${lng.toFixed(5)}`;
}

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source.trim());
  } catch {
    throw new GodwitError("This file is cut short, or is not one that Godwit exported.");
  }
}

export function parseSaved(source: string): Saved {
  const json = parseJson(source);
  const header = HEADER.safeParse(json).data;
  if (!header) throw new GodwitError("This is not a file of saved places that Godwit exported.");
  if (header.version > VERSION)
    throw new NewerFormat("These places were saved by a newer Godwit; update the app to read them.");
  const { data, error } = SAVED.safeParse(json);
  if (data) return data;
  const [list, index, field] = error.issues[0]?.path ?? [];
  const where =
    typeof index === "number"
      ? `entry ${index + 1} of "${String(list)}"${field ? ` has no usable "${String(field)}"` : " is unreadable"}`
      : `it has no list of "${String(list)}"`;
  throw new GodwitError(`This file of saved places is damaged: ${where}.`);
}

/** The last of each key, in order of time, newest first. */
function latest<T>(items: T[], key: (item: T) => string, when: (item: T) => string): T[] {
  const distinct = new Map(items.map((item) => [key(item), item]));
  return [...distinct.values()].sort((a, b) => Date.parse(when(b)) - Date.parse(when(a)));
}

/** Adds to what is kept. A place that is already there stays as it is, and a question keeps its latest time. */
export function merged(kept: Saved, { places = [], history = [] }: Partial<Saved>): Saved {
  const oldestFirst = [...kept.history, ...history].sort((a, b) => Date.parse(a.asked) - Date.parse(b.asked));
  return {
    ...kept,
    places: latest([...places, ...kept.places], placeKey, ({ saved }) => saved),
    history: latest(
      oldestFirst,
      ({ question, earlier }) => JSON.stringify([question, earlier]),
      ({ asked }) => asked,
    ).slice(0, MOST_QUESTIONS),
  };
}
