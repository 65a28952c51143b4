import { minBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { servesAs } from "../../kinds/find-kinds.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import { findLandmarkPhrase } from "../../search/nearby/landmark.ts";
import { spansOf } from "../../search/question/cues.ts";
import { findTopic } from "../../search/read/topics.ts";
import type { Span } from "../../text/words.ts";
import { clarifyArea } from "../plans/whereabouts.ts";
import { absent } from "../reply.ts";
import { clipped, quoted } from "../wording/phrases.ts";
import { askAbout, isJourney, lastQuestion, WHERE_IS_IT } from "./about.ts";
import { findAnother, placesLike, type Wanted } from "./another.ts";
import { changed, changesSubject, whereaboutsOf } from "./change.ts";
import { askBack, isTown, type Query, type Step, type Talk, turnOf } from "./memory.ts";
import { conditionsOf, nameWords, subjectsOf, tellingWords, without, wordsAt } from "./phrasing.ts";
import { aroundSpan, namesPlace } from "./pointing.ts";
import { cheaperBy } from "./prices.ts";
import { afterSearch, landmarkSpan, requestOf, search, settled, statedMention } from "./query.ts";
import { findPosition, findReferences, type Reference } from "./reference.ts";
import { bareMention, readWhereabouts, type Whereabouts } from "./whereabouts.ts";

// Follow-ups that go back to the last search: for another result, or with something changed.

interface Link {
  linked: boolean;
  replaces: boolean;
}

const THAT_IS = `(?:(?:that|it)(?:['’]?s| is) )?(?:(?:a bit|way|far|much) )?`;
const WANTS: [Wanted, RegExp][] = [
  [
    "cheaper",
    /\b(?:cheaper|cheapest|less (?:expensive|pricey|costly)|more affordable|(?:too|not (?:so|as|that)) (?:expensive|pricey|dear)|lower[- ]price[ds]?|costs? less|for less|can['’]?t afford (?:that|it))\b/,
  ],
  ["dearer", /\b(?:fancier|posher|pricier|dearer|more (?:upmarket|upscale|expensive|luxurious|fancy))\b/],
  [
    "closer",
    /\b(?:closer|nearer|(?:too|not (?:so|as|that)) far(?: away)?|less far)\b(?: to (?:me|us|here)| by)?/,
  ],
  [
    "other",
    /\b(?:else|others?|another|alternatives?|different|similar|(?:second|2nd|next)[ -](?:near|clos|b)est|next(?= one|\W*$)|(?:any|one|some|few|show(?: me)?) more(?! (?:info|detail|about))|more(?= (?:options|results|places|suggestions|like)\b)|not (?:that|this|those|these)(?: ones?)?|(?:already )?been there(?: already)?|(?:don['’]?t|do not) (?:like|want|fancy) (?:that|it|those|them)(?: one)?)\b/,
  ],
];
const COMPARISON =
  /\b(?:than|like|besides|apart from) (?:that|this|it|those|these|them)(?: ones?)?\b|\b(?:suggestions?|ideas?|results?|choices?|recommend\w*|suggest|available)\b/gi;
const OF_THEM =
  /\b(?:(?:any|which|one) of (?:them|those|these)|which(?: ones?)?(?= (?:is|are|has|have|does|do)\b))/gi;
const OPENS_QUESTION = /^(?:wh(?:at|ere|en|o|y)|how|is|are|does|do|can|could|will|should|tell)/i;
const NARROWS =
  /^(?:(?:is there |are there |do you have )?(?:only |just )?(?:(?:any|one|ones|an?y?thing|something|somewhere|anywhere|a place) ?)+(?:that|which|with|without)?|with|without|only|not|no|it (?:must|should|has to|needs to))\b/i;

/** Where a follow-up says to look instead. "lost" when it names somewhere that cannot be found. */
async function movedTo(
  references: Reference[],
  talk: Talk,
): Promise<{ to?: Whereabouts | Record<string, never>; spans: Span[]; lost?: string }> {
  const { request } = talk;
  for (const reference of references) {
    const span = aroundSpan(reference, request);
    if (span && reference.place) return { to: { landmark: reference.place }, spans: [span] };
  }
  const spans = whereaboutsOf(request);
  const phrase = landmarkSpan(request) && findLandmarkPhrase(request);
  const mention = bareMention(request) ?? statedMention(request);
  if (phrase && !bareMention(request)) {
    const name = wordsAt(request, phrase);
    const area = mention && mention.start >= phrase.end ? mention.senses[0]?.area : talk.memory.area;
    const to = await readWhereabouts(name, { ...talk, memory: { ...talk.memory, area } });
    return to ? { to, spans } : { spans, lost: name };
  }
  const area = mention?.senses[0]?.area;
  if (mention && area) return { to: { area, mention }, spans: [...spans, mention] };
  return request.cues.here.length > 0 && /\b(?:me|us|here|my|am|are)\b/i.test(request.text)
    ? { to: {}, spans }
    : { spans: [] };
}

/** The last search as a query that can be changed. */
async function lastQuery(talk: Talk, wanted?: Wanted): Promise<Query | undefined> {
  const { search: last, focus } = talk.memory;
  if (focus && !isTown(focus) && (!last || last.named)) return placesLike(focus, talk, wanted ?? "other");
  return last && settled(last, talk);
}

/** "Anything cheaper?", "closer?", "something else", "another one with wifi". */
export async function askForAnother(
  references: Reference[],
  link: Link,
  talk: Talk,
): Promise<Step | undefined> {
  const { request, memory } = talk;
  const { focus, seen } = memory;
  // "The second one" after a single result is the one that would come next.
  const position = findPosition(request);
  const isNext =
    position &&
    seen.length === 1 &&
    (position.index === 1 || position.index === "other") &&
    !references[0]?.place &&
    !request.when &&
    !request.fact;
  if (position && !isNext) return undefined;
  const cues = WANTS.map(([wanted, { source }]) => ({
    wanted,
    spans: spansOf(request.text, new RegExp(THAT_IS + source, "gi")),
  }));
  const wanted = isNext ? "other" : cues.find(({ spans }) => spans.length > 0)?.wanted;
  if (
    !wanted ||
    /^(?:is|are|does) (?:it|they|that)\b|\bwhat else (?:do you know|can you tell)/i.test(request.text)
  )
    return undefined;
  const said = [
    ...cues.flatMap(({ spans }) => spans),
    ...spansOf(request.text, COMPARISON),
    ...spansOf(request.text, OF_THEM),
    ...(position ? [position] : []),
  ];
  const text = without(request, said)
    .replace(/^to\b/i, "near")
    .replace(/\b(any\w*|some\w+|one) to\b/i, "$1 near");
  const part = { ...talk, request: requestOf({ text }, talk) };
  const rest = tellingWords(part.request, [
    ...conditionsOf(part.request),
    ...whereaboutsOf(part.request),
    ...subjectsOf(part.request),
  ]);
  const pointed = findReferences(part).filter((reference) => aroundSpan(reference, part.request));
  if (rest.length > (pointed.length > 0 ? 2 : 0) || part.request.fact) return undefined;
  const kind = readKindSearch(part.request);
  if (!focus || isTown(focus)) {
    if (tellingWords(part.request).length > 0) return undefined;
    return askBack("What are you looking for? Name a kind of place.", "place", talk);
  }
  if (/^what(?:['’]?s| else)/i.test(request.text) && whereaboutsOf(part.request).length + pointed.length > 0)
    return undefined;
  if (kind && subjectsOf(part.request).length > 0 && !servesAs(focus, kind.kinds)) return undefined;
  const isSuperlative = /cheapest/i.test(request.text);
  if (isSuperlative && kind) return undefined;
  const town = statedMention(part.request);
  if (kind && town && town.senses[0]?.area.ref !== memory.area?.ref) return undefined;

  const cheapest =
    isSuperlative &&
    memory.shown.length > 1 &&
    memory.shown.find((place) => memory.shown.every((other) => other === place || cheaperBy(place, other)));
  if (cheapest) return askAbout(cheapest, "how much is it", talk);
  const last = await lastQuery(talk, wanted);
  const { to, spans, lost } = await movedTo(pointed, part);
  if (!last || lost) return lost ? cannotFind(lost, talk) : undefined;
  const query = changed(last, part, { moved: to, whereabouts: spans, replaces: link.replaces });
  return findAnother(wanted, query, focus, talk);
}

function cannotFind(name: string, talk: Talk): Step {
  const reply = absent(
    `I could not find ${quoted(clipped(name, 80))} in my data, so I cannot search around it.`,
  );
  return {
    reply,
    ledger: turnOf(talk).ledger,
    memory: { ...talk.memory, focus: undefined, shown: [], seen: [] },
  };
}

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
  const narrows = ofThem.length > 0 || NARROWS.test(text) || /^what(?:['’]?s| is) open\b/i.test(text);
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

  const isNewTown = !!town && !!last && !hasSubject && !last.named;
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
  return search({ text: revised.text, area: revised.area, landmark: revised.landmark }, talk);
}
