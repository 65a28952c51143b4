import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { addTo, unique } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import type { Progress } from "../base/progress.ts";
import { defaultPackPaths } from "../node/packs.ts";
import { openPackFile } from "../node/sqlite.ts";
import { Library } from "../pack/library.ts";
import { type BankRow, readBank } from "./bank.ts";
import { judge } from "./judge.ts";
import { quoteChecker } from "./quotes.ts";
import { type Ask, rollOut } from "./rollout.ts";
import { writeRunFiles } from "./run-files.ts";
import { type Result, type Summary, summarise } from "./summary.ts";

export interface EvalSettings {
  bank: string;
  /** The folder for the run's files. */
  output: string;
  packs?: string[];
  /** Holds `<region>.godwit` for each row's region. */
  packDir?: string;
  /** Only this region's rows are asked. */
  region?: string;
  quick?: boolean;
}

/** Opens the system under test on some packs. */
export type OpenSystem = (options: { packs: string[] }) => Promise<{ ask: Ask; close(): unknown }>;

function rowsOf(bank: BankRow[], region: string | undefined): BankRow[] {
  const rows = bank.filter((row) => region === undefined || row.region === region);
  if (rows.length > 0) return rows;
  const regions = unique(bank.flatMap((row) => row.region ?? []));
  const known =
    regions.length > 0 ? `its regions are ${regions.slice(0, 20).join(", ")}` : "it names no regions";
  throw new GodwitError(`The bank has no rows in the region "${region}"; ${known}.`);
}

function packsFor({ id, region }: BankRow, { packs = [], packDir }: EvalSettings): string[] {
  if (packDir === undefined) return packs.length > 0 ? packs : defaultPackPaths();
  if (region) return [join(packDir, `${region}.godwit`), ...packs];
  if (packs.length > 0) return packs;
  throw new GodwitError(
    `Row ${JSON.stringify(id)} names no region to pick from --pack-dir; add a "region", or give --pack.`,
  );
}

function describePack(path: string) {
  const pack = openPackFile(path);
  pack.close();
  const { name, built, sources } = pack.meta;
  return { path, name, built, bytes: statSync(path).size, format: pack.format, layers: pack.layers, sources };
}

function prepareFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new GodwitError(`${folder} is a file; give a folder for the run's files.`);
  }
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
}

/** Runs a bank, judges it and writes the run's files. One set of packs is open at a time. */
export async function evaluate(
  settings: EvalSettings,
  open: OpenSystem,
  progress?: Progress,
): Promise<Summary> {
  const started = new Date();
  const rows = rowsOf(await readBank(settings.bank), settings.region);
  const groups = new Map<string, BankRow[]>();
  for (const row of rows) addTo(groups, JSON.stringify(packsFor(row, settings)), row);
  // A missing pack or an unwritable folder should stop the run before its first question, not after its last.
  const packs = unique(rows.flatMap((row) => packsFor(row, settings))).map(describePack);
  prepareFolder(settings.output);

  const results = new Map<BankRow, Result>();
  for (const [key, members] of groups) {
    const paths: string[] = JSON.parse(key);
    const system = await open({ packs: paths });
    // The judge reads the packs for itself, and takes nothing on the system's word.
    const library = new Library(paths.map(openPackFile));
    try {
      const isTrue = quoteChecker(library);
      const ask: Ask = (question, options) => system.ask(question, { ...options, quick: settings.quick });
      for (const row of members) {
        const rollout = await rollOut(row, ask);
        results.set(row, { row, rollout, verdict: judge(row, rollout, isTrue) });
        progress?.("Asking", results.size, rows.length);
        // Lets progress be drawn and an interrupt be heard.
        await new Promise(setImmediate);
      }
    } finally {
      library.close();
      await system.close();
    }
  }

  const inOrder = rows.flatMap((row) => results.get(row) ?? []);
  const summary = summarise(inOrder);
  const run = { settings, packs, started, finished: new Date(), node: process.version };
  writeRunFiles(settings.output, run, inOrder, summary);
  return summary;
}
