import { GodwitError } from "../base/errors.ts";
import { isOnEarth } from "../geo/point.ts";
import type { Place } from "../pack/records.ts";
import type { Context } from "../search/context.ts";
import type { Answer, AskOptions, Pin } from "./answer.ts";
import type { Outcome } from "./conversation/memory.ts";
import { converse } from "./conversation/recall.ts";
import { pinName, readableName } from "./wording/places.ts";

export const LONGEST_QUESTION = 1_000;
const MOST_CONSIDERED = 10;

export function pinOf(place: Place): Pin {
  const { ref, lat, lng, approximate } = place;
  const [name, readable] = [pinName(place), readableName(place)];
  return {
    ref,
    name,
    ...(readable && readable !== name && { latinName: readable }),
    lat,
    lng,
    ...(approximate && { approximate }),
  };
}

function checkQuestion(question: string, label: string): void {
  if (typeof question !== "string") throw new GodwitError(`${label} is not text.`);
  if (!question.trim()) throw new GodwitError(`${label} is empty.`);
  if (question.length > LONGEST_QUESTION)
    throw new GodwitError(
      `${label} has ${question.length} characters, and the limit is ${LONGEST_QUESTION}.`,
    );
}

export function checkInput(question: string, { at, now, history = [] }: AskOptions): void {
  checkQuestion(question, "The question");
  if (!Array.isArray(history)) throw new GodwitError("The history must be a list of the earlier questions.");
  for (const [index, earlier] of history.entries())
    checkQuestion(earlier, `Entry ${index + 1} of the history`);
  if (at && !isOnEarth(at))
    throw new GodwitError("A position needs a latitude within ±90 and a longitude within ±180.");
  if (now && Number.isNaN(now.getTime())) throw new GodwitError("The time given is not a valid date.");
}

/** A reply in its public shape. `started` is from `performance.now()`. */
export function answerOf({ reply, ledger }: Outcome, started: number): Answer {
  const { status, text, places, considered = places, route, legs } = reply;
  return {
    status,
    text,
    pins: places.map(pinOf),
    sources: ledger.sources,
    considered: considered.slice(0, MOST_CONSIDERED).map(pinOf),
    ...(route && { route }),
    ...(legs && { legs }),
    ms: Math.round(performance.now() - started),
  };
}

/** Answers a question with no language model: understand, retrieve, rank, read, compose. */
export async function askDirect(question: string, options: AskOptions, context: Context): Promise<Answer> {
  const started = performance.now();
  checkInput(question, options);
  return answerOf(await converse(question, options, context), started);
}
