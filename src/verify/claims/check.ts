import { unique } from "../../base/collections.ts";
import type { Lexicon } from "../../model/lexicon.ts";
import { Evidence, Passage } from "./evidence.ts";
import { findClaims, sentenceSpans } from "./find-claims.ts";
import { refuseOversize } from "./limits.ts";
import { readSource } from "./sources.ts";

export { checkAttributed, type UnsupportedClaim } from "./attributed.ts";
export type { EvidenceItem } from "./dossier.ts";

/** Finds the specifics of a text that its sources, prose or serialised JSON, do not bear out. */
export function checkClaims(
  text: string,
  sources: string[],
  lexicon: Lexicon,
): { supported: boolean; unsupported: string[] } {
  refuseOversize(text, sources);
  const known = new Evidence(sources.flatMap(readSource).map((piece) => new Passage(piece)));
  const unsupported = sentenceSpans(text).flatMap(({ start, end }) => {
    const sentence = text.slice(start, end);
    return findClaims(sentence, { known, lexicon })
      .filter((claim) => !claim.holds(known))
      .map((claim) => sentence.slice(claim.start, claim.end));
  });
  return { supported: unsupported.length === 0, unsupported: unique(unsupported) };
}
