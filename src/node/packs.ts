import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { SAMPLE_PACK, userFolder } from "./paths.ts";

export function installedPackPaths(): string[] {
  const folder = userFolder("packs");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".godwit")) : [];
  return names.sort().map((name) => join(folder, name));
}

/** The packs to use when none is named: those installed, else the sample. */
export function defaultPackPaths(): string[] {
  const installed = installedPackPaths();
  return installed.length > 0 ? installed : [SAMPLE_PACK];
}
