import type { Span } from "../../text/words.ts";

/** What places can be compared by. `hours` has no winner: the hours themselves answer. */
export type Quality = "distance" | "height" | "age" | "size" | "length" | "price" | "stars" | "hours";

/** A comparative or a superlative. */
export interface Degree extends Span {
  quality: Quality;
  /** The place with more of the quality is wanted. */
  more: boolean;
  superlative: boolean;
}

const DEGREES: [quality: Quality, more: string, less: string][] = [
  ["distance", "f[au]rth(?:er|est)(?: away)?", "(?:clos|near)(?:er|est)"],
  ["height", "(?:high|tall)(?:er|est)(?![- ]rated)", "low(?:er|est)(?! price)"],
  ["age", "old(?:er|est)", "(?:new|young)(?:er|est)|mo(?:re|st) recent"],
  ["size", "(?:bigg|larg)(?:er|est)", "small(?:er|est)"],
  ["length", "long(?:er|est)", "short(?:er|est)"],
  ["price", "mo(?:re|st) expensive|(?:dear|prici)(?:er|est)", "cheap(?:er|est)|le(?:ss|ast) expensive"],
  ["stars", "mo(?:re|st) stars", "few(?:er|est) stars"],
];
const HOURS =
  /\b(?:clos(?:es?|ing)|shuts?|(?:stays? )?opens?) (?:(?:lat|earli|soon|long)(?:er|est)|first|last)\b/i;
const PATTERNS = [
  { quality: "hours" as const, more: true, pattern: HOURS },
  ...DEGREES.flatMap(([quality, ...sides]) =>
    sides.map((side, i) => ({
      quality,
      more: i === 0,
      pattern: new RegExp(String.raw`\b(?:${side})\b`, "i"),
    })),
  ),
];

export function findDegree(text: string): Degree | undefined {
  for (const { quality, more, pattern } of PATTERNS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const span = { start: match.index, end: match.index + match[0].length };
    return { ...span, quality, more, superlative: /st\b/i.test(match[0]) };
  }
  return undefined;
}
