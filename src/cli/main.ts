#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { GodwitError } from "../base/errors.ts";
import { shippedFile } from "../node/paths.ts";
import { askCommand } from "./ask.ts";
import { buildCommand } from "./build.ts";
import { checkCommand } from "./check.ts";
import { environmentCommand } from "./environment.ts";
import { evalCommand } from "./eval.ts";
import { getCommand } from "./get.ts";
import { infoCommand } from "./info.ts";
import { judgeCommand } from "./judge.ts";
import { listCommand } from "./list.ts";
import { mcpCommand } from "./mcp.ts";
import { modelCommand } from "./model.ts";
import { ladderCommand, mmluCommand } from "./model-checks.ts";
import { questionsCommand } from "./questions.ts";
import { removeCommand } from "./remove.ts";
import { reportCommand } from "./report.ts";
import { routeCommand } from "./route.ts";
import { serveCommand } from "./serve.ts";
import { sftCommand } from "./sft.ts";
import { siteCommand } from "./site.ts";

// A command's file declares its flags and imports its heavy code only when it runs, to keep start-up short.

const { description, version } = JSON.parse(readFileSync(shippedFile("package.json"), "utf8"));
const program = new Command("godwit").description(description).version(version);
program.addCommand(askCommand);
program.addCommand(routeCommand);
program.addCommand(getCommand);
program.addCommand(listCommand);
program.addCommand(removeCommand);
program.addCommand(buildCommand);
program.addCommand(infoCommand);
program.addCommand(checkCommand);
program.addCommand(evalCommand);
program.addCommand(judgeCommand);
program.addCommand(reportCommand);
program.addCommand(questionsCommand);
program.addCommand(sftCommand);
program.addCommand(environmentCommand);
program.addCommand(ladderCommand);
program.addCommand(mmluCommand);
program.addCommand(modelCommand);
program.addCommand(serveCommand);
program.addCommand(mcpCommand);
program.addCommand(siteCommand);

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
