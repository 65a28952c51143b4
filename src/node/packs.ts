import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { SAMPLE_PACK, userFolder } from "./paths.ts";

/** The packs to use when none is named: those installed, else the sample. */
export function defaultPackPaths(): string[] {
  const folder = userFolder("packs");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".godwit")) : [];
  return names.length > 0 ? names.sort().map((name) => join(folder, name)) : [SAMPLE_PACK];
}
