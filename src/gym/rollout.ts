import type { Answer, AskOptions } from "../answer/answer.ts";
import type { Prompt } from "./bank.ts";

export type Ask = (question: string, options: AskOptions) => Promise<Answer>;

/** One attempt at a question: an answer, or the error that came instead. */
export type Rollout = { ms: number } & ({ answer: Answer } | { answer?: undefined; error: string });

/** Asks one question. A failure is recorded, so that it costs that row and not the run. */
export async function rollOut({ question, anchor, now, history }: Prompt, ask: Ask): Promise<Rollout> {
  const started = performance.now();
  const elapsed = () => Math.round((performance.now() - started) * 10) / 10;
  try {
    const answer = await ask(question, { at: anchor, now, history });
    return { answer, ms: elapsed() };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error), ms: elapsed() };
  }
}
