import type { Episode, Protocol } from "../../agent/episode.ts";
import { type EpisodeOptions, startEpisode } from "../../agent/start.ts";
import type { Context } from "../../search/context.ts";
import type { BankRow } from "../bank.ts";
import type { QuoteCheck } from "../judges/quotes.ts";
import type { Rollout } from "../rollout.ts";
import { optionsOf } from "../run/play.ts";
import { choicesFor, everyChoice, ownChoices } from "./compact-scripts.ts";
import { callsAndWordsFor, ownCalls } from "./finch-scripts.ts";
import { replay, type Script } from "./replay.ts";
import type { Turn } from "./sft-row.ts";

/** What the student will be run with. */
export type Student = Pick<EpisodeOptions, "protocol" | "prompt" | "assist">;

/** Whose trace to learn from: a run's, the direct answerer's as it is now, or the choice that the gold bears out. */
export type Teacher = Rollout | "direct" | "gold";

const SCRIPTS = {
  compact: { own: ownChoices, retold: choicesFor },
  finch: { own: ownCalls, retold: callsAndWordsFor },
} satisfies Record<Protocol, object>;

function scriptsOf(teacher: Teacher, { protocol, briefing }: Episode): Script[] {
  const { own, retold } = SCRIPTS[protocol];
  if (teacher === "gold") return everyChoice(briefing);
  if (teacher === "direct") return retold(briefing.direct, briefing);
  // Another harness's rollouts are in Finch's protocol.
  const { answerer = "finch", answer } = teacher;
  if (answerer === protocol) return [own(teacher)];
  return answer ? retold(answer, briefing) : [];
}

/** The turns that teach a student one row; undefined when none of the teacher's pass in the student's protocol. */
export async function lessonFor(
  row: BankRow,
  teacher: Teacher,
  student: Student,
  context: Context,
  isTrue: QuoteCheck,
): Promise<Turn[] | undefined> {
  const episode = await startEpisode(
    row.question,
    { ...optionsOf(row), ...student, repairs: false },
    context,
  );
  for (const script of scriptsOf(teacher, episode)) {
    const turns = await replay(script, episode, row, isTrue);
    if (turns) return turns;
  }
  return undefined;
}
