import { z } from "zod";
import { isOnEarth, type Point } from "../../geo/point.ts";
import { Fault } from "../faults.ts";
import { type AskInput, LONGEST_HISTORY, LONGEST_QUESTION } from "../inputs.ts";

export const ChatMessage = z.looseObject({
  role: z.string(),
  content: z
    .union(
      [z.string(), z.array(z.looseObject({ type: z.string(), text: z.string().optional() }))],
      "must be text or a list of parts",
    )
    .nullish(),
});
type ChatMessage = z.infer<typeof ChatMessage>;

/** Chat clients have no field for a position, so it is written as Finch's harness writes it. */
const LOCATION =
  /\(?\bMy location: {0,3}([+-]?\d{1,3}(?:\.\d+)?) {0,3}, {0,3}([+-]?\d{1,3}(?:\.\d+)?)\)?\.?/gi;

function textOf({ content }: ChatMessage): string {
  return typeof content === "string" ? content : (content ?? []).flatMap(({ text }) => text ?? []).join("\n");
}

function lastLocation(messages: ChatMessage[]): Point | undefined {
  const stated = messages.filter(({ role }) => ["system", "developer", "user"].includes(role));
  const [, lat, lng] = stated.flatMap((message) => [...textOf(message).matchAll(LOCATION)]).at(-1) ?? [];
  const point = lat ? { lat: Number(lat), lng: Number(lng) } : undefined;
  if (!point || isOnEarth(point)) return point;
  throw new Fault("bad_request", '"My location" needs a latitude within ±90 and a longitude within ±180.');
}

/** The last user message is the question, and those before it are its history. */
export function readMessages(messages: ChatMessage[]): Pick<AskInput, "question" | "history" | "at"> {
  const asked = messages
    .filter(({ role }) => role === "user")
    .map((message) => textOf(message).replace(LOCATION, "").trim());
  const at = lastLocation(messages);
  // A position alone replies to "Where should I look?", so the question before it is asked again.
  if (asked.at(-1) === "" && lastLocation(messages.slice(-1))) asked.pop();
  const question = asked.pop();
  if (!question) throw new Fault("bad_request", "The last user message must hold a question, as text.");
  if (question.length > LONGEST_QUESTION)
    throw new Fault(
      "bad_request",
      `The question has ${question.length} characters, and the limit is ${LONGEST_QUESTION}.`,
    );
  // A message that was refused stays in the client's history, and must not spoil what follows.
  const history = asked.filter((text) => text && text.length <= LONGEST_QUESTION).slice(-LONGEST_HISTORY);
  return { question, history, at };
}
