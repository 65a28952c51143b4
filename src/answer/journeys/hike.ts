import { distance } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { kindPhrase } from "../../kinds/catalog.ts";
import { type End, findEnd } from "../../search/journey/ends.ts";
import { textOf } from "../../search/journey/grammar.ts";
import type { HikeWish } from "../../search/journey/hike-wish.ts";
import { findHikes, type Hike } from "../../search/journey/hikes.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { capitalised, lengthInWords, listOf, paragraph } from "../wording/phrases.ts";
import { citePlace, hasName, mainKind, nameOf, offsetOf } from "../wording/places.ts";
import { heightInWords, timeInWords } from "./figures.ts";
import {
  citeEnd,
  endName,
  FROM_THE_MAP,
  figure,
  hardnessSentence,
  levelGroundSentence,
} from "./route-words.ts";
import { trailGrade, trailLength, trailTime } from "./trail.ts";
import { askerEnd, notFound } from "./trip-ends.ts";

// Suggests a hike.

/** A goal nearer than this to the first is the same hike. */
const ELSEWHERE = 400;
const MISSES = { long: "short enough", short: "long enough", hard: "easy", loop: "a loop" };

/** Where to set out. A region or a country is no start, unless the asker is in it. */
async function startOf(wish: HikeWish, turn: Turn): Promise<End | Reply | undefined> {
  const { request, context } = turn;
  const area = mainMention(request.mentions)?.senses[0]?.area;
  const start: End | undefined = wish.start
    ? await findEnd(textOf(wish.start, request), request.anchor, request.now, context)
    : area && (await findEnd(area.name, area, request.now, context));
  const isHere = !!request.anchor && context.router.covers(request.anchor);
  if (wish.start && !start) return isHere ? notFound(wish.start, turn) : undefined;
  const isWide = /^place\/(?:region|country|island)$/.test(start?.place.kinds[0] ?? "");
  if (start && !isWide) return start;
  return !start || (request.anchor && start.area && distanceToShape(request.anchor, start.area.shape) === 0)
    ? askerEnd(turn)
    : undefined;
}

function describe({ place, way, meters, seconds, ascent, grade }: Hike, start: End, { ledger }: Turn) {
  if ("trail" in way) {
    const offset = offsetOf(place, start.place, start.isAsker ? "you" : endName(start), ledger);
    return {
      what: `the marked route ${nameOf(place)}, ${trailLength(place, way.trail, ledger)}.`,
      notes: [
        `It takes ${trailTime(place, way.trail, ledger)}.`,
        `${capitalised(trailGrade(place, way.trail, ledger))}.`,
        `It passes ${offset}.`,
      ],
      isRough: ascent === undefined,
    };
  }
  const kind = kindPhrase(mainKind(place));
  const goal = `${hasName(place) ? `${nameOf(place)}, ${kind}` : kind} (${citePlace(place, ledger)})`;
  const about = `From ${nameOf(start.place)} to ${nameOf(place)} and back`;
  const climb = ascent === undefined ? "" : `, with ${heightInWords(ascent)} of ascent`;
  const figures = figure(
    `${timeInWords(seconds)} and ${lengthInWords(meters)} there and back${climb}`,
    about,
    ledger,
  );
  const level = levelGroundSentence(way.out, place, ledger);
  return {
    what: `the hike from ${endName(start)} to ${goal}: about ${figures}.`,
    notes: [hardnessSentence({ ...way.out, hardestGrade: grade }, about, ledger), level],
    isRough: !!level,
  };
}

export async function answerHike(wish: HikeWish, turn: Turn): Promise<Reply | undefined> {
  const { context, ledger } = turn;
  const start = await startOf(wish, turn);
  if (!start || "status" in start) return start;
  if (start.place.approximate || !context.router.covers(start.place)) return undefined;
  const hikes = findHikes(start.place, wish, context).filter(({ place }) => place.ref !== start.place.ref);
  const [best] = hikes;
  if (!best && wish.sights.length === 0) return undefined;
  if (!best) {
    const none = `no ${listOf(wish.sights, "or")} within reach`;
    const handle = ledger.computed(FROM_THE_MAP, `From ${nameOf(start.place)}: ${none}`);
    return absent(
      `My data has [${none}](${handle}) of ${endName(start)} on foot. Allow more time, or try another start.`,
    );
  }
  const { what, notes, isRough } = describe(best, start, turn);
  citeEnd(start.place, ledger);
  const unmet = listOf(best.misses.map((miss) => MISSES[miss]));
  const lead = unmet ? `I found none that is ${unmet}; the closest fit is ${what}` : `Try ${what}`;
  const isUngraded = wish.effort === "easy" && !best.grade;
  const core = paragraph(lead, ...notes);
  const other = hikes
    .slice(1)
    .find(
      ({ misses, place, way }) =>
        misses.length === 0 && hasName(place) && "out" in way && distance(place, best.place) > ELSEWHERE,
    );
  const another =
    other &&
    `${nameOf(other.place)} (${figure(timeInWords(other.seconds), `To ${nameOf(other.place)} and back`, ledger)})`;
  const text = paragraph(core, !isRough && !wish.effort && another && `Another goal is ${another}.`);
  return {
    status: unmet || isRough || isUngraded ? "partial" : "answered",
    text,
    places: [best.place, ...(other && text !== core ? [other.place] : [])],
    considered: hikes.map(({ place }) => place),
    ...("out" in best.way && { route: best.way.out, legs: [best.way.out, best.way.back] }),
  };
}
