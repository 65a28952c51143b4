import type { AskOptions } from "../answer/answer.ts";
import { askDirect } from "../answer/direct.ts";
import { GodwitError } from "../base/errors.ts";
import type { Context } from "../search/context.ts";
import { understand } from "../search/question/request.ts";
import { CompactEpisode } from "./compact/episode.ts";
import { type Briefing, type Episode, PROTOCOLS, type Protocol } from "./episode.ts";
import { FinchEpisode } from "./finch/episode.ts";
import { answerAfter } from "./follow-up.ts";
import type { Wording } from "./wording.ts";

export interface EpisodeOptions extends AskOptions {
  protocol: Protocol;
  /** Replaces the system prompt or the tools' descriptions. */
  prompt?: Wording | undefined;
  /** Mends a far-off anchor, and also searches the question itself. On by default. */
  assist?: boolean | undefined;
  /** Asks once more after a reply of the wrong form. On by default; training turns it off. */
  repairs?: boolean | undefined;
  /** The answers that were shown for `history`, in the same order. A missing one is the direct answerer's. */
  shown?: (Briefing["earlier"][number]["answer"] | undefined)[] | undefined;
}

const MOST_EARLIER = 3;

/** Prepares an episode. Rejects with a `GodwitError` when the question or an option is not usable. */
export async function startEpisode(
  question: string,
  options: EpisodeOptions,
  context: Context,
): Promise<Episode> {
  const { protocol, prompt: wording = {}, assist = true, repairs = true, shown = [], ...asking } = options;
  if (!PROTOCOLS.includes(protocol)) throw new GodwitError(`The protocol must be ${PROTOCOLS.join(" or ")}.`);
  const own = await askDirect(question, asking, context);
  const { history = [], at, now = new Date() } = asking;
  const earlier: Briefing["earlier"] = [];
  for (const [index, asked] of [...history.entries()].slice(-MOST_EARLIER)) {
    const answer =
      shown[index] ?? (await askDirect(asked, { ...asking, history: history.slice(0, index) }, context));
    earlier.push({ question: asked, answer });
  }
  const request = understand(question, { anchor: at, now }, context);
  const direct = (await answerAfter(shown[history.length - 1], request, asking, context)) ?? own;
  const briefing = { request, context, direct, earlier, wording, assist, repairs };
  return protocol === "finch" ? new FinchEpisode(briefing) : new CompactEpisode(briefing);
}
