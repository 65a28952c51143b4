import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { sortedBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { CATALOGUE_FILE } from "./catalogue.ts";
import type { SiteContents } from "./contents.ts";

/** Lists what was written, so that the next run removes those files and no others. */
const WRITTEN_FILE = ".godwit-site";
const Written = z.array(z.string().regex(/^(?:\w[\w.-]*\/)*\w[\w.-]*$/)).catch([]);

/** These name the other files, so they go last and a live folder is whole at every moment. */
const ENTRY_POINTS = ["index.html", "sw.js"];

async function earlierFiles(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  if (!(await stat(folder)).isDirectory())
    throw new GodwitError(`${folder} is a file; name a folder for the site.`);
  const names = await readdir(folder);
  if (names.includes(WRITTEN_FILE))
    return Written.parse((await readFile(join(folder, WRITTEN_FILE), "utf8")).trim().split(/\r?\n/));
  if (names.some((name) => !name.startsWith(".") && name !== "CNAME"))
    throw new GodwitError(`${folder} holds files that are not a Godwit site; name a new or empty folder.`);
  return [];
}

async function replace(target: string, write: (path: string) => Promise<void>): Promise<void> {
  const partial = `${target}.partial`;
  await mkdir(dirname(target), { recursive: true });
  try {
    await write(partial);
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}

/** Writes a site, or brings up to date one that was written before. */
export async function writeSite({ catalogue, files }: SiteContents, folder: string, progress?: Progress) {
  const earlier = await earlierFiles(folder);
  const paths = sortedBy(files.keys(), (path) => ENTRY_POINTS.indexOf(path));
  const put = (name: string, text: string) => replace(join(folder, name), (path) => writeFile(path, text));
  await put(WRITTEN_FILE, [...earlier, ...paths].join("\n"));
  for (const [index, path] of paths.entries()) {
    progress?.("Writing the site", index, paths.length);
    await replace(join(folder, path), (partial) => copyFile(files.get(path) as string, partial));
  }
  await put(CATALOGUE_FILE, catalogue);
  for (const path of earlier) if (!files.has(path)) await rm(join(folder, path), { force: true });
  await put(WRITTEN_FILE, paths.join("\n"));
}
