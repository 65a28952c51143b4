import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const ROOT = join(import.meta.dirname, "../..");
export const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/;

export function termsOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => /^(?:licen[cs]e|copying|notice)/i.test(entry.name))
    // A package that follows REUSE keeps a folder of licences, of which its manifest names one.
    .map((entry) => join(folder, entry.name, entry.isDirectory() ? `${license}.txt` : ""))
    .filter(existsSync)
    .map((file) => readFileSync(file, "utf8").trim());
  return [`== ${name} ${version} (${license}), https://www.npmjs.com/package/${name}`, ...texts].join("\n\n");
}

/** Writes the terms of all that is bundled. Vite's own list leaves out the workers, which `gather` goes in. */
export function licences(): { gather: () => Plugin; write: Plugin } {
  const folders = new Set<string>();
  return {
    gather: () => ({
      name: "godwit-gather-licences",
      renderChunk(_code, { moduleIds }) {
        for (const id of moduleIds) for (const folder of PACKAGE_FOLDER.exec(id) ?? []) folders.add(folder);
      },
    }),
    write: {
      name: "godwit-write-licences",
      generateBundle() {
        const own = ["NOTICE", "LICENSE"].map((name) => readFileSync(join(ROOT, name), "utf8"));
        const source = [...own, ...[...folders].sort().map(termsOf)].join("\n\n");
        this.emitFile({ type: "asset", fileName: "licences.txt", source });
      },
    },
  };
}
