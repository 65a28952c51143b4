import type { Answer } from "../../answer/answer.ts";
import { visibleText } from "../../text/markup.ts";
import { contentStems } from "../../text/words.ts";
import { isJourney, parseMapObject, splitAnswer } from "../../verify/map-object.ts";
import type { BankRow } from "../bank.ts";
import type { Attempt } from "../judge.ts";
import type { Rollout } from "../rollout.ts";

// An evaluation forgives these in one answer. Training must not: whatever is free and sometimes pays becomes a habit.

export interface Habit {
  gate: "prose" | "stuffing" | "journey" | "needless-doubt" | "undisclosed";
  detail: string;
}

/** The main place and two alternatives. */
const ENOUGH_PINS = 3;

const when = (isSo: boolean, gate: Habit["gate"], detail: string): Habit[] =>
  isSo ? [{ gate, detail }] : [];

/** In use, a grammar admits only the object, so a model must not learn to lean on words around it. */
function pickingHabits({ messages }: Rollout): Habit[] {
  const isBare = (text: string) => /^\{.*\}$/s.test(text.replace(/^\s*<think>\s*<\/think>/, "").trim());
  const isPadded = messages.some(({ role, content }) => role === "assistant" && !isBare(content));
  return when(isPadded, "prose", "The reply has words around its object.");
}

function writingHabits(row: BankRow, { final }: Rollout, attempt: Attempt, direct: Answer): Habit[] {
  const { status, text, pins, legs } = attempt;
  const object = parseMapObject(splitAnswer(final).object);
  const asksTheWay = !!(row.meters || row.seconds || row.stops || direct.route || direct.legs);
  const needed = Math.max(ENOUGH_PINS, direct.pins.length, (row.stops?.length ?? 0) + 1);
  const isSettled = !row.unmet && direct.status === "answered" && direct.pins[0]?.ref === pins[0]?.ref;
  const [said, wish] = [contentStems(visibleText(text)), contentStems(row.unmet ?? "")];
  return [
    ...when(pins.length > needed, "stuffing", `It pins ${pins.length} places, and ${needed} are enough.`),
    ...when(
      typeof object !== "string" && isJourney(object) && legs.length === 0 && !asksTheWay,
      "journey",
      "It draws a journey that was neither asked for nor calculated.",
    ),
    ...when(status === "partial" && isSettled, "needless-doubt", "It doubts what the data settles."),
    ...when(
      status === "partial" && wish.length > 0 && !wish.some((stem) => said.includes(stem)),
      "undisclosed",
      `It does not say which wish is unmet: “${row.unmet}”.`,
    ),
  ];
}

/** `direct` shows what the question calls for: how many pins, whether a journey, and whether there is room for doubt. */
export function habitsOf(row: BankRow, rollout: Rollout, attempt: Attempt, direct: Answer): Habit[] {
  if (!attempt.status) return [];
  return rollout.answerer === "compact"
    ? pickingHabits(rollout)
    : writingHabits(row, rollout, attempt, direct);
}
