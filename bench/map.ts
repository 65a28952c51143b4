// The drawn map's cost on real extracts: its size, its share of a build, and the time to make a tile.
// Usage: tsx bench/map.ts EXTRACT.osm.pbf…   (osmium must be on PATH)
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { maxBy } from "../src/base/collections.ts";
import { buildPack } from "../src/import/build.ts";
import { MapBuilder } from "../src/import/map/map-builder.ts";
import { openPackFile } from "../src/node/sqlite.ts";
import { Library } from "../src/pack/library.ts";
import { TOP_LEVEL, tileKey } from "../src/pack/map/format.ts";
import { MapTiles } from "../src/pack/map/map-tiles.ts";

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Builds a pack in a process of its own, with or without the map, and returns the CPU that it took. */
function buildSeconds(extract: string, output: string, mode: "with" | "without"): number {
  const args = [...process.execArgv, import.meta.filename, `--${mode}`, extract, output];
  return Number(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

function osmiumSeconds(extract: string): number {
  const script = 'TIMEFORMAT="%U %S"; time osmium cat -f opl "$0" > /dev/null';
  const { stderr, status } = spawnSync("bash", ["-c", script, extract], { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return stderr.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

/** The pack's map bytes, and the CPU to make its largest tile with nothing cached. */
function measure(path: string): { mapBytes: number; tileSeconds: number } {
  const pack = openPackFile(path);
  const rows = pack.database.rows<[number, number]>("SELECT tile, length(figures) FROM map_tiles");
  const [key = 0] = maxBy(rows, ([, bytes]) => bytes) ?? [];
  const [z, side] = [Math.floor(key / tileKey(1, 0, 0)), 2 ** TOP_LEVEL];
  const started = cpuSeconds();
  new MapTiles(new Library([pack])).tile(z, Math.floor(key / side) % side, key % side);
  const tileSeconds = cpuSeconds() - started;
  pack.close();
  return { mapBytes: rows.reduce((sum, [, bytes]) => sum + bytes, 0), tileSeconds };
}

const [mode, input = "", output = ""] = process.argv.slice(2);
if (mode === "--with" || mode === "--without") {
  if (mode === "--without") Object.assign(MapBuilder.prototype, { relation() {}, way() {}, write: () => 0 });
  const started = cpuSeconds();
  await buildPack([input], output);
  console.log(cpuSeconds() - started);
} else {
  const scratch = mkdtempSync(join(tmpdir(), "godwit-"));
  const pack = join(scratch, "bench.godwit");
  console.log(
    "| Extract | PBF, MB | Map ÷ PBF | Pack ÷ PBF | Build, CPU s | Map's share | Build ÷ osmium | Largest tile, ms |",
  );
  console.log(`${"|---".repeat(8)}|`);
  try {
    for (const extract of process.argv.slice(2)) {
      const [without, whole] = [buildSeconds(extract, pack, "without"), buildSeconds(extract, pack, "with")];
      const { mapBytes, tileSeconds } = measure(pack);
      const { size } = statSync(extract);
      const cells = [
        basename(extract, ".osm.pbf"),
        (size / 1e6).toFixed(1),
        (mapBytes / size).toFixed(2),
        (statSync(pack).size / size).toFixed(2),
        whole.toFixed(1),
        `${Math.round(100 * (1 - without / whole))}%`,
        (whole / osmiumSeconds(extract)).toFixed(0),
        Math.round(tileSeconds * 1000),
      ];
      console.log(`| ${cells.join(" | ")} |`);
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
