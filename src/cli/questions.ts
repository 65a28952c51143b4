import { Command, Option } from "commander";
import { concurrencyOption, heldOutOption, listOption, parseCount, seedOption } from "./gym-options.ts";
import { packOption } from "./options.ts";
import type { QuestionsFlags } from "./questions-run.ts";

export const questionsCommand = new Command("questions")
  .description("write a bank of questions from packs, to train or evaluate on")
  .addOption(packOption())
  .option("--pack-dir <dir>", "write from each <dir>/<region>.godwit in turn, with any --pack beside it")
  .addOption(listOption("--region <name>", "only this region of --pack-dir; repeat for several"))
  .option("-n, --count <n>", "how many rows", parseCount, 200)
  .addOption(seedOption())
  .option("-o, --output <file>", "where to write (default: standard output); with --model, a rerun resumes")
  .addOption(listOption("--category <name[=weight]>", "only this sort of question; repeat for several"))
  .addOption(new Option("--split <name>", "only the rows of this split").choices(["train", "test"]))
  .addOption(
    listOption(
      "--test-area <name>",
      "a region, town or district to test on; repeat (default: a fifth of each pack)",
    ),
  )
  .addOption(heldOutOption())
  .option("--model <spec>", "a model that writes questions from passages, as URL#MODEL or a GGUF")
  .option("--model-name <name>", "which of the endpoint's models")
  .addOption(concurrencyOption())
  .action(async (flags: QuestionsFlags) => (await import("./questions-run.ts")).runQuestions(flags));
