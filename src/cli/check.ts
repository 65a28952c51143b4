import { Command } from "commander";
import { GodwitError } from "../base/errors.ts";

interface Flags {
  source?: string[];
  json?: boolean;
  batch?: string;
}

async function check(text: string | undefined, { source, json, batch }: Flags): Promise<void> {
  if (batch && (text !== undefined || source))
    throw new GodwitError("--batch takes its texts and sources from the file.");
  const { checkBatch, checkText } = await import("./check-run.ts");
  if (batch) return checkBatch(batch);
  if (text === undefined || !source)
    throw new GodwitError(
      'Give a text and its sources, as in: godwit check "Entry is €5." --source page.txt',
    );
  if (!(await checkText(text, source, json))) process.exitCode = 1;
}

export const checkCommand = new Command("check")
  .description("find the claims in a text that its sources do not support")
  .argument("[text]", "the text to check, of up to 20,000 characters; - is standard input")
  .option("--source <file...>", "prose or JSON, of up to 500,000 characters in all; - is standard input")
  .option("--json", "print the verdict as one line of JSON")
  .option("--batch <file>", "check JSON Lines of {id, text, sources}; - is standard input")
  .action(check);
