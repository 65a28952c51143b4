import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseWording } from "../agent/wording.ts";
import { unique } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import { compareJudges, compareRuns } from "../gym/compare.ts";
import { evaluate } from "../gym/evaluate.ts";
import { type Judged, judgeRun } from "../gym/judges/judge-run.ts";
import { readPrices } from "../gym/prices.ts";
import { agreementText, comparisonText, summaryText } from "../gym/report.ts";
import {
  DIRECT,
  type Entrant,
  findJudge,
  findModel,
  type ModelSource,
  modelEntrant,
} from "../gym/run/entrants.ts";
import { FILES } from "../gym/run/folder.ts";
import { importRun } from "../gym/run/import-run.ts";
import { type Run, runFoldersAt, summaryOf } from "../gym/run/run.ts";
import { chooseRows } from "../gym/run/setting.ts";
import { isAddress } from "../node/models/open-model.ts";
import type { AskingFlags } from "./gym-options.ts";
import { withProgress } from "./progress.ts";
import { printable } from "./terminal.ts";

export interface EvalFlags extends AskingFlags {
  model?: string[];
  modelName?: string;
  name?: string;
  concurrency?: number;
  judge?: string[];
  prices?: string;
}

export interface JudgeFlags
  extends Pick<EvalFlags, "judge" | "name" | "pack" | "packDir" | "concurrency" | "fresh" | "json"> {
  bank?: string;
  output?: string;
}

/** Makes a model's entrants: one for each protocol that the flags name. */
export function entrantsBy({ protocol, prompt: file, assist, temperature, maxTokens }: AskingFlags) {
  const prompt = file === undefined ? undefined : parseWording(readFileSync(file, "utf8"));
  return (source: ModelSource): Entrant[] =>
    unique(protocol ?? [undefined]).map((each) =>
      modelEntrant(source, { protocol: each, prompt, assist, temperature, maxTokens }),
    );
}

export async function findModels(
  specs: string[],
  options?: Parameters<typeof findModel>[1],
): Promise<ModelSource[]> {
  const sources: ModelSource[] = [];
  for (const spec of specs) sources.push(await findModel(spec, options));
  return sources;
}

const findJudges = (specs: string[] = []) => Promise.all(unique(specs).map(findJudge));

async function entrantsOf(flags: EvalFlags): Promise<Entrant[]> {
  const {
    model: specs = ["direct"],
    modelName,
    name,
    protocol,
    prompt,
    assist,
    temperature,
    maxTokens,
  } = flags;
  const models = specs.filter((spec) => spec !== "direct");
  if (models.length === 0 && (protocol || prompt || !assist || temperature !== undefined || maxTokens))
    throw new GodwitError("--protocol, --prompt, --no-assist, --temperature and --max-tokens need --model.");
  if (modelName && !(models.length === 1 && models.every(isAddress)))
    throw new GodwitError(
      "--model-name picks a model at one endpoint; with several, write each as URL#MODEL.",
    );
  const ofModel = entrantsBy(flags);
  const sources = await findModels(models, { model: modelName });
  const entrants = [...(models.length < specs.length ? [DIRECT] : []), ...sources.flatMap(ofModel)];
  if (name && entrants.length > 1)
    throw new GodwitError("--name labels one run, so give one model and one protocol.");
  return name ? entrants.map((entrant) => ({ ...entrant, name })) : entrants;
}

/** A failure of a backend or a judge is never a score, so the command fails until it has been retried. */
export function failIfUnfinished(runs: Judged[]): void {
  const unfinished = runs.filter(({ failure }) => failure !== undefined);
  for (const { record, failure = "" } of unfinished) console.error(printable(`${record.name}: ${failure}`));
  if (unfinished.length > 0)
    throw new GodwitError(
      "Some rows have no score because a backend failed; run the same command again to retry them.",
    );
}

function scoresOf(run: Run) {
  const judges = run.judges.map(({ name, results }) => [name, summaryOf(run, results)] as const);
  return { name: run.record.name, judges, agreement: compareJudges(run.judges) };
}

/** The scores under each judge from one onward, and how far they all agree. */
function judgedText(run: Run, from = 0): string {
  const { name, judges, agreement } = scoresOf(run);
  const tables = judges
    .slice(from)
    .map(([judge, summary]) => `${printable(`${name}, judged by ${judge}`)}: ${summaryText(summary)}`);
  return [...tables, ...(agreement.length > 0 ? [agreementText(agreement)] : [])].join("\n\n");
}

function printRuns(runs: Run[], json: boolean | undefined): void {
  const named = runs.map((run) => ({ run, name: run.record.name, results: run.judges[0]?.results ?? [] }));
  const summaries = named.map(({ run, name, results }) => [name, summaryOf(run, results)] as const);
  const [only] = summaries;
  const comparisons = compareRuns(named);
  if (only && runs.length === 1) console.log(json ? JSON.stringify(only[1]) : summaryText(only[1]));
  else if (json) console.log(JSON.stringify({ runs: Object.fromEntries(summaries), comparisons }));
  else console.log(comparisonText(summaries, comparisons));
}

export async function runEval(bank: string, flags: EvalFlags): Promise<void> {
  const { output, json } = flags;
  const settings = { ...flags, bank, packs: flags.pack, prices: readPrices(flags.prices) };
  const rows = await chooseRows(settings);
  const [entrants, judges] = [await entrantsOf(flags), await findJudges(flags.judge)];
  const runs = await withProgress((progress) =>
    evaluate(rows, entrants, { ...settings, judges }, { progress, notice: console.error }),
  );
  printRuns(runs, json);
  if (judges.length > 0 && !json) for (const run of runs) console.log(`\n${judgedText(run, 1)}`);
  failIfUnfinished(runs);
  console.error(
    runs.length > 1
      ? `Compare them with "godwit report ${output} -o SITE".`
      : `The misses are in ${join(output, FILES.misses)}.`,
  );
}

async function foldersToJudge(
  paths: string[],
  { bank, output, name, pack: packs, packDir }: JudgeFlags,
): Promise<string[]> {
  const [path = "", ...more] = paths;
  if (bank === undefined && output === undefined && name === undefined)
    return unique(paths.flatMap(runFoldersAt));
  if (bank === undefined || output === undefined || more.length > 0)
    throw new GodwitError('Judge one file of rollouts at a time, as "godwit judge FILE --bank BANK -o DIR".');
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  await importRun(isFolder ? join(path, FILES.rollouts) : path, { bank, output, name, packs, packDir });
  return [output];
}

export async function runJudge(paths: string[], flags: JudgeFlags): Promise<void> {
  const { pack: packs, packDir, concurrency, fresh, json } = flags;
  const judges = await findJudges(flags.judge);
  const folders = await foldersToJudge(paths, flags);
  const runs: Judged[] = [];
  await withProgress(async (progress) => {
    for (const folder of folders)
      runs.push(await judgeRun(folder, { packs, packDir, judges, concurrency, fresh }, progress));
  });
  const asJson = runs.map(scoresOf).map((run) => ({ ...run, judges: Object.fromEntries(run.judges) }));
  console.log(json ? JSON.stringify(asJson) : runs.map((run) => judgedText(run)).join("\n\n"));
  failIfUnfinished(runs);
}
