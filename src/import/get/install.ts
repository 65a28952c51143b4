import { mkdirSync, statfsSync, statSync } from "node:fs";
import { sumBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { userFolder } from "../../node/paths.ts";
import type { PackMeta } from "../../pack/records.ts";
import { type BuildSummary, builderWithGuides, buildPack } from "../build.ts";
import { likelyBytes } from "./estimates.ts";
import { alone, packPath } from "./installed.ts";
import { editionOf, type Order, suppliesOf } from "./plan.ts";
import { type Patience, Service } from "./service.ts";
import type { Supply } from "./stock.ts";
import { fetchTile, findTiles, TERRAIN_TILES, tilesUnder } from "./terrain-tiles.ts";
import { fetchGuide } from "./wikivoyage.ts";

export interface InstallOptions extends Patience {
  progress?: Progress;
  onInstalled?: (order: Order, summary: BuildSummary) => void;
}

const megabytes = (bytes: number) => `${Math.ceil(bytes / 1e6).toLocaleString("en")} MB`;

export async function bytesLeftOf(supplies: Supply[]): Promise<number> {
  let bytes = 0;
  for (const supply of supplies) bytes += await supply.bytesLeft();
  return bytes;
}

/** Refuses at the start what would fill the disk an hour later. */
function requireRoom(downloads: number, packs: number): void {
  const folders = [userFolder("downloads"), userFolder("packs")] as const;
  const isOneDisk = statSync(folders[0]).dev === statSync(folders[1]).dev;
  const needs = isOneDisk ? [downloads + packs, 0] : [downloads, packs];
  for (const [index, folder] of folders.entries()) {
    const { bavail, bsize } = statfsSync(folder);
    const [needed, free] = [needs[index] as number, bavail * bsize];
    if (needed <= free) continue;
    throw new GodwitError(
      `This needs at least ${megabytes(needed)} and the disk that holds ${folder} has ${megabytes(free)} free; make room, or set GODWIT_HOME to a folder on another disk.`,
    );
  }
}

async function fetchElevation({ name, maps, recipe }: Order, options: InstallOptions): Promise<string[]> {
  const { progress, onNotice } = options;
  const names = await tilesUnder(
    maps.map(({ path }) => path),
    recipe.boxes,
    progress,
  );
  const { here, toFetch, missing } = await findTiles(names, new Service("elevation", options));
  if (missing.length > 0)
    onNotice?.(`The server has no elevation for ${missing.join(", ")}; routes there will show no climb.`);
  const bytes = await bytesLeftOf(toFetch);
  if (toFetch.length > 0) onNotice?.(`Elevation for ${name} is ${megabytes(bytes)} more to download.`);
  requireRoom(bytes, 0);
  for (const tile of toFetch) await fetchTile(tile, progress);
  return [...here, ...toFetch.map(({ path }) => path)];
}

/**
 * Downloads everything first, so that the connection is soon free, and then builds each pack. A pack
 * replaces its earlier edition in one step, when it is whole.
 */
export function installPacks(planned: Order[], options: InstallOptions = {}): Promise<void> {
  const { progress, onInstalled } = options;
  const orders = planned.filter(({ state }) => state !== "current");
  return alone(async () => {
    mkdirSync(userFolder("packs"), { recursive: true });
    requireRoom(
      await bytesLeftOf(suppliesOf(orders)),
      sumBy(orders, (order) => likelyBytes(order)[0]),
    );
    for (const map of orders.flatMap(({ maps }) => maps)) await map.fetch(progress);
    const guided = orders.filter(({ recipe }) => recipe.guide);
    const dump = guided[0]?.guide ?? [];
    if (dump.length > 0) await fetchGuide(dump, progress);
    const tiles = new Map<Order, string[]>();
    for (const order of orders)
      if (order.recipe.elevation) tiles.set(order, await fetchElevation(order, options));

    const pathsOf = (supplies: Supply[]) => supplies.map(({ path }) => path);
    const withGuide = guided.length > 1 ? await builderWithGuides(pathsOf(dump), progress) : undefined;
    for (const order of orders) {
      const { name, maps, guide, coverage, recipe } = order;
      const shared = recipe.guide ? withGuide : undefined;
      const inputs = [...pathsOf(maps), ...(shared ? [] : pathsOf(guide)), ...(tiles.get(order) ?? [])];
      const amend = (meta: PackMeta) => ({
        ...meta,
        sources: meta.sources.map((source) => (source.kind === "elevation" ? TERRAIN_TILES : source)),
        recipe: { ...recipe, edition: editionOf(order) },
      });
      const cut = recipe.boxes && { boxes: recipe.boxes, coverage };
      const summary = await (shared ?? buildPack)(inputs, packPath(name), { progress, cut, amend });
      onInstalled?.(order, summary);
    }
  });
}
