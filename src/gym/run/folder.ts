import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { GodwitError } from "../../base/errors.ts";

export const FILES = {
  record: "run.json",
  asked: "asked.jsonl",
  rollouts: "rollouts.jsonl",
  verdicts: "verdicts.jsonl",
  summary: "summary.json",
  misses: "misses.md",
  agreement: "agreement.json",
};
/** A model judge's files have its name after a dash. */
export const JUDGED = /^(?:verdicts-.+\.jsonl|summary-.+\.json)$/;
export const PREVIOUS = "previous";

export function makeFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new GodwitError(`${folder} is a file; give a folder for the results.`);
  mkdirSync(folder, { recursive: true });
}

/** Works in a folder as its only writer. SQLite's lock, unlike a lock file, ends with a killed process. */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  makeFolder(folder);
  const path = join(folder, ".lock");
  // Fails with the system's own reason when the folder cannot be written.
  if (!existsSync(path)) writeFileSync(path, "");
  const lock = new Sqlite(path, { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
  } catch (cause) {
    lock.close();
    throw new GodwitError(`Another command is writing to ${folder}; wait for it, or use another folder.`, {
      cause,
    });
  }
  return work().finally(() => lock.close());
}

/** A reader finds the old file or the new one, never a part. */
export function writeWhole(path: string, text: string): void {
  writeFileSync(`${path}.partial`, text);
  renameSync(`${path}.partial`, path);
}

export function writeJson(path: string, value: unknown): void {
  writeWhole(path, `${JSON.stringify(value, null, 2)}\n`);
}

export function writeLines(path: string, rows: object[]): void {
  writeWhole(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
}

export function appendLine(path: string, row: object): void {
  appendFileSync(path, `${JSON.stringify(row)}\n`);
}

/** Readies a file that is written line by line, dropping a last line that was cut off. */
export function mendLines(path: string): void {
  appendFileSync(path, "");
  truncateSync(path, readFileSync(path).lastIndexOf("\n") + 1);
}

/** Moves a run's files out of the way of a new run, in place of those that were set aside before. */
export function setAside(folder: string): void {
  const filesIn = (where: string) =>
    readdirSync(where).filter((name) => Object.values(FILES).includes(name) || JUDGED.test(name));
  const [names, previous] = [filesIn(folder), join(folder, PREVIOUS)];
  // A run that answered nothing is not worth the place of one that did.
  if (!statSync(join(folder, FILES.rollouts), { throwIfNoEntry: false })?.size) {
    for (const name of names) rmSync(join(folder, name));
    return;
  }
  makeFolder(previous);
  for (const name of filesIn(previous)) rmSync(join(previous, name));
  for (const name of names) renameSync(join(folder, name), join(previous, name));
}
