// Times one-shot `godwit ask --quick`, from start to exit, beside a Node that does nothing.
// Usage, after `npm run build`: tsx bench/startup.ts [PACK BANK]
import { execFileSync } from "node:child_process";
import { parse } from "node:path";
import { addTo } from "../src/base/collections.ts";
import { type BankRow, readBank } from "../src/gym/bank.ts";
import { SAMPLE_PACK, shippedFile } from "../src/node/paths.ts";
import { quantile } from "./routes-common.ts";

export const SAMPLE_BANK = shippedFile("banks/sample.jsonl");
const ROWS_PER_CATEGORY = 3;

/** Milliseconds from start to exit: medians, but for the 95th percentile. */
export interface Startup {
  bare: number;
  /** What a question adds to the bare Node that ran just before it. */
  added: number;
  added95: number;
  addedByCategory: Map<string, number>;
}

function timeNode(...args: string[]): number {
  const started = performance.now();
  execFileSync(process.execPath, args, { stdio: ["ignore", "ignore", "inherit"] });
  return performance.now() - started;
}

function argumentsOf({ question, anchor, now }: BankRow, pack: string): string[] {
  return [
    ...[shippedFile("dist/cli/main.js"), "ask", "--quick", "--pack", pack],
    ...(anchor ? [`--at=${anchor.lat},${anchor.lng}`] : []),
    ...(now ? ["--now", new Date(now).toISOString()] : []),
    ...["--", question],
  ];
}

/** Asks the first few questions of each category, each in a new process. */
export function measureStartup(pack: string, bank: BankRow[]): Startup {
  const { name } = parse(pack);
  const rows = bank.filter(({ region, history }) => (region ?? name) === name && !history?.length);
  if (rows.length === 0) throw new Error(`The bank has no questions about ${name}.`);
  const bare: number[] = [];
  const added = new Map<string, number[]>();
  for (const row of rows) {
    if ((added.get(row.category)?.length ?? 0) >= ROWS_PER_CATEGORY) continue;
    const empty = timeNode("--eval", "");
    bare.push(empty);
    addTo(added, row.category, timeNode(...argumentsOf(row, pack)) - empty);
  }
  const all = [...added.values()].flat();
  return {
    bare: quantile(bare, 0.5),
    added: quantile(all, 0.5),
    added95: quantile(all, 0.95),
    addedByCategory: new Map(Array.from(added, ([category, times]) => [category, quantile(times, 0.5)])),
  };
}

export function printStartup({ bare, added, added95, addedByCategory }: Startup): void {
  const lines = [...addedByCategory, ["all", added], ["all, 95th percentile", added95]] as const;
  console.log(`Node alone takes ${Math.round(bare)} ms.`);
  console.table(Object.fromEntries(lines.map(([label, ms]) => [label, { "ms added": Math.round(ms) }])));
}

if (process.argv[1] === import.meta.filename) {
  const [pack = SAMPLE_PACK, bank = SAMPLE_BANK] = process.argv.slice(2);
  printStartup(measureStartup(pack, await readBank(bank)));
}
