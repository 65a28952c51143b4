import { mkdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import anyAscii from "any-ascii";
import Sqlite from "better-sqlite3";
import { z } from "zod";
import { GodwitError } from "../../base/errors.ts";
import { installedPackPaths } from "../../node/packs.ts";
import { userFolder } from "../../node/paths.ts";
import { openPackFile } from "../../node/sqlite.ts";
import type { PackMeta } from "../../pack/records.ts";

/** How `get` made a pack. It is kept in the pack's own `meta`, so the two cannot fall out of step. */
const Recipe = z.object({
  format: z.literal(1),
  /** What the pack is of: `world`, an extract's id, an area's ref or a box. */
  subject: z.string(),
  label: z.string(),
  /** Ids in the index. The worldwide guide has none. */
  extracts: z.array(z.string()),
  /** What is cut out of them, unless they are kept whole. */
  boxes: z.array(z.tuple([z.number(), z.number(), z.number(), z.number()])).optional(),
  guide: z.boolean(),
  elevation: z.boolean(),
  /** A digest of the inputs and of Godwit's version, which tells whether a new build would differ. */
  edition: z.string(),
});
export type Recipe = z.infer<typeof Recipe>;

export interface Installed {
  name: string;
  path: string;
  bytes: number;
  meta?: PackMeta;
  /** Absent from a pack that `get` did not make. */
  recipe?: Recipe;
  /** Why it cannot be opened. */
  error?: string;
}

export function packPath(name: string): string {
  return join(userFolder("packs"), `${name}.godwit`);
}

function inspect(path: string): Installed {
  const file = {
    name: basename(path, ".godwit"),
    path,
    bytes: statSync(path, { throwIfNoEntry: false })?.size ?? 0,
  };
  try {
    const pack = openPackFile(path);
    pack.close();
    return { ...file, meta: pack.meta, recipe: Recipe.safeParse(Reflect.get(pack.meta, "recipe")).data };
  } catch (error) {
    if (error instanceof GodwitError) return { ...file, error: error.message };
    throw error;
  }
}

export function installedPacks(): Installed[] {
  return installedPackPaths().map(inspect);
}

/** Removes all of the packs named, or none if any is not installed. */
export function removePacks(names: string[]): Installed[] {
  const packs = installedPacks();
  const chosen = names.map((name) => {
    const wanted = name.replace(/\.godwit$/, "");
    const pack =
      packs.find((each) => each.name === wanted) ?? packs.find((each) => each.name === packName(wanted));
    if (pack) return pack;
    throw new GodwitError(
      `No pack called ${JSON.stringify(name)} is installed; "godwit list" shows those that are.`,
    );
  });
  for (const { path } of chosen) rmSync(path, { force: true });
  return [...new Set(chosen)];
}

/** "São Paulo" is `sao-paulo`. */
export function packName(title: string): string {
  return (
    anyAscii(title)
      .toLowerCase()
      .replaceAll("'", "")
      .match(/[a-z\d]+/g)
      ?.join("-") ?? ""
  );
}

/** Keeps a second command out of the downloads. The system frees SQLite's lock however a process ends. */
export async function alone<T>(work: () => Promise<T> | T): Promise<T> {
  mkdirSync(userFolder("downloads"), { recursive: true });
  const path = join(userFolder("downloads"), "lock");
  let lock: Sqlite.Database | undefined;
  try {
    lock = new Sqlite(path, { timeout: 0 });
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (cause) {
    lock?.close();
    const isBusy = cause instanceof Sqlite.SqliteError && cause.code === "SQLITE_BUSY";
    const message = isBusy
      ? 'Another "godwit get" is running; wait for it to finish.'
      : `Cannot write ${path}; check that there is room and that you may write there.`;
    throw new GodwitError(message, { cause });
  }
  try {
    return await work();
  } finally {
    lock.close();
  }
}
