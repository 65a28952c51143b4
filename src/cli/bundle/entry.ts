import { setFlagsFromString } from "node:v8";
import { askCommand } from "../ask.ts";
import { runProgram } from "../program.ts";
import { routeCommand } from "../route.ts";

/** The last release of Node known to have the flags below. V8 complains of one that it lacks. */
const NEWEST_NODE = 26;

export function run(): Promise<void> {
  // Hundreds of patterns read a question, a few times each, so optimising them takes longer than it saves.
  if (Number.parseInt(process.versions.node, 10) <= NEWEST_NODE)
    setFlagsFromString("--no-regexp-peephole-optimization --regexp-tier-up-ticks=50");
  return runProgram([askCommand, routeCommand]);
}

/** For the build, which asks some questions so that their code is in the cache. */
export { openGodwit } from "../../node/open.ts";
