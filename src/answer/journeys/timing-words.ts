import type { Match } from "../../search/nearby/find-nearby.ts";
import type { Ledger } from "../ledger.ts";
import { hasName, nameOf } from "../wording/places.ts";
import { BY_MODE, timeInWords } from "./figures.ts";
import { figure } from "./route-words.ts";

// Words the real travel time of a match in a search by kind.

/** "6 min on foot", or nothing when the match was not timed. */
export function timingPhrase({ place, timing }: Match, ledger: Ledger): string {
  if (!timing) return "";
  if (timing.seconds === undefined) return `with no mapped way there ${BY_MODE[timing.mode]}`;
  return figure(`${timeInWords(timing.seconds)} ${BY_MODE[timing.mode]}`, `To ${nameOf(place)}`, ledger);
}

/** Why the place that looks nearest on the map was passed over. */
export function passedOverSentence({ timing }: Match, ledger: Ledger): string | undefined {
  if (!timing?.insteadOf) return undefined;
  const { place, seconds } = timing.insteadOf;
  const time = figure(`${timeInWords(seconds)} on foot`, `To ${nameOf(place)}`, ledger);
  return `${hasName(place) ? nameOf(place) : "Another"} is nearer in a straight line, but ${time}.`;
}
