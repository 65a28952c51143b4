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

/** In the order of `godwit --help`. */
export const COMMANDS = [
  askCommand,
  routeCommand,
  getCommand,
  listCommand,
  removeCommand,
  buildCommand,
  infoCommand,
  checkCommand,
  evalCommand,
  judgeCommand,
  reportCommand,
  questionsCommand,
  sftCommand,
  environmentCommand,
  ladderCommand,
  mmluCommand,
  modelCommand,
  serveCommand,
  mcpCommand,
  siteCommand,
];
