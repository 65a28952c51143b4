import type { Briefing, Move } from "../../agent/episode.ts";
import { parseTurn } from "../../agent/finch/syntax.ts";
import { placeByRef } from "../../agent/services/details.ts";
import { shownRef } from "../../agent/services/refs.ts";
import type { Answer } from "../../answer/answer.ts";
import { maxBy, unique } from "../../base/collections.ts";
import type { Point } from "../../geo/point.ts";
import { namesOf } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { visibleText } from "../../text/markup.ts";
import { sentences } from "../../text/sentences.ts";
import { allowedEdits, editDistance } from "../../text/spelling.ts";
import { words } from "../../text/words.ts";
import type { MapNode } from "../../verify/map-object.ts";
import type { Rollout } from "../rollout.ts";
import { parsed } from "../transcript.ts";
import type { Script } from "./replay.ts";

type Said = Omit<Answer, "ms">;

/** A model's own calls and then its last words, which hold any map object that it was asked for again. */
export function ownCalls({ messages, final }: Rollout): Script {
  const asked = messages.filter(({ role }) => role === "assistant");
  const acting = asked.flatMap(({ content, tool_calls }): Move[] => {
    const toolCalls = (tool_calls ?? []).map(({ function: { name, arguments: given } }) => ({
      id: "",
      name,
      arguments: Object(parsed(given)),
    }));
    if (toolCalls.length > 0) return [{ text: parseTurn(content).prose, toolCalls }];
    return parseTurn(content).calls.length > 0 ? [{ text: content }] : [];
  });
  return [...acting, { text: parseTurn(final).prose }].values();
}

const call = (name: string, values: Record<string, unknown>): Move => ({
  text: "",
  toolCalls: [{ id: "", name, arguments: values }],
});

const rounded = ({ lat, lng }: Point, decimals: number) => ({
  lat: Number(lat.toFixed(decimals)),
  lng: Number(lng.toFixed(decimals)),
});

/** The longest of a place's names that a text has, give or take a slip. A model can search for no other. */
function nameIn(text: string, place: Place): string | undefined {
  const said = words(text);
  const has = (word: string) =>
    said.some((other) => editDistance(word, other, allowedEdits(word)) <= allowedEdits(word));
  const names = namesOf(place).filter((name) => words(name).length > 0 && words(name).every(has));
  return maxBy(names, ({ length }) => length);
}

/** The places that an answer pins or cites, such as the landmark that it measures from. */
function placesOf({ pins, sources }: Said, { context }: Briefing): Place[] {
  const cited = sources.flatMap(({ url }) => {
    const [, type, id] = /openstreetmap\.org\/([nwr])[a-z]+\/(\d+)$/.exec(url ?? "") ?? [];
    return type ? `${type.toUpperCase()}${id}` : [];
  });
  return unique([...pins.map(({ ref }) => ref), ...cited]).flatMap((ref) => placeByRef(context, ref) ?? []);
}

/** The question's own words for what it seeks: a name that was not found, or a kind with its wishes. */
function soughtIn({ text }: Said, { request }: Briefing): string | undefined {
  const missing = /called “([^”]+)”/.exec(text)?.[1];
  const kind = maxBy(request.kinds, ({ strength, start }) => strength + start / 1e4);
  if (missing || !kind) return missing;
  const spans = [kind, ...request.wishes];
  return request.text.slice(
    Math.min(...spans.map(({ start }) => start)),
    Math.max(...spans.map(({ end }) => end)),
  );
}

/** An answer's words as the protocol wants them: only pages are cited, and under the episode's handles. */
function proseOf({ text, sources }: Said, pages: string): string[] {
  const handles = new Map(
    Array.from(pages.matchAll(/^(w\d+): (\S+)$/gm), ([, handle, url]) => [url, handle]),
  );
  const bare = text
    .replace(/ \(\[[^\]]*\]\(o\d+\)[^)]*\)|,? as of \d{4}/g, "")
    .replace(/([Mm])y data does not (?:give|say)/g, "I could not confirm")
    .replace(/My data has no/g, "I found no")
    .replace(/ in my data for /g, " in ")
    .replace(/ in my data/g, "");
  const cited = visibleText(bare, (label, own) => {
    const handle = handles.get(sources.find((source) => source.handle === own)?.url?.split("#")[0]);
    return handle ? `[${label}](${handle})` : label;
  });
  return sentences(cited);
}

/** The calls that would retrieve an answer's evidence, each made only of what came before it, and then its words. */
function* callsFor(answer: Said, briefing: Briefing, kept: number): Generator<Move, unknown, string> {
  const { request, earlier } = briefing;
  const { anchor, fact, when } = request;
  const [goal, ...others] = placesOf(answer, briefing);
  const isRead = answer.sources.some(({ handle }) => handle.startsWith("w"));
  const asked = [...earlier.flatMap((turn) => [turn.question, turn.answer.text]), request.text].join("\n");
  const name = goal && answer.pins.length > 0 && nameIn(asked, goal);
  const query = [name && earlier.length > 0 ? name : [], request.text].flat().join(" ");
  const pages = isRead ? yield call("web_search", { query }) : "";

  // A town's position is the one thing that the protocol asks a model to remember.
  const town = mainMention(request.mentions)?.senses[0]?.area;
  const remembered = town ? rounded(town, 3) : goal && rounded(goal, 2);
  let at = anchor ?? remembered;
  if (!at) return;
  const start = others.find((place) => nameIn(request.text, place));
  if (start) {
    yield call("search_places", { query: nameIn(request.text, start), ...at });
    at = rounded(start, 5);
  }
  const isShown = !!goal && earlier.some((turn) => turn.answer.pins[0]?.ref === goal.ref);
  const hasAddress = answer.sources.some(({ quote }) => quote.includes("addr:street="));
  const isLookUp = !!goal && !answer.route && (!!fact || !!when || request.wishes.length > 0 || hasAddress);
  const sought = name || (goal && nameIn(pages, goal)) || soughtIn(answer, briefing);
  if (!(isShown && isLookUp)) {
    if (!sought) return;
    yield call("search_places", { query: sought, ...at });
  }
  if (isLookUp) yield call("place_details", { refs: [shownRef(goal.ref)] });

  const said = proseOf(answer, pages).slice(0, kept).join(" ");
  const pinned = answer.pins
    .filter((pin, index) => index === 0 || (!answer.route && said.includes(pin.name)))
    .map(({ ref }) => ({ ref: shownRef(ref) }));
  let map: MapNode[] = pinned;
  if (answer.route && goal) {
    const travel = answer.route.mode === "hike" ? "walk" : answer.route.mode;
    const [from, to] = [at, rounded(goal, 5)].map(({ lat, lng }) => [lng, lat]);
    yield call("calculate_route", { from_location: from, to_location: to, mode: travel });
    map = [start ? { ref: shownRef(start.ref) } : { here: true }, { travel, route: "r1" }, ...pinned];
  }
  yield { text: `${said}\n${JSON.stringify({ map }).replace(/[:,]/g, "$& ")}` };
}

/** An answer may say more than the tools show, so it is also tried without its last sentences. */
export function callsAndWordsFor(answer: Said, briefing: Briefing): Script[] {
  const { length } = proseOf(answer, "");
  const { when, wishes, anchor } = briefing.request;
  // Neither a doubt is ever left out, nor the sentence that says how a place meets a wish.
  const fewest =
    answer.status === "partial" ? length : Math.min(length, anchor && (when || wishes[0]) ? 2 : 1);
  return Array.from({ length: length - fewest + 1 }, (_, dropped) =>
    callsFor(answer, briefing, length - dropped),
  );
}
