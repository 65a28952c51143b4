import type { Lexicon } from "../../model/lexicon.ts";
import type { Span } from "../../text/words.ts";
import type { Evidence } from "./evidence.ts";

export type ClaimKind =
  | "figure"
  | "price"
  | "hours"
  | "date"
  | "phone"
  | "link"
  | "address"
  | "name"
  | "quotation"
  | "attribute"
  | "wording"
  | "citation";

/** One specific in a sentence, and the test that evidence must pass to bear it out. */
export interface Claim extends Span {
  kind: ClaimKind;
  holds(evidence: Evidence): boolean;
  /** It says which place is meant or where that is, which a tool result may back beside a cited page. */
  locates?: boolean;
  /** It names the surroundings ("in Porto"), so any of the evidence will do. */
  ambient?: boolean;
  /** It sets terms ("within 500 m") and asserts nothing, so it may come from the question. */
  repeatable?: boolean;
}

/** A sentence on its way through the finders, each of which blanks out of `rest` what it has dealt with. */
export interface Sentence {
  readonly text: string;
  rest: string;
  readonly lexicon: Lexicon;
}

/** Neither a letter nor a space, so that no pattern reads across it. */
export const BLANK = "░";

export function blanked(text: string, spans: Span[]): string {
  if (spans.length === 0) return text;
  let [result, at] = ["", 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= at) continue;
    result += text.slice(at, Math.max(at, start)) + BLANK.repeat(end - Math.max(at, start));
    at = end;
  }
  return result + text.slice(at);
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

/** Every match of a global pattern that never matches nothing. `matchAll` would copy the pattern each time. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

export function spansOf(text: string, pattern: RegExp): Span[] {
  return matchesOf(text, pattern).map(spanOf);
}

/** The text just before a position: enough for any cue, and short enough for patterns that end in `$`. */
export function before(text: string, at: number, length = 40): string {
  return text.slice(Math.max(0, at - length), at);
}

export function after(text: string, at: number, length = 40): string {
  return text.slice(at, at + length);
}

export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}
