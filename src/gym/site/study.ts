import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { sortedBy, unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { BankRow } from "../bank.ts";
import { MMLU_FILE, type MmluResult } from "../checks/mmlu.ts";
import type { Named } from "../compare.ts";
import { digestOf, distinctNames, slugOf } from "../digest.ts";
import { withoutHost } from "../formats.ts";
import { readPrices } from "../prices.ts";
import { FILES } from "../run/folder.ts";
import { BY_RULES, foldersAt, type Run, readRun, runFoldersAt, summaryOf } from "../run/run.ts";
import type { Result, Summary } from "../summary.ts";
import { type History, historyOf } from "../training/history.ts";
import { LOGS, readTrainingLog } from "../training/log.ts";

/** A run as the report shows it: under one judge, and with a name that no other has. */
export interface Entry extends Named {
  key: string;
  run: Run;
  summary: Summary;
  byId: Map<string, Result>;
}

export interface Question {
  row: BankRow;
  /** Its page, from the site's root. */
  page: string;
}

/** All that a report is made from. */
export interface Study {
  title: string;
  judge: string;
  /** The best first. */
  entries: Entry[];
  /** By category, and then as in the bank. */
  questions: Question[];
  abilities: MmluResult[];
  histories: History[];
}

export interface StudyOptions {
  judge?: string | undefined;
  prices?: string | undefined;
  title?: string | undefined;
}

export const OUTCOMES = {
  pass: "Correct and grounded",
  ungrounded: "Correct, not grounded",
  wrong: "Wrong",
  declined: "Wrongly declined",
  silent: "No answer",
  unscored: "No score",
};

export function outcomeOf(result: Result | undefined): keyof typeof OUTCOMES {
  if (!result || result.verdict.correct === null) return "unscored";
  const { correct, grounded, status } = result.verdict;
  if (correct) return grounded ? "pass" : "ungrounded";
  if (!status) return "silent";
  return ["absent", "unknown", "clarify"].includes(status) ? "declined" : "wrong";
}

/** What the judge said of each verdict that went against the answer. */
export function reasonOf({ verdict }: Result): string {
  const { correct, grounded, status, detail, grounding_reason } = verdict;
  if (grounded || !status || correct === null) return detail;
  return correct ? grounding_reason : `${detail} ${grounding_reason}`;
}

function judgeOf({ folder, judges }: Run, wanted: string): Named {
  const found = judges.find(({ name }) => [name, withoutHost(name)].includes(wanted));
  if (found) return found;
  if (judges.length === 0)
    throw new GodwitError(`${folder} has no verdicts; finish its run, or run "godwit judge ${folder}".`);
  throw new GodwitError(
    `${folder} was not judged by ${wanted}; its judges are ${judges.map(({ name }) => name).join(", ")}.`,
  );
}

function questionsOf(runs: Run[]): Question[] {
  const rows = new Map<string, BankRow>();
  const essence = ({ question, expect, gold }: BankRow) => digestOf([question, expect, gold?.refs]);
  for (const run of runs) {
    for (const row of run.rows) {
      const known = rows.get(String(row.id)) ?? row;
      if (essence(known) !== essence(row))
        throw new GodwitError(
          `Row ${JSON.stringify(row.id)} is another question in ${run.folder}; report on runs of one bank.`,
        );
      rows.set(String(row.id), known);
    }
  }
  // An id that is not a safe name as it stands could share its slug with another.
  const fileOf = (id: string) => (slugOf(id) === id ? id : `${slugOf(id)}-${digestOf(id).slice(0, 8)}`);
  return Array.from(rows, ([id, row]) => ({ row, page: `traces/q-${fileOf(id)}.html` })).sort((a, b) =>
    a.row.category.localeCompare(b.row.category, "en"),
  );
}

function readAbility(path: string): MmluResult {
  try {
    const result: MmluResult = JSON.parse(readFileSync(path, "utf8"));
    if (result.format === 1) return result;
  } catch {}
  throw new GodwitError(`${path} is not a result that this Godwit can read; run "godwit mmlu" again.`);
}

export async function readStudy(
  paths: string[],
  { judge = BY_RULES, prices: priceFile, title }: StudyOptions,
): Promise<Study> {
  const prices = readPrices(priceFile);
  const checks = paths.map((path) => foldersAt(path, [MMLU_FILE]));
  const trainings = paths.map((path) => foldersAt(path, Object.values(LOGS)));
  const logs = await Promise.all(unique(trainings.flat()).map(readTrainingLog));
  const folders = unique([
    ...logs.flatMap(({ rounds }) => rounds.map((round) => round.eval)),
    ...paths.flatMap((path, index) =>
      checks[index]?.length || trainings[index]?.length
        ? foldersAt(path, [FILES.record])
        : runFoldersAt(path),
    ),
  ]);
  if (folders.length + logs.length === 0)
    throw new GodwitError('A report needs at least one run from "godwit eval".');
  const runs: Run[] = [];
  for (const folder of folders) runs.push(await readRun(folder));
  const isShared = (name: string) => runs.filter(({ record }) => record.name === name).length > 1;
  const names = distinctNames(
    runs.map(({ record: { name }, folder }) => (isShared(name) ? `${name}, ${basename(folder)}` : name)),
  );
  const entries = runs.map((run, index): Entry => {
    const name = names[index] as string;
    const { results } = judgeOf(run, judge);
    const byId = new Map(results.map((result) => [String(result.row.id), result]));
    const judges = run.judges.map((each) => ({ ...each, name: withoutHost(each.name) }));
    return {
      name,
      key: slugOf(name),
      run: { ...run, judges },
      results,
      byId,
      summary: summaryOf(run, results, prices),
    };
  });
  return {
    title: title ?? `Map questions, ${logs.length > 0 ? "round by round" : "model by model"}`,
    judge: withoutHost(judge),
    entries: sortedBy(entries, ({ summary }) => -(summary.overall.right.share ?? -1)),
    questions: questionsOf(runs),
    abilities: unique(checks.flat()).map((folder) => readAbility(join(folder, MMLU_FILE))),
    histories: logs.map((log) => historyOf(log, (folder) => entries[folders.indexOf(folder)] as Entry)),
  };
}
