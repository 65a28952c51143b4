import type { Script } from "node:vm";
import type * as Entry from "./entry.ts";

// People wait for `ask` and `route`, and finding and compiling their 300 modules takes longer than answering. So
// the build joins them into one script, and stores V8's bytecode for it. Node 20 can do that only for a script.

// An import of a built-in module would also load all that its lazy properties lead to.
const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const vm = process.getBuiltinModule("node:vm");

const BUNDLED_COMMANDS = ["ask", "route"];
/** The script leaves out the code for these flags. */
const LONG_RUN = /^--(?:model|batch)/;

export const SCRIPT = new URL("../../bundle/commands.cjs", import.meta.url);
/** V8 checks only its own version, which two releases of Node may share. */
export const BYTECODE = new URL(`node-${process.version}-${process.arch}.bytecode`, SCRIPT);

/** There is none when Godwit runs from source. */
export function hasBundleFor([command = "", ...args]: string[]): boolean {
  return BUNDLED_COMMANDS.includes(command) && !args.some((arg) => LONG_RUN.test(arg)) && existsSync(SCRIPT);
}

export function loadBundle(): { entry: typeof Entry; script: Script } {
  const script = new vm.Script(readFileSync(SCRIPT, "latin1"), {
    filename: SCRIPT.href,
    cachedData: existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined,
  });
  const entry = {} as typeof Entry;
  const require = createRequire(SCRIPT);
  script.runInThisContext()(entry, require, { url: SCRIPT.href, require });
  return { entry, script };
}
