import type { Excerpt, Place } from "../../pack/records.ts";
import type { Evidence } from "../../search/read/evidence.ts";
import type { ProseSnippet, Snippet } from "../../search/read/snippets.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { sentenceAt } from "../../text/sentences.ts";
import type { Ledger } from "../ledger.ts";
import { capitalised, clipped, quoted } from "./phrases.ts";
import { nameOf } from "./places.ts";

/** A stretch of an excerpt. */
interface Quote {
  excerpt: Excerpt;
  start: number;
  end: number;
  opensSentence: boolean;
}

/** A runner-up is quoted too when it has this chance of being the answer. */
const WORTH_QUOTING = 0.07;
const LONGEST_VALUE = 200;
const PERISHABLE = /^(?:phone|price|time|checkin)$/;

export function isProse(snippet: Snippet): snippet is ProseSnippet {
  return snippet.from === "listing" || snippet.from === "mention";
}

function quoteOf({ excerpt, offset, text, opensSentence }: ProseSnippet): Quote {
  return { excerpt, start: offset, end: offset + text.length, opensSentence };
}

const lengthOf = (quotes: Quote[]) => quotes.reduce((sum, { start, end }) => sum + end - start + 4, 0);

/** Adds a piece, joined to a neighbour where that keeps the best words early. */
function withPiece(quotes: Quote[], piece: Quote, promptly: number): Quote[] {
  const sameText = quotes.filter(({ excerpt }) => excerpt === piece.excerpt);
  const before = sameText.find(({ end }) => Math.abs(piece.start - end) <= 2);
  const after = sameText.find(
    ({ start, end }) => Math.abs(start - piece.end) <= 2 && end - piece.start <= promptly,
  );
  if (before) return quotes.map((quote) => (quote === before ? { ...before, end: piece.end } : quote));
  if (after) return quotes.map((quote) => (quote === after ? { ...piece, end: after.end } : quote));
  return [...quotes, piece];
}

/** Grows quotes to whole sentences as far as there is room. */
function completed(quotes: Quote[], room: number, promptly: number): Quote[] {
  let spare = room - lengthOf(quotes);
  const isFree = (quote: Quote, start: number, end: number) =>
    !quotes.some(
      (other) => other !== quote && other.excerpt === quote.excerpt && other.start < end && start < other.end,
    );
  return quotes.map((quote, index) => {
    let { start, end, opensSentence } = quote;
    const [first] = sentenceAt(quote.excerpt.text, start);
    const [, last] = sentenceAt(quote.excerpt.text, end - 1);
    if (start - first <= spare && (index > 0 || end - first <= promptly) && isFree(quote, first, start)) {
      [spare, start, opensSentence] = [spare - (start - first), first, true];
    }
    const delaysNext = index < quotes.length - 1 && promptly < room && last - end > 30;
    if (!delaysNext && last - end <= spare && isFree(quote, end, last))
      [spare, end] = [spare - (last - end), last];
    return { ...quote, start, end, opensSentence };
  });
}

/**
 * The best prose among the evidence in quotation marks, with the link that cites it.
 * For a fact, the best words end within `lead` characters even at the cost of starting in mid-sentence;
 * a description reads better "whole".
 */
export function quotation(
  evidence: Pick<Evidence, "snippet" | "chance">[],
  room: number,
  lead: number | "whole",
  ledger: Ledger,
) {
  const [best, ...others] = evidence.filter(({ snippet }) => isProse(snippet));
  if (!best) return undefined;
  const [isFact, promptly] = lead === "whole" ? [false, room] : [true, lead];
  const first = quoteOf(best.snippet as ProseSnippet);
  let quotes = [{ ...first, end: first.start + clipped(best.snippet.text, room).length }];
  for (const { snippet, chance } of others.slice(0, 2)) {
    const piece = quoteOf(snippet as ProseSnippet);
    const longer = withPiece(quotes, piece, promptly);
    const isWorthIt = chance >= WORTH_QUOTING * (isFact ? 1 : 3) && piece.excerpt.page === first.excerpt.page;
    if (isWorthIt && lengthOf(longer) <= room) quotes = longer;
  }
  if (!isFact && quotes.every(({ excerpt }) => excerpt === first.excerpt))
    quotes.sort((a, b) => a.start - b.start);
  const links: string[] = [];
  const parts = completed(quotes, room, promptly).map(({ excerpt, start, end, opensSentence }) => {
    const words = excerpt.text.slice(start, end);
    links.push(ledger.excerpt(excerpt, words, isFact && /\p{Sc}|\d:\d\d|\d[AP]M/u.test(words)));
    const isCut = end < sentenceAt(excerpt.text, end - 1)[1];
    return `${opensSentence ? "" : "…"}${isCut ? `${words.replace(/[,;:]$/, "")}…` : words}`;
  });
  const joined = parts.reduce(
    (text, part) => `${text}${text.endsWith("…") || part.startsWith("…") ? " " : " … "}${part}`,
  );
  return { words: quoted(joined.replace("… …", "… ")), link: links[0] as string };
}

/** A tag or a listing's field as a cited sentence. */
export function statement(place: Place, snippet: Exclude<Snippet, ProseSnippet>, ledger: Ledger): string {
  const perishable = PERISHABLE.test(snippet.answers ?? "");
  const value = clipped(snippet.text, LONGEST_VALUE);
  const link =
    snippet.from === "tag"
      ? ledger.tags(place, snippet.keys, perishable)
      : ledger.excerpt(snippet.excerpt, snippet.text, perishable);
  return `${capitalised(snippet.says(nameOf(place), escapeMarkup(value === snippet.text ? value : `${value}…`)))} (${link}).`;
}
