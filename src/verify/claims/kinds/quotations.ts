import { isStopWord, type Span, tokenize, words } from "../../../text/words.ts";
import { before, type Claim, spansOf } from "../claim.ts";
import type { Evidence, Passage } from "../evidence.ts";

const QUOTATION = /“(?:[^“”]|“[^“”]{0,200}”){1,2000}”|(?<![\w"])"(?=\S)[^"\n]{1,2000}"|«[^«»]{1,2000}»/g;
const OMISSION = /…|\.{3}|\[[^\]]{0,40}\]/;

const COPIED = { words: 8, telling: 4 };

function runningText(passages: Passage[]): string {
  return ` ${passages.flatMap((passage) => passage.words).join(" ")} `;
}

export function quotationsIn(text: string): Span[] {
  return spansOf(text, QUOTATION);
}

/** Quoted words must stand in the evidence in that order. Case and punctuation may differ, and … omits. */
export function quotationClaim(span: Span, text: string): Claim {
  const parts = text
    .slice(span.start, span.end)
    .split(OMISSION)
    .map((part) => words(part).join(" "))
    .filter(Boolean);
  const isReported = /\b(?:says?|said|calls? it|describe[sd]|reads|writes|wrote|notes?)\b|: $/.test(
    before(text, span.start),
  );
  return {
    ...span,
    kind: "quotation",
    holds: (evidence) => parts.every((part) => evidence.derived(runningText).includes(` ${part} `)),
    repeatable: !isReported,
  };
}

/** A run of words copied from the evidence is a quotation without the marks, and belongs where it was found. */
export function copiedClaims(rest: string, known: Evidence): Claim[] {
  const tokens = tokenize(rest);
  for (let i = 0; i + COPIED.words <= tokens.length; i++) {
    const run = tokens.slice(i, i + COPIED.words);
    if (run.filter(({ word }) => !isStopWord(word)).length < COPIED.telling) continue;
    const text = ` ${run.map(({ word }) => word).join(" ")} `;
    const holds = (evidence: Evidence) => evidence.derived(runningText).includes(text);
    if (holds(known))
      return [{ start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0, kind: "wording", holds }];
  }
  return [];
}
