import { isCuisine, isDiet, type Wish } from "../../kinds/wishes.ts";
import { familyOf } from "../../pack/same-place.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import type { Request } from "../../search/question/request.ts";
import { wordsInside } from "../../search/question/words.ts";
import { overlaps, type Span } from "../../text/words.ts";
import type { Query, Talk } from "./memory.ts";
import { subjectsOf, tellingWords, withLead, without, wordsAt } from "./phrasing.ts";
import { areaSpans, landmarkSpan, requestOf } from "./query.ts";

// Rewrites a search with the parts that a follow-up changes.

const BEFORE_WISH = /^(?:with|has|have|a|an|that|which|is|and|serving|serves)$/;

/** The hours asked for, in words that can follow any request. */
function hoursWords(request: Request): string {
  const words = (request.when?.spans ?? []).map((span) => wordsAt(request, span)).join(" ");
  return !words || /open|clos/i.test(words) ? words : `open ${words}`;
}

function reachWords(request: Request): string {
  return request.reach ? `within ${request.reach.words}` : "";
}

function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(", ");
}

/** Whether a follow-up asks for another sort of thing, rather than narrowing the one sought. */
export function changesSubject(part: Request, earlier: Request): boolean {
  const [now, before] = [readKindSearch(part), readKindSearch(earlier)];
  if (!now || /^(?:one |any |something |anything |somewhere )?with(?:out)?\b/i.test(part.text)) return false;
  if (!before) return subjectsOf(part).length > 0 || now.wishes.some(isCuisine);
  if (now.brand || now.wishes.some(isCuisine)) return true;
  if (subjectsOf(part).length === 0) return !now.kinds.some((kind) => before.kinds.includes(kind));
  return now.kinds[0] !== before.kinds[0];
}

/** "What about a pharmacy?" keeps how and when to look, and the wishes that still make sense. */
function withNewSubject(part: Request, whereabouts: Span[], earlier: Request): string {
  const [now, before] = [readKindSearch(part), readKindSearch(earlier)];
  const isSameSort = familyOf(now?.kinds[0] ?? "") === familyOf(before?.kinds[0] ?? "");
  const kept = (before?.wishes ?? []).filter(
    (wish) => /wheelchair/.test(wish.label) || (isSameSort && !wish.hard && !isCuisine(wish)),
  );
  const hasOwnCue = part.cues.nearest.length + part.cues.count.length > 0;
  const cue = hasOwnCue
    ? ""
    : before?.wants === "nearest"
      ? "nearest "
      : before?.wants === "count"
        ? "how many "
        : "";
  const subject = without(part, whereabouts);
  return joined(
    cue ? cue + subject.replace(/^(?:an?|the|any|some) /i, "") : subject,
    ...kept.map((wish) => wordsAt(earlier, wish)),
    !part.when && !!before?.measured && hoursWords(earlier),
    !part.reach && reachWords(earlier),
    whereabouts.length === 0 && earlier.cues.here.length > 0 && "near me",
  );
}

function withNewConditions(part: Request, whereabouts: Span[], earlier: Request, replaces: boolean): string {
  const lastWord = (wish: Wish, { words }: Request) => wordsInside(words, wish).at(-1)?.stem;
  const isReplaced = (old: Wish) =>
    part.wishes.some(
      (wish) =>
        lastWord(wish, part) === lastWord(old, earlier) ||
        (isDiet(wish) && isDiet(old)) ||
        (replaces && !!wish.impliedKinds === !!old.impliedKinds),
    );
  const dropped = [
    ...earlier.wishes.filter(isReplaced).map((wish) => withLead(wish, earlier, BEFORE_WISH)),
    ...(part.when ? (earlier.when?.spans ?? []) : []),
    ...(part.reach ? (earlier.reach?.spans ?? []) : []),
    ...(whereabouts.length > 0 ? earlier.cues.here : []),
  ];
  const understood = [
    ...whereabouts,
    ...part.wishes,
    ...(part.when?.spans ?? []),
    ...(part.reach?.spans ?? []),
  ];
  const sameKind = /\bwith\b/i.test(part.text)
    ? subjectsOf(part).filter(({ start }) => start < part.text.search(/\bwith\b/i))
    : subjectsOf(part);
  const rest = tellingWords(part, [
    ...understood,
    ...sameKind,
    ...part.cues.nearest,
    ...part.cues.here,
    ...part.cues.count,
  ])
    .filter(({ word }) => !/^(?:more|serves?|serving|allows?|does|food)$/.test(word))
    .map((word) => wordsAt(part, word))
    .join(" ");
  const kind = readKindSearch(earlier) && earlier.kinds.find(({ strength }) => strength > 0.5);
  const base = without(earlier, dropped);
  const subject = kind && !dropped.some((span) => overlaps(span, kind)) ? wordsAt(earlier, kind) : undefined;
  // A description narrows a search only where it stands beside the kind.
  const described = !rest
    ? base
    : subject
      ? base.replace(subject, () => `${subject} with ${rest}`)
      : `${base} with ${rest}`;
  return joined(
    part.cues.nearest.length > 0 && earlier.cues.nearest.length === 0 ? `nearest ${described}` : described,
    ...part.wishes.map((wish) => wordsAt(part, wish)),
    hoursWords(part),
    reachWords(part),
  );
}

/** The words of a follow-up that say where. */
export function whereaboutsOf(part: Request): Span[] {
  const landmark = landmarkSpan(part);
  return [...areaSpans(part), ...(landmark ? [landmark] : []), ...part.cues.here];
}

/**
 * A settled query, with what a follow-up says in place of what it said before.
 * `moved` is where the follow-up says to look, and `whereabouts` its words for that.
 */
export function changed(
  query: Query,
  talk: Talk,
  {
    moved,
    whereabouts,
    replaces,
  }: { moved: Omit<Query, "text"> | undefined; whereabouts: Span[]; replaces: boolean },
): Query {
  const part = talk.request;
  let earlier = requestOf({ text: query.text }, talk);
  // A landmark that was never found is still in the words.
  const lost = moved && readKindSearch(earlier)?.landmark && landmarkSpan(earlier);
  if (lost) earlier = requestOf({ text: without(earlier, [lost]) }, talk);
  const text = changesSubject(part, earlier)
    ? withNewSubject(part, whereabouts, earlier)
    : withNewConditions(part, whereabouts, earlier, replaces);
  const isHere = moved && !moved.area && !moved.landmark;
  return { ...(moved ?? query), text: isHere ? `${text}, near me` : text };
}
