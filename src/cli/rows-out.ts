import { accessSync, constants, statSync } from "node:fs";
import { dirname } from "node:path";
import { GodwitError } from "../base/errors.ts";
import { makeFolder, writeLines } from "../gym/run/folder.ts";

/** Writes JSON Lines to a file, whole or not at all, or else to standard output. A bad path fails before the work. */
export function rowWriter(path = "-"): (rows: object[]) => void {
  if (path === "-")
    return (rows) => {
      for (const row of rows) console.log(JSON.stringify(row));
    };
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw new GodwitError(
      `${path} is not a file; give -o a file's name, or leave it out for standard output.`,
    );
  makeFolder(dirname(path));
  accessSync(dirname(path), constants.W_OK);
  return (rows) => writeLines(path, rows);
}

/** "12 nearest, 3 hike", the commonest first. */
export function countsText(counts: Map<string, number>): string {
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  return sorted.map(([label, count]) => `${count} ${label}`).join(", ");
}
