import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import type { Protocol } from "../agent/episode.ts";
import { GodwitError } from "../base/errors.ts";
import type { Point } from "../geo/point.ts";
import { defaultPackPaths } from "../node/packs.ts";
import type { ModelSetup } from "../serve/jobs.ts";
import { packOption, parsePosition } from "./options.ts";
import { type ListeningFlags, stopOnSignal, wholeNumber, withListeningOptions } from "./serve-options.ts";

interface Flags extends ListeningFlags {
  pack?: string[];
  allowOrigin?: string[];
  queue: number;
  at?: Point;
  quick?: boolean;
  model?: string;
  modelName?: string;
  protocol?: Protocol;
  prompt?: string;
  assist: boolean;
}

function addOrigin(text: string, earlier: string[] = []): string[] {
  const url = URL.parse(text);
  if (url?.host && !url.host.includes("*") && url.pathname.length <= 1)
    return [...earlier, `${url.protocol}//${url.host}`];
  throw new InvalidArgumentError("Give one origin, as http://localhost:3000.");
}

async function modelOf({ model: spec, modelName: name, protocol, prompt, assist }: Flags) {
  if (spec === undefined) {
    if (!(name || protocol || prompt || !assist)) return undefined;
    throw new GodwitError("--model-name, --protocol, --prompt and --no-assist need --model.");
  }
  if (name && !/^\s*https?:/i.test(spec))
    throw new GodwitError("--model-name picks a model at an endpoint, so --model must be its address.");
  const { parseWording } = await import("../agent/wording.ts");
  const wording = prompt === undefined ? undefined : parseWording(readFileSync(prompt, "utf8"));
  return { spec, name, protocol, prompt: wording, assist } satisfies ModelSetup;
}

async function serve(flags: Flags): Promise<void> {
  const { pack: packs = defaultPackPaths(), allowHost: hosts, allowOrigin: origins } = flags;
  const model = await modelOf(flags);
  const [{ startServer }, { KEY_VARIABLE }] = await Promise.all([
    import("../serve/server.ts"),
    import("../serve/http/access.ts"),
  ]);
  const key = process.env[KEY_VARIABLE] || undefined;
  if (model) console.error("Opening the model…");
  const server = await startServer({ ...flags, packs, model, key, hosts, origins });
  stopOnSignal(server);
  const names = server.workforce.packs.map(({ name }) => JSON.stringify(name)).join(", ");
  console.error(`Serving ${names}${key ? " to clients with the key" : ""}. Ctrl-C stops.`);
  console.log(server.url);
}

export const serveCommand = withListeningOptions(new Command("serve"), 4639)
  .description("serve the app, and answer over HTTP: Godwit's own API, OpenAI's chat API and topoloop's")
  .addOption(packOption())
  .option("--allow-origin <origin>", "a site whose pages may call it; repeat for several", addOrigin)
  .option("--queue <n>", "requests that may wait for one", wholeNumber(0, 100_000), 200)
  .option("--at <lat,lng>", "where the traveller is, for requests that do not say", parsePosition)
  .option("--quick", "skip the reader")
  .option("--model <spec>", "let a model answer: a GGUF file, a pulled model or an endpoint's address")
  .option("--model-name <name>", "which of the endpoint's models")
  .addOption(new Option("--protocol <name>", 'as for "ask"').choices(["finch", "compact"]))
  .option("--prompt <file>", 'as for "ask"')
  .option("--no-assist", 'as for "ask"')
  .action(serve);
