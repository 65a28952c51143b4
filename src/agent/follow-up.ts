import type { Answer, AskOptions } from "../answer/answer.ts";
import { follow } from "../answer/conversation/converse.ts";
import { focusedOn } from "../answer/conversation/memory.ts";
import { converse } from "../answer/conversation/recall.ts";
import { answerOf } from "../answer/direct.ts";
import type { Context } from "../search/context.ts";
import type { Request } from "../search/question/request.ts";
import { placeByRef } from "./services/details.ts";

/**
 * The direct answerer recalls its own answers, but "it" means the place that the asker was shown.
 * This is its answer with that place in mind, or nothing when the two are the same.
 */
export async function answerAfter(
  shown: Answer | undefined,
  request: Request,
  { history = [], ...options }: AskOptions,
  context: Context,
): Promise<Answer | undefined> {
  const started = performance.now();
  const [last, ref] = [history.at(-1), shown?.pins[0]?.ref];
  const place = ref && placeByRef(context, ref);
  if (!last || !place) return undefined;
  const step = await converse(last, { ...options, history: history.slice(0, -1) }, context);
  if (step.reply.places[0]?.ref === ref) return undefined;
  const { memory } = focusedOn(place, step, { ...step.memory, shown: [place] });
  return answerOf(await follow(request.text, { request, context, memory }), started);
}
