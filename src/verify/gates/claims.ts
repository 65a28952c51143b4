import { figuresIn } from "../../text/figures.ts";
import { checkAttributed, type EvidenceItem, type UnsupportedClaim } from "../claims/check.ts";
import { spansOf } from "../claims/claim.ts";
import { allNames, asRetrieved, type Draft, isArea } from "../draft.ts";
import type { Fact } from "../retrieval.ts";
import type { Failure, Gate } from "../verdict.ts";

const PARAGRAPH = /.+(?:\n.+)*/g;
const LINK = /\]\(w\d+\)/;
const REASONS: Record<UnsupportedClaim["reason"], string> = {
  absent: "states something that nothing retrieved says",
  "another-place": "states of one place what was retrieved for another",
  "another-page": "credits a page with something that it does not say",
};

function unsupportedBy(
  facts: Fact[],
  { prose, pins, request, retrieval, context }: Draft,
): UnsupportedClaim[] {
  const evidence = facts.map(({ text, handle, about, names = [], computed }, index): EvidenceItem => {
    const place = about && asRetrieved(about, retrieval);
    const mentioned = names
      .flatMap((ref) => context.library.place(ref) ?? [])
      .filter((each) => !isArea(each))
      .map((each) => ({ ref: asRetrieved(each, retrieval).ref, names: allNames(each) }));
    return {
      text,
      mentioned,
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
  /** The claims that hold only thanks to some of the facts. */
  const restingOn = (isNeeded: (fact: Fact) => boolean) => {
    const others = facts.filter((fact) => !isNeeded(fact));
    const claims = others.length < facts.length ? unsupportedBy(others, draft) : [];
    return claims.filter(({ start }) => !unsupported.some((claim) => claim.start === start));
  };
  const borrowed = restingOn(({ computed }) => notOffsets.length > 0 && computed === "offset").filter(
    ({ text }) => figuresIn(text).some((figure) => notOffsets.includes(figure)),
  );
  const linkless = spansOf(draft.prose, PARAGRAPH).filter(
    ({ start, end }) => !LINK.test(draft.prose.slice(start, end)),
  );
  const uncredited = restingOn(({ handle }) => linkless.length > 0 && !!handle).filter(
    ({ text, start, kind }) =>
      kind !== "wording" &&
      /\d/.test(text) &&
      linkless.some((part) => part.start <= start && start < part.end),
  );
  const fault =
    (gate: Gate, reason: string) =>
    ({ text }: UnsupportedClaim) => ({ gate, reason, text });
  return [
    ...unsupported.map((claim) => fault("claim", REASONS[claim.reason])(claim)),
    ...borrowed.map(fault("claim", "reuses a search's distance as another length")),
    ...uncredited.map(fault("credit", "has a paragraph with a page's figures and no link to it")),
  ];
}
