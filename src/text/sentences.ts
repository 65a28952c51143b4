import type { Span } from "./words.ts";

const BOUNDARY = /(?<![.!?…。])([.!?…。]+["”’)]*)\s+(?=["“‘(]?[\p{Lu}\p{Lo}\p{N}\p{Sc}])|\n+/gu;
const ABBREVIATION =
  /(?:^|[\s(.])(?:\p{Lu}|St|Ste|Sta|Sto|Mt|Ft|Dr|Mr|Mrs|Ms|Jr|Sr|Jl|Av|Avda|No|Nr|Rs|Rp|Gen|Col|Capt|Prof|Rev|Fr|no|nr|ul|vs|ca|c|approx|incl|tel|[ei]\.[ge])\.$/u;

/** Splits prose into sentences. Each is an exact part of the text, so it can be quoted. */
export function sentences(text: string): string[] {
  const found: string[] = [];
  let start = 0;
  for (const { 0: boundary, 1: stop = "", index } of text.matchAll(BOUNDARY)) {
    const end = index + stop.length;
    if (!boundary.includes("\n") && ABBREVIATION.test(text.slice(Math.max(start, end - 8), end))) continue;
    found.push(text.slice(start, end));
    start = index + boundary.length;
  }
  found.push(text.slice(start));
  return found.map((sentence) => sentence.trim()).filter(Boolean);
}

export function sentenceSpans(text: string): Span[] {
  let end = 0;
  return sentences(text).map((sentence) => {
    const start = text.indexOf(sentence, end);
    end = start + sentence.length;
    return { start, end };
  });
}

/** The bounds of the sentence around a position. */
export function sentenceAt(text: string, position: number): [start: number, end: number] {
  const span = sentenceSpans(text).find(({ end }) => position < end);
  return span ? [span.start, span.end] : [position, position];
}
