import { tally } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import type { Split } from "../gym/questions/areas.ts";
import type { Category } from "../gym/questions/category.ts";
import { COMPUTED } from "../gym/questions/map/categories.ts";
import { regionsOf } from "../gym/questions/regions.ts";
import { type Bank, writeBank } from "../gym/questions/write-bank.ts";
import { writtenBy } from "../gym/questions/written/categories.ts";
import { Scribe } from "../gym/questions/written/scribe.ts";
import { findModel } from "../gym/run/entrants.ts";
import { withProgress } from "./progress.ts";
import { countsText, rowWriter } from "./rows-out.ts";

export interface QuestionsFlags {
  pack?: string[];
  packDir?: string;
  region?: string[];
  count: number;
  seed: number;
  output?: string;
  category?: string[];
  split?: Split;
  testArea?: string[];
  heldOut?: string[];
  model?: string;
  modelName?: string;
  concurrency?: number;
}

/** Reads each `--category NAME` or `NAME=WEIGHT`. */
function chosenFrom(categories: Category[], { category: given, model }: QuestionsFlags): Category[] {
  const chosen = new Map<string, Category>();
  for (const text of given ?? categories.map(({ name }) => name)) {
    const [, name = text, weight] = /^(.+)=([1-9]\d{0,5})$/.exec(text) ?? [];
    const category = categories.find((each) => each.name === name);
    if (!category)
      throw new GodwitError(
        `There is no category "${name}" ${model ? "with" : "without"} --model; choose from ${categories.map((each) => each.name).join(", ")}, with any weight as in absent=20.`,
      );
    chosen.set(name, { ...category, weight: Number(weight ?? category.weight) });
  }
  return [...chosen.values()];
}

function report({ rows, dropped }: Bank, { count, model, split }: QuestionsFlags): void {
  const leftOut = dropped.size > 0 ? `Left out: ${countsText(dropped)}.` : "";
  if (rows.length === 0) {
    const remedy = model
      ? "--model needs a pack with a guide, and a model that can follow instructions"
      : split === "test"
        ? "name the areas to test on with --test-area"
        : "try other packs or categories";
    throw new GodwitError(`No fair question could be written from these packs; ${remedy}. ${leftOut}`.trim());
  }
  const categories = countsText(tally(rows.map(({ category }) => category)));
  const splits = countsText(tally(rows.map((row) => row.split)));
  console.error(`Wrote ${rows.length} questions (${splits}): ${categories}. ${leftOut}`.trim());
  if (rows.length < count)
    console.error(`No more of the ${count} asked for could be written fairly from these packs.`);
}

export async function runQuestions(flags: QuestionsFlags): Promise<void> {
  const { pack: packs, packDir, count, seed, split, testArea: testAreas, heldOut, model: spec } = flags;
  if (!spec && (flags.modelName || flags.concurrency))
    throw new GodwitError("--model-name and --concurrency need --model.");
  const output = flags.output === "-" ? undefined : flags.output;
  const write = rowWriter(output);
  const regions = regionsOf({ packs, packDir }, flags.region);
  const source = spec === undefined ? undefined : await findModel(spec, { model: flags.modelName });
  const model = await source?.open();
  try {
    const offered = model ? writtenBy(await Scribe.open(model, output && `${output}.replies`)) : COMPUTED;
    const settings = {
      regions,
      categories: chosenFrom(offered, flags),
      count,
      seed,
      split,
      testAreas,
      heldOut,
    };
    const concurrency = flags.concurrency ?? source?.concurrency;
    const bank = await withProgress((progress) => writeBank({ ...settings, concurrency }, progress));
    // Made-up names need no model, and are no bank by themselves.
    const needsWriter = model && settings.categories.some(({ isCapped }) => !isCapped);
    if (needsWriter && !bank.rows.some(({ meta }) => meta.model)) bank.rows = [];
    // A file is written whole or not at all, since its journal keeps the work. Standard output has no journal.
    if (bank.rows.length > 0 && !(bank.failure && output)) write(bank.rows);
    if (bank.failure)
      throw new GodwitError(
        `${bank.failure} ${output ? "The same command goes on from here." : "With -o FILE, a rerun would go on from here."}`,
      );
    report(bank, flags);
  } finally {
    await model?.close?.();
  }
}
