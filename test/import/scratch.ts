import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { openPackFile } from "../../src/node/sqlite.ts";
import type { Shelved } from "../../src/pack/records.ts";

/** A folder that lasts for one test file. The function returned names a file in it, and can write it. */
export function scratchFolder(): (name: string, content?: string | Uint8Array) => string {
  const folder = mkdtempSync(join(tmpdir(), "godwit-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, content) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

/** Every record of a pack, by shelf. */
export function readShelves(path: string) {
  const pack = openPackFile(path);
  const all = <Name extends keyof Shelved>(name: Name) => [...(pack.shelf(name) ?? [])];
  try {
    return {
      places: all("places"),
      addresses: all("addresses"),
      pages: all("pages"),
      passages: all("passages"),
      gazetteer: all("gazetteer"),
    };
  } finally {
    pack.close();
  }
}
