import { z } from "zod";
import type { AskOptions } from "../answer/answer.ts";
import { GodwitError } from "../base/errors.ts";
import { parseTime } from "./options.ts";

const ROW = z.object(
  {
    question: z.string('"question" must be a string'),
    anchor: z.tuple([z.number(), z.number()], '"anchor" must be [lat, lng]').nullish(),
    now: z.string('"now" must be an ISO 8601 time').nullish(),
    history: z
      .array(z.string('"history" must hold strings'), '"history" must be a list of questions')
      .nullish(),
  },
  'a row must be an object with a "question"',
);

function timeOf(text: string): Date {
  try {
    return parseTime(text);
  } catch {
    throw new GodwitError('"now" must be an ISO 8601 time, as 2026-06-01T18:30:00+03:00.');
  }
}

/** Reads a row of `ask --batch`. What the row leaves out comes from the command's flags. */
export function readAskRow(value: unknown, defaults: AskOptions): [question: string, options: AskOptions] {
  const { data, error } = ROW.safeParse(value);
  if (!data) {
    const [issue] = error.issues;
    throw new GodwitError(
      issue?.path[0] === "anchor" ? '"anchor" must be [lat, lng], as numbers.' : `${issue?.message}.`,
    );
  }
  const { question, anchor, now, history } = data;
  const at = anchor ? { lat: anchor[0], lng: anchor[1] } : defaults.at;
  return [
    question,
    { ...defaults, at, now: now ? timeOf(now) : defaults.now, history: history ?? undefined },
  ];
}
