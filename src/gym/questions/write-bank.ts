import { minBy, sortedBy, sumBy, unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { ModelError } from "../../model/language/language-model.ts";
import type { Pack } from "../../pack/pack.ts";
import type { Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { nameKey } from "../../text/words.ts";
import { Dice } from "../dice.ts";
import { digestOf } from "../digest.ts";
import { HeldOut } from "../held-out.ts";
import { Areas, type Split } from "./areas.ts";
import type { Category, Fault } from "./category.ts";
import { type Draft, type Row, rowOf } from "./draft.ts";
import { Filters } from "./filters.ts";
import { instantAt, WEDNESDAY_NOON } from "./map/clock.ts";
import { type Region, withRegion } from "./regions.ts";
import { Survey } from "./survey.ts";

export interface BankSettings {
  regions: Region[];
  categories: Category[];
  count: number;
  seed: number;
  /** Only this split's rows are written. */
  split?: Split | undefined;
  /** The regions, towns or districts of the test split. By default it is a fifth of each pack. */
  testAreas?: string[] | undefined;
  /** Narrows the places that questions are made around. */
  admits?: ((place: Place) => boolean) | undefined;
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

/** How many times its own part of a bank a capped category may take. */
const CAP = 2;
const SAMPLED_PLACES = 2_000;
/** A category is given up in a pack after this many tries in a row fail, and sooner if they cost a model's time. */
const PATIENCE = { draws: 400, drops: 25 };

function sampleOf(pack: Pack): Place[] {
  const shelf = pack.shelf("places");
  const length = Math.min(shelf?.size ?? 0, SAMPLED_PLACES);
  return Array.from(
    { length },
    (_, index) => shelf?.record(Math.floor((index * shelf.size) / length)) as Place,
  );
}

/** The regions that have places in the wanted split, the smallest first, so that larger ones make up for them. */
async function divide({ regions, split, testAreas = [], admits = () => true }: BankSettings) {
  const unseen = new Set(testAreas);
  const divided = [];
  for (const region of regions) {
    divided.push(
      await withRegion(region, (_, pack) => {
        const sample = sampleOf(pack);
        const areas = new Areas(region.name, sample, testAreas);
        const known = new Set(sample.flatMap((place) => areas.namesAround(place)));
        const listed = (key: string) => pack.shelf("gazetteer")?.withTerm(term.wholeName(key)) ?? [];
        const isHere = (key: string) =>
          known.has(key) ||
          listed(key).some(({ name, kind }) => nameKey(name) === key && /town|district/.test(kind));
        const here = testAreas.filter((name) => isHere(nameKey(name)));
        for (const name of here) unseen.delete(name);
        const isWanted = (place: Place) => admits(place) && (!split || areas.splitOf(place) === split);
        const share =
          (sample.filter(isWanted).length || Number(split === "test" && here.length > 0)) / sample.length;
        return { region, areas, isWanted, size: share * (pack.shelf("places")?.size ?? 0) };
      }),
    );
  }
  for (const name of unseen)
    throw new GodwitError(`No region, town or district in the packs is called "${name}"; check --test-area.`);
  return sortedBy(
    divided.filter(({ size }) => size > 0),
    ({ size }) => size,
  );
}

/** Writes a bank. It is shorter than was asked only when the packs give no more fair questions. */
export async function writeBank(settings: BankSettings, progress?: Progress): Promise<Bank> {
  const { categories, count, seed, concurrency = 1 } = settings;
  const filters = new Filters(await HeldOut.read(settings.heldOut));
  const bank: Bank = { rows: [], dropped: new Map() };
  const divided = await divide(settings);
  const mostOf = ({ weight }: Category) => (CAP * count * weight) / sumBy(categories, (each) => each.weight);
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
      // Each try has its own dice, so that the order in which a model's replies arrive changes nothing.
      const write = ({ name, writers }: Category, attempt: number) => {
        const dice = new Dice(seed, region.name, name, attempt);
        return dice.pick(writers)(new Survey(context, pack, dice, isWanted));
      };
      const possible = categories.filter(({ needsMap }) => !needsMap || pack.meta.coverage);
      let tallies = possible.map((category) => {
        const made = bank.rows.filter((row) => row.category === category.name).length;
        return { category, made, tries: 0, draws: 0, drops: 0 };
      });
      while (bank.rows.length < goal && !bank.failure) {
        const open = tallies.filter(({ category, made }) => !category.isCapped || made < mostOf(category));
        const tally = minBy(open, ({ category, made }) => (made + 0.5) / category.weight);
        if (!tally) break;
        const batch = Array.from({ length: Math.min(concurrency, goal - bank.rows.length) }, async () =>
          write(tally.category, tally.tries++),
        );
        for (const settled of await Promise.allSettled(batch)) {
          if (settled.status === "rejected") {
            if (!(settled.reason instanceof ModelError)) throw settled.reason;
            bank.failure = settled.reason.message;
            continue;
          }
          const result = settled.value;
          const fault = typeof result === "object" ? admit(result, tally.category.name) : result;
          if (fault) bank.dropped.set(fault, (bank.dropped.get(fault) ?? 0) + 1);
          if (result && !fault) Object.assign(tally, { made: tally.made + 1, draws: 0, drops: 0 });
          else tally[result && (typeof result === "string" || result.writer) ? "drops" : "draws"]++;
        }
        tallies = tallies.filter(({ draws, drops }) => draws < PATIENCE.draws && drops < PATIENCE.drops);
        progress?.("Writing questions", bank.rows.length, count);
      }
    });
  }
  return { ...bank, rows: new Dice(seed).shuffled(bank.rows) };
}
