import { sortedBy, sumBy, unique } from "../../base/collections.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import type { Encoder, Perusal } from "../../model/encoder.ts";
import { namesOf } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { sentenceAt } from "../../text/sentences.ts";
import { words } from "../../text/words.ts";
import type { Context } from "../context.ts";
import type { Request } from "../question/request.ts";
import { type Evidence, matchSnippets, type Subject } from "./evidence.ts";
import { type Snippet, snippetsOf } from "./snippets.ts";

// What the reader is shown of a place. A change here needs the reader trained again.

export interface Passage {
  heading: string;
  /** In their sources' order. */
  snippets: Snippet[];
}

const MOST_CHARACTERS = 600;
const LONGEST_VALUE = 120;

/** Patterns find these, and they are costly to spell out. */
export const isContact = ({ answers }: Snippet) => /^(?:phone|email|website)$/.test(answers ?? "");

function headingOf(place: Place, nameSaid: string): string {
  const [listing] = place.listings ?? [];
  const names = unique([listing?.name ?? place.tags["name:en"] ?? place.name, nameSaid || listing?.alt]);
  return `${[...names, kindLabel(place.kinds[0] ?? ""), place.town].filter(Boolean).join(", ")}.`;
}

function labelOf(snippet: Snippet): string | undefined {
  if (snippet.from === "tag") return snippet.keys[0]?.replace(/[:_]/g, " ");
  return /^(?:opening hours|check \w+)/.exec(snippet.about)?.[0] ?? snippet.answers;
}

export function partOf(snippet: Snippet): string {
  return snippet.about ? `${labelOf(snippet)}: ${snippet.text.slice(0, LONGEST_VALUE)}.` : snippet.text;
}

/** As much as there is room for: what matches the question, what runs on from it, and how the text opens. */
function mostBearing(evidence: Evidence[]): Snippet[] {
  const bearing = ({ features }: Evidence, next?: Evidence) => {
    const { softShare = 0, meaning = 0, afterMatch = 0, shaped = 0, depth = 0, listing = 0 } = features;
    const beside = Math.max(afterMatch, next?.features.midSentence ? (next.features.softShare ?? 0) : 0);
    return softShare + meaning + 0.4 * beside + 0.3 * shaped + 0.15 * listing - 0.05 * depth;
  };
  let room = MOST_CHARACTERS;
  const kept = sortedBy(evidence.entries(), ([i, each]) => -bearing(each, evidence[i + 1])).filter(
    ([, each]) => {
      const hadRoom = room > 0;
      room -= partOf(each.snippet).length;
      return hadRoom;
    },
  );
  return sortedBy(kept, ([i]) => i).map(([, { snippet }]) => snippet);
}

export function passageOf(subject: Subject, request: Request, context: Context): Passage {
  const heading = headingOf(subject.place, subject.name.name);
  const all = snippetsOf(subject.place).filter((snippet) => !isContact(snippet));
  if (sumBy(all, (snippet) => partOf(snippet).length) <= MOST_CHARACTERS) return { heading, snippets: all };
  const { evidence } = matchSnippets(subject, request, context);
  return { heading, snippets: mostBearing(evidence.filter(({ snippet }) => !isContact(snippet))) };
}

/** Prose tells of several places in a breath, so a sentence that does not name this one may be about another. */
export function isAboutOther(snippet: Snippet, place: Place): boolean {
  if (snippet.from !== "mention") return false;
  const { excerpt, offset } = snippet;
  const said = new Set(words(excerpt.text.slice(...sentenceAt(excerpt.text, offset))));
  return !namesOf(place).some((name) => words(name).every((word) => said.has(word)));
}

export function peruse({ heading, snippets }: Passage, request: Request, encoder: Encoder): Promise<Perusal> {
  return encoder.peruse(request.text, heading, snippets.map(partOf));
}
