import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { Command, Option } from "commander";
import type { BrowserContext, Page } from "playwright-core";
import type { Engine } from "../app/src/engine/types.ts";
import { type BankRow, readBank } from "../src/gym/bank.ts";
import { openGodwit } from "../src/index.ts";
import { siteRoutes } from "../src/serve/site/routes.ts";
import { engineWorker, launchPhone } from "../test/browser.ts";
import { memoryOf, slowed } from "./app-processes.ts";
import { quantile } from "./routes-common.ts";

declare const godwit: Engine;

const SLOWDOWN = 4;
const STARTS = 5;
const NOW = new Date("2026-06-17T10:00:00Z");
const WORLD_ROWS = 40;
const PATIENCE = { timeout: 600_000, polling: 50 };

const askingOf = ({ question, anchor, now, history }: BankRow, quick = true) =>
  [question, { at: anchor, now: now ?? NOW, history, quick }] as const;

const spread = (times: number[]) => ({
  p50: Math.round(quantile(times, 0.5)),
  p95: Math.round(quantile(times, 0.95)),
  most: Math.round(Math.max(...times)),
});

function ask(page: Page, row: BankRow, quick = true) {
  return page.evaluate(
    async ([question, options]) => {
      const started = performance.now();
      const { pins, text } = await godwit.ask(question, options);
      return { ref: pins[0]?.ref, text, ms: performance.now() - started };
    },
    askingOf(row, quick),
  );
}

async function askAll(page: Page, rows: BankRow[], quick = true) {
  const answers = [];
  for (const row of rows) answers.push(await ask(page, row, quick));
  return answers;
}

/** Milliseconds from navigating until the search box is there and the packs are open. */
async function start(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  const ready = `globalThis.godwit?.state.phase === "ready" && document.querySelector("input") && performance.now()`;
  return Number(await (await page.waitForFunction(ready, null, PATIENCE)).jsonValue());
}

