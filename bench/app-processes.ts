// Slows and weighs a browser from outside. DevTools slows a page's own thread only, and not its workers.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { BrowserContext } from "playwright-core";
import { sumBy } from "../src/base/collections.ts";

const SLICE_MS = 4;

// A thread of its own keeps time however busy this one is.
const PAUSER = `
  const { group, gpu, slice, times, done } = require("node:worker_threads").workerData;
  while (Atomics.wait(done, 0, 0, slice) === "timed-out") {
    process.kill(-group, "SIGSTOP");
    if (gpu) process.kill(gpu, "SIGCONT");
    Atomics.wait(done, 0, 0, slice * (times - 1));
    process.kill(-group, "SIGCONT");
  }`;

async function processesOf(phone: BrowserContext) {
  const session = await phone.browser()?.newBrowserCDPSession();
  if (!session) throw new Error("The browser has closed.");
  return (await session.send("SystemInfo.getProcessInfo")).processInfo;
}

/** Runs work while the browser gets one slice of time in `times`. Drawing is spared, as a phone has a GPU. */
export async function slowed<T>(phone: BrowserContext, times: number, work: () => Promise<T>): Promise<T> {
  const processes = await processesOf(phone);
  const [group, gpu] = ["browser", "GPU"].map((wanted) => processes.find(({ type }) => type === wanted)?.id);
  const done = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { group, gpu, slice: SLICE_MS, times, done };
  const ended = once(new Worker(PAUSER, { eval: true, execArgv: [], workerData }), "exit");
  try {
    return await work();
  } finally {
    Atomics.store(done, 0, 1);
    await ended;
  }
}

function megabytes(id: number, file: string, field: string): number {
  const line = new RegExp(`^${field}:\\s+(\\d+) kB`, "m").exec(readFileSync(`/proc/${id}/${file}`, "utf8"));
  return Math.round((Number(line?.[1]) * 1024) / 1e6);
}

/** In MB, on Linux. The tab's process holds the page and all its workers; the whole counts shared pages once. */
export async function memoryOf(phone: BrowserContext) {
  const processes = await processesOf(phone);
  const tabs = processes.filter(({ type }) => type === "renderer");
  return {
    tabPeak: Math.max(...tabs.map(({ id }) => megabytes(id, "status", "VmHWM"))),
    tabNow: Math.max(...tabs.map(({ id }) => megabytes(id, "smaps_rollup", "Pss"))),
    wholeBrowser: sumBy(processes, ({ id }) => megabytes(id, "smaps_rollup", "Pss")),
  };
}
