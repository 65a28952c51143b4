import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { openContext } from "../../node/open.ts";
import { defaultPackPaths } from "../../node/packs.ts";
import type { Pack } from "../../pack/pack.ts";
import type { Context } from "../../search/context.ts";
import type { PackChoice } from "../run/record.ts";

const EXTENSION = ".godwit";

/** A pack to write questions from. `packs` starts with it, and holds all that will answer them. */
export interface Region {
  name: string;
  packs: string[];
}

export function regionsOf({ packs, packDir }: PackChoice, chosen: string[] = []): Region[] {
  if (packDir === undefined) {
    if (chosen.length > 0)
      throw new GodwitError("--region picks packs from a folder, so give --pack-dir too.");
    const paths = unique(packs ?? defaultPackPaths());
    return paths.map((path) => ({ name: basename(path, EXTENSION), packs: [path, ...paths] }));
  }
  if (!existsSync(packDir) || !statSync(packDir).isDirectory())
    throw new GodwitError(`There is no folder at ${packDir}.`);
  const files = readdirSync(packDir).filter((file) => file.endsWith(EXTENSION));
  const names = chosen.length > 0 ? unique(chosen) : files.map((file) => basename(file, EXTENSION));
  if (names.length === 0) throw new GodwitError(`${packDir} holds no packs; make one with "godwit build".`);
  return names.sort().map((name) => ({ name, packs: [join(packDir, name + EXTENSION), ...(packs ?? [])] }));
}

export async function withRegion<T>(
  { packs }: Region,
  work: (context: Context, pack: Pack) => T | Promise<T>,
): Promise<T> {
  const context = await openContext(packs);
  try {
    return await work(context, context.library.packs[0] as Pack);
  } finally {
    context.library.close();
  }
}
