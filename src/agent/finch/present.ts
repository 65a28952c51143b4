import type { Answer, Status } from "../../answer/answer.ts";
import { pinOf } from "../../answer/direct.ts";
import { Ledger } from "../../answer/ledger.ts";
import { citePlace, warningFor } from "../../answer/wording/places.ts";
import { maxBy, sumBy, unique } from "../../base/collections.ts";
import { figuresIn, unsupportedFigures } from "../../text/figures.ts";
import { escapeMarkup, visibleText } from "../../text/markup.ts";
import { sentences } from "../../text/sentences.ts";
import { contentStems } from "../../text/words.ts";
import { allNames, asRetrieved, type Draft } from "../../verify/draft.ts";
import type { Fact, Origin } from "../../verify/retrieval.ts";
import { statusOf } from "../../verify/stance.ts";

// Gives a verified answer the shape of a direct one. A model cites whole pages, so the exact words are found here.

interface Quotable {
  origin: Origin;
  fact: Fact;
  clues: Set<string>;
}

const MOST_CONSIDERED = 10;
/** A quote that adds no figure and less than this rarity of words is not worth showing. */
const WORTH_SHOWING = 7;
const FIGURE_WEIGHT = 10;
const DOUBTS: Partial<Record<Status, string>> = {
  absent: "I could not find what you asked for in my data, so this may be a different place.",
  clarify: "The question fits more than one place, so this may not be the one you mean.",
};
/** Private-use characters, which hold a citation together while the rest is escaped. */
const CITATION = /\uE000([^\uE001]*)\uE001(w\d+)\uE002/g;

function cluesIn(text: string): string[] {
  return [...contentStems(text).filter((stem) => !/^\d+$/.test(stem)), ...figuresIn(text)];
}

function wordsOf(origin: Origin): string {
  return "quote" in origin
    ? origin.quote
    : origin.keys.map((key) => `${key} ${origin.place.tags[key]}`).join(" ");
}

/** Records an origin in the ledger, and returns its handle there. */
function record(origin: Origin, ledger: Ledger): string {
  if ("computed" in origin) return ledger.computed(origin.computed, origin.quote);
  const link =
    "keys" in origin ? ledger.tags(origin.place, origin.keys) : ledger.excerpt(origin.excerpt, origin.quote);
  return /\((\w+)\)$/.exec(link)?.[1] as string;
}

/** Records the fewest quotes that cover a sentence. Returns the ledger's handle for each page that it cites. */
function quoteFor(
  sentence: string,
  quotables: Quotable[],
  draft: Draft,
  ledger: Ledger,
): Map<string, string> {
  const cited = Array.from(sentence.matchAll(CITATION), ([, , handle]) => handle as string);
  const names = new Set(draft.pins.flatMap(allNames).flatMap(cluesIn));
  const wanted = new Set(cluesIn(sentence.replace(CITATION, "")).filter((clue) => !names.has(clue)));
  const weigh = (clue: string) =>
    /^\d/.test(clue) ? FIGURE_WEIGHT : Math.min(8, draft.context.lexicon.rarity(clue));
  const gain = ({ clues }: Quotable) => sumBy(wanted, (clue) => (clues.has(clue) ? weigh(clue) : 0));
  const isPinned = ({ fact }: Quotable) => !!fact.about && draft.pins.includes(fact.about);
  const take = (quotable: Quotable) => {
    for (const clue of quotable.clues) wanted.delete(clue);
    return record(quotable.origin, ledger);
  };
  const named = draft.namings.flatMap(({ places }) => places);
  const relevant = quotables.filter(
    (each) => !each.fact.about || isPinned(each) || named.includes(each.fact.about),
  );
  const handles = new Map<string, string>();
  for (const handle of unique(cited)) {
    const onPage = (among: Quotable[]) =>
      maxBy(
        among.filter(({ fact }) => fact.handle === handle),
        (each) => gain(each) + 3 * Number(isPinned(each)),
      );
    const best = onPage(relevant) ?? onPage(quotables);
    if (best) handles.set(handle, take(best));
  }
  const usable = relevant.filter(
    (each) => !each.fact.handle || isPinned(each) || cited.includes(each.fact.handle),
  );
  for (let best = maxBy(usable, gain); best && gain(best) >= WORTH_SHOWING; best = maxBy(usable, gain))
    take(best);
  return handles;
}

/** Markdown's emphasis, headings and bullets as plain sentences. */
function plain(prose: string): string {
  return prose
    .replace(/[\uE000-\uE002]/g, "")
    .replace(/^ *(?:#{1,6}|[-*•]) +/gm, "")
    .replace(/\*\*|__|`/g, "");
}

function citedText(draft: Draft, facts: Fact[], ledger: Ledger): string {
  const quotables = facts.flatMap((fact) => {
    const about = fact.about && asRetrieved(fact.about, draft.retrieval);
    return fact.origins.map((origin) => ({
      origin,
      fact: { ...fact, about },
      clues: new Set(cluesIn(wordsOf(origin))),
    }));
  });
  const marked = visibleText(
    plain(draft.prose),
    (label, handle) => `\uE000${label.replaceAll(" ", "\u00A0")}\uE001${handle}\uE002`,
  );
  const parts = sentences(marked).map((sentence) => {
    const handles = quoteFor(sentence, quotables, draft, ledger);
    return escapeMarkup(sentence).replace(CITATION, (_, label: string, handle: string) => {
      const words = label.replaceAll("\u00A0", " ");
      return handles.has(handle) ? `[${words}](${handles.get(handle)})` : words;
    });
  });
  return parts.join(" ");
}

export function present(draft: Draft, facts: Fact[], direct: Answer): Omit<Answer, "ms"> {
  const { pins, object, request, retrieval, context } = draft;
  const ledger = new Ledger(context.library, request.now);
  const prose = citedText(draft, facts, ledger);
  const legs = object.map.flatMap(
    (node) => ("route" in node && retrieval.routes.get(node.route ?? "")?.route) || [],
  );
  for (const place of pins) citePlace(place, ledger);
  const quotes = [request.text, ...ledger.sources.map(({ quote }) => quote)];
  const restated = unsupportedFigures(visibleText(prose), quotes);
  if (restated.length > 0)
    ledger.computed("Rounded or converted from the other sources", restated.join(", "));
  // Grounded words about the wrong place pass every gate, so the direct answerer's doubt still counts.
  const doubt = statusOf(draft) === "answered" && DOUBTS[direct.status];
  return {
    status: doubt ? "partial" : statusOf(draft),
    text: [prose, pins[0] && warningFor(pins[0], ledger), doubt].filter(Boolean).join(" "),
    pins: pins.map(pinOf),
    sources: ledger.sources,
    considered: unique([...pins, ...retrieval.places.values()])
      .slice(0, MOST_CONSIDERED)
      .map(pinOf),
    ...(legs.length === 1 && { route: legs[0] }),
    ...(legs.length > 1 && { legs }),
  };
}
