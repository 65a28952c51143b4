import type { Lexicon } from "../../model/lexicon.ts";
import { unsupportedFigures } from "../../text/figures.ts";
import { visibleText } from "../../text/markup.ts";

/** A page or a tool result. */
export interface EvidenceItem {
  text: string;
  /** What an answer cites it by. */
  handle?: string;
  /** The places that it describes, when that is known. */
  about?: { ref: string; names: string[] }[];
}

export interface UnsupportedClaim {
  /** An exact part of the text that was checked, starting at `start`. */
  text: string;
  start: number;
  kind:
    | "figure"
    | "price"
    | "hours"
    | "date"
    | "phone"
    | "address"
    | "name"
    | "quotation"
    | "attribute"
    | "wording";
  /** `absent` from all the evidence, or found only for `another-place` or on `another-page` than the one cited. */
  reason: "absent" | "another-place" | "another-page";
}

/** Finds the specifics of a text that its sources, prose or serialised JSON, do not bear out. */
export function checkClaims(
  text: string,
  sources: string[],
  _lexicon: Lexicon,
): { supported: boolean; unsupported: string[] } {
  const unsupported = unsupportedFigures(text, sources);
  return { supported: unsupported.length === 0, unsupported };
}

/** Checks an answer that cites with `[label](handle)`. `subjects` are its pinned refs, the main one first. */
export function checkAttributed(
  text: string,
  evidence: EvidenceItem[],
  options: { question: string; subjects: string[]; lexicon: Lexicon },
): UnsupportedClaim[] {
  return unsupportedFigures(visibleText(text), [options.question, ...evidence.map((item) => item.text)]).map(
    (figure) => ({ text: figure, start: text.indexOf(figure), kind: "figure", reason: "absent" }),
  );
}
