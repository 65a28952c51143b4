import { findLandmarkPhrase } from "../../search/nearby/landmark.ts";
import type { Span } from "../../text/words.ts";
import { absent } from "../reply.ts";
import { clipped, quoted } from "../wording/phrases.ts";
import { placesLike, type Wanted } from "./another.ts";
import { aroundSpan } from "./around.ts";
import { whereaboutsOf } from "./change.ts";
import { isTown, type Query, type Step, type Talk, turnOf } from "./memory.ts";
import { wordsAt } from "./phrasing.ts";

import { landmarkSpan, settled, statedMention } from "./query.ts";
import type { Reference } from "./reference.ts";
import { bareMention, readWhereabouts, type Whereabouts } from "./whereabouts.ts";

// What the follow-ups that go back to the last search have in common.

/** "Do any of them…", "which one is…". */
export const OF_THEM =
  /\b(?:(?:any|which|one) of (?:them|those|these)|which(?: ones?)?(?= (?:is|are|has|have|does|do)\b))/gi;

/** Where a follow-up says to look instead. `lost` is a name that cannot be found; an empty `to` is the asker. */
export async function movedTo(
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
export async function lastQuery(talk: Talk, wanted?: Wanted): Promise<Query | undefined> {
  const { search: last, focus } = talk.memory;
  if (focus && !isTown(focus) && (!last || last.named)) return placesLike(focus, talk, wanted ?? "other");
  return last && settled(last, talk);
}

export function cannotFind(name: string, talk: Talk): Step {
  const reply = absent(
    `I could not find ${quoted(clipped(name, 80))} in my data, so I cannot search around it.`,
  );
  return {
    reply,
    ledger: turnOf(talk).ledger,
    memory: { ...talk.memory, focus: undefined, shown: [], seen: [] },
  };
}
