import { distance } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import type { Quality } from "../../search/question/degrees.ts";
import type { Request } from "../../search/question/request.ts";
import { escapeMarkup } from "../../text/markup.ts";
import type { Ledger } from "../ledger.ts";
import { lengthInWords } from "../wording/phrases.ts";
import { citePlace, offsetOf } from "../wording/places.ts";
import { levelsOf } from "./prices.ts";

/** How much of a quality a place has. Only measures on one scale can be compared. */
export interface Measure {
  scale: string;
  value: number;
  /** It only suggests the quality, as an outline's reach suggests an area. */
  rough?: boolean;
  /** What follows the place's name, with its source. */
  says(ledger: Ledger): string;
}

/** Tags that hold a plain figure, the most telling first. */
const FIGURES: Partial<Record<Quality, [key: string, says: (figure: string) => string][]>> = {
  height: [
    ["height", (figure) => `is ${figure} m high`],
    ["ele", (figure) => `is at ${figure} m above sea level`],
  ],
  size: [
    ["population", (figure) => `has a population of ${figure}`],
    ["rooms", (figure) => `has ${figure} rooms`],
    ["capacity", (figure) => `has a capacity of ${figure}`],
  ],
  stars: [["stars", (figure) => `has ${figure} stars`]],
};

function tagged(place: Place, quality: Quality): Measure[] {
  return (FIGURES[quality] ?? []).flatMap(([key, says]) => {
    const figure = /^(\d+(?:\.\d+)?)(?: ?m)?$/.exec(place.tags[key] ?? "")?.[1];
    if (!figure) return [];
    return {
      scale: key,
      value: Number(figure),
      says: (ledger) => `${says(figure)} (${ledger.tags(place, [key])})`,
    };
  });
}

function age(place: Place): Measure[] {
  const date = place.tags.start_date ?? "";
  const year = /^~?(\d{3,4})(?!\d| ?BC)/.exec(date)?.[1];
  const says = (ledger: Ledger) => `dates from ${escapeMarkup(date)} (${ledger.tags(place, ["start_date"])})`;
  return year ? [{ scale: "year", value: -Number(year), says }] : [];
}

function mapped(place: Place, meters: number | undefined, words: (length: string) => string): Measure[] {
  if (!meters) return [];
  const text = words(lengthInWords(meters));
  const says = (ledger: Ledger) => {
    ledger.computed("Computed from the map", `${place.name ?? "It"} ${text}`);
    return `${text} (${citePlace(place, ledger)})`;
  };
  return [{ scale: "mapped", value: meters, says }];
}

/** What the data says of a place's quality, the most telling first. */
export function measuresOf(place: Place, quality: Quality, { anchor }: Request): Measure[] {
  if (quality === "age") return age(place);
  if (quality === "price")
    return levelsOf(place).map(({ scale, usual, says }) => ({
      scale,
      value: usual,
      says,
      rough: scale === "stars",
    }));
  if (quality === "length") return mapped(place, place.length, (length) => `is ${length} long`);
  if (quality === "distance") {
    if (!anchor || place.approximate) return [];
    const says = (ledger: Ledger) =>
      `is ${offsetOf(place, anchor, "you", ledger)} (${citePlace(place, ledger)})`;
    return [{ scale: "distance", value: distance(anchor, place), says }];
  }
  const across = quality === "size" ? 2 * (place.extent ?? 0) : 0;
  const outline = mapped(place, across, (length) => `is about ${length} across`);
  return [...tagged(place, quality), ...outline.map((measure) => ({ ...measure, rough: true }))];
}
