import { servesAs } from "../../kinds/find-kinds.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import { spansOf } from "../../search/question/cues.ts";
import { cheaperBy } from "../comparing/prices.ts";
import { askAbout } from "./about.ts";
import { findAnother, type Wanted } from "./another.ts";
import { aroundSpan } from "./around.ts";
import { changed, whereaboutsOf } from "./change.ts";
import { cannotFind, lastQuery, movedTo, OF_THEM } from "./last-search.ts";
import { askBack, isTown, type Step, type Talk } from "./memory.ts";
import type { Link } from "./phrasing.ts";
import { conditionsOf, subjectsOf, tellingWords, without } from "./phrasing.ts";
import { requestOf, search, statedMention } from "./query.ts";
import { findPosition, findReferences, type Reference } from "./reference.ts";

// Hears a wish for a different result, and what else it changes.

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
  /\b(?:than|like|besides|apart from) (?:that|this|it|those|these|them)(?: ones?)?\b|\b(?:ones?|branch(?:es)?|locations?|suggestions?|ideas?|results?|choices?|recommend\w*|suggest|available)\b/gi;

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
    .replace(/\b(any\w*|some\w+) to\b/i, "$1 near");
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
  // Measured from somewhere new, the nearest may well be one already shown.
  if (wanted === "closer" && to?.landmark && to.landmark.ref !== last.landmark?.ref)
    return search(
      { ...query, text: /\b(?:near|close)st\b/i.test(query.text) ? query.text : `nearest ${query.text}` },
      talk,
    );
  return findAnother(wanted, query, focus, talk);
}
