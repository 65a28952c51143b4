import type { Lexicon } from "../../model/lexicon.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { type Credit, creditsIn, readVisible } from "./citations.ts";
import type { Claim, ClaimKind } from "./claim.ts";
import { Dossier, type EvidenceItem } from "./dossier.ts";
import { Evidence, Passage } from "./evidence.ts";
import { findClaims, sentenceSpans } from "./find-claims.ts";
import { hasHours } from "./kinds/hours.ts";
import { quotationsIn } from "./kinds/quotations.ts";
import { refuseOversize } from "./limits.ts";
import { type Subjects, type Topic, Topics } from "./places.ts";
import { readSource } from "./sources.ts";

export interface UnsupportedClaim {
  /** An exact part of the text that was checked, starting at `start`. */
  text: string;
  start: number;
  kind: ClaimKind;
  /** `absent` from all the evidence, or found only for `another-place` or on `another-page` than the one cited. */
  reason: "absent" | "another-place" | "another-page";
}

type Fault = Span & Pick<UnsupportedClaim, "kind" | "reason">;

/** Why a claim fails, if it does. */
function faultOf(
  claim: Claim,
  subjects: Subjects,
  handles: string[],
  dossier: Dossier,
): Fault["reason"] | undefined {
  if (!claim.holds(dossier.evidence())) return "absent";
  if (claim.ambient) return undefined;
  const wholePages = claim.kind === "quotation";
  const places = subjects.length > 0 ? subjects : [undefined];
  if (!places.every((refs) => claim.holds(dossier.evidence({ refs, wholePages })))) return "another-place";
  if (handles.length === 0) return undefined;
  const besides = claim.locates ? "uncitable" : "computed";
  const isOnPage = (refs: string[] | undefined) =>
    claim.holds(dossier.evidence({ refs, wholePages, handles, besides })) &&
    // "Open until six" is computed, but from the hours on the page that is cited for it.
    (claim.kind !== "hours" || hasHours(dossier.evidence({ refs, handles })));
  return places.every(isOnPage) ? undefined : "another-page";
}

/** Citations of no page at all, or of a page about none of the places in play. */
function strayCitations(credits: Credit[], refs: string[], dossier: Dossier): Fault[] {
  return credits
    .flatMap(({ citations }) => citations)
    .flatMap(({ start, end, handle }): Fault[] => {
      if (!dossier.items.some((item) => item.handle === handle))
        return [{ start, end, kind: "citation", reason: "absent" }];
      const isStray =
        refs.length > 0 &&
        dossier.evidence({ refs, handles: [handle], wholePages: true }).passages.length === 0;
      return isStray ? [{ start, end, kind: "citation", reason: "another-place" }] : [];
    });
}

function inside<T extends Span>(spans: T[], { start, end }: Span): T[] {
  return spans
    .filter((span) => span.start >= start && span.start < end)
    .map((span) => ({ ...span, start: span.start - start, end: Math.min(span.end, end) - start }));
}

const subjectsAt = (topics: Topic[], at: number) =>
  topics.findLast(({ start }) => start <= at)?.subjects ?? [];

/**
 * Checks an answer that cites with `[label](handle)`: each specific must stand in the evidence for the place
 * that its sentence is about, and on the page that it cites. `subjects` are the pinned refs, the main one first.
 */
export function checkAttributed(
  text: string,
  evidence: EvidenceItem[],
  { question, subjects, lexicon }: { question: string; subjects: string[]; lexicon: Lexicon },
): UnsupportedClaim[] {
  refuseOversize(text, [question, ...evidence.map((item) => item.text)]);
  const visible = readVisible(text);
  const dossier = new Dossier(evidence);
  const asked = new Evidence(readSource(question).map((piece) => new Passage(piece)));
  const quotations = quotationsIn(visible.text);
  const mentions = dossier.finder
    .mentionsIn(visible.text)
    .filter((mention) => !quotations.some((span) => span.start < mention.start && mention.start < span.end));
  const speakers = new Topics(subjects[0]);

  return sentenceSpans(visible.text, [...mentions, ...visible.citations]).flatMap((span) => {
    const sentence = visible.text.slice(span.start, span.end);
    const [names, labels] = [inside(mentions, span), inside(visible.citations, span)];
    const topics = speakers.of(sentence, names);
    const credits = creditsIn(sentence, labels);
    const faults = findClaims(sentence, { known: dossier.evidence(), lexicon, names, labels }).flatMap(
      (claim): Fault[] => {
        if (claim.repeatable && claim.holds(asked)) return [];
        const handles = credits
          .filter((credit) => overlaps(credit, claim))
          .flatMap(({ citations }) => citations.map(({ handle }) => handle));
        const reason = faultOf(claim, subjectsAt(topics, claim.start), handles, dossier);
        return reason ? [{ ...claim, reason }] : [];
      },
    );
    const inPlay = [
      ...topics.flatMap((topic) => topic.subjects.flat()),
      ...names.flatMap(({ refs }) => refs),
    ];
    return [...faults, ...strayCitations(credits, inPlay, dossier)].map(({ start, end, kind, reason }) => {
      const from = visible.origins[span.start + start] ?? text.length;
      const to = end > start ? (visible.origins[span.start + end - 1] ?? from) + 1 : from;
      return { text: text.slice(from, to), start: from, kind, reason };
    });
  });
}
