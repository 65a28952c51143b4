import { Command, Option } from "commander";
import { heldOutOption, listOption, packDirOption, parseCount, seedOption } from "./gym-options.ts";
import type { SftFlags } from "./sft-run.ts";

export const sftCommand = new Command("sft")
  .description("export a run's verified traces as rows for supervised fine-tuning")
  .argument("<run...>", 'folders that "godwit eval" wrote, with any model or the direct answerer as teacher')
  .option("-o, --output <file>", "where to write (default: standard output)")
  .addOption(
    new Option("--protocol <name>", "the student's (default: the teacher's; compact for direct)").choices([
      "finch",
      "compact",
    ]),
  )
  .option("--prompt <file>", "the student's system prompt, or with JSON the tools' descriptions too")
  .option("--no-assist", "for a student that will run without assistance")
  .option("--tools-as-text", "write tools into ordinary turns, for a chat template that knows none")
  .option("--mend", "where the teacher was wrong, teach the compact choice that the gold bears out")
  .option("--routing <n>", "add up to this many new journeys, taught by the direct answerer", parseCount)
  .option("--gazetteer <n>", "add the positions of up to this many towns and districts", parseCount)
  .addOption(heldOutOption())
  .addOption(listOption("--pack <file>", "a pack to replay on; repeat for several (default: the run's own)"))
  .addOption(packDirOption())
  .addOption(seedOption())
  .action(async (runs: string[], flags: SftFlags) => (await import("./sft-run.ts")).runSft(runs, flags));
