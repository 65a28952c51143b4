// What building a pack costs, beside `osmium cat` and Valhalla. It times the compiled command: `npm run build` first.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Command } from "commander";
import { maxBy } from "../src/base/collections.ts";
import { withProgress } from "../src/cli/progress.ts";
import { shippedFile } from "../src/node/paths.ts";
import { openPackFile } from "../src/node/sqlite.ts";
import { Library } from "../src/pack/library.ts";
import { TOP_LEVEL, tileKey } from "../src/pack/map/format.ts";
import { MapTiles } from "../src/pack/map/map-tiles.ts";
import { askValhalla, cpuMs, quantile } from "./routes-common.ts";
import { tileExtracts } from "./tile.ts";

const GODWIT = shippedFile("dist/cli/main.js");
const SAMPLE = shippedFile("sample/helsinki.osm.pbf");
const COUNTRY_MEGABYTES = [30, 300];
const TARGET = { timesOsmium: 10, fromBytes: 2e6, timesPbf: 2.5, growth: 12, peakBytes: 2e9 };
/** Makes a process say on its fourth descriptor what it used, with all its threads. */
const REPORTER = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

interface Options {
  country?: string;
  valhalla?: string;
  runs: number;
}

interface Row {
  name: string;
  pbfBytes: number;
  packBytes: number;
  seconds: number;
  cpuSeconds: number;
  peakBytes: number;
  osmiumSeconds: number;
  valhallaSeconds: number;
  largestTileMs: number;
}

