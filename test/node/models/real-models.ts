import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { afterAll, beforeAll, vi } from "vitest";
import { type LanguageModel, openModel } from "../../../src/index.ts";
import { isInstalled } from "../../../src/node/models/programs.ts";

const SMOLLM = process.env.GODWIT_TEST_GGUF ?? "";
export const HYBRID = process.env.GODWIT_TEST_HYBRID_GGUF ?? "";
const SERVER = process.env.GODWIT_TEST_LLAMA_SERVER || "llama-server";
const hasServer = Boolean(SMOLLM) && isInstalled(SERVER);
// Vitest shows no console output from a file whose tests are all skipped.
if (!(hasServer && HYBRID))
  process.stderr.write("Skipping tests with real language models; .ci/models.sh sets them up.\n");

async function behindServer(contextSize: number): Promise<LanguageModel> {
  const finder = createServer().listen(0, "127.0.0.1");
  await once(finder, "listening");
  const { port } = finder.address() as AddressInfo;
  await once(finder.close(), "close");
  const flags = `--host 127.0.0.1 --port ${port} -t 1 -c ${contextSize} -np 1`.split(" ");
  const server = spawn(SERVER, ["-m", SMOLLM, ...flags], { stdio: "ignore" });
  const connect = () => openModel(`http://127.0.0.1:${port}`, { retries: 0, firstTokenMs: 900_000 });
  try {
    const model = await vi.waitFor(connect, { timeout: 100_000, interval: 250 });
    return Object.assign(model, { close: async () => void server.kill() });
  } catch (error) {
    server.kill();
    throw error;
  }
}

/** Each way to run SmolLM2, and whether it is set up. */
export function smolLms(contextSize: number) {
  return [
    ["in process", Boolean(SMOLLM), () => openModel(SMOLLM, { threads: 1, contextSize })],
    ["behind llama-server", hasServer, () => behindServer(contextSize)],
  ] as const;
}

/** Keeps a model open for the enclosing block. */
export function opened(open: () => Promise<LanguageModel>): LanguageModel["chat"] {
  let model: LanguageModel;
  beforeAll(async () => {
    model = await open();
  });
  afterAll(() => model?.close?.());
  return (request) => model.chat(request);
}
