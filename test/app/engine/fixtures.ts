import { copyFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { buildPack } from "../../../src/index.ts";
import { SAMPLE_PACK } from "../../../src/node/paths.ts";
import { ToyMap } from "../../answer/toy-town.ts";

/** The sample as if built later. Padding makes a download long enough to interrupt anywhere. */
export function laterSample(path: string, padding = 2_000_000): string {
  mkdirSync(dirname(path), { recursive: true });
  copyFileSync(SAMPLE_PACK, path);
  const database = new Sqlite(path);
  database.exec(`UPDATE meta SET value = '"2099-01-01T00:00:00.000Z"' WHERE key = 'built'`);
  database.exec(`CREATE TABLE padding AS SELECT randomblob(${padding})`);
  database.close();
  return path;
}

/** A village far from the sample, with one bakery. */
export async function villagePack(file, name: string): Promise<string> {
  const map = new ToyMap();
  map.node(0, 0, "place=village|name=Alderau");
  map.node(50, 50, "shop=bakery|name=Heron Bakery");
  map.way(
    [
      [-500, -500],
      [500, 500],
    ],
    "highway=residential|name=Mill Lane",
  );
  mkdirSync(dirname(file(name)), { recursive: true });
  await buildPack([file("village.osm", String(map))], file(name));
  return file(name);
}
