import { spawn, spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { GodwitError } from "../../base/errors.ts";

const KEPT_OUTPUT = 4000;

export function isInstalled(program: string): boolean {
  return !spawnSync(program, ["--help"], { stdio: "ignore" }).error;
}

/** Runs a program without a shell. If it fails, `explain` words the error from its last line of output. */
export function runProgram(
  [program, ...args]: [string, ...string[]],
  explain: (lastLine: string) => string,
  onOutput?: (text: string) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
    let tail = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        tail = (tail + text).slice(-KEPT_OUTPUT);
        onOutput?.(text);
      });
    }
    child.on("error", () => reject(new GodwitError(explain(`${program} could not be started`))));
    child.on("close", (status, signal) => {
      if (status === 0) return resolve();
      const lastLine = stripVTControlCharacters(tail)
        .trim()
        .split(/[\r\n]/)
        .at(-1);
      reject(new GodwitError(explain(signal ? `stopped by ${signal}` : lastLine || `status ${status}`)));
    });
  });
}
