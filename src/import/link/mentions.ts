import { sortedBy, unique } from "../../base/collections.ts";
import type { Progress } from "../../base/progress.ts";
import { distance } from "../../geo/point.ts";
import type { Excerpt, Passage, Place } from "../../pack/records.ts";
import { sentenceSpans } from "../../text/sentences.ts";
import type { Span } from "../../text/words.ts";
import { withContinuation } from "../guide/continuation.ts";
import { raised, type Setting } from "./entries.ts";
import { NameFinder } from "./name-finder.ts";
import { NameResolver } from "./name-resolver.ts";

const MAX_MENTIONS = 6;
/** A longer "sentence" is a list or a timetable. */
const MAX_QUOTE = 600;

interface Named extends Span {
  place: Place;
}

interface Mention {
  excerpt: Excerpt;
  /** Higher when the sentence is about the place rather than passing it by. */
  worth: number;
}

function mentionOf(
  named: Named,
  all: Named[],
  spans: Span[],
  { page, section, text }: Excerpt,
): Mention | undefined {
  const at = spans.findIndex(({ end }) => end >= named.end);
  const [span, next] = [spans[at], spans[at + 1]];
  if (!span) return undefined;
  const sentence = text.slice(Math.min(span.start, named.start), span.end);
  const company = all.filter(
    ({ start, place }) => place !== named.place && start >= span.start && start < span.end,
  );
  const opens = named.start - span.start <= "The ".length;
  const isBare = named.end > named.start && sentence.length <= named.end - named.start + "The .".length;
  // A name alone on its line heads what follows, unless it is one item of a list.
  const isLabel = at === 0 && text.indexOf("\n") === text.lastIndexOf("\n") && text.endsWith(".");
  const heads = isBare && next && (isLabel || text[span.end] === " ");
  if (isBare && !heads) return undefined;
  const isSubject = opens || company.length === 0;
  const following = next && isSubject ? text.slice(next.start, next.end) : undefined;
  const quote = heads ? text.slice(span.start, next.end) : withContinuation(sentence, following, text);
  if (quote.length > MAX_QUOTE) return undefined;
  const isDescribed = /^(?: \([^)]*\))?,? (?:is|was|has|houses|[–—-]) /.test(
    text.slice(named.end, named.end + 80),
  );
  const worth =
    (opens ? 2 : 0) +
    (isDescribed ? 1.5 : 0) +
    (/^(?:See|Do)/.test(section[0] ?? "See") ? 0.5 : 0) +
    Math.min(1, quote.length / 150) -
    0.5 * Math.min(4, company.length);
  return { excerpt: { page, section, text: quote }, worth };
}

/** Turns prose into passages, and gives the places that it names their mentions. */
export function linkMentions(
  places: Place[],
  settings: Setting[],
  progress?: Progress,
): { places: Place[]; passages: Passage[]; mentions: number } {
  const finder = new NameFinder(places);
  const resolver = new NameResolver(settings.map(({ article }) => article));
  const found = new Map<Place, { count: number; best: Mention[] }>();
  const passages: Passage[] = [];

  const subjects = new Map(settings.flatMap(({ subject }) => (subject ? [[subject, ""]] : [])));
  for (const { ref, listings = [] } of places) {
    for (const listing of listings) if (subjects.has(listing)) subjects.set(listing, ref);
  }

  const namedIn = (text: string, section: string[], setting: Setting): Named[] =>
    finder.find(text, setting.town).flatMap((naming) => {
      const place = resolver.resolve(naming, text.slice(naming.start, naming.end), section, setting);
      return place ? { place, start: naming.start, end: naming.end } : [];
    });
  const record = (place: Place, mention: Mention) => {
    const { text } = mention.excerpt;
    const { count = 0, best = [] } = found.get(place) ?? {};
    const isKnown = [...(place.listings ?? []), ...best.map(({ excerpt }) => excerpt)].some((known) =>
      known.text.includes(text),
    );
    if (!isKnown)
      found.set(place, {
        count: count + 1,
        best: sortedBy([...best, mention], ({ worth }) => -worth).slice(0, MAX_MENTIONS),
      });
  };

  for (const [done, setting] of settings.entries()) {
    progress?.("Linking prose to places", done + 1, settings.length);
    const { page, prose } = setting.article;
    const { lat, lng } = setting.home ?? page;
    const backdrop = setting.subject && subjects.get(setting.subject);
    for (const [i, excerpt] of prose.entries()) {
      const { section, text } = excerpt;
      const named = namedIn(text, section, setting);
      const heading = section.length > (setting.home ? 0 : 1) ? (section.at(-1) as string) : "";
      const opensSection = prose[i - 1]?.section.at(-1) !== heading;
      const [subject] = namedIn(opensSection || setting.home ? heading : "", section, setting).filter(
        ({ start, end }) => end - start === heading.length,
      );
      if (subject && opensSection) named.unshift({ place: subject.place, start: 0, end: 0 });
      const about = setting.home && (subject?.place.ref ?? backdrop);
      const passage: Passage = { page: excerpt.page, section, text, lat, lng, ...(about && { about }) };
      passages.push(passage);
      if (named.length === 0) continue;
      passage.places = unique(named.map(({ place }) => place.ref));
      const spans = sentenceSpans(text);
      for (const one of named) {
        const mention = mentionOf(one, named, spans, excerpt);
        if (mention)
          record(one.place, {
            ...mention,
            worth: mention.worth - Math.min(1, distance(one.place, page) / 30_000),
          });
      }
    }
  }

  let mentions = 0;
  const mentioned = places.map((place) => {
    const { count, best } = found.get(place) ?? {};
    if (!count || !best) return place;
    mentions += best.length;
    return {
      ...place,
      mentions: best.map(({ excerpt }) => excerpt),
      fame: raised(place.fame, Math.min(0.4, 0.08 * Math.log2(1 + count))),
    };
  });
  return { places: mentioned, passages, mentions };
}
