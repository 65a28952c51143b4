import type { Lexicon } from "../../model/lexicon.ts";
import { sentences } from "../../text/sentences.ts";
import type { Span } from "../../text/words.ts";
import { blanked, type Claim, type Sentence } from "./claim.ts";
import type { Evidence } from "./evidence.ts";
import { attributeClaims } from "./kinds/attributes.ts";
import { contactClaims } from "./kinds/contacts.ts";
import { dateClaims } from "./kinds/dates.ts";
import { figureClaims } from "./kinds/figures.ts";
import { hoursClaims } from "./kinds/hours.ts";
import { nameClaims } from "./kinds/names.ts";
import { quotationClaim, quotationsIn } from "./kinds/quotations.ts";
import { NEW_MATTER, type NewMatter, wordingClaims } from "./kinds/wording.ts";
import { readSpecifics } from "./specifics.ts";

/** Sentences as spans. Neither a quotation nor any of the `whole` spans is ever cut in two. */
export function sentenceSpans(text: string, whole: Span[] = []): Span[] {
  const interiors = [...whole, ...quotationsIn(text)].map(({ start, end }) => ({
    start: start + 1,
    end: /[.!?…]["”»]$/.test(text.slice(end - 2, end)) ? end - 2 : end,
  }));
  const masked = blanked(text, interiors);
  let at = 0;
  return sentences(masked).map((sentence) => {
    const start = masked.indexOf(sentence, at);
    at = start + sentence.length;
    return { start, end: at };
  });
}

interface Setting {
  /** All the evidence, whose keys tell what else can be claimed. */
  known: Evidence;
  lexicon: Lexicon;
  /** Names of known places, which claim nothing. */
  names?: Span[];
  /** Citations' labels, whose words name a page and whose figures still count. */
  labels?: Span[];
  newMatter?: NewMatter;
}

/** Every specific in one sentence, in order. */
export function findClaims(whole: string, setting: Setting): Claim[] {
  const { known, lexicon, names = [], labels = [], newMatter = NEW_MATTER.prose } = setting;
  const quotations = quotationsIn(whole);
  // A "not" or an "open" inside a name or a quotation does not govern the words around it.
  const text = blanked(whole, [...quotations, ...names]);
  const { contacts, dates, openings, quantities, rest } = readSpecifics(text);
  const sentence: Sentence = { text, rest: blanked(rest, labels), lexicon };
  const inLabel = ({ start }: Span) => labels.some((label) => label.start <= start && start < label.end);
  const isCommand = ({ start }: Span) => whole.startsWith("godwit ", start + 1);
  const claims = [
    ...quotations
      .filter((span) => !inLabel(span) && !isCommand(span))
      .map((span) => quotationClaim(span, whole)),
    ...contactClaims(contacts.filter((contact) => contact.kind === "phone" || !inLabel(contact))),
    ...dateClaims(dates, sentence),
    ...hoursClaims(openings, sentence),
    ...figureClaims(
      quantities.filter((quantity) => quantity.unit || !inLabel(quantity)),
      sentence,
    ),
    ...attributeClaims(sentence, known),
  ];
  const named = nameClaims(sentence);
  sentence.rest = blanked(sentence.rest, named);
  return [...claims, ...named, ...wordingClaims(sentence, newMatter)].sort((a, b) => a.start - b.start);
}
