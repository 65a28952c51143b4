import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError } from "commander";

// What the commands that listen share.

export interface ListeningFlags {
  port: number;
  host: string;
  allowHost?: string[];
  workers: number;
}

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

function addHost(text: string, earlier: string[] = []): string[] {
  if (/^\w[\w.-]*$/.test(text)) return [...earlier, text];
  throw new InvalidArgumentError("Give a name without a scheme or port, as maps.example.org.");
}

export function withListeningOptions(command: Command, port: number): Command {
  return command
    .option("--port <n>", "0 takes any free port", wholeNumber(0, 65_535), port)
    .option("--host <address>", "any but loopback needs a key in GODWIT_SERVER_KEY", "127.0.0.1")
    .option("--allow-host <name>", "another name for this server; repeat for several", addHost)
    .option(
      "--workers <n>",
      "processes that answer",
      wholeNumber(1, 64),
      Math.min(4, availableParallelism()),
    );
}

export function stopOnSignal(server: { close(): Promise<void> }): void {
  const stop = () => {
    // A second signal then finds no handler, and ends the process at once.
    process.off("SIGINT", stop).off("SIGTERM", stop);
    console.error("Stopping…");
    server.close();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
}
