import { minBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { servesAs } from "../../kinds/find-kinds.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import { spansOf } from "../../search/question/cues.ts";
import { findTopic } from "../../search/read/topics.ts";
import type { Span } from "../../text/words.ts";
import { clarifyArea } from "../plans/whereabouts.ts";
import { askAbout, isJourney, lastQuestion, WHERE_IS_IT } from "./about.ts";
import { likenessTo } from "./another.ts";
import { aroundSpan } from "./around.ts";
import { changed, changesSubject, whereaboutsOf } from "./change.ts";
import { cannotFind, lastQuery, movedTo, OF_THEM } from "./last-search.ts";
import { type Step, type Talk, turnOf } from "./memory.ts";
import type { Link } from "./phrasing.ts";
import { conditionsOf, nameWords, subjectsOf, tellingWords, without } from "./phrasing.ts";
import { namesPlace } from "./pointing.ts";
import { afterSearch, attempt, requestOf, search, settled } from "./query.ts";
import type { Reference } from "./reference.ts";
import { bareMention, readWhereabouts } from "./whereabouts.ts";

// Hears a follow-up that runs the last search again with something changed.

const OPENS_QUESTION = /^(?:wh(?:at|ere|en|o|y)|how|is|are|does|do|can|could|will|should|tell)/i;
const NARROWS =
  /^(?:(?:is there |are there |do you have )?(?:only |just )?(?:(?:any|one|ones|an?y?thing|something|somewhere|anywhere|a place) ?)+(?:that|which|with|without)?|with|without|only|not|no|it (?:must|should|has to|needs to))\b/i;

/** "What about Kiasma?": the last question, asked of or around another place. */
async function swapPlace(talk: Talk): Promise<Step | undefined> {
  const { request, memory } = talk;
  const found = await readWhereabouts(without(request, []), talk);
  if (!found?.landmark) return undefined;
  const last =
    memory.search && !memory.search.named && !memory.asked ? await settled(memory.search, talk) : undefined;
  const kinds = last && readKindSearch(requestOf(last, talk))?.kinds;
  if (last?.landmark && kinds && !servesAs(found.landmark, kinds))
    return search({ text: last.text, landmark: found.landmark }, talk);
  const step = await askAbout(found.landmark, lastQuestion(talk) ?? WHERE_IS_IT, talk);
  const places = [found.landmark];
  return {
    ...step,
    memory: { ...step.memory, search: { text: request.text, named: true }, shown: places, seen: places },
  };
}

/** "Which is closest?" */
async function pickNearest(talk: Talk): Promise<Step | undefined> {
  const { request, memory } = talk;
  const origin = (await lastQuery(talk))?.landmark ?? request.anchor;
  const nearest = origin && minBy(memory.shown, (place) => distance(origin, place));
  return nearest && askAbout(nearest, WHERE_IS_IT, talk);
}

/** "And in Porto?", "what about a pharmacy?", "with wifi?", "within 1 km then". */
export async function reviseSearch(
  references: Reference[],
  link: Link,
  talk: Talk,
): Promise<Step | undefined> {
  const { memory } = talk;
  const { search: last, focus } = memory;
  if (!last && !focus) return undefined;
  const ofThem = spansOf(talk.request.text, OF_THEM);
  const part =
    ofThem.length > 0 ? { ...talk, request: requestOf({ text: without(talk.request, ofThem) }, talk) } : talk;
  const { request } = part;
  const { text, cues, wishes, when, reach } = request;
  const narrows =
    ofThem.length > 0 ||
    /\b(?:only|ones)\W*$/i.test(text) ||
    NARROWS.test(text) ||
    /^what(?:['’]?s| is) open\b/i.test(text);
  const pointed = ofThem.length > 0 ? [] : references.filter((reference) => aroundSpan(reference, request));
  if (!narrows && (OPENS_QUESTION.test(text) || references.length > pointed.length)) return undefined;
  if ((request.fact && request.fact.kind !== "count") || isJourney(text) || findTopic(text)) return undefined;

  const town = bareMention(request);
  const where = [
    ...whereaboutsOf(request),
    ...pointed.map((each) => aroundSpan(each, request) as Span),
    ...(town ? [town] : []),
  ];
  const subjects = subjectsOf(request).filter(
    (span) => !where.some((each) => each.start <= span.start && span.end <= each.end),
  );
  const rest = tellingWords(request, [
    ...where,
    ...conditionsOf(request),
    ...subjects,
    ...cues.nearest,
  ]).filter(({ word }) => !/^(?:food|near|serves?|allows?)$/.test(word));
  const isFeature =
    /^(?:one |any |something |anything |somewhere )?with(?:out)?\b/i.test(text) ||
    /^(?:some|any)\w+ (?:more \w+|\w+er)\W*$/i.test(text);
  if (link.linked && rest.length > 0 && where.length === 0 && !isFeature && namesPlace(part))
    return swapPlace(part);
  if (
    link.linked &&
    /^the /i.test(text) &&
    memory.asked &&
    cues.nearest.length === 0 &&
    where.length === 0 &&
    subjects.length > 0
  )
    return swapPlace(part);
  if (
    rest.length > (isFeature || (link.linked && subjects.length > 0) ? 2 : 0) ||
    nameWords(request, where).length > 0
  )
    return undefined;

  const hasSubject = subjects.length > 0 && !isFeature;
  if (hasSubject ? !link.linked : town && !link.linked && !/^(?:in|near|around)\b/i.test(text))
    return undefined;
  if (!hasSubject && where.length === 0 && !reach) {
    if (cues.nearest.length > 0 && ofThem.length > 0 && wishes.length === 0 && !when)
      return pickNearest(talk);
    if (wishes.length === 0 && !when && !isFeature && cues.nearest.length === 0) return undefined;
    // A bare condition narrows a list, but is a question about a single place.
    const earlier = last && requestOf({ text: last.text }, talk);
    const isList =
      !!last && !last.named && !memory.asked && (memory.shown.length !== 1 || (!!when && !!earlier?.when));
    const isFood = wishes.some((wish) => wish.impliedKinds);
    const isRevision =
      narrows ||
      link.replaces ||
      cues.nearest.length > 0 ||
      (isFood ? link.linked || (isList && /^\S+(?: \S+)?\?$/.test(text)) : isList);
    if (!isRevision || (when && when.ask !== "state")) return undefined;
    if (isFood && !link.linked && earlier && changesSubject(request, earlier)) return undefined;
  }

  const isNewTown = !!town && !!last && !hasSubject;
  // After "where is the Louvre", "what about Lyon?" asks about Lyon.
  if (isNewTown && last.named && !/^in\b/i.test(text) && !(await settled(last, talk)).area) return undefined;
  const query = isNewTown
    ? await settled(last, talk)
    : ((await lastQuery(talk)) ?? { text: "", area: memory.area });
  if (!query.text && !hasSubject && !last) return undefined;
  const { to, spans, lost } = await movedTo(pointed, part);
  if (lost) return cannotFind(lost, talk);
  const revised = changed(query, part, { moved: to, whereabouts: spans, replaces: link.replaces });
  const turn = turnOf(talk);
  const question = clarifyArea(to?.mention, turn);
  if (question) return afterSearch({ text: revised.text }, { reply: question, ledger: turn.ledger }, talk);
  const next = { text: revised.text, area: revised.area, landmark: revised.landmark };
  if (!isFeature || !focus) return search(next, talk);
  // "With a garden?" must not find a garden.
  const admits = likenessTo(query, talk);
  return afterSearch(next, await attempt(next, talk, (own) => ({ ...own, admits })), talk);
}
