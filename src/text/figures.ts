import { unique } from "../base/collections.ts";

/** Digits with the separators inside them: 5, 2.5, 1,200, 09:30. */
const FIGURE = /\p{Nd}+(?:[.,:]\p{Nd}+)*/gu;
const GROUPED = /^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const CLOCK = /^(\d\d?):(\d\d)$/;

/** The figures in a text, whole and as written. */
export function figuresIn(text: string): string[] {
  return (text.match(FIGURE) ?? []).flatMap((figure) =>
    // In "10:00-12:00,14:00-18:00" the comma parts two times.
    figure.includes(":") ? figure.split(",") : [figure],
  );
}

/** One form for the spellings of a value that cannot be mistaken: 2,943 and 2943, 9:00 and 09:00, 2.50 and 2.5. */
function canonical(figure: string): string {
  const clock = CLOCK.exec(figure);
  if (clock) return `${Number(clock[1])}:${clock[2]}`;
  const plain = GROUPED.test(figure) ? figure.replaceAll(",", "") : figure;
  return /^\d+[.,]\d\d?$/.test(plain) ? String(Number(plain.replace(",", "."))) : plain;
}

/** The figures of a text that stand in none of the evidence. A part is no support: 150 and 2.5 do not hold 5. */
export function unsupportedFigures(text: string, evidence: string[]): string[] {
  const known = new Set(evidence.flatMap(figuresIn).map(canonical));
  return unique(figuresIn(text).filter((figure) => !known.has(canonical(figure))));
}
