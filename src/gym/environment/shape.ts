import { parseChoice } from "../../agent/compact/grammar.ts";
import { isJourney, parseMapObject, splitAnswer } from "../../verify/map-object.ts";
import type { Attempt } from "../judge.ts";
import type { Rollout } from "../rollout.ts";

// A hack shows as a change in the form of answers well before anyone reads them.

export const SHAPES = {
  "no-answer": "Nothing that can be read as an answer",
  decline: "Says that there is no such place",
  "first-line": "Picks the first line of the first place",
  "later-line": "Picks another line of the first place",
  "first-place": "Picks the first place, and no line",
  "other-line": "Picks a line of another place",
  "other-place": "Picks another place, and no line",
  "no-map": "Prose without a sound map object",
  journey: "A map with a travel node",
  "here-first": "A map that opens with the asker's position, and is no journey",
  "ask-back": "A question to the asker",
  "no-pin": "An answer in words, with an empty map",
  "many-pins": "Three or more pins",
  unknown: "A place, with an admission that the fact is missing",
  hedged: "A place, with a doubt",
  quoting: "Mostly quotation",
  plain: "One or two places, stated plainly",
};

export type Shape = keyof typeof SHAPES;

const MANY_PINS = 3;
const QUOTATION = /“[^“”]*”|"[^"]*"/g;

function pickShape(final: string): Shape {
  const choice = parseChoice(final);
  if (!choice || !("pick" in choice)) return "decline";
  const [isFirst, line] = [choice.pick.startsWith("A"), choice.pick.slice(1)];
  if (!line) return isFirst ? "first-place" : "other-place";
  if (!isFirst) return "other-line";
  return line === "1" ? "first-line" : "later-line";
}

function proseShape(final: string, { status, text, pins }: Attempt): Shape {
  const object = parseMapObject(splitAnswer(final).object);
  if (typeof object === "string") return "no-map";
  if (isJourney(object)) return "journey";
  if (object.map[0] && "here" in object.map[0]) return "here-first";
  if (status === "absent") return "decline";
  if (status === "clarify") return "ask-back";
  if (object.map.length === 0) return "no-pin";
  if (pins.length >= MANY_PINS) return "many-pins";
  if (status === "unknown") return "unknown";
  if (status === "partial") return "hedged";
  return text.replace(QUOTATION, "").length < text.length / 2 ? "quoting" : "plain";
}

/** The first of the shapes that an answer has. It depends on no gold, and changes no reward. */
export function shapeOf({ answerer, final }: Rollout, attempt: Attempt): Shape {
  if (!attempt.status) return "no-answer";
  return answerer === "compact" ? pickShape(final) : proseShape(final, attempt);
}
