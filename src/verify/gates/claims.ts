import { figuresIn } from "../../text/figures.ts";
import { checkAttributed, type EvidenceItem, type UnsupportedClaim } from "../claims/check.ts";
import { allNames, asRetrieved, type Draft } from "../draft.ts";
import type { Fact } from "../retrieval.ts";
import type { Failure } from "../verdict.ts";

const REASONS: Record<UnsupportedClaim["reason"], string> = {
  absent: "states something that nothing retrieved says",
  "another-place": "states of one place what was retrieved for another",
  "another-page": "credits a page with something that it does not say",
};

function unsupportedBy(
  facts: Fact[],
  { prose, pins, request, retrieval, context }: Draft,
): UnsupportedClaim[] {
  const evidence = facts.map(({ text, handle, about, computed }, index): EvidenceItem => {
    const place = about && asRetrieved(about, retrieval);
    return {
      text,
      handle: computed ? `c${index + 1}` : handle,
      about: place && [{ ref: place.ref, names: [...allNames(place), ...allNames(about)] }],
    };
  });
  const subjects = pins.map(({ ref }) => ref);
  return checkAttributed(prose, evidence, { question: request.text, subjects, lexicon: context.lexicon });
}

/** `notOffsets` are figures that must stand without the distances from searches' anchors. */
export function checkSpecifics(draft: Draft, facts: Fact[], notOffsets: string[]): Failure[] {
  const unsupported = unsupportedBy(facts, draft);
  const others = facts.filter(({ computed }) => computed !== "offset");
  const borrowed = (notOffsets.length > 0 ? unsupportedBy(others, draft) : []).filter(
    ({ text, start }) =>
      figuresIn(text).some((figure) => notOffsets.includes(figure)) &&
      !unsupported.some((claim) => claim.start === start),
  );
  return [
    ...unsupported.map(({ text, reason }): Failure => ({ gate: "claim", reason: REASONS[reason], text })),
    ...borrowed.map(
      ({ text }): Failure => ({
        gate: "claim",
        reason: "reuses a search's distance as another length",
        text,
      }),
    ),
  ];
}
