import { Command } from "commander";
import { GodwitError } from "../base/errors.ts";
import { fileSize } from "./amounts.ts";
import { printable } from "./terminal.ts";

export const removeCommand = new Command("remove")
  .description("delete installed packs, or the downloads that they were built from")
  .argument("[pack...]", 'names, as "godwit list" shows them')
  .option("--downloads", "delete the downloads that are kept for reuse; packs do not need them")
  .action(async (names: string[], { downloads }: { downloads?: boolean }) => {
    if (names.length === 0 && !downloads)
      throw new GodwitError('Name a pack from "godwit list", or give --downloads.');
    const { alone, removePacks } = await import("../import/get/installed.ts");
    const { clearStock, stockBytes } = await import("../import/get/stock.ts");
    for (const { name, bytes } of removePacks(names))
      console.log(`Removed ${printable(name)}, freeing ${fileSize(bytes)}.`);
    const kept = stockBytes();
    if (downloads) {
      await alone(clearStock);
      console.log(`Removed the downloads, freeing ${fileSize(kept)}.`);
    } else if (kept > 0) console.error(`Downloads still take ${fileSize(kept)}; --downloads frees that too.`);
  });
