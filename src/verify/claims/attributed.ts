import type { Lexicon } from "../../model/lexicon.ts";
import { overlaps, type Span, words } from "../../text/words.ts";
import { type Credit, creditsIn, readVisible } from "./citations.ts";
import { after, blanked, type Claim, type ClaimKind } from "./claim.ts";
import { Dossier, type EvidenceItem } from "./dossier.ts";
import { Evidence, Passage } from "./evidence.ts";
import { findClaims, sentenceSpans } from "./find-claims.ts";
import { hasHours } from "./kinds/hours.ts";
import { copiedClaims, quotationsIn } from "./kinds/quotations.ts";
import { isEchoed, NEW_MATTER } from "./kinds/wording.ts";
import { refuseOversize } from "./limits.ts";
import { type Mention, type Subjects, type Topic, Topics } from "./places.ts";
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

const PREDICATE = /^(?:\**,? (?:which )?(?:is|are|has|opens?|closes|costs|charges|serves|offers)\b|:)/;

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

/** Citations of no page at all, or of one that has neither the places in play nor the words credited to it. */
function strayCitations(
  { citations }: Credit,
  credited: string,
  refs: string[],
  dossier: Dossier,
  lexicon: Lexicon,
): Fault[] {
  return citations.flatMap(({ start, end, handle }): Fault[] => {
    if (!dossier.items.some((item) => item.handle === handle))
      return [{ start, end, kind: "citation", reason: "absent" }];
    if (refs.length === 0 || dossier.speaksOf(handle, refs)) return [];
    const page = dossier.evidence({ refs, handles: [handle] });
    return isEchoed(credited, page, lexicon)
      ? []
      : [{ start, end, kind: "citation", reason: "another-place" }];
  });
}

/** "A café" does not name the place called Café. */
function isCommonNoun({ start, end, refs }: Mention, text: string, pinned: string[]): boolean {
  return /^[\p{Ll}\s]+$/u.test(text.slice(start, end)) && !refs.some((ref) => pinned.includes(ref));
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
  const pinnedText = dossier.wordsOf(subjects);
  // A place that the pinned one's own listing names is part of its description, until something is said of it.
  const isAside = ({ start, end, refs }: Mention) =>
    !refs.some((ref) => subjects.includes(ref)) &&
    !PREDICATE.test(after(visible.text, end)) &&
    pinnedText.includes(` ${words(visible.text.slice(start, end)).join(" ")} `);
  const mentions = dossier.finder
    .mentionsIn(visible.text)
    .filter((mention) => !isCommonNoun(mention, visible.text, subjects))
    .map((mention) => ({ ...mention, isLandmark: mention.isLandmark || isAside(mention) }))
    .filter((mention) => !quotations.some((span) => span.start < mention.start && mention.start < span.end));
  const speakers = new Topics(subjects);

  return sentenceSpans(visible.text, [...mentions, ...visible.citations]).flatMap((span) => {
    const sentence = visible.text.slice(span.start, span.end);
    const [names, labels] = [inside(mentions, span), inside(visible.citations, span)];
    const topics = speakers.of(sentence, names);
    const credits = creditsIn(sentence, labels);
    const known = dossier.evidence();
    const claims = [
      ...findClaims(sentence, { known, lexicon, names, labels, newMatter: NEW_MATTER.answer }),
      ...copiedClaims(blanked(sentence, [...labels, ...quotationsIn(sentence)]), known),
    ];
    const faults = claims.flatMap((claim): Fault[] => {
      if (claim.repeatable && claim.holds(asked)) return [];
      const handles = credits
        .filter((credit) => overlaps(credit, claim))
        .flatMap(({ citations }) => citations.map(({ handle }) => handle));
      const reason = faultOf(claim, subjectsAt(topics, claim.start), handles, dossier);
      return reason ? [{ ...claim, reason }] : [];
    });
    const inPlay = [
      ...topics.flatMap((topic) => topic.subjects.flat()),
      ...names.flatMap(({ refs }) => refs),
    ];
    const strays = credits.flatMap((credit) => {
      const credited = blanked(sentence, labels).slice(credit.start, credit.end);
      return strayCitations(credit, credited, inPlay, dossier, lexicon);
    });
    return [...faults, ...strays].map(({ start, end, kind, reason }) => {
      const from = visible.origins[span.start + start] ?? text.length;
      const to = end > start ? (visible.origins[span.start + end - 1] ?? from) + 1 : from;
      return { text: text.slice(from, to), start: from, kind, reason };
    });
  });
}
