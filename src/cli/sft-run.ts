import { readFileSync } from "node:fs";
import { parseWording } from "../agent/wording.ts";
import { tally, unique } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import { runFoldersAt } from "../gym/run/run.ts";
import { exportSft, type SftSettings } from "../gym/sft/export-sft.ts";
import { withProgress } from "./progress.ts";
import { countsText, rowWriter } from "./rows-out.ts";

export interface SftFlags extends Omit<SftSettings, "packs" | "prompt"> {
  output?: string;
  pack?: string[];
  prompt?: string;
}

export async function runSft(
  paths: string[],
  { output, pack, prompt: file, ...flags }: SftFlags,
): Promise<void> {
  const folders = unique(paths.flatMap(runFoldersAt));
  const prompt = file === undefined ? undefined : parseWording(readFileSync(file, "utf8"));
  const write = rowWriter(output);
  const { rows, fates } = await withProgress((progress) =>
    exportSft(folders, { ...flags, packs: pack, prompt }, progress),
  );
  const counts = countsText(tally(fates));
  if (rows.length === 0)
    throw new GodwitError(`No trace is fit to train on (${counts}); try a better teacher.`);
  write(rows);
  console.error(`Wrote ${rows.length} turns. Of the questions: ${counts}.`);
}
