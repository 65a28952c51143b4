import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { addTo } from "../src/base/collections.ts";
import type { Pack } from "../src/pack/pack.ts";
import { Router } from "../src/route/router.ts";
import {
  askValhalla,
  type BankRow,
  type Built,
  bankRow,
  cpuMs,
  type Measured,
  pointOf,
  quantile,
  withGraphs,
} from "./routes-common.ts";

interface Result {
  row: BankRow;
  ours: Measured;
  valhalla?: Measured;
}

const LENGTH_TOLERANCE = 0.15;
const TIME_TOLERANCE = 0.2;

/** The least share of rows that must agree with the bank. */
const FLOORS = [
  { mode: "walk", measure: "length", floor: 0.92 },
  { mode: "bike", measure: "length", floor: 0.8 },
  { mode: "car", measure: "length", floor: 0.8 },
  { mode: "walk", measure: "time", floor: 0.9 },
] as const;

/** Infinite where we found no route. */
function errorOf({ row, ours }: Result, figure: "meters" | "seconds"): number {
  return Math.abs((ours[figure] ?? Number.POSITIVE_INFINITY) / row[figure] - 1);
}

function summarise(results: Result[]) {
  const share = (figure: "meters" | "seconds", tolerance: number) =>
    results.filter((result) => errorOf(result, figure) <= tolerance).length / results.length;
  const cpu = (side: "ours" | "valhalla", at: number) =>
    quantile(
      results.flatMap((result) => result[side]?.cpuMs ?? []),
      at,
    );
  return {
    rows: results.length,
    length: share("meters", LENGTH_TOLERANCE),
    time: share("seconds", TIME_TOLERANCE),
    noRoute: results.filter(({ ours }) => ours.meters === undefined).length,
    cpuMs: cpu("ours", 0.5),
    cpuMs95: cpu("ours", 0.95),
    valhallaCpuMs: cpu("valhalla", 0.5),
    valhallaCpuMs95: cpu("valhalla", 0.95),
  };
}

function printTable(rows: [string, Record<string, number>][]): void {
  const tidy = (figures: Record<string, number>) =>
    Object.entries(figures).flatMap(([name, value]) =>
      Number.isNaN(value) ? [] : [[name, Number(value.toFixed(3))]],
    );
  console.table(
    Object.fromEntries(rows.map(([label, figures]) => [label, Object.fromEntries(tidy(figures))])),
  );
}

function groupBy<T>(items: T[], key: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) addTo(groups, key(item), item);
  return [...groups];
}

/** Both routers start each region with nothing read, and answer each row once, with directions. */
function runRegion(pack: Pack, rows: BankRow[], theirs: Measured[] | undefined): Result[] {
  const router = new Router([pack]);
  return rows.map((row, index) => {
    const started = cpuMs();
    const route = router.route(pointOf(row.from), pointOf(row.to), { mode: row.mode });
    const figures = route.found ? { meters: route.meters, seconds: route.seconds } : {};
    return { row, ours: { ...figures, cpuMs: cpuMs() - started }, valhalla: theirs?.[index] };
  });
}

function missedFloors(results: Result[]): string[] {
  const missed = FLOORS.flatMap(({ mode, measure, floor }) => {
    const share = summarise(results.filter(({ row }) => row.mode === mode))[measure];
    return share >= floor
      ? []
      : [`${mode} ${measure} agrees on ${share.toFixed(3)} of rows, under ${floor}.`];
  });
  const all = summarise(results);
  return all.cpuMs > all.valhallaCpuMs
    ? [...missed, "The median route takes more CPU than Valhalla's."]
    : missed;
}

new Command("routes")
  .description("Scores routes against a bank of Valhalla's, and times them.")
  .argument("<bank>", "JSON Lines of {region, mode, from, to, meters, seconds}")
  .requiredOption("--maps <folder>", "holds REGION.osm.pbf for each region")
  .option("--valhalla <python>", "a Python with pyvalhalla, to time it in the same run")
  .option("--worst <count>", "list the largest disagreements", Number, 0)
  .option("--floors", "exit non-zero if a target is missed")
  .action((bank: string, options: { maps: string; valhalla?: string; worst: number; floors?: true }) => {
    const lines = readFileSync(bank, "utf8")
      .split("\n")
      .map((line) => line.trim());
    const rows = lines.filter(Boolean).map((line) => bankRow.parse(JSON.parse(line)));
    const results: Result[] = [];
    const builds: [string, Record<string, number>][] = [];
    const regions = groupBy(rows, (row) => row.region);
    const mapOf = (region: string) => join(options.maps, `${region}.osm.pbf`);
    // Every other process runs before the first route is timed.
    const python = options.valhalla;
    const theirs = python ? regions.map(([region, group]) => askValhalla(python, mapOf(region), group)) : [];
    withGraphs(
      regions.map(([region]) => mapOf(region)),
      [],
      (built) => {
        for (const [i, [region, group]] of regions.entries()) {
          const { pack, cpuMs: buildCpuMs, sizeRatio } = built[i] as Built;
          results.push(...runRegion(pack, group, theirs[i]?.answers));
          builds.push([
            region,
            { buildCpuMs, valhallaBuildCpuMs: theirs[i]?.buildCpuMs ?? Number.NaN, sizeRatio },
          ]);
        }
      },
    );
    printTable(builds);
    const groups = [
      ...groupBy(results, ({ row }) => `${row.region} ${row.mode}`),
      ...groupBy(results, ({ row }) => row.mode),
    ];
    printTable([...groups, ["all", results] as const].map(([label, group]) => [label, summarise(group)]));
    const worst = results
      .toSorted((a, b) => errorOf(b, "meters") - errorOf(a, "meters") || 0)
      .slice(0, options.worst);
    for (const { row, ours } of worst)
      console.log(JSON.stringify({ ...row, ourMeters: ours.meters ?? null }));
    for (const message of options.floors ? missedFloors(results) : []) {
      console.error(message);
      process.exitCode = 1;
    }
  })
  .parse();
