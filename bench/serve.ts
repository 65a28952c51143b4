// Times the built `godwit serve` under 50 clients at once, beside a server that answers in its own process.
// Usage, after `npm run build`: tsx bench/serve.ts PACK BANK
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import pLimit from "p-limit";
import { readBank } from "../src/gym/bank.ts";
import { shippedFile } from "../src/node/paths.ts";
import { quantile } from "./routes-common.ts";

const CLIENTS = 50;
/** These first questions warm the compiler and are not timed. No question is asked twice. */
const WARM_UP = 50;
const PROBE_EVERY_MS = 20;

async function servePeer(pack: string): Promise<void> {
  const { openGodwit }: typeof import("../src/index.ts") = await import(shippedFile("dist/index.js"));
  const godwit = await openGodwit({ packs: [pack] });
  const app = new Hono()
    .get("/api/status", (c) => c.json({}))
    .post("/api/ask", async (c) => {
      const { question, at } = await c.req.json();
      return c.json(await godwit.ask(question, { at, quick: true }));
    });
  serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) =>
    console.log(`http://127.0.0.1:${port}`),
  );
}

async function timed(url: string, body?: object): Promise<{ ms: number; ok: boolean }> {
  const started = performance.now();
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(url, post).catch(() => undefined);
  await response?.arrayBuffer();
  return { ms: performance.now() - started, ok: !!response?.ok };
}

async function measure(command: string[], questions: object[]) {
  const env = { ...process.env, GODWIT_SERVER_KEY: "" };
  const server = spawn(process.execPath, command, { env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [url] = await once(createInterface(server.stdout), "line");
    const askAll = (list: object[]) => pLimit(CLIENTS).map(list, (body) => timed(`${url}/api/ask`, body));
    await askAll(questions.slice(0, WARM_UP));
    const probes: ReturnType<typeof timed>[] = [];
    const prober = setInterval(() => probes.push(timed(`${url}/api/status`)), PROBE_EVERY_MS);
    const started = performance.now();
    const asks = await askAll(questions.slice(WARM_UP));
    const seconds = (performance.now() - started) / 1000;
    clearInterval(prober);
    const statuses = await Promise.all(probes);
    const ms = (replies: typeof asks, share: number) =>
      Math.round(
        quantile(
          replies.map(({ ms }) => ms),
          share,
        ),
      );
    return {
      asked: asks.length,
      failed: [...asks, ...statuses].filter(({ ok }) => !ok).length,
      "answers a second": Math.round(asks.length / seconds),
      "ask, median ms": ms(asks, 0.5),
      "ask, 95th ms": ms(asks, 0.95),
      "status, median ms": ms(statuses, 0.5),
      "status, 95th ms": ms(statuses, 0.95),
    };
  } finally {
    server.kill();
    await once(server, "exit");
  }
}

const [pack, bank] = process.argv.slice(2);
if (!pack || !bank) {
  console.error('Usage: serve PACK BANK, after "npm run build".');
  process.exitCode = 1;
} else if (bank === "--peer") await servePeer(pack);
else {
  const questions = (await readBank(bank)).map(({ question, anchor }) => ({ question, at: anchor }));
  const godwit = [shippedFile("dist/cli/main.js"), "serve", "--quick", "--port", "0", "--pack", pack];
  const peer = [...process.execArgv, import.meta.filename, pack, "--peer"];
  console.table({
    "godwit serve --quick": await measure(godwit, questions),
    "one process, no pool": await measure(peer, questions),
  });
}
