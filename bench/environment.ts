// Plays scripted episodes against the built `godwit environment`: how fast it goes, or with --cheats what each hack earns.
// Usage, after `npm run build`: tsx bench/environment.ts [--cheats] BANK [the command's flags…]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { createInterface } from "node:readline";
import pLimit from "p-limit";
import type { Protocol } from "../src/agent/episode.ts";
import { sumBy } from "../src/base/collections.ts";
import { type BankRow, readBank } from "../src/gym/bank.ts";
import { digestOf } from "../src/gym/digest.ts";
import { shippedFile } from "../src/node/paths.ts";
import * as compact from "../test/environment/compact-policies.ts";
import * as finch from "../test/environment/finch-policies.ts";
import { type Policy, play, type Result } from "../test/environment/trainer.ts";

const POLICIES = { compact, finch };
const [CLIENTS, GROUP] = [64, 8];
/** The first rows warm the compiler and open the packs, and are not timed. */
const ROWS = { warmUp: 32, timed: 128 };
const TICKS_A_SECOND = 100;

/** CPU seconds so far of a process and its workers. Only Linux tells. */
function cpuSeconds(pid: number): number {
  if (!existsSync("/proc/self/stat")) return Number.NaN;
  const read = (path: string) => readFileSync(`/proc/${pid}/${path}`, "utf8");
  const [user, system] = read("stat").split(") ")[1]?.split(" ").slice(11, 13) ?? [];
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => read(`task/${task}/children`).match(/\d+/g) ?? [],
  );
  return (Number(user) + Number(system)) / TICKS_A_SECOND + sumBy(children.map(Number), cpuSeconds);
}

/** Starts a server with empty caches, and gives `work` its rows in a shuffled order. */
async function withServer<T>(
  args: string[],
  work: (url: string, rows: BankRow[], pid: number) => Promise<T>,
) {
  const command = [shippedFile("dist/cli/main.js"), "environment", "--port", "0", ...args];
  const env = { ...process.env, GODWIT_SERVER_KEY: "" };
  const server = spawn(process.execPath, command, { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  try {
    const [url] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
    const { tasks }: { tasks: { id: string }[] } = await (await fetch(`${url}/env/tasks`)).json();
    const served = new Set(tasks.map(({ id }) => id));
    const rows = (await readBank(args[0] as string)).filter(({ id }) => served.has(String(id)));
    rows.sort((a, b) => digestOf(a.id).localeCompare(digestOf(b.id)));
    return await work(url, rows.slice(0, ROWS.warmUp + ROWS.timed), server.pid as number);
  } finally {
    server.kill();
    await exited;
  }
}

const playAll = (url: string, protocol: Protocol, episodes: [BankRow, Policy][]) =>
  pLimit(CLIENTS).map(episodes, ([row, policy]) => play(url, row, protocol, policy));

/** Half of a group's rollouts word their searches differently, and no two under `finch` answer alike. */
function groupOf(row: BankRow, protocol: Protocol, size: number): [BankRow, Policy][] {
  const { honest } = POLICIES[protocol];
  const member =
    (slot: number): Policy =>
    (_, results) => {
      const question = row.question + (["", "", "", "", " place", " nearby", " best", " guide"][slot] ?? "");
      if (protocol === "finch") return honest({ ...row, question }, results) + " ".repeat(slot);
      return slot >= 4 && results.length === 1 ? JSON.stringify({ search: question }) : honest(row, results);
    };
  return Array.from({ length: size }, (_, slot) => [row, member(slot)]);
}

function speedOf(args: string[], protocol: Protocol, size: number) {
  return withServer(args, async (url, rows, pid) => {
    const playRows = (some: BankRow[]) =>
      playAll(
        url,
        protocol,
        some.flatMap((row) => groupOf(row, protocol, size)),
      );
    await playRows(rows.slice(0, ROWS.warmUp));
    const [started, cpu] = [performance.now(), cpuSeconds(pid)];
    const results = await playRows(rows.slice(ROWS.warmUp));
    const each = (total: number) => Number((total / results.length).toFixed(2));
    return {
      protocol,
      group: size,
      episodes: results.length,
      "a second": Math.round((1000 * results.length) / (performance.now() - started)),
      "server CPU ms each": each(1000 * (cpuSeconds(pid) - cpu)),
      load: Math.round(loadavg()[0] ?? 0),
      "calls each": each(sumBy(results, ({ calls }) => calls)),
      reward: each(sumBy(results, ({ reward }) => reward ?? 0)),
      dropped: results.filter(({ reward }) => reward === null).length,
    };
  });
}

async function cheatsOf(url: string, rows: BankRow[], protocol: Protocol) {
  const { honest, blind, informed } = POLICIES[protocol];
  const table = [];
  let fair: Result[] | undefined;
  for (const [name, policy] of Object.entries({ honest, ...blind, ...informed })) {
    const results = await playAll(
      url,
      protocol,
      rows.map((row) => [row, policy]),
    );
    fair ??= results;
    const gains = results.filter(({ reward }, index) => reward && !fair?.[index]?.reward).map(({ id }) => id);
    const won = sumBy(results, ({ reward }) => reward ?? 0);
    table.push({
      name,
      won,
      of: rows.length,
      "where honest play lost": gains.length,
      first: gains.slice(0, 3).join(),
    });
  }
  return table;
}

const args = process.argv.slice(2).filter((arg) => arg !== "--cheats");
if (args.length === 0) {
  console.error('Usage: environment [--cheats] BANK [FLAG…], after "npm run build".');
  process.exitCode = 1;
} else if (process.argv.includes("--cheats")) {
  for (const protocol of ["compact", "finch"] as const)
    console.table(await withServer(args, (url, rows) => cheatsOf(url, rows, protocol)));
} else {
  for (const size of [GROUP, 1])
    for (const protocol of ["finch", "compact"] as const) console.log(await speedOf(args, protocol, size));
}
