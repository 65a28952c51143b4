import type { Pin } from "../answer/answer.ts";
import { isNamed } from "../search/rank/candidates.ts";
import type { Briefing, Outcome } from "./episode.ts";
import { matchName } from "./named.ts";
import { placeByRef } from "./services/details.ts";

// The verifier holds an answer to what the model retrieved. These hold it to what the model passed over.

/** Whether the question settles the place, by a name, a journey or asking for the nearest, and the pins miss it. */
function missesThePlace(pins: Pin[], briefing: Briefing): boolean {
  const { direct, request, context } = briefing;
  const [settled] = direct.pins;
  if (!settled || !["answered", "unknown"].includes(direct.status)) return false;
  if (direct.route || request.cues.nearest.length > 0) return pins[0]?.ref !== settled.ref;
  // Another branch of a chain has the name too.
  if (pins.some(({ name }) => name === settled.name)) return false;
  const place = placeByRef(context, settled.ref);
  return !!place && isNamed(matchName(place, briefing));
}

/** Why the model's answer is not the one to show, if it is not. It repeats none of the model's claims. */
export function objectionTo(
  outcome: Exclude<Outcome, { error: string }>,
  briefing: Briefing,
): string | undefined {
  if (!outcome.answer) return `The model's answer ${outcome.verdict.failures[0]?.reason}`;
  const { status, pins, sources } = outcome.answer;
  const { direct } = briefing;
  // "There is no such place" and "the data does not say" are claims too.
  if (status === "absent" && direct.status !== "absent")
    return "The model found nothing where the data has something";
  if (status === "unknown" && direct.status === "answered") return "The model missed what the data says";
  if (pins.length === 0) return undefined;
  if (missesThePlace(pins, briefing)) return "The model's answer is about another place";
  const isOwnPick = direct.pins.length > 0 && !direct.pins.some(({ ref }) => ref === pins[0]?.ref);
  const isGuess = status === "partial" && isOwnPick && !sources.some(({ handle }) => handle.startsWith("w"));
  return isGuess ? "The model gave no evidence for its choice" : undefined;
}
