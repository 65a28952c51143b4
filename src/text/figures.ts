import { unique } from "../base/collections.ts";

/** Digits with the separators inside them: 5, 2.5, 1,200, 09:30. */
const FIGURE = /\p{Nd}+(?:[.,:]\p{Nd}+)*/gu;

/** The figures in a text, whole and as written. */
export function figuresIn(text: string): string[] {
  // In "10:00-12:00,14:00-18:00" the comma parts two times.
  return (text.match(FIGURE) ?? []).flatMap((figure) =>
    figure.includes(":") ? figure.split(",") : [figure],
  );
}

/** The figures of a text that no evidence has in the same spelling. 150 and 2.5 do not support 5. */
export function unsupportedFigures(text: string, evidence: string[]): string[] {
  const known = new Set(evidence.flatMap(figuresIn));
  return unique(figuresIn(text).filter((figure) => !known.has(figure)));
}
