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

function chosenFrom(categories: Category[], { category: names, model }: QuestionsFlags): Category[] {
  const known = categories.map(({ name }) => name);
  const stray = names?.find((name) => !known.includes(name));
  if (stray !== undefined)
    throw new GodwitError(
      `There is no category "${stray}" ${model ? "with" : "without"} --model; choose from ${known.join(", ")}.`,
    );
  return categories.filter(({ name }) => names?.includes(name) ?? true);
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
