import { sentences } from "../../text/sentences.ts";

/** A sentence of prose, or one value of a record. */
export interface Piece {
  text: string;
  /** The keys that lead to a value, as lower-case words, outermost first. Prose has none. */
  path: string[];
  /** Refs and names of the records or the row that it stands in, innermost first. */
  labels: string[];
  /** Pieces of one line of prose, or of one value, share this. */
  paragraph: object;
  /** It is the number of items in a list. */
  isTally?: boolean;
}

const MAX_DEPTH = 32;
/** A longer value is prose, of which its key says little. */
const LONGEST_VALUE = 200;
/** A text with no full stops is read a stretch at a time, which keeps the work linear. */
const STRETCH = /.{1,1000}(?:\s|$)|.{1,1000}/gs;
const REF = /^[NWRG]-?\d+\b/;
const TAG_START = /(?<=^|\s)[a-z][\w:-]{0,60}=/;
const NEXT_TAG = /; (?=[A-Za-z][\w:-]{0,60}=)/;

/** `outdoorSeating`, `outdoor_seating` and `outdoor:seating` are all "outdoor seating". */
function keyWords(key: string): string {
  return key
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}

function prose(text: string, labels: string[]): Piece[] {
  const paragraph = {};
  return sentences(text)
    .flatMap((sentence) => sentence.match(STRETCH) ?? [])
    .map((sentence) => ({ text: sentence, path: [], labels, paragraph }));
}

function field(text: string, path: string[], labels: string[]): Piece[] {
  const isProse =
    path.length === 0 ||
    text.length > 5 * LONGEST_VALUE ||
    (text.length > LONGEST_VALUE && /\p{Ll}{3}[.!?]\s/u.test(text));
  return isProse ? prose(text, labels) : [{ text, path, labels, paragraph: {} }];
}

function parsed(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

function flattened(value: unknown, path: string[], labels: string[], depth = 0): Piece[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) {
    const tally = { text: String(value.length), path, labels, paragraph: {}, isTally: true };
    return [tally, ...value.flatMap((item) => flattened(item, path, labels, depth + 1))];
  }
  if (typeof value !== "object" || value === null) return field(String(value), path, labels);
  const { ref, name } = value as Record<string, unknown>;
  const own = [...[ref, name].filter((label) => typeof label === "string"), ...labels];
  return Object.entries(value).flatMap(([key, item]) =>
    REF.test(key)
      ? flattened(item, path, [key, ...own], depth + 1)
      : flattened(item, [...path, keyWords(key)], own, depth + 1),
  );
}

function readLine(line: string): Piece[] {
  const record = parsed(line);
  if (record) return flattened(record, [], []);
  const ref = REF.exec(line.trim())?.[0];
  if (ref) return [{ text: line.trim().slice(ref.length), path: [], labels: [ref], paragraph: {} }];
  const start = line.search(TAG_START);
  if (start < 0) return prose(line, []);
  const tags = line
    .slice(start)
    .split(NEXT_TAG)
    .map((tag) => [tag.slice(0, tag.indexOf("=")), tag.slice(tag.indexOf("=") + 1)] as const);
  const labels = tags.filter(([key]) => key === "name").map(([, name]) => name);
  return [
    ...prose(line.slice(0, start), []),
    ...tags.flatMap(([key, value]) => field(value, [keyWords(key)], labels)),
  ];
}

/** Reads JSON, or else lines of JSON, of `key=value; …` tags, of rows that start with a ref, and of prose. */
export function readSource(text: string): Piece[] {
  const record = parsed(text);
  return record ? flattened(record, [], []) : text.split(/[\r\n]+/).flatMap(readLine);
}
