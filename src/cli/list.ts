import { Command } from "commander";
import type { Installed } from "../import/get/installed.ts";
import { fileSize } from "./amounts.ts";
import { printable } from "./terminal.ts";

function contentsOf({ meta, recipe, error }: Installed): string {
  if (!meta) return error as string;
  const dated = meta.sources
    .filter(({ kind }) => kind !== "gazetteer")
    .map(({ kind, name, date }) => [kind === "guide" ? name : kind, date].filter(Boolean).join(" "));
  return `${recipe?.label ?? "Built from files"}: ${dated.slice(0, 4).join(", ")}${dated.length > 4 ? "…" : ""}`;
}

export const listCommand = new Command("list")
  .description("list the installed packs")
  .option("--json", "print a JSON array with one object for each pack")
  .action(async ({ json }: { json?: boolean }) => {
    const { installedPacks } = await import("../import/get/installed.ts");
    const { stockBytes } = await import("../import/get/stock.ts");
    const { userFolder } = await import("../node/paths.ts");
    const packs = installedPacks();
    if (json) {
      const rows = packs.map(({ name, path, bytes, meta, recipe, error }) => ({
        ...{ name, path, bytes, built: meta?.built, sources: meta?.sources },
        ...{ place: recipe?.label, error },
      }));
      return console.log(JSON.stringify(rows, null, 2));
    }
    const width = Math.max(...packs.map(({ name }) => name.length));
    for (const pack of packs)
      console.log(
        printable(`${pack.name.padEnd(width)}  ${fileSize(pack.bytes).padStart(9)}  ${contentsOf(pack)}`),
      );
    console.error(
      packs.length > 0
        ? `They are in ${userFolder("packs")}.`
        : `There are no packs in ${userFolder("packs")}, so the sample answers; add one with "godwit get REGION".`,
    );
    const kept = stockBytes();
    if (kept > 0)
      console.error(
        `Downloads kept for reuse take ${fileSize(kept)}; "godwit remove --downloads" frees that.`,
      );
  });
