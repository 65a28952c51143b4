import { setImmediate } from "node:timers/promises";
import type { Progress } from "../../base/progress.ts";
import type { PackSource } from "../../pack/records.ts";
import { UNITS_PER_DEGREE } from "../../route/graph/format.ts";
import type { PointTable } from "../../route/graph/point-table.ts";
import { HgtTile } from "./hgt.ts";

export const ELEVATION_SOURCE: PackSource = {
  kind: "elevation",
  name: "SRTM",
  credit: "NASA Shuttle Radar Topography Mission",
  license: "Public domain",
};

export interface Terrain {
  /** Metres at each point; `NaN` in a void or outside every tile. */
  heights: Float32Array;
  /** 1 for each point inside a tile. */
  covered: Uint8Array;
}

/** The ground's height at each point, reading one file at a time. Nothing if no file has a height for any. */
export async function sampleTerrain(
  paths: string[],
  { lats, lngs, size }: PointTable,
  progress?: Progress,
): Promise<Terrain | undefined> {
  if (paths.length === 0) return undefined;
  const heights = new Float32Array(size).fill(Number.NaN);
  const covered = new Uint8Array(size);
  for (const [done, path] of paths.entries()) {
    const tile = new HgtTile(path);
    for (let point = 0; point < size; point++) {
      const lat = (lats[point] as number) / UNITS_PER_DEGREE;
      const lng = (lngs[point] as number) / UNITS_PER_DEGREE;
      if (lat < tile.south || lat > tile.south + 1 || lng < tile.west || lng > tile.west + 1) continue;
      covered[point] = 1;
      if (Number.isNaN(heights[point])) heights[point] = tile.heightAt(lat, lng);
    }
    progress?.("Reading elevation", done + 1, paths.length);
    await setImmediate();
  }
  return heights.some((height) => !Number.isNaN(height)) ? { heights, covered } : undefined;
}
