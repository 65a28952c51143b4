import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { shippedFile } from "../../node/paths.ts";
import { laddersOf } from "../checks/ladder.ts";
import { compareJudges, compareRuns } from "../compare.ts";
import { makeFolder, writeJson } from "../run/folder.ts";
import { ladderChart, leaderboardChart } from "./charts.ts";
import { overviewPage } from "./overview.ts";
import { Streets } from "./streets.ts";
import { readStudy, type Study, type StudyOptions } from "./study.ts";
import { traceListPage } from "./trace-list.ts";
import { tracePage } from "./trace-page.ts";
import { trainingFiles } from "./training.ts";

const ASSETS = ["explorer.css", "explorer.js"];

/** Clears away an earlier report, so that none of its traces is published with this one. Other files stay. */
function prepare(output: string): void {
  const index = join(output, "index.html");
  makeFolder(output);
  if (existsSync(index) && !readFileSync(index, "utf8").includes('href="explorer.css"'))
    throw new GodwitError(
      `${index} is not from an earlier report and would be replaced; give -o another folder.`,
    );
  makeFolder(join(output, "traces"));
  for (const [folder, own] of [
    ["traces", /^q-.*\.html$/],
    ["", /^(?:ladder-\d+|training-\d+-\w+|leaderboard)\.svg$/],
  ] as const)
    for (const name of readdirSync(join(output, folder)).filter((each) => own.test(each)))
      rmSync(join(output, folder, name));
}

function figuresOf({ judge, entries, abilities, histories }: Study) {
  return {
    format: 1,
    judge,
    runs: entries.map(({ name, summary, run }) => ({
      name,
      ...summary,
      agreement: compareJudges(run.judges),
    })),
    comparisons: compareRuns(entries),
    abilities,
    training: histories,
  };
}

/** Writes plain pages that work from disk or from any web host. Returns the path of the first. */
export async function writeSite(
  paths: string[],
  options: StudyOptions & { output: string; onWarning?: (warning: string) => void },
  progress?: Progress,
): Promise<string> {
  const { output } = options;
  const study = await readStudy(paths, options);
  const { entries, questions } = study;
  prepare(output);
  const write = (name: string, content: unknown) => writeFileSync(join(output, name), String(content));
  for (const name of ASSETS) copyFileSync(shippedFile(`app/explorer/${name}`), join(output, name));
  write("index.html", overviewPage(study));
  write("traces.html", traceListPage(study));
  for (const [name, svg] of study.histories.flatMap(trainingFiles)) write(name, svg);
  for (const warning of study.histories.flatMap(({ warnings }) => warnings)) options.onWarning?.(warning);
  if (entries.length > 0) write("leaderboard.svg", leaderboardChart(entries));
  for (const [index, ladder] of laddersOf(entries).entries())
    write(`ladder-${index + 1}.svg`, ladderChart(ladder));
  writeJson(join(output, "results.json"), figuresOf(study));
  const streets = new Streets(unique(entries.flatMap(({ run }) => run.record.packs.map(({ path }) => path))));
  try {
    for (const [index, { page }] of questions.entries()) {
      write(page, tracePage(study, index, streets));
      progress?.("Writing traces", index + 1, questions.length);
    }
  } finally {
    streets.close();
  }
  return resolve(output, "index.html");
}
