import pLimit, { type LimitFunction } from "p-limit";
import QuickLRU from "quick-lru";
import { type LanguageModel, ModelError } from "../../model/language/language-model.ts";
import type { BankRow } from "../bank.ts";
import { digestOf } from "../digest.ts";
import { caseOf, judgeWith } from "../judges/model-judge.ts";
import type { Verdict } from "../verdict.ts";
import { dropped, type Graded, type Score } from "./reward.ts";

/** A model judge after the mechanical gates. It can take a reward away, and never gives one. */
export class Referee {
  readonly #model: LanguageModel;
  readonly #turns: LimitFunction;
  /** Equal answers in a group get one verdict, so that a judge's noise cannot rank them. */
  readonly #verdicts = new QuickLRU<string, Promise<Verdict>>({ maxSize: 10_000 });

  constructor(model: LanguageModel, concurrency: number) {
    this.#model = model;
    this.#turns = pLimit(concurrency);
  }

  async review(row: BankRow, { score, passed }: Graded): Promise<Score> {
    if (!passed) return score;
    const key = digestOf(caseOf(row, passed.attempt, passed.verdict));
    const asked =
      this.#verdicts.get(key) ??
      this.#turns(() => judgeWith(this.#model, row, passed.attempt, passed.verdict));
    this.#verdicts.set(key, asked);
    try {
      const { correct, grounded, detail, grounding_reason } = await asked;
      if (correct && grounded) return score;
      if (correct && grounded === null) return dropped(`The judge could not grade it: ${grounding_reason}`);
      return { ...score, reward: 0, gates: ["judge"], detail: correct ? grounding_reason : detail };
    } catch (error) {
      this.#verdicts.delete(key);
      if (!(error instanceof ModelError)) throw error;
      return dropped(`The judge failed: ${error.message}`);
    }
  }

  async close(): Promise<void> {
    await this.#model.close?.();
  }
}
