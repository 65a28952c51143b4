import { type Command, InvalidArgumentError, Option } from "commander";
import type { Protocol } from "../agent/episode.ts";
import { packOption } from "./options.ts";

// The flags that the commands for evaluation share.

export interface AskingFlags {
  output: string;
  pack?: string[];
  packDir?: string;
  region?: string;
  limit?: number;
  quick?: boolean;
  protocol?: Protocol[];
  prompt?: string;
  assist: boolean;
  temperature?: number;
  maxTokens?: number;
  fresh?: boolean;
  json?: boolean;
}

export function parseCount(text: string): number {
  if (/^[1-9]\d{0,6}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1 to 9999999.");
}

function parseTemperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 2) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 2.");
}

/** A flag that may be repeated, and whose value is a list. */
export function listOption(flags: string, description: string, choices?: readonly string[]): Option {
  return new Option(flags, description).argParser((value: string, earlier: string[] = []) => {
    if (choices && !choices.includes(value))
      throw new InvalidArgumentError(`Give one of ${choices.join(", ")}.`);
    return [...earlier, value];
  });
}

export const packDirOption = () =>
  new Option("--pack-dir <dir>", "take each row's pack from <dir>/<region>.godwit, as well as any --pack");

export const judgeOption = () =>
  listOption(
    "--judge <spec>",
    "a model to judge as well as the rules, as URL#MODEL or a GGUF; repeat for several",
  );

export const pricesOption = () =>
  new Option("--prices <file>", 'JSON of {"MODEL": {"input", "output"}}, in dollars for a million tokens');

export const concurrencyOption = () =>
  new Option("--concurrency <n>", "requests at once (default: 4 for an endpoint, else 1)").argParser(
    parseCount,
  );

export const heldOutOption = () =>
  listOption("--held-out <bank>", "an evaluation bank, whose questions must stay out; repeat for several");

export const seedOption = () =>
  new Option("--seed <n>", "the same seed gives the same rows")
    .argParser((text) => (text === "0" ? 0 : parseCount(text)))
    .default(1);

export function withAskingOptions(command: Command): Command {
  return command
    .requiredOption("-o, --output <dir>", "the folder for the results; the same command resumes a killed run")
    .addOption(packOption())
    .addOption(packDirOption())
    .option("--region <name>", "ask only this region's rows")
    .option("--limit <n>", "ask only the first rows", parseCount)
    .option("--quick", "skip the reader")
    .addOption(
      listOption("--protocol <name>", "finch or compact; repeat for both (default: as for ask)", [
        "finch",
        "compact",
      ]),
    )
    .option("--prompt <file>", "replace the system prompt, or with JSON the tools' descriptions too")
    .option("--no-assist", "search only where and for what the model says")
    .option("--temperature <t>", "the model's temperature (default: 0)", parseTemperature)
    .option("--max-tokens <n>", "the most that a model may write in a turn (default: 1500)", parseCount)
    .option("--fresh", "start again instead of resuming")
    .option("--json", "print the scores as JSON");
}
