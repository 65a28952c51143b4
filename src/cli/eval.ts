import { join } from "node:path";
import { Command } from "commander";
import { packOption } from "./options.ts";

interface Flags {
  output: string;
  pack?: string[];
  packDir?: string;
  region?: string;
  quick?: boolean;
  json?: boolean;
}

export const evalCommand = new Command("eval")
  .description("score a bank of questions and list the misses")
  .argument("<bank>", 'a JSON Lines file of questions, or "-" for standard input')
  .requiredOption("-o, --output <dir>", "the folder for the run's files")
  .addOption(packOption())
  .option("--pack-dir <dir>", "ask each row against <dir>/<region>.godwit, as well as any --pack")
  .option("--region <name>", "ask only this region's rows")
  .option("--quick", "skip neural reranking")
  .option("--json", "print the scores as JSON")
  .action(async (bank: string, { pack, json, ...flags }: Flags) => {
    const { evaluate } = await import("../gym/evaluate.ts");
    const { summaryText } = await import("../gym/report.ts");
    const { openGodwit } = await import("../node/open.ts");
    const { withProgress } = await import("./progress.ts");
    const summary = await withProgress((progress) =>
      evaluate({ bank, packs: pack, ...flags }, openGodwit, progress),
    );
    console.log(json ? JSON.stringify(summary) : summaryText(summary));
    console.error(`The misses are in ${join(flags.output, "misses.md")}.`);
  });
