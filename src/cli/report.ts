import { Command } from "commander";
import { pricesOption } from "./gym-options.ts";

interface Flags {
  output: string;
  judge?: string;
  prices?: string;
  title?: string;
}

export const reportCommand = new Command("report")
  .description("write a static site that compares runs and shows every trace")
  .argument("<run...>", "folders from eval, judge, ladder, mmlu or training, or a folder of them")
  .requiredOption("-o, --output <dir>", "the folder for the site")
  .option("--judge <name>", "score by this model's verdicts (default: the rules)")
  .addOption(pricesOption())
  .option("--title <text>", "the report's heading")
  .action(async (paths: string[], flags: Flags) => {
    const { writeSite } = await import("../gym/site/write-site.ts");
    const { withProgress } = await import("./progress.ts");
    const { printable } = await import("./terminal.ts");
    const onWarning = (warning: string) => console.error(`Warning: ${printable(warning)}`);
    console.log(await withProgress((progress) => writeSite(paths, { ...flags, onWarning }, progress)));
  });
