import { tally } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import type { Split } from "../gym/questions/areas.ts";
import type { Category } from "../gym/questions/category.ts";
import { COMPUTED } from "../gym/questions/map/categories.ts";
import { regionsOf } from "../gym/questions/regions.ts";
import { writeBank } from "../gym/questions/write-bank.ts";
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

export async function runQuestions(flags: QuestionsFlags): Promise<void> {
  const { pack: packs, packDir, count, seed, split, testArea: testAreas, heldOut } = flags;
  const write = rowWriter(flags.output);
  const regions = regionsOf({ packs, packDir }, flags.region);
  const categories = chosenFrom(COMPUTED, flags);
  const settings = { regions, categories, count, seed, split, testAreas, heldOut };
  const { rows, dropped } = await withProgress((progress) => writeBank(settings, progress));
  write(rows);
  console.error(
    `Wrote ${rows.length} questions: ${countsText(tally(rows.map(({ category }) => category)))}.`,
  );
  if (dropped.size > 0) console.error(`Left out: ${countsText(dropped)}.`);
}
