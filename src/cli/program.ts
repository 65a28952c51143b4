import { readFileSync } from "node:fs";
import { Command } from "commander";
import { GodwitError } from "../base/errors.ts";
import { shippedFile } from "../node/paths.ts";

/** Runs the command that the process's arguments name. */
export async function runProgram(commands: Command[]): Promise<void> {
  const { description, version } = JSON.parse(readFileSync(shippedFile("package.json"), "utf8"));
  const program = new Command("godwit").description(description).version(version);
  for (const command of commands) program.addCommand(command);

  // A reader that stops early, as `head` does, is no fault.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit(0);
    throw error;
  });

  try {
    await program.parseAsync();
  } catch (error) {
    const fromSystem = error instanceof Error && "syscall" in error;
    if (!(error instanceof GodwitError || fromSystem)) throw error;
    console.error(`godwit: ${error.message}`);
    process.exitCode = 1;
  }
}
