import { GodwitError } from "../base/errors.ts";
import { isOnEarth } from "../geo/point.ts";
import type { Place } from "../pack/records.ts";
import type { Context } from "../search/context.ts";
import { understand } from "../search/question/request.ts";
import type { Answer, AskOptions, Pin } from "./answer.ts";
import { Ledger } from "./ledger.ts";
import { replyTo } from "./plan.ts";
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

function checkInput(question: string, { at, now }: AskOptions): void {
  if (typeof question !== "string" || !question.trim()) throw new GodwitError("The question is empty.");
  if (question.length > LONGEST_QUESTION) {
    throw new GodwitError(
      `The question has ${question.length} characters, and the limit is ${LONGEST_QUESTION}.`,
    );
  }
  if (at && !isOnEarth(at))
    throw new GodwitError("A position needs a latitude within ±90 and a longitude within ±180.");
  if (now && Number.isNaN(now.getTime())) throw new GodwitError("The time given is not a valid date.");
}

/** Answers a question with no language model: understand, retrieve, rank, read, compose. */
export async function askDirect(question: string, options: AskOptions, context: Context): Promise<Answer> {
  const started = performance.now();
  checkInput(question, options);
  const now = options.now ?? new Date();
  const request = understand(question, { anchor: options.at, now }, context);
  const ledger = new Ledger(context.library, now);
  const reply = await replyTo({ request, context, ledger });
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
