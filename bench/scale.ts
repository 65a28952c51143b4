// Times quick answers from one region's pack, from every region's together, and from a country's.
// Usage, after `npm run build`: tsx bench/scale.ts PACKS BANK [COUNTRY.godwit]
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { withProgress } from "../src/cli/progress.ts";
import type { Point } from "../src/geo/point.ts";
import type { Godwit } from "../src/godwit.ts";
import { type BankRow, readBank } from "../src/gym/bank.ts";
import { isGold } from "../src/gym/judge.ts";
import { shippedFile } from "../src/node/paths.ts";
import { openPackFile } from "../src/node/sqlite.ts";
import { quantile } from "./routes-common.ts";

export interface Timing {
  label: string;
  median: number;
  p95: number;
  /** The share of right first pins. The bank's places are not the country's. */
  firstPin?: number;
}

interface Setup {
  label: string;
  godwitFor(row: BankRow): Godwit;
  /** Where a row's asker stands instead, when the packs do not cover the bank's towns. */
  standpoints?: Point[];
}

/** These first questions warm the compiler and are not timed. */
const WARM_UP = 20;

function isRegional(path: string): boolean {
  const pack = openPackFile(path);
  pack.close();
  return !!pack.meta.coverage && !!pack.layer("graph");
}

/** Places spread evenly through a pack. */
function standpointsIn(path: string, count: number): Point[] {
  const pack = openPackFile(path);
  const places = pack.shelf("places");
  if (!places) throw new Error(`${path} has no places.`);
  const points = Array.from({ length: count }, (_, i) =>
    places.record(Math.floor((i * places.size) / count)),
  );
  pack.close();
  return points.map(({ lat, lng }) => ({ lat, lng }));
}

/** Each question goes to every setup, and they take turns to be first, so that all share the machine's moods. */
async function timeInTurns(setups: Setup[], rows: BankRow[]): Promise<Timing[]> {
  const tallies = setups.map((setup) => ({ setup, times: [] as number[], pinned: 0 }));
  await withProgress(async (progress) => {
    for (const [index, row] of rows.entries()) {
      const first = index % tallies.length;
      for (const tally of [...tallies.slice(first), ...tallies.slice(0, first)]) {
        const at = row.anchor && (tally.setup.standpoints?.[index] ?? row.anchor);
        const started = performance.now();
        const { pins } = await tally.setup
          .godwitFor(row)
          .ask(row.question, { at, now: row.now, quick: true });
        if (index >= WARM_UP) tally.times.push(performance.now() - started);
        if (pins[0] && isGold(pins[0], row)) tally.pinned++;
      }
      progress("Asking", index + 1, rows.length);
    }
  });
  return tallies.map(({ setup: { label, standpoints }, times, pinned }) => ({
    label,
    median: quantile(times, 0.5),
    p95: quantile(times, 0.95),
    ...(!standpoints && { firstPin: pinned / rows.filter(({ gold }) => gold).length }),
  }));
}

/** `folder` holds REGION.godwit for each region of the bank's rows, and other regions' packs. */
export async function measureScale(folder: string, rows: BankRow[], country?: string): Promise<Timing[]> {
  const { openGodwit }: typeof import("../src/index.ts") = await import(shippedFile("dist/index.js"));
  const regional = readdirSync(folder)
    .filter((file) => file.endsWith(".godwit"))
    .map((file) => join(folder, file))
    .filter(isRegional);
  const alone = new Map<string | undefined, Godwit>();
  for (const { region } of rows) {
    if (!region) throw new Error("Every row of the bank must name its region.");
    if (!alone.has(region))
      alone.set(region, await openGodwit({ packs: [join(folder, `${region}.godwit`)] }));
  }
  const together = await openGodwit({ packs: regional });
  const large = country ? await openGodwit({ packs: [country] }) : undefined;
  const setups: Setup[] = [
    { label: "one region's pack", godwitFor: ({ region }) => alone.get(region) as Godwit },
    { label: `${regional.length} regions' packs`, godwitFor: () => together },
  ];
  if (country && large) {
    const standpoints = standpointsIn(country, rows.length);
    setups.push({ label: parse(country).name, godwitFor: () => large, standpoints });
  }
  try {
    return await timeInTurns(setups, rows);
  } finally {
    for (const godwit of [...alone.values(), together, large]) godwit?.close();
  }
}

export function printScale(timings: Timing[]): void {
  const figuresOf = ({ median, p95, firstPin }: Timing) => ({
    "median ms": Number(median.toFixed(1)),
    "95th ms": Math.round(p95),
    ...(firstPin !== undefined && { "first pin": Number(firstPin.toFixed(2)) }),
  });
  console.table(Object.fromEntries(timings.map((timing) => [timing.label, figuresOf(timing)])));
}

if (process.argv[1] === import.meta.filename) {
  const [folder, bank, country] = process.argv.slice(2);
  if (!folder || !bank) {
    console.error('Usage: scale PACKS BANK [COUNTRY.godwit], after "npm run build".');
    process.exit(1);
  }
  printScale(await measureScale(folder, await readBank(bank), country));
}
