import { answerComparison } from "./comparing/pair.ts";
import { answerJourney } from "./journeys/answer-journey.ts";
import { answerEmergency } from "./plans/emergency.ts";
import { findPlace } from "./plans/find-place.ts";
import { declineLive } from "./plans/live.ts";
import { answerAddress, answerPosition } from "./plans/position.ts";
import type { Reply, Turn } from "./reply.ts";

/** The first plan that takes the question answers it. */
export async function replyTo(turn: Turn): Promise<Reply> {
  if (turn.request.words.length === 0) {
    return {
      status: "clarify",
      text: "What would you like to find? Name a place, or a kind of place.",
      places: [],
    };
  }
  return (
    answerEmergency(turn) ??
    (await answerComparison(turn)) ??
    (await answerJourney(turn)) ??
    declineLive(turn) ??
    (await answerPosition(turn)) ??
    answerAddress(turn) ??
    findPlace(turn)
  );
}
