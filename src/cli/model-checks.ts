import { Command } from "commander";
import { PRECISIONS } from "../node/models/precisions.ts";
import { concurrencyOption, listOption, parseCount, withAskingOptions } from "./gym-options.ts";
import type { LadderFlags, MmluFlags } from "./model-checks-run.ts";

export const ladderCommand = withAskingOptions(new Command("ladder"))
  .description("score one checkpoint at several precisions, and chart what each costs")
  .argument("<checkpoint>", "a folder of safetensors, or OWNER/NAME on Hugging Face")
  .argument("<bank>", 'a JSON Lines file of questions, or "sample"')
  .addOption(
    listOption(
      "--precision <type>",
      "a rung; repeat for several (default: bf16, q8_0, q6_k, q4_k_m)",
      PRECISIONS,
    ),
  )
  .option("--python <program>", "a Python with torch and transformers (default: Godwit installs its own)")
  .action(async (checkpoint: string, bank: string, flags: LadderFlags) =>
    (await import("./model-checks-run.ts")).runLadder(checkpoint, bank, flags),
  );

export const mmluCommand = new Command("mmlu")
  .description("check models' general ability on 5-shot multiple choice")
  .argument("<data...>", "CSV or JSON Lines files in MMLU's format, or a folder of them")
  .addOption(
    listOption(
      "--model <spec>",
      "a GGUF, a pulled model or URL#MODEL; repeat to compare",
    ).makeOptionMandatory(),
  )
  .requiredOption("-o, --output <dir>", "the folder for the results; the same command resumes a killed run")
  .addOption(listOption("--dev <path>", "the worked examples (default: the data's dev files)"))
  .option("--limit <n>", "ask only the first questions of each subject", parseCount)
  .addOption(concurrencyOption())
  .option("--fresh", "start again instead of resuming")
  .option("--json", "print the scores as JSON")
  .action(async (data: string[], flags: MmluFlags) =>
    (await import("./model-checks-run.ts")).runMmlu(data, flags),
  );
