import { readFileSync } from "node:fs";
import { Command } from "commander";
import { GodwitError } from "../base/errors.ts";
import { defaultPackPaths } from "../node/packs.ts";
import { listOption, packDirOption, parseCount } from "./gym-options.ts";
import { packOption } from "./options.ts";
import { type ListeningFlags, stopOnSignal, withListeningOptions } from "./serve-options.ts";

interface Flags extends ListeningFlags {
  pack?: string[];
  packDir?: string;
  heldOut?: string[];
  quick?: boolean;
  prompt?: string;
  assist: boolean;
  judge?: string;
  concurrency?: number;
}

async function serveBank(bank: string, flags: Flags): Promise<void> {
  if (flags.concurrency && flags.judge === undefined) throw new GodwitError("--concurrency needs --judge.");
  const [{ parseWording }, { readTrainingBank }, { findJudge }, { startEnvironment }, { KEY_VARIABLE }] =
    await Promise.all([
      import("../agent/wording.ts"),
      import("../gym/held-out.ts"),
      import("../gym/run/entrants.ts"),
      import("../serve/environment/routes.ts"),
      import("../serve/http/access.ts"),
    ]);
  const server = await startEnvironment({
    ...flags,
    rows: await readTrainingBank(bank, flags.heldOut),
    packs: flags.pack ?? (flags.packDir === undefined ? defaultPackPaths() : []),
    prompt: flags.prompt === undefined ? undefined : parseWording(readFileSync(flags.prompt, "utf8")),
    judge: flags.judge === undefined ? undefined : await findJudge(flags.judge),
    key: process.env[KEY_VARIABLE] || undefined,
    hosts: flags.allowHost,
  });
  stopOnSignal(server);
  const { rows, harness } = server.workforce;
  console.error(
    `Serving ${rows.size} task${rows.size === 1 ? "" : "s"} under harness ${harness}. Ctrl-C stops.`,
  );
  console.log(server.url);
}

export const environmentCommand = withListeningOptions(new Command("environment"), 4640)
  .description("serve a bank to a trainer: reset, step and reward over HTTP")
  .argument("<bank>", "JSON Lines of training questions")
  .addOption(packOption())
  .addOption(packDirOption())
  .addOption(listOption("--held-out <bank>", "refuse to serve this bank's rows; repeat for several"))
  .option("--quick", "skip the reader")
  .option("--prompt <file>", 'as for "ask"')
  .option("--no-assist", 'as for "ask"')
  .option("--judge <spec>", "a model that must also pass an answer, as URL#MODEL or a GGUF")
  .option(
    "--concurrency <n>",
    "cases before the judge at once (default: 4 for an endpoint, else 1)",
    parseCount,
  )
  .action(serveBank);
