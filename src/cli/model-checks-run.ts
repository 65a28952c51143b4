import { join } from "node:path";
import { unique } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import { convertRungs, DEFAULT_RUNGS, laddersOf, ladderText } from "../gym/checks/ladder.ts";
import { checkMmlu, mmluText } from "../gym/checks/mmlu.ts";
import { readSubjects } from "../gym/checks/mmlu-files.ts";
import { evaluate } from "../gym/evaluate.ts";
import { makeFolder, writeJson, writeWhole } from "../gym/run/folder.ts";
import { chooseRows } from "../gym/run/setting.ts";
import { ladderChart } from "../gym/site/charts.ts";
import type { Precision } from "../node/models/precisions.ts";
import type { AskingFlags } from "./gym-options.ts";
import { entrantsBy, failIfUnfinished, findModels } from "./gym-run.ts";
import { withProgress } from "./progress.ts";

export interface LadderFlags extends AskingFlags {
  precision?: Precision[];
  python?: string;
}

export interface MmluFlags {
  model: string[];
  output: string;
  dev?: string[];
  limit?: number;
  concurrency?: number;
  fresh?: boolean;
  json?: boolean;
}

export async function runLadder(checkpoint: string, bank: string, flags: LadderFlags): Promise<void> {
  const { output, python, protocol = [], json } = flags;
  const precisions = unique(flags.precision ?? DEFAULT_RUNGS);
  if (precisions.length < 2) throw new GodwitError("A ladder needs at least two precisions.");
  if (unique(protocol).length > 1) throw new GodwitError("A ladder runs under one protocol.");
  const settings = { ...flags, bank, packs: flags.pack };
  const rows = await chooseRows(settings);
  const ofModel = entrantsBy(flags);
  makeFolder(output);
  const runs = await withProgress(async (progress) => {
    const rungs = await convertRungs(checkpoint, precisions, { output, python, progress });
    const sources = await findModels(rungs.map(({ path }) => path));
    const entrants = sources
      .flatMap(ofModel)
      .map((entrant, index) => ({ ...entrant, ladder: rungs[index]?.ladder }));
    return evaluate(rows, entrants, settings, { progress, notice: console.error });
  });
  failIfUnfinished(runs);
  for (const ladder of laddersOf(runs.map((run) => ({ run, results: run.judges[0]?.results ?? [] })))) {
    writeJson(join(output, "ladder.json"), ladder);
    writeWhole(join(output, "ladder.svg"), String(ladderChart(ladder)));
    console.log(json ? JSON.stringify(ladder) : ladderText(ladder));
    console.error(`The chart is in ${join(output, "ladder.svg")}.`);
  }
}

export async function runMmlu(data: string[], flags: MmluFlags): Promise<void> {
  const subjects = await readSubjects(data, flags, console.error);
  const sources = await findModels(flags.model);
  const result = await withProgress((progress) => checkMmlu(subjects, sources, flags, progress));
  console.log(flags.json ? JSON.stringify(result) : mmluText(result));
}
