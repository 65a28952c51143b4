import { maxBy, sortedBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { kindLabel, kindWords } from "../../kinds/catalog.ts";
import type { Library } from "../../pack/library.ts";
import { namesOf } from "../../pack/names.ts";
import type { Area, Place } from "../../pack/records.ts";
import { isStopWord, nameKey, tokenize, words } from "../../text/words.ts";
import { LONGEST_QUESTION, pinOf } from "../direct.ts";
import { capitalised } from "../wording/phrases.ts";
import { mainKind } from "../wording/places.ts";
import { localityOf } from "./address.ts";
import { areasStartingWith, placesStartingWith } from "./name-starts.ts";
import type { Suggestion } from "./shapes.ts";

const MOST_SUGGESTIONS = 6;
const LONGEST_NAME_WORDS = 6;

const EVERYDAY_KINDS = `amenity/restaurant amenity/cafe amenity/toilets amenity/pharmacy amenity/atm
  shop/supermarket tourism/hotel amenity/bar tourism/museum highway/bus_stop amenity/hospital shop/bakery
  amenity/drinking_water amenity/fuel amenity/parking leisure/park natural/beach tourism/viewpoint amenity/pub
  tourism/hostel amenity/bank amenity/police amenity/post_office amenity/doctors amenity/dentist shop/laundry
  leisure/playground tourism/camp_site amenity/taxi amenity/bicycle_rental amenity/ice_cream amenity/library
  amenity/charging_station amenity/marketplace amenity/cinema shop/convenience`.split(/\s+/);

type Scored = Omit<Suggestion, "question" | "alone"> & { score: number };

/** How well a name goes on from the typed words, from 0 (not at all) to 1 (it is just those). */
function likeness(name: string, typed: string[]): number {
  const own = words(name);
  const isWhole = typed.slice(0, -1).every((word) => own.includes(word));
  if (!isWhole || !own.some((word) => word.startsWith(typed.at(-1) as string))) return 0;
  const [key, typedKey] = [own.join(""), typed.join("")];
  return 0.2 + (key.startsWith(typedKey) ? 0.3 : 0) + 0.5 * Math.min(1, typedKey.length / key.length);
}

/** From 1 at the spot to 0 at 1,000 km. */
function nearness(point: Point, near: Point | undefined): number {
  return near ? Math.max(0, 1 - Math.log10(1 + distance(near, point) / 100) / 4) : 0;
}

function placeRow(place: Place, typed: string[], near?: Point): Scored[] {
  const pin = pinOf(place);
  const shown = [pin.latinName, pin.name].find((name) => name && likeness(name, typed) > 0);
  const label = shown ?? maxBy(namesOf(place), (name) => likeness(name, typed));
  if (!label || likeness(label, typed) === 0 || place.closed) return [];
  const parts = [label !== pin.name && pin.name, kindLabel(mainKind(place)), localityOf(place)];
  const score = likeness(label, typed) + 1.5 * place.fame + nearness(place, near) - (shown ? 0 : 0.3);
  return [{ type: "place", label, detail: parts.filter(Boolean).join(" · "), pin, score }];
}

function areaRow(area: Area, typed: string[], near?: Point): Scored[] {
  const { ref, name, lat, lng, kind, within = [] } = area;
  const label = [name, ...(area.names ?? [])].find((each) => nameKey(each).startsWith(typed.join("")));
  if (!label || likeness(label, typed) === 0) return [];
  const detail = [label !== name && name, kind, within.slice(-2).join(", ")].filter(Boolean).join(" · ");
  const score =
    likeness(label, typed) + 1.5 * area.fame + nearness(area, near) + (label === name ? 0.2 : -0.5);
  return [{ type: "area", label, detail, pin: { ref, name, lat, lng }, score }];
}

function kindRows(typed: string[]): Scored[] {
  const begins = (phrase: string) => nameKey(phrase).startsWith(typed.join(""));
  const byLabel = EVERYDAY_KINDS.filter((kind) => begins(kindLabel(kind)));
  const isSynonym = (phrase: string) => nameKey(phrase) === typed.join("");
  const kinds =
    byLabel.length > 0 ? byLabel : EVERYDAY_KINDS.filter((kind) => kindWords(kind).some(isSynonym));
  return kinds
    .slice(0, 2)
    .map((kind) => ({ type: "kind", label: kindLabel(kind), detail: "nearby", score: Number.MAX_VALUE }));
}

function rowsFor(typed: string[], library: Library, near?: Point): Scored[] {
  const places = placesStartingWith(typed.slice(0, -1), typed.at(-1) as string, library, near);
  const rows = [
    ...kindRows(typed),
    ...areasStartingWith(typed.join(""), library).flatMap((area) => areaRow(area, typed, near)),
    ...places.flatMap((place) => placeRow(place, typed, near)),
  ];
  const distinct: Scored[] = [];
  for (const row of sortedBy(rows, ({ score }) => -score)) {
    const repeats = ({ label, detail, pin, type }: Scored) =>
      label === row.label &&
      (detail === row.detail || (type === "area" && !!pin && !!row.pin && distance(pin, row.pin) < 10_000));
    if (!distinct.some(repeats)) distinct.push(row);
    if (distinct.length === MOST_SUGGESTIONS) break;
  }
  return distinct;
}

/** Completes the longest run of last words that begins a name or a kind. */
export function suggest(text: string, library: Library, near?: Point): Suggestion[] {
  if (text.length > LONGEST_QUESTION || /[?!]\s*$/.test(text)) return [];
  const tokens = tokenize(text);
  for (const [index, { word, start }] of [...tokens.entries()].slice(-LONGEST_NAME_WORDS)) {
    const typed = tokens.slice(index).map((token) => token.word);
    const alone = index === 0;
    const startsInsideWord = start < (tokens[index - 1]?.end ?? 0);
    if (typed.join("").length < (alone ? 2 : 3) || startsInsideWord || (!alone && isStopWord(word))) continue;
    // "How do" is a question on its way, not the start of a name.
    if (typed.length > 1 && typed.every(isStopWord)) continue;
    const rows = rowsFor(typed, library, near);
    if (rows.length === 0) continue;
    return rows.map(({ score: _score, ...row }) => ({
      ...row,
      ...(row.type === "kind" && { label: capitalised(row.label) }),
      question: alone ? (row.pin ? row.label : `Nearest ${row.label}`) : text.slice(0, start) + row.label,
      alone,
      ...(near && row.pin && { meters: Math.round(distance(near, row.pin)) }),
    }));
  }
  return [];
}
