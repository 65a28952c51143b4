// Measures Godwit beside its peers in one run, and ends with a table against its targets.
// Usage: npm run bench [-- --packs DIR --banks DIR --maps DIR --country DIR --valhalla PYTHON]
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { maxBy } from "../src/base/collections.ts";
import { readBank } from "../src/gym/bank.ts";
import { SAMPLE_PACK, shippedFile } from "../src/node/paths.ts";
import { measureScale, printScale } from "./scale.ts";
import { measureStartup, printStartup, SAMPLE_BANK } from "./startup.ts";

interface Options {
  packs?: string;
  banks?: string;
  maps?: string;
  country?: string;
  valhalla?: string;
  skip: string[];
}

/** A figure that must not pass a limit, or the flags without which it cannot be measured. */
type Target = { measure: string; most: number } & ({ figure: number } | { needs: string });

const MOST_ADDED_MS = 400;
const MOST_SLOWDOWN = 2;
const SAMPLE_MAP = shippedFile("sample/helsinki.osm.pbf");
const REAL_DATA = "--packs and --banks";

function filesIn(folder: string, ending: string): string[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith(ending))
    .map((file) => join(folder, file));
}

/** Runs a benchmark that prints its own table, in a process of its own. */
function runScript(name: string, ...args: string[]): Target[] {
  const command = ["--import", import.meta.resolve("tsx"), shippedFile(`bench/${name}.ts`), ...args];
  if (spawnSync(process.execPath, command, { stdio: "inherit" }).status !== 0) {
    console.error(`bench/${name}.ts failed.`);
    process.exitCode = 1;
  }
  return [];
}

const peerFlag = ({ valhalla }: Options) => (valhalla ? ["--valhalla", valhalla] : []);

function build(options: Options): Target[] {
  const { maps, country } = options;
  const extracts = maps ? filesIn(maps, ".osm.pbf") : [];
  runScript("build", ...extracts, ...peerFlag(options));
  return maps && country ? runScript("build", ...extracts, "--country", country, ...peerFlag(options)) : [];
}

function answers({ packs, banks }: Options): Target[] {
  return packs && banks
    ? runScript("answers", join(packs, "world.godwit"), join(banks, "world-dev.jsonl"))
    : runScript("answers", SAMPLE_PACK, SAMPLE_BANK);
}

function routes(options: Options): Target[] {
  const { banks, maps } = options;
  return banks && maps
    ? runScript("routes", join(banks, "routes-dev.jsonl"), "--maps", maps, ...peerFlag(options))
    : runScript("routes-speed", SAMPLE_MAP);
}

async function startup({ packs, banks }: Options): Promise<Target[]> {
  const measure = (label: string) => ({
    measure: `One answer on ${label}, ms over bare Node`,
    most: MOST_ADDED_MS,
  });
  const time = async (pack: string, bank: string) => {
    const result = measureStartup(pack, await readBank(bank));
    printStartup(result);
    return { figure: Math.round(result.added) };
  };
  return [
    { ...measure("the sample"), ...(await time(SAMPLE_PACK, SAMPLE_BANK)) },
    {
      ...measure("Porto"),
      ...(packs && banks
        ? await time(join(packs, "porto.godwit"), join(banks, "map-dev.jsonl"))
        : { needs: REAL_DATA }),
    },
  ];
}

async function scale({ packs, banks, country }: Options): Promise<Target[]> {
  const built = country && existsSync(country) ? filesIn(country, ".godwit") : [];
  const largest = maxBy(built, (path) => statSync(path).size);
  const timings =
    packs && banks ? await measureScale(packs, await readBank(join(banks, "map-dev.jsonl")), largest) : [];
  const [one, many, large] = timings;
  if (one) printScale(timings);
  else console.log(`This needs ${REAL_DATA}.`);
  const against = (timing: typeof one, label: string, needs: string): Target => ({
    measure: `Answer time on ${timing?.label ?? label}, over one region's`,
    most: MOST_SLOWDOWN,
    ...(one && timing ? { figure: Number((timing.median / one.median).toFixed(2)) } : { needs }),
  });
  return [against(many, "many packs", REAL_DATA), against(large, "a country", `--country, ${REAL_DATA}`)];
}

/** Building comes first, as it makes the country's pack. */
const PARTS = { build, answers, routes, startup, scale };

function printTargets(targets: Target[]): void {
  const rowOf = (target: Target) =>
    "figure" in target
      ? {
          median: target.figure,
          "at most": target.most,
          result: target.figure <= target.most ? "met" : "MISSED",
        }
      : { "at most": target.most, result: `needs ${target.needs}` };
  console.log("\n== targets");
  console.table(Object.fromEntries(targets.map((target) => [target.measure, rowOf(target)])));
}

const program: Command = new Command("bench")
  .description("Measures Godwit beside its peers, on the sample unless given real data.")
  .option("--packs <folder>", "filled by tools/build-bank-packs.ts")
  .option("--banks <folder>", "holds world-dev, map-dev and routes-dev")
  .option("--maps <folder>", "holds REGION.osm.pbf for each region")
  .option("--country <folder>", "where country-sized packs are, or are built from the maps")
  .option("--valhalla <python>", "a Python with pyvalhalla")
  .addOption(
    new Option("--skip <part...>", "leave parts out").choices(Object.keys(PARTS)).default([], "none"),
  )
  .action(async (options: Options) => {
    const { packs, banks, maps, skip } = options;
    const missing = [packs, banks, maps].find((folder) => folder && !existsSync(folder));
    if (missing) program.error(`There is no folder at ${missing}.`);
    if (packs && !banks) program.error("--packs needs --banks.");
    const targets: Target[] = [];
    for (const [name, run] of Object.entries(PARTS).filter(([name]) => !skip.includes(name))) {
      console.log(`\n== ${name}`);
      targets.push(...(await run(options)));
    }
    if (targets.length > 0) printTargets(targets);
  });
await program.parseAsync();