/** Installs packs from a site, stops it, and hands over a way to start the browser afresh. */
async function installed<T>(
  packs: string[],
  work: (
    visit: <R>(use: (phone: BrowserContext, page: Page, url: string) => Promise<R>) => Promise<R>,
  ) => Promise<T>,
): Promise<T> {
  const profile = mkdtempSync(join(tmpdir(), "godwit-bench-"));
  const server = serve({ fetch: siteRoutes({ packs }).fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  async function visit<R>(use: (phone: BrowserContext, page: Page, url: string) => Promise<R>): Promise<R> {
    const phone = await launchPhone(profile);
    return use(phone, phone.pages()[0] as Page, url).finally(() => phone.close());
  }
  try {
    await visit(async (phone, page) => {
      await start(page, url);
      await page.waitForFunction("godwit.state.catalogue", null, PATIENCE);
      await page.evaluate(() =>
        Promise.all(godwit.state.catalogue?.map(({ id }) => godwit.install(id)) ?? []),
      );
      await page.waitForFunction("godwit.state.offline.ready", null, PATIENCE);
      await page.evaluate(() => godwit.examples());
      console.log("After installing, MB:", await memoryOf(phone));
    }).finally(() => server.close());
    return await work(visit);
  } finally {
    rmSync(profile, { recursive: true, force: true });
  }
}

/** How many times longer a fixed sum takes in the engine's worker when `slow` applies. */
async function slowdownOf(page: Page, slow: (work: () => Promise<number>) => Promise<number>) {
  const worker = engineWorker(page);
  const spin = () =>
    worker.evaluate<number>(
      "(() => { const t = performance.now(); for (let i = 0; i < 2e7; i++) self.sum = Math.sin(i); return performance.now() - t; })()",
    );
  const plain = Math.min(await spin(), await spin());
  return Number(((await slow(spin)) / plain).toFixed(1));
}

async function compare(pack: string, rows: BankRow[], timed: boolean): Promise<void> {
  const node = await openGodwit({ packs: [pack] });
  const expected: Awaited<ReturnType<typeof node.ask>>[] = [];
  for (const row of rows) expected.push(await node.ask(...askingOf(row)));
  node.close();
  await installed([pack], async (visit) => {
    await visit(async (phone, page, url) => {
      await start(page, url);
      const answers = await askAll(page, rows);
      const samePin = answers.filter(({ ref }, i) => ref === expected[i]?.pins[0]?.ref).length;
      const sameText = answers.filter(({ text }, i) => text === expected[i]?.text).length;
      console.log("Against Node:", { rows: rows.length, samePin, sameText });
      if (samePin < rows.length) process.exitCode = 1;
      if (!timed) return;
      console.log("Quick answers in Node, ms:", spread(expected.map(({ ms }) => ms)));
      console.log("Quick answers at full speed, ms:", spread(answers.map(({ ms }) => ms)));
      const paused = await slowdownOf(page, (spin) => slowed(phone, SLOWDOWN, spin));
      const session = await phone.newCDPSession(page);
      const throttle = (rate: number) => session.send("Emulation.setCPUThrottlingRate", { rate });
      const devTools = await slowdownOf(page, (spin) => throttle(SLOWDOWN).then(spin));
      console.log("Slowdown in the worker:", { paused, devTools });
    });
    if (!timed) return;
    const [starts, firsts]: [number[], number[]] = [[], []];
    for (let run = 0; run < STARTS; run++)
      await visit((phone, page, url) =>
        slowed(phone, SLOWDOWN, async () => {
          starts.push(await start(page, url));
          firsts.push((await ask(page, rows[run % rows.length] as BankRow)).ms);
          if (run < STARTS - 1) return;
          console.log("Slowed quick answers, ms:", spread((await askAll(page, rows)).map(({ ms }) => ms)));
          const refined = await askAll(page, rows.slice(0, 8), false);
          console.log("Slowed refined answers, ms:", spread(refined.map(({ ms }) => ms)));
        }),
      );
    const reopenings: number[] = [];
    await visit(async (phone, page, url) => {
      await start(page, url);
      for (let run = 0; run < STARTS; run++) {
        const tab = await phone.newPage();
        await phone.pages()[0]?.close();
        reopenings.push(await slowed(phone, SLOWDOWN, () => start(tab, url)));
      }
    });
    console.log("Slowed start in a new tab, ms:", spread(reopenings));
    console.log("Slowed start in a newly opened browser, ms:", spread(starts));
    console.log("Slowed first answer, asked at once, ms:", spread(firsts));
  });
}

async function weigh(packs: string[], rows: BankRow[]): Promise<void> {
  await installed(packs, (visit) =>
    visit(async (phone, page, url) => {
      console.log("Blank page, MB:", await memoryOf(phone));
      await start(page, url);
      await askAll(page, rows);
      console.log(`After ${rows.length} quick answers, MB:`, await memoryOf(phone));
      await askAll(page, rows, false);
      console.log("After refining each, MB:", await memoryOf(phone));
    }),
  );
}

async function crowd(packs: string[], rows: BankRow[]): Promise<void> {
  await installed(packs, (visit) =>
    visit(async (_phone, page, url) => {
      console.log("Warm start at full speed, ms:", Math.round(await start(page, url)));
      console.log("Quick answers at full speed, ms:", spread((await askAll(page, rows)).map(({ ms }) => ms)));
    }),
  );
}

await new Command("app")
  .description(
    "Compares the built app in Chromium with Node, and measures its speed and memory. Needs Linux.",
  )
  .argument("<packs>", "a folder with REGION.godwit and world.godwit")
  .argument("<banks>", "a folder with map-dev.jsonl and world-dev.jsonl")
  .option("--regions <names>", "the first is timed, and weighed with the world guide", "porto,andorra")
  .addOption(new Option("--only <part>").choices(["pins", "speed", "many", "memory"]))
  .action(async (packs: string, banks: string, { regions, only }: { regions: string; only?: string }) => {
    const [bank, names] = [await readBank(join(banks, "map-dev.jsonl")), regions.split(",")];
    const packOf = (name: string) => join(packs, `${name}.godwit`);
    const rowsOf = (name: string) => bank.filter(({ region }) => region === name);
    const wants = (part: string) => !only || only === part;
    const [first = ""] = names;
    for (const name of wants("pins") ? names : wants("speed") ? [first] : []) {
      console.log(`== ${name}`);
      await compare(packOf(name), rowsOf(name), name === first && wants("speed"));
    }
    if (wants("many")) {
      const files = readdirSync(packs).filter((name) => name.endsWith(".godwit") && name !== "world.godwit");
      console.log(`== ${first} among ${files.length} packs`);
      await crowd(
        files.map((name) => join(packs, name)),
        rowsOf(first),
      );
    }
    if (wants("memory")) {
      console.log(`== ${first} and the world guide`);
      const worldRows = (await readBank(join(banks, "world-dev.jsonl"))).slice(0, WORLD_ROWS);
      await weigh([packOf(first), packOf("world")], [...rowsOf(first), ...worldRows]);
    }
  })
  .parseAsync();
