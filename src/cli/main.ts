#!/usr/bin/env node
import { hasBundleFor, loadBundle } from "./bundle/load.ts";

if (hasBundleFor(process.argv.slice(2))) await loadBundle().entry.run();
else {
  const [{ runProgram }, { COMMANDS }] = await Promise.all([import("./program.ts"), import("./commands.ts")]);
  await runProgram(COMMANDS);
}
