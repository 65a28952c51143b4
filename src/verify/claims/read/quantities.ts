import { isStopWord, words } from "../../../text/words.ts";
import { after, before } from "../claim.ts";
import { type Numeral, readNumerals } from "./numbers.ts";
import { currencyBefore, type Unit, unitAfter, unitNamed } from "./units.ts";

/** A number with what it measures or counts. */
export interface Quantity extends Numeral {
  unit?: Unit | undefined;
  /** The words that follow a number with no unit: "226 stone steps". */
  nouns: string[];
  /** Which way a length runs, when the words around it tell. */
  axis?: "vertical" | "horizontal" | undefined;
  /** The compass point that follows a distance, as initials. */
  bearing?: string | undefined;
  bound?: "about" | "over" | "under" | undefined;
}

const BOUNDS = [
  [
    "about",
    /(?:\b(?:about|around|roughly|approximately|approx\.?|some|nearly|almost|circa|ca?\.|close to)|[~≈]) ?$/i,
  ],
  ["over", /\b(?:over|more than|at least|above|upwards of) $/i],
  ["under", /\b(?:under|less than|fewer than|at most|below|within|up to) $/i],
] as const;
const VERTICAL_AFTER =
  /^\)?[ -](?:high|tall|deep|up\b|above|below|a\.?s\.?l|(?:of|in) (?:height|altitude|elevation|ascent|descent|climb|depth))/i;
const VERTICAL_BEFORE =
  /\b(?:altitude|elevation|ele|height|maxheight|depth|ascent|descent|climb(?:s|ing)?|ris(?:es|ing))\b[^\d,;░]{0,24}$/i;
const HORIZONTAL_AFTER =
  /^\)?[ -](?:away|from|long|wide|apart|walk|drive|on foot|further|farther|(?:to the )?(?:north|south|east|west)|[NSEW]{1,2}\b|\|)/;
const HORIZONTAL_BEFORE = /(?:\b(?:distance|dist|length|width|within)\b[^\d,;░]{0,24}|\| )$/i;
const BEARING =
  /^ (?:away,? )?(?:to the )?((?:north|south)[ -]?(?:east|west)|north|south|east|west|[NS][EW]?|[EW])\b/;
const RANGE_JOINER = /^(?:\s?[-–—]\s?| (?:to|or|and) )$/;
/** The top of a scale says nothing of the place: "4 out of 5 stars", "8/10". */
const SCALE_TOP = /^(?: stars?)?(?: out of (?:5|five|10|ten|100)|\/(?:5|10))\b(?:\.0)?/;

/** The unit that a bare value takes from its key: `height`, `distance_km`. */
function unitOfKey(key: string): Unit | undefined {
  const last = key.slice(key.lastIndexOf(" ") + 1);
  if (/^(?:ele|elevation|altitude|(?:max)?height|length|width|depth|ascent|descent)$/.test(last))
    return unitNamed("m");
  if (last === "distance") return unitNamed("km");
  if (/^(?:price|fee|charge|cost|fare)s?$/.test(last)) return { dimension: "money", factor: 1 };
  return unitNamed(last) ?? unitNamed(last.toUpperCase());
}

function nounsIn(text: string): string[] {
  const following = words(/^\+?(?:[ -]\p{L}+){1,3}/u.exec(text)?.[0] ?? "");
  const stop = following.findIndex(isStopWord);
  return stop < 0 ? following : following.slice(0, stop);
}

function quantityAt(text: string, numeral: Numeral, key: string): Quantity {
  const currency = currencyBefore(before(text, numeral.start, 6));
  const measure = currency || numeral.ordinal ? undefined : unitAfter(after(text, numeral.end));
  const start = numeral.start - (currency?.length ?? 0);
  let end = numeral.end + (measure?.length ?? 0);
  const isWholeValue = key !== "" && end - start === text.trim().length;
  const unit = (currency ?? measure)?.unit ?? (isWholeValue ? unitOfKey(key) : undefined);
  const scale = unit ? undefined : SCALE_TOP.exec(after(text, end))?.[0];
  end += scale?.length ?? 0;
  const [lead, tail] = [`${start === 0 ? key : ""} ${before(text, start)}`, after(text, end)];
  const quantity: Quantity = {
    ...numeral,
    start,
    end,
    unit,
    nouns: unit ? [] : scale?.includes("star") ? ["stars"] : nounsIn(tail),
  };
  quantity.bound = text[numeral.end] === "+" ? "over" : BOUNDS.find(([, pattern]) => pattern.test(lead))?.[0];
  if (/(?:^|[\s(])[-−]$/.test(lead) && !/\d\s-$/.test(lead) && unit?.dimension === "temperature")
    quantity.values = numeral.values.map((value) => -value);
  if (unit?.dimension !== "length") return quantity;
  quantity.bearing = BEARING.exec(tail)?.[1]
    ?.replace(/orth|outh|ast|est|[ -]/g, "")
    .toLowerCase();
  if (VERTICAL_AFTER.test(tail)) quantity.axis = "vertical";
  else if (HORIZONTAL_AFTER.test(tail) || HORIZONTAL_BEFORE.test(lead)) quantity.axis = "horizontal";
  else if (VERTICAL_BEFORE.test(lead)) quantity.axis = "vertical";
  return quantity;
}

/** Joins "1 h 20 min" into one duration. */
function absorbs(first: Quantity, second: Quantity, gap: string): boolean {
  const [large, small] = [first.unit, second.unit];
  if (large?.factor !== 3600 || small?.factor !== 60 || !/^(?:,| and)? ?$/.test(gap)) return false;
  const minutes = (first.values[0] ?? 0) * 60 + (second.values[0] ?? 0);
  Object.assign(first, { end: second.end, unit: small, values: [minutes], step: second.step });
  return true;
}

/** `key` names the field that the text is the value of, if any. */
export function readQuantities(text: string, key: string): Quantity[] {
  const found: Quantity[] = [];
  for (const numeral of readNumerals(text)) {
    const last = found.at(-1);
    if (last && numeral.start < last.end) continue;
    const quantity = quantityAt(text, numeral, key);
    // The digits of MP3 or A1 are part of a name.
    if (/\p{Lu}/u.test(text.charAt(quantity.start - 1)) && !quantity.spelled) continue;
    const gap = last ? text.slice(last.end, quantity.start) : "";
    if (last && absorbs(last, quantity, gap)) continue;
    // The two ends of a range share what is written at one of them: €5-10, 10 to 15 minutes.
    if (last && RANGE_JOINER.test(gap)) {
      if (!last.unit && (gap !== " and " || /between $/i.test(before(text, last.start))))
        Object.assign(last, { unit: quantity.unit, nouns: quantity.nouns, axis: quantity.axis });
      else if (last.unit?.currencies && !quantity.unit && gap !== " and ")
        Object.assign(quantity, { unit: last.unit, nouns: [] });
    }
    found.push(quantity);
  }
  return found;
}
