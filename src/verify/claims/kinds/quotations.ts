import { type Span, words } from "../../../text/words.ts";
import { before, type Claim, spansOf } from "../claim.ts";
import type { Passage } from "../evidence.ts";

const QUOTATION = /“(?:[^“”]|“[^“”]{0,200}”){1,2000}”|(?<![\w"])"(?=\S)[^"\n]{1,2000}"|«[^«»]{1,2000}»/g;
const OMISSION = /…|\.{3}|\[[^\]]{0,40}\]/;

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
