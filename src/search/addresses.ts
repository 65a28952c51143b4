import { lowerBound, unique } from "../base/collections.ts";
import type { StreetNumbers } from "../pack/records.ts";
import type { Shelf } from "../pack/shelf.ts";
import { term } from "../pack/terms.ts";
import { SPELLED, spelledNumber } from "../text/spelled-numbers.ts";
import { oneEditAway } from "../text/spelling.ts";
import { foldWord, isStopWord, overlaps, type Span, type Token, tokenize, words } from "../text/words.ts";
import { isDirection, isParticle, isStreetType, spellingsOf } from "./street-words.ts";

/** A street and house number in a question. */
export interface AddressMatch extends Span {
  street: StreetNumbers;
  /** As the question writes it. */
  number: string;
  /** Missing when the street is known but the number is not. */
  found?: { ref: string; lat: number; lng: number };
}

/** The words on one side of a number, which may name its street. */
interface Reading extends Span {
  number: string;
  name: string[];
  numberFirst: boolean;
  /** Nothing follows that the number could be counting. */
  closed: boolean;
  /** The number is in words or the name was mended, so only a house that is there counts. */
  loose: boolean;
}

const MAX_NAME_WORDS = 10;
/** Scripts without spaces have a token for each pair of letters. */
const MAX_NAME_TOKENS = 32;
const MAX_NUMBERS = 8;
const MAX_JOINED_SPELLINGS = 64;
const MAX_RANGE = 40;

