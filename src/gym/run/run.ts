import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { GodwitError } from "../../base/errors.ts";
import { type BankRow, readBank } from "../bank.ts";
import type { Named } from "../compare.ts";
import { type Prices, priceOf } from "../prices.ts";
import { type Rollout, readRollouts } from "../rollout.ts";
import { type Result, type Summary, summarise } from "../summary.ts";
import { readVerdicts, type Verdict } from "../verdict.ts";
import { FILES, PREVIOUS } from "./folder.ts";
import { type RunRecord, readRecord } from "./record.ts";

/** The name of the mechanical judge. */
export const BY_RULES = "rules";

/** A run's folder, read. */
export interface Run {
  folder: string;
  record: RunRecord;
  rows: BankRow[];
  rollouts: Map<string, Rollout>;
  /** Each judge's results, the rules first. */
  judges: Named[];
}

export function resultsOf({ rows, rollouts }: Run, verdicts: Map<string, Verdict>): Result[] {
  return rows.flatMap((row) => {
    const [rollout, verdict] = [rollouts.get(String(row.id)), verdicts.get(String(row.id))];
    return rollout && verdict ? { row, rollout, verdict } : [];
  });
}

export async function readUnjudged(folder: string): Promise<Run> {
  const record = readRecord(folder);
  if (!record) throw new GodwitError(`${folder} holds no run; make one with "godwit eval".`);
  const rows = await readBank(join(folder, FILES.asked));
  return { folder, record, rows, rollouts: await readRollouts(join(folder, FILES.rollouts)), judges: [] };
}

export async function readRun(folder: string): Promise<Run> {
  const run = await readUnjudged(folder);
  const files = readdirSync(folder).filter((name) => /^verdicts(?:-.+)?\.jsonl$/.test(name));
  for (const file of files.sort((a, b) => a.length - b.length || a.localeCompare(b))) {
    const results = resultsOf(run, await readVerdicts(join(folder, file)));
    if (results[0]) run.judges.push({ name: results[0].verdict.judge ?? BY_RULES, results });
  }
  return run;
}

export function summaryOf({ rows, record }: Run, results: Result[], prices: Prices = new Map()): Summary {
  return summarise(results, rows.length, priceOf(record, prices));
}

/** The folders that a path means: whichever of it and those inside it hold one of some files. */
export function foldersAt(path: string, holding: string[]): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new GodwitError(`There is nothing at ${path}.`);
  if (!stats.isDirectory()) return [];
  const holds = (folder: string) => holding.some((name) => existsSync(join(folder, name)));
  const inside = readdirSync(path).filter((name) => name !== PREVIOUS && !name.startsWith("."));
  return ["", ...inside.sort()].map((name) => resolve(path, name)).filter(holds);
}

export function runFoldersAt(path: string): string[] {
  const folders = foldersAt(path, [FILES.record]);
  if (folders.length > 0) return folders;
  throw new GodwitError(
    `${path} holds no run; make one with "godwit eval", or from another harness's rollouts with "godwit judge FILE --bank BANK -o DIR".`,
  );
}
