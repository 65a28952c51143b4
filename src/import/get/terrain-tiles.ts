import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { type Box, boxesOverlap } from "../../geo/point.ts";
import type { PackSource } from "../../pack/records.ts";
import { HgtTile } from "../elevation/hgt.ts";
import { UNITS_PER_DEGREE } from "../osm/map-file.ts";
import { openMapFile } from "../osm/scan.ts";
import type { Service } from "./service.ts";
import { Supply, stockFolder } from "./stock.ts";

/** These tiles are in SRTM's format, but join many surveys. */
export const TERRAIN_TILES: PackSource = {
  kind: "elevation",
  name: "Terrain Tiles",
  credit: "Mapzen, from USGS, NOAA, Copernicus and national surveys",
  license: "Public domain or attribution, by country: https://registry.opendata.aws/terrain-tiles/",
};

/** A square degree with fewer nodes is sea that a ferry or a border crosses. */
const LEAST_NODES = 100;

/** `N42E001`, for the degree that starts at these whole numbers. */
function tileName(south: number, west: number): string {
  const digits = (degrees: number, count: number) => String(Math.abs(degrees)).padStart(count, "0");
  return `${south < 0 ? "S" : "N"}${digits(south, 2)}${west < 0 ? "W" : "E"}${digits(west, 3)}`;
}

/** The tiles under the maps' data. An outline would ask for all the ocean between Portugal and the Azores. */
export async function tilesUnder(maps: string[], boxes?: Box[], progress?: Progress): Promise<string[]> {
  const counts = new Uint32Array(181 * 361);
  for (const path of maps) {
    const file = await openMapFile(path, 0, progress);
    try {
      for (const [done, block] of file.nodes.entries()) {
        for (const { ids, positions } of block()) {
          for (let i = 0; i < 2 * ids.length; i += 2) {
            const row = Math.floor((positions[i] as number) / UNITS_PER_DEGREE) + 90;
            const cell = row * 361 + Math.floor((positions[i + 1] as number) / UNITS_PER_DEGREE) + 180;
            counts[cell] = (counts[cell] as number) + 1;
          }
        }
        progress?.("Choosing elevation tiles", done + 1, file.nodes.length);
      }
    } finally {
      file.close();
    }
  }
  const least = Math.min(
    LEAST_NODES,
    counts.reduce((most, count) => Math.max(most, count), 1),
  );
  return [...counts.keys()].flatMap((cell) => {
    const [south, west] = [Math.floor(cell / 361) - 90, (cell % 361) - 180];
    const isWanted = !boxes || boxes.some((box) => boxesOverlap(box, [south, west, south + 1, west + 1]));
    return isWanted && (counts[cell] as number) >= least ? tileName(south, west) : [];
  });
}

/** Tiles have no published checksum, but gzip has its own, and reading a tile checks it. */
function isSound(path: string): boolean {
  try {
    return existsSync(path) && Boolean(new HgtTile(path));
  } catch {
    rmSync(path);
    return false;
  }
}

/** Sorts tiles into the paths of those already here, those to download, and the names that the server lacks. */
export async function findTiles(names: string[], service: Service) {
  const found = { here: [] as string[], toFetch: [] as Supply[], missing: [] as string[] };
  for (const name of names) {
    const path = join(stockFolder("elevation"), `${name}.hgt.gz`);
    if (isSound(path)) {
      found.here.push(path);
      continue;
    }
    const file = await service.describe(`${name.slice(0, 3)}/${name}.hgt.gz`);
    if (file) found.toFetch.push(new Supply(`elevation ${name}`, service, file, path));
    else found.missing.push(name);
  }
  if (found.missing.length < names.length || names.length === 0) return found;
  throw new GodwitError(
    `${service.base} has none of the elevation tiles needed, such as ${names[0]}; check ${service.variable}, or use --no-elevation.`,
  );
}

export async function fetchTile(tile: Supply, progress?: Progress): Promise<void> {
  await tile.fetch(progress);
  if (!isSound(tile.path)) throw new GodwitError(`The ${tile.label} came damaged; run the command again.`);
}
