import { Command } from "commander";
import { concurrencyOption, judgeOption, packDirOption } from "./gym-options.ts";
import type { JudgeFlags } from "./gym-run.ts";
import { packOption } from "./options.ts";

const packs = packOption();
packs.description = "a pack to judge by; repeat for several (default: those that the run used)";

export const judgeCommand = new Command("judge")
  .description("judge runs again, by the rules and by models, or judge another harness's rollouts")
  .argument("<run...>", "a run's folder, a folder of runs, or with --bank a JSON Lines file of rollouts")
  .addOption(judgeOption())
  .option("--bank <file>", "the questions that a file of rollouts answers")
  .option("-o, --output <dir>", "the folder for the run that a file of rollouts becomes")
  .option("--name <label>", "what reports call that run")
  .addOption(packs)
  .addOption(packDirOption())
  .addOption(concurrencyOption())
  .option("--fresh", "ask the models again about rows that they have judged")
  .option("--json", "print the scores and the judges' agreement as JSON")
  .action(async (paths: string[], flags: JudgeFlags) =>
    (await import("./gym-run.ts")).runJudge(paths, flags),
  );
