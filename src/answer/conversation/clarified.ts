import type { Area } from "../../pack/records.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import type { Request } from "../../search/question/request.ts";
import { allowedEdits, editDistance } from "../../text/spelling.ts";
import { nameKey, words } from "../../text/words.ts";
import { clarifyArea } from "../plans/whereabouts.ts";
import { askBack, type Pending, type Step, type Talk, turnOf } from "./memory.ts";
import { subjectsOf, tellingWords, without } from "./phrasing.ts";
import { namesPlace } from "./pointing.ts";
import { areaSpans, citeArea, landmarkSpan, requestOf, search } from "./query.ts";
import { findPosition, HOME } from "./reference.ts";
import { acknowledge, findStatement, readWhereabouts, remembering, type Whereabouts } from "./whereabouts.ts";

// Takes the reply to a clarifying question, and answers the question that was waiting.

const LEAD =
  /^(?:(?:it['’]?s|it is|that['’]?s|(?:try|look|search)(?:ing)?|called|the one|in|at|near|around|close to|next to|by|from|to) )+/i;

function chosen(request: Request, choices: Area[]): Area[] {
  const position = findPosition(request);
  if (position && position.index !== "other" && tellingWords(request, [position]).length === 0)
    return [choices.at(position.index) ?? []].flat();
  const own = choices.flatMap(({ name }) => words(name));
  const said = tellingWords(request).filter(
    ({ word }) => !own.includes(word) && !/^(?:state|near)$/.test(word),
  );
  // A region's other names, such as IL and USA, are known to the gazetteer.
  const regions = (word: (typeof said)[0]) =>
    request.mentions
      .filter((mention) => mention.words.includes(word))
      .flatMap(({ senses }) => senses.map(({ area }) => area.name));
  const fits = ({ within = [] }: Area) =>
    said.every(
      (word) =>
        within.flatMap(words).some((each) => editDistance(word.word, each, 2) <= allowedEdits(each)) ||
        regions(word).some((name) => within.includes(name)),
    );
  return said.length > 0 ? choices.filter(fits) : [];
}

function resume({ query }: Pending, found: Whereabouts, talk: Talk): Promise<Step> | Step {
  if (!query.text) return acknowledge({ name: "", rest: "", staying: false }, found, talk);
  const waiting = requestOf({ text: query.text }, talk);
  const own =
    readKindSearch(waiting)?.landmark &&
    /^(?:my|our)\b/i.test(readKindSearch(waiting)?.landmark?.words[0]?.word ?? "");
  const phrase = own ? landmarkSpan(waiting) : undefined;
  const text = without(waiting, [...areaSpans(waiting), ...waiting.cues.here, ...(phrase ? [phrase] : [])]);
  const isHome = HOME.test(query.text);
  const memory = own && !isHome ? talk.memory : remembering(found, isHome, talk.memory);
  return search({ text, area: found.area, landmark: found.landmark }, { ...talk, memory });
}

async function pickArea(pending: Pending, choices: Area[], talk: Talk): Promise<Step | undefined> {
  const { request } = talk;
  const [area, ...rivals] = chosen(request, choices);
  if (area && rivals.length === 0) return resume(pending, { area }, talk);
  if (area || findPosition(request)) {
    const step = askBack("", "whereabouts", talk);
    const left = area ? [area, ...rivals] : choices;

    const text = `Which do you mean: ${left.map((each) => citeArea(each, step)).join(" or ")}?`;
    return {
      ...step,
      reply: { ...step.reply, text },
      memory: { ...talk.memory, pending: { ...pending, choices: left } },
    };
  }
  // The question offers only the likeliest few, and the asker may mean one that it left out.
  const name = choices[0]?.name ?? "";
  const outer = request.text.replace(LEAD, "");
  const whole = nameKey(outer).startsWith(nameKey(name)) ? outer : `${name}, ${outer}`;
  const namesakes = requestOf({ text: `in ${whole}` }, talk).mentions.flatMap(({ senses }) => senses);
  const [other] = chosen(
    request,
    namesakes.map((sense) => sense.area).filter((each) => each.name === name),
  );
  return other && resume(pending, { area: other }, talk);
}

/** Undefined when the words are a new question rather than a reply. `follow` answers a question in context. */
export async function takeReply(
  talk: Talk,
  follow: (text: string, talk: Talk) => Promise<Step>,
): Promise<Step | undefined> {
  const { request, memory } = talk;
  const { pending } = memory;
  if (!pending) {
    // Nothing was asked, since one namesake seemed plain, but it was the wrong one.
    const { area, search: last } = memory;
    if (!area || !/^the one in /i.test(request.text) || chosen(request, [area]).length > 0) return undefined;
    return pickArea({ query: last ?? { text: "" }, lacks: "whereabouts" }, [area], talk);
  }
  const picked = pending.choices && (await pickArea(pending, pending.choices, talk));
  if (picked) return picked;

  const statement = findStatement(request.text);
  const name = statement?.name ?? without(request, []).replace(LEAD, "");
  const isSearch = subjectsOf(request).length > 0 && !/^the /i.test(name) && !namesPlace(talk);
  const kind = readKindSearch(requestOf({ text: name }, talk));
  const isPlaced =
    !!kind &&
    (/ (?:near|close to) /i.test(name) ||
      (/ in /i.test(name) && !/^the /i.test(name) && kind.leftover.length === 0));
  if (statement?.rest || (isSearch && !statement && name === without(request, [])) || isPlaced)
    return undefined;
  if (/^(?:what|where|when|who|which|how|is|are|does|do|can)\b/i.test(name)) return undefined;
  const found = await readWhereabouts(name, talk);
  if (!found) return undefined;

  const turn = turnOf(talk);
  const question = clarifyArea(found.mention, turn);
  if (question)
    return {
      reply: question,
      ledger: turn.ledger,
      memory: { ...memory, pending: { ...pending, choices: question.choices } },
    };
  if (pending.lacks === "whereabouts") return resume(pending, found, talk);
  if (!found.landmark) return undefined;
  const next =
    pending.lacks === "place"
      ? { ...memory, focus: found.landmark }
      : remembering(found, !!statement?.staying, memory);
  const position = pending.lacks === "place" ? findPosition(requestOf(pending.query, talk)) : undefined;
  const { text } = pending.query;
  const waiting = position ? `${text.slice(0, position.start)}it${text.slice(position.end)}` : text;
  return follow(waiting, { ...talk, memory: { ...next, pending: undefined } });
}
