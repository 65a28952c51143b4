import { unique } from "../../base/collections.ts";
import type { Progress } from "../../base/progress.ts";
import { ModelError } from "../../model/language/language-model.ts";
import { Dice } from "../dice.ts";
import { digestOf } from "../digest.ts";
import { HeldOut } from "../held-out.ts";
import type { Category, Fault } from "./category.ts";
import { type Draft, type Row, rowOf } from "./draft.ts";
import { Filters } from "./filters.ts";
import { instantAt, WEDNESDAY_NOON } from "./map/clock.ts";
import { Mix } from "./mix.ts";
import { withRegion } from "./regions.ts";
import { divide, type Scope } from "./scope.ts";
import { Survey } from "./survey.ts";

export interface BankSettings extends Scope {
  categories: Category[];
  count: number;
  seed: number;
  /** Banks whose questions must not be written again. */
  heldOut?: string[] | undefined;
  /** How many questions to have in the writing at once. */
  concurrency?: number | undefined;
}

export interface Bank {
  rows: Row[];
  dropped: Map<Fault, number>;
  /** The model's backend failed, and these are the rows written until then. */
  failure?: string;
}

/** Writes a bank. It is shorter than was asked only when the packs give no more fair questions. */
export async function writeBank(settings: BankSettings, progress?: Progress): Promise<Bank> {
  const { categories, count, seed, concurrency = 1 } = settings;
  const filters = new Filters(await HeldOut.read(settings.heldOut));
  const bank: Bank = { rows: [], dropped: new Map() };
  const mix = new Mix(categories, count);
  const divided = await divide(settings);
  for (const [index, { region, areas, isWanted }] of divided.entries()) {
    const goal = bank.rows.length + Math.floor((count - bank.rows.length) / (divided.length - index));
    await withRegion(region, async (context, pack) => {
      const credit = unique(pack.meta.sources.map(({ credit, license }) => `${credit} (${license})`)).join(
        "; ",
      );
      const admit = (draft: Draft, category: string): Fault | undefined => {
        const { origin, gold, history, question, anchor } = draft;
        const split = areas.splitOf(origin);
        if (!isWanted(origin) || gold.some((place) => areas.splitOf(place) !== split))
          return "crosses the split";
        const fault = filters.admit(draft, category, context.lexicon);
        if (fault) return fault;
        const id = `${region.name}-${digestOf([history, question, anchor]).slice(0, 10)}`;
        const [area, now] = [areas.areaOf(origin), instantAt(origin, WEDNESDAY_NOON)];
        bank.rows.push(rowOf(draft, { id, category, region: region.name, area, split, now, credit }));
        return undefined;
      };
      const tries = new Map<Category, number>();
      // Each try has its own dice, so that the order in which a model's replies arrive changes nothing.
      const write = async (category: Category) => {
        const attempt = tries.get(category) ?? 0;
        tries.set(category, attempt + 1);
        const dice = new Dice(seed, region.name, category.name, attempt);
        return dice.pick(category.writers)(new Survey(context, pack, dice, isWanted));
      };
      const take = (result: Draft | Fault | undefined, category: Category) => {
        const fault = typeof result === "object" ? admit(result, category.name) : result;
        if (fault) bank.dropped.set(fault, (bank.dropped.get(fault) ?? 0) + 1);
        if (result && !fault) mix.succeeded(category);
        else mix.failed(category, typeof result === "string" || result?.writer ? "costly" : "free");
      };
      mix.startPack(!!pack.meta.coverage);
      while (bank.rows.length < goal && !bank.failure) {
        const category = mix.next();
        if (!category) break;
        const batch = Array.from({ length: Math.min(concurrency, goal - bank.rows.length) }, () =>
          write(category),
        );
        for (const settled of await Promise.allSettled(batch)) {
          if (settled.status === "fulfilled") take(settled.value, category);
          else if (settled.reason instanceof ModelError) bank.failure = settled.reason.message;
          else throw settled.reason;
        }
        progress?.("Writing questions", bank.rows.length, count);
      }
    });
  }
  return { ...bank, rows: new Dice(seed).shuffled(bank.rows) };
}