function timeBuild(map: string, pack: string, showsProgress: boolean) {
  const started = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ["--import", REPORTER, GODWIT, "build", map, "-o", pack],
    {
      stdio: ["ignore", "ignore", showsProgress ? "inherit" : "pipe", "pipe"],
      encoding: "utf8",
    },
  );
  if (status !== 0) throw new Error(`Building ${map} failed. ${output[2] ?? ""}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(output[3] as string);
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakBytes: usage.maxRSS * 1024,
  };
}

/** CPU seconds; `NaN` where osmium is not installed. */
function timeOsmium(map: string): number {
  if (spawnSync("osmium", ["--version"]).status !== 0) return Number.NaN;
  const script = 'LC_ALL=C TIMEFORMAT="%U %S"; time osmium cat -f opl "$0" > /dev/null';
  const { stderr, status } = spawnSync("bash", ["-c", script, map], { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return stderr.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

/** The CPU to make a pack's largest tile with nothing cached. */
function timeLargestTile(path: string): number {
  const pack = openPackFile(path);
  const rows = pack.database.rows<[number, number]>("SELECT tile, length(figures) FROM map_tiles");
  const [key = 0] = maxBy(rows, ([, bytes]) => bytes) ?? [];
  const [z, side] = [Math.floor(key / tileKey(1, 0, 0)), 2 ** TOP_LEVEL];
  const started = cpuMs();
  new MapTiles(new Library([pack])).tile(z, Math.floor(key / side) % side, key % side);
  const spent = cpuMs() - started;
  pack.close();
  return spent;
}

/** The peer runs before and after each build, so that a busy machine slows both alike. */
function measure(map: string, pack: string, { runs, valhalla }: Options): Row {
  const pbfBytes = statSync(map).size;
  const osmium = [timeOsmium(map)];
  const builds = Array.from({ length: runs }, () => {
    const build = timeBuild(map, pack, pbfBytes > 1e7);
    osmium.push(timeOsmium(map));
    return build;
  });
  const median = (values: number[]) =>
    (quantile(values, 0.5) -
      quantile(
        values.map((value) => -value),
        0.5,
      )) /
    2;
  return {
    name: basename(map, ".osm.pbf"),
    pbfBytes,
    packBytes: statSync(pack).size,
    seconds: median(builds.map(({ seconds }) => seconds)),
    cpuSeconds: median(builds.map(({ cpuSeconds }) => cpuSeconds)),
    peakBytes: Math.max(...builds.map(({ peakBytes }) => peakBytes)),
    osmiumSeconds: median(osmium),
    valhallaSeconds: valhalla ? askValhalla(valhalla, map, []).buildCpuMs / 1000 : Number.NaN,
    largestTileMs: timeLargestTile(pack),
  };
}

const COLUMNS: [title: string, decimals: number, value: (row: Row) => number][] = [
  ["PBF, MB", 1, (row) => row.pbfBytes / 1e6],
  ["Pack ÷ PBF", 2, (row) => row.packBytes / row.pbfBytes],
  ["Time, s", 1, (row) => row.seconds],
  ["Peak memory, MB", 0, (row) => row.peakBytes / 1e6],
  ["CPU, s", 1, (row) => row.cpuSeconds],
  ["osmium, CPU s", 2, (row) => row.osmiumSeconds],
  ["÷ osmium", 1, (row) => row.cpuSeconds / row.osmiumSeconds],
  ["Valhalla, CPU s", 1, (row) => row.valhallaSeconds],
  ["Largest tile, ms", 0, (row) => row.largestTileMs],
];

const shown = (value: number, decimals: number) => (Number.isNaN(value) ? "–" : value.toFixed(decimals));

function printed(row: Row): Row {
  console.log(
    `| ${[row.name, ...COLUMNS.map(([, decimals, value]) => shown(value(row), decimals))].join(" | ")} |`,
  );
  return row;
}

function judge(what: string, values: number[], most: number): void {
  if (values.length === 0) return;
  const worst = Math.max(...values);
  const verdict = Number.isNaN(worst) ? "not measured" : worst <= most ? "met" : "MISSED";
  console.log(`${what}: ${shown(worst, 2)}, against at most ${most}: ${verdict}`);
}

async function measureCountries(extracts: string[], folder: string, options: Options): Promise<Row[]> {
  mkdirSync(folder, { recursive: true });
  const rows: Row[] = [];
  for (const megabytes of COUNTRY_MEGABYTES) {
    const map = join(folder, `country-${megabytes}.osm.pbf`);
    await withProgress((progress) => tileExtracts(extracts, megabytes * 1e6, map, progress));
    rows.push(printed(measure(map, join(folder, `country-${megabytes}.godwit`), { ...options, runs: 1 })));
  }
  return rows;
}

async function bench(extracts: string[], options: Options): Promise<void> {
  console.log(
    `| Map | ${COLUMNS.map(([title]) => title).join(" | ")} |\n${"|---".repeat(COLUMNS.length + 1)}|`,
  );
  const scratch = mkdtempSync(join(tmpdir(), "godwit-"));
  try {
    const rows = options.country
      ? await measureCountries(extracts, options.country, options)
      : extracts.map((map) => printed(measure(map, join(scratch, "bench.godwit"), options)));
    console.log();
    const large = rows.filter(({ pbfBytes }) => pbfBytes > TARGET.fromBytes);
    judge(
      "CPU ÷ osmium, over 2 MB",
      large.map((row) => row.cpuSeconds / row.osmiumSeconds),
      TARGET.timesOsmium,
    );
    judge(
      "Pack ÷ PBF",
      rows.map((row) => row.packBytes / row.pbfBytes),
      TARGET.timesPbf,
    );
    judge(
      "Peak memory, GB",
      rows.map((row) => row.peakBytes / 1e9),
      TARGET.peakBytes / 1e9,
    );
    const [small, big] = rows;
    if (!options.country || !small || !big) return;
    // Whole copies overshoot the sizes, so the time is scaled to exactly ten times the input.
    const growth = (10 * (big.seconds / big.pbfBytes)) / (small.seconds / small.pbfBytes);
    judge("Growth of time for ten times the input", [growth], TARGET.growth);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const command = new Command()
  .description("Measures the time, memory and size of building packs. osmium should be on the path.")
  .argument("[extract...]", "PBF files; the sample if there are none")
  .option(
    "--country <folder>",
    "tile the extracts into maps of 30 and 300 MB, and keep those and their packs here",
  )
  .option("--valhalla <python>", "a Python with pyvalhalla, to time valhalla_build_tiles too")
  .option("--runs <count>", "how often to build each extract, for a median", Number, 1)
  .action(async (extracts: string[], options: Options) => {
    if (!existsSync(GODWIT)) command.error('Run "npm run build" first.');
    if (!Number.isInteger(options.runs) || options.runs < 1)
      command.error("--runs takes a whole number from 1.");
    const missing = extracts.find((path) => !existsSync(path));
    if (missing) command.error(`There is no file at ${missing}.`);
    await bench(extracts.length > 0 ? extracts : [SAMPLE], options);
  });
await command.parseAsync();
