import { Command } from "commander";
import { packOption } from "./options.ts";

export const infoCommand = new Command("info")
  .description("show what packs hold, where they cover and where their data came from")
  .argument("[file...]", "packs to describe, as with --pack")
  .addOption(packOption())
  .option("--json", "print a JSON array with one object for each pack")
  .action(async (files: string[], { pack = [], json }: { pack?: string[]; json?: boolean }) => {
    const { defaultPackPaths } = await import("../node/packs.ts");
    const { inspectPack, inWords } = await import("./pack-facts.ts");
    const named = [...pack, ...files];
    const facts = (named.length > 0 ? named : defaultPackPaths()).map(inspectPack);
    console.log(json ? JSON.stringify(facts, null, 2) : facts.map(inWords).join("\n\n"));
  });
