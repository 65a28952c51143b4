import type { Episode, Move } from "../../agent/episode.ts";
import type { AgentEvent } from "../../agent/events.ts";
import type { Message } from "../../model/language/language-model.ts";
import type { BankRow } from "../bank.ts";
import { grade } from "../environment/reward.ts";
import type { QuoteCheck } from "../judges/quotes.ts";
import { playedOf } from "../run/play.ts";
import type { Turn } from "./sft-row.ts";

/** The moves of one attempt. Each is answered with the text that the model would see next. */
export type Script = Iterator<Move, unknown, string>;

/** Plays a script through the real episode. Its turns come back only if they earn the reward without a slip. */
export async function replay(
  script: Script,
  fresh: Episode,
  row: BankRow,
  isTrue: QuoteCheck,
): Promise<Turn[] | undefined> {
  const episode = fresh.reset();
  const turns: Turn[] = [];
  const events: AgentEvent[] = [];
  let seen = "";
  while (!episode.outcome) {
    const move = script.next(seen);
    if (move.done) return undefined;
    const { messages, tools } = episode.prompt();
    await episode.step(move.value, (event) => events.push(event));
    const [reply, ...results] = episode.messages.slice(messages.length);
    turns.push({ messages, tools, reply: reply as Message });
    seen = results.map(({ content }) => content).join("\n");
  }
  if (events.some((event) => event.type === "result" && event.status !== "ok")) return undefined;
  const { score } = grade(row, playedOf(episode, episode.outcome, events), episode.briefing, isTrue);
  return score.reward === 1 ? turns : undefined;
}
