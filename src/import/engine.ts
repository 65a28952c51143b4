import { setFlagsFromString } from "node:v8";

/** For a process that does nothing but build, since these settings hold for all of it. */
export function tuneEngineForBuilding(): void {
  // Left alone, V8 lets the heap grow to four times what a build holds.
  setFlagsFromString("--heap-growing-percent=100");
  // A build's time is spread over hundreds of functions, and compiling them took 40% of a small one's CPU.
  setFlagsFromString("--max-inlined-bytecode-size=30");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=60");
  setFlagsFromString("--no-turbo-loop-peeling");
  // Later versions of V8 lack this flag, and would complain of it.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=250000");
}
