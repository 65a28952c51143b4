import { Command } from "commander";
import {
  concurrencyOption,
  judgeOption,
  listOption,
  pricesOption,
  withAskingOptions,
} from "./gym-options.ts";
import type { EvalFlags } from "./gym-run.ts";

export const evalCommand = withAskingOptions(new Command("eval"))
  .description("score the direct answerer or any models on a bank of questions")
  .argument(
    "<bank>",
    'a JSON Lines file of questions, "sample" for the one that ships, or "-" for standard input',
  )
  .addOption(
    listOption("--model <spec>", 'a GGUF, a pulled model, URL#MODEL or "direct"; repeat for several'),
  )
  .option("--model-name <name>", "which of the endpoint's models")
  .option("--name <label>", "what reports call this run")
  .addOption(concurrencyOption())
  .addOption(judgeOption())
  .addOption(pricesOption())
  .action(async (bank: string, flags: EvalFlags) => (await import("./gym-run.ts")).runEval(bank, flags));