const HOUSE_NUMBER =
  /(?<![\p{L}\p{N}\p{Sc}]|\d[.:,])(?<sign>(?:(?:no|nr|n[º°]|num|number|д)\.? ?|#))?(?<digits>\d{1,5}(?: ?[-–/] ?\d{1,5}){0,2})(?<joined>bis|ter|\/?\p{L})?(?![\p{L}\p{N}]|[.:]\d)(?=(?<apart> (?:bis|ter|[a-hа-е]|[ск]\d+)(?![\p{L}\p{N}'’/]))?)/giu;
const SPELLED_NUMBER = new RegExp(
  String.raw`\b(?:number (?=one|two)|(?:number )?(?!(?:one|two)\b))(?<spelled>${SPELLED})\b`,
  "gi",
);
const COUNTED =
  /^[ -]?(?:%|\p{Sc}|(?:k?m|met(?:er|re)s?|miles?|min\w*|h|hours?|days?|nights?|weeks?|years?|[ap]m|stars?|people|adults|kids|euros?|blocks?|o'?clock)(?![\p{L}]))/iu;
/** "9 Am Kurpark" is no time of day. */
const GERMAN_AM = /^ Am \p{Lu}/u;
const WITHIN_NAME = /^[\s.'’/ºª°-]*$/u;
const BESIDE_NUMBER = /^\.?,? ?$/;

function* readingsOf(question: string): Generator<Reading> {
  const tokens = tokenize(question);
  /** Ever longer runs of words going away from a position, up to any punctuation that ends a name. */
  function* runs(from: number, step: 1 | -1): Generator<Token[]> {
    const side =
      step > 0
        ? tokens.filter(({ start }) => start >= from)
        : tokens.filter(({ end }) => end <= from).reverse();
    let edge = from;
    let spaces = 0;
    for (const [index, token] of side.slice(0, MAX_NAME_TOKENS).entries()) {
      const gap = step > 0 ? question.slice(edge, token.start) : question.slice(token.end, edge);
      if (!(index === 0 ? BESIDE_NUMBER : WITHIN_NAME).test(gap)) return;
      if (gap && ++spaces > MAX_NAME_WORDS) return;
      edge = step > 0 ? token.end : token.start;
      const run = side.slice(0, index + 1);
      yield step > 0 ? run : run.reverse();
    }
  }
  const closesAt = (end: number) => {
    const next = /^ ?(\p{L}+)/u.exec(question.slice(end))?.[1];
    return !next || isStopWord(foldWord(next)) || /^\p{Lu}|^(?:near|please|pls|thanks|thx)$/u.test(next);
  };
  const numbers = [...question.matchAll(HOUSE_NUMBER), ...question.matchAll(SPELLED_NUMBER)];
  for (const { 0: text, index, groups = {} } of numbers.slice(0, MAX_NUMBERS)) {
    const { spelled = "", digits = `${spelledNumber(spelled)}`, joined = "", apart = "" } = groups;
    const loose = spelled !== "";
    const after = question.slice(index + text.length);
    if (COUNTED.test(after) && !GERMAN_AM.test(after)) continue;
    // "Number 30 on Mill Lane".
    const link = /number|no|nr|#/i.test(text) ? (/^ (?:on|in|at|of)(?= )/i.exec(after)?.[0] ?? "") : "";
    for (const letter of unique([apart, ""])) {
      const [number, end] = [digits + joined + letter, index + text.length + letter.length];
      for (const run of runs(end + link.length, 1)) {
        const last = run.at(-1)?.end ?? end;
        const name = run.map((token) => token.word);
        yield { number, name, numberFirst: true, start: index, end: last, closed: closesAt(last), loose };
      }
      // In "Mill Lane 4 a good hotel" the letter is a word.
      if (letter && !closesAt(end)) continue;
      for (const run of runs(index, -1)) {
        const name = run.map((token) => token.word);
        yield {
          number,
          name,
          numberFirst: false,
          start: run[0]?.start ?? index,
          end,
          closed: closesAt(end),
          loose,
        };
      }
    }
  }
}

const NUMBER_APART = /\b(?:number|no\.|nr\.?|n[º°])(?: (?:is|on the door is))? ?(\d{1,5}[a-z]?)\b/iu;

/** "The street is Mill Lane, house number 12": any run of words may be the street. */
function* readingsApart(question: string): Generator<Reading> {
  const number = NUMBER_APART.exec(question)?.[1];
  const tokens = number ? tokenize(question).slice(0, MAX_NAME_TOKENS) : [];
  for (const [from, { start }] of tokens.entries())
    for (const [i, { end }] of tokens.slice(from, from + 5).entries()) {
      const name = tokens.slice(from, from + i + 1).map(({ word }) => word);
      if (number && !isStopWord(name.at(-1) ?? ""))
        yield { number, name, numberFirst: false, start, end, closed: true, loose: true };
    }
}

/** The streets whose name is these words run together, or holds each of the telling ones. */
function candidateIds(name: string[], shelf: Shelf<StreetNumbers>): number[] {
  const joined = name.reduce(
    (starts, word) =>
      starts.flatMap((start) => spellingsOf(word).map((each) => start + each)).slice(0, MAX_JOINED_SPELLINGS),
    [""],
  );
  const whole = shelf.knownTerms(joined.map(term.wholeName)).flatMap(([known]) => [...shelf.ids(known)]);
  const telling = name.filter((word) => !isParticle(word) && !isStreetType(word) && !isDirection(word));
  const lists = telling.map((word) => spellingsOf(word).map((each) => shelf.ids(term.nameWord(each))));
  const holds = (ids: Uint32Array, id: number) => ids[lowerBound(ids, id)] === id;
  const withAll = (lists[0] ?? [])
    .flatMap((ids) => [...ids])
    .filter((id) => lists.every((spellings) => spellings.some((ids) => holds(ids, id))));
  return unique([...whole, ...withAll]);
}

/** The reading with a slip in a street's own name put right: "Faringdon Road". */
function mended(reading: Reading, shelf: Shelf<StreetNumbers>): Reading[] {
  const { name } = reading;
  const [word, ...others] = name.filter(
    (each) => !isParticle(each) && !isStreetType(each) && !isDirection(each),
  );
  const isTyped = name.some(isStreetType) || (word?.length ?? 0) > 9;
  if (!word || others.length > 0 || !isTyped || word.length < 6 || word.length > 30) return [];
  return shelf.knownTerms(oneEditAway(word).map(term.nameWord)).map(([known]) => ({
    ...reading,
    name: name.map((each) => (each === word ? known.slice(1) : each)),
    loose: true,
  }));
}

/** Whether the words, each in one of its spellings, run together into the key. */
function spells([word, ...rest]: string[], key: string): boolean {
  if (word === undefined) return key === "";
  return spellingsOf(word).some((each) => key.startsWith(each) && spells(rest, key.slice(each.length)));
}

/** `whole` allows abbreviations and missing particles; `part` also lacks a "Calle", "West" or "Street". */
function fitOf(name: string[], street: string): "whole" | "part" | undefined {
  const full = words(street);
  if (spells(name, full.join(""))) return "whole";
  if (isParticle(name[0] ?? "") || isParticle(name.at(-1) ?? "")) return undefined;
  const asked = name.filter((word) => !isParticle(word));
  const [first = "", ...rest] = full.filter((word) => !isParticle(word));
  if (spells(asked, first + rest.join(""))) return "whole";
  const optional = isStreetType(first) || isDirection(first);
  if (asked.every(isStreetType)) return undefined;
  const lacksType = isStreetType(rest.at(-1) ?? "") && spells(asked, first + rest.slice(0, -1).join(""));
  // "Via Luzzatti" for Via Luigi Luzzatti.
  const lacksForename = asked.length === 2 && isStreetType(first) && spells(asked, first + rest.at(-1));
  return lacksType || lacksForename || (optional && spells(asked, rest.join(""))) ? "part" : undefined;
}

function numberKey(number: string): string {
  return number
    .replace(/\/(?=\p{L})/gu, "")
    .replace(/\p{L}+/gu, foldWord)
    .replaceAll("–", "-")
    .replace(/^0+(?=\d)|\s/g, "");
}

/** Whether a list such as "5;7", or a range along one side such as "36-40", takes in a number. */
function covers(mapped: string, key: string): boolean {
  return mapped.split(/[;,+]/).some((part) => {
    const [low = 0, high = 0] = /^(\d+)-(\d+)$/.exec(numberKey(part))?.slice(1).map(Number) ?? [];
    const number = Number(key);
    const sameSide = (high - low) % 2 === 1 || (number - low) % 2 === 0;
    return (
      numberKey(part) === key ||
      (low < high && high - low <= MAX_RANGE && number >= low && number <= high && sameSide)
    );
  });
}

function findHouse({ numbers }: StreetNumbers, number: string): AddressMatch["found"] {
  const key = numberKey(number);
  const [low = 0, high = 0] = key.split("-").map(Number);
  const house =
    numbers.find(([mapped]) => numberKey(mapped) === key) ??
    numbers.find(([mapped]) => covers(mapped, key)) ??
    (low < high ? numbers.find(([mapped]) => covers(mapped, String(low))) : undefined);
  return house && { ref: house[1], lat: house[2], lng: house[3] };
}

/** A name with no word for "street" in it is an address only where nothing else is likely. */
function isPlausible(
  { name, number, numberFirst, closed, loose }: Reading,
  whole: boolean,
  found: boolean,
): boolean {
  if (loose ? !(found && whole) : !found && /\d[mkh]$/i.test(number)) return false;
  const typed = name.length > 1 && name.some(isStreetType);
  if (whole) return typed || closed || (found && !numberFirst);
  return typed || (found && closed && (!numberFirst || number.length > 2));
}

/** The address in a question, once for each street that fits it. Those with the number come first. */
export function findAddress(question: string, shelves: Shelf<StreetNumbers>[]): AddressMatch[] {
  const readings = [...readingsOf(question)];
  const matches = matchesOf(readings, shelves);
  if (matches.length > 0) return matches;
  const apart = matchesOf([...readingsApart(question)], shelves);
  if (apart.length > 0) return apart;
  return matchesOf(
    readings.flatMap((reading) => shelves.flatMap((shelf) => mended(reading, shelf))),
    shelves,
  );
}

function matchesOf(readings: Reading[], shelves: Shelf<StreetNumbers>[]): AddressMatch[] {
  const matches: { match: AddressMatch; rank: number }[] = [];
  for (const reading of readings) {
    const { name, number, start, end } = reading;
    for (const street of shelves.flatMap((shelf) =>
      candidateIds(name, shelf).map((id) => shelf.record(id)),
    )) {
      const fit = fitOf(name, street.street);
      const found = fit && findHouse(street, number);
      if (!fit || !isPlausible(reading, fit === "whole", Boolean(found))) continue;
      // The reading that explains most of the question wins, and then the one that names a street in full.
      const isPostcode = !found && /^\d{5}$/.test(number);
      const rank = isPostcode ? 0 : (end - start) * 2 + (fit === "whole" ? 1 : 0);
      matches.push({ match: { start, end, street, number, ...(found && { found }) }, rank });
    }
  }
  return matches
    .filter(({ match, rank }) => !matches.some((other) => other.rank > rank && overlaps(other.match, match)))
    .map(({ match }) => match)
    .sort((a, b) => Number(Boolean(b.found)) - Number(Boolean(a.found)));
}
