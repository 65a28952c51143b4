import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { getHeapStatistics } from "node:v8";

const FLAG = "--max-old-space-size";

/**
 * Node fixes its heap's limit as it starts, at 2 to 4 GB. For work that needs more, this runs the same
 * command again with room for it, and says that it did. A limit that the user set is left alone.
 */
export async function ranWithLargerHeap(bytes: number): Promise<boolean> {
  const isChosen = [...process.execArgv, process.env.NODE_OPTIONS ?? ""].some((flags) =>
    flags.replaceAll("_", "-").includes(FLAG),
  );
  if (isChosen || bytes < getHeapStatistics().heap_size_limit) return false;
  const command = [...process.execArgv, `${FLAG}=${Math.ceil(bytes / 2 ** 20)}`, ...process.argv.slice(1)];
  const child = spawn(process.execPath, command, { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  process.exitCode = code ?? 128 + constants.signals[signal];
  return true;
}
