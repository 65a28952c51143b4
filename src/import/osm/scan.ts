import { open, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { sortedBy, sumBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { Box } from "../../geo/point.ts";
import { cutToBoxes } from "./cut.ts";
import { dayOf } from "./day.ts";
import type { MapVisitor, MapWay } from "./elements.ts";
import type { Block, MapFile } from "./map-file.ts";
import { NodeStore, SeenIds } from "./node-store.ts";
import { openPbf } from "./pbf-file.ts";
import { unreadableFormat } from "./refusals.ts";

export interface MapFileInfo {
  /** The box that each file's header gives, where it gives one. It may be far larger than the data. */
  boxes: Box[];
  /** As `YYYY-MM-DD`: the headers' date, or else that of the newest tagged object. */
  date?: string;
  taggedNodes: number;
  ways: number;
  relations: number;
  /** Ways that refer to a node which no file holds. */
  cutWays: number;
}

/**
 * Reads OSM files as one map, and tells each visitor of every object once. See `MapVisitor` for the order.
 * With `boxes`, only of those that `cutToBoxes` keeps.
 */
export async function scanMap(
  paths: string[],
  visitors: MapVisitor[],
  progress?: Progress,
  boxes?: Box[],
): Promise<MapFileInfo> {
  const files: MapFile[] = [];
  try {
    const distinct = [...new Map(paths.map((path) => [resolve(path), path])).values()];
    for (const path of distinct) files.push(await openMapFile(path, files.length, progress));
    // Where files overlap the first copy of an object wins, so the newest file goes first.
    const newestFirst = sortedBy(files, ({ timestamp = 0 }) => -timestamp);
    if (!boxes) return await visitAll(newestFirst, visitors, progress);
    return { ...(await visitAll(await cutToBoxes(newestFirst, boxes, progress), visitors, progress)), boxes };
  } finally {
    for (const file of files) file.close();
  }
}

export async function openMapFile(path: string, fileNumber: number, progress?: Progress): Promise<MapFile> {
  const { magic, size } = await readStart(path);
  const onBytes = (bytes: number) => progress?.("Opening the map", bytes, size);
  if (magic.startsWith("\0\0") && magic.includes("OSMHeader")) return openPbf(path, onBytes);
  if (magic.startsWith("\xff\xe0\x04o5")) throw unreadableFormat(path, "the o5m format");
  const compression = magic.startsWith("\x1f\x8b") ? "gzip" : magic.startsWith("BZh") ? "bzip2" : "none";
  // Most maps are PBF, and need not wait for an XML parser to load.
  const { openXml } = await import("./xml-file.ts");
  return openXml(path, { compression, fileNumber, onBytes });
}

async function readStart(path: string): Promise<{ magic: string; size: number }> {
  try {
    const { size } = await stat(path);
    const handle = await open(path);
    const { buffer } = await handle.read(Buffer.alloc(32)).finally(() => handle.close());
    return { magic: buffer.toString("latin1"), size };
  } catch {
    throw new GodwitError(`Cannot read ${path}; check that it is a file and that you may open it.`);
  }
}

async function visitAll(files: MapFile[], visitors: MapVisitor[], progress?: Progress): Promise<MapFileInfo> {
  const total = sumBy(files, ({ relations, nodes, ways }) => relations.length + nodes.length + ways.length);
  let done = 0;
  let newest = 0;
  const nextBlock = () => {
    progress?.("Reading the map", ++done, total);
    return setImmediate();
  };
  /** Tells of each element of one type once, and counts them. */
  const visit = async <T extends { id: number; timestamp?: number }>(
    blocks: Block<T>[],
    tell: (element: T) => void,
  ) => {
    const seen = new SeenIds();
    let count = 0;
    for (const block of blocks) {
      for (const element of block()) {
        if (!seen.add(element.id)) continue;
        count++;
        newest = Math.max(newest, element.timestamp ?? 0);
        tell(element);
      }
      await nextBlock();
    }
    return count;
  };

  const relations = await visit(
    files.flatMap((file) => file.relations),
    (relation) => {
      for (const visitor of visitors) visitor.relation?.(relation);
    },
  );

  const stores: NodeStore[] = [];
  const nodeBlocks = files.flatMap((file) => {
    const store = new NodeStore();
    stores.push(store);
    return file.nodes.map(
      (block) => () =>
        [...block()].flatMap((batch) => {
          store.add(batch);
          return batch.tagged;
        }),
    );
  });
  const taggedNodes = await visit(nodeBlocks, (node) => {
    for (const visitor of visitors) visitor.node?.(node);
  });
  for (const store of stores) store.seal();

  let cutWays = 0;
  const ways = await visit(
    files.flatMap((file) => file.ways),
    (way) => {
      if (!locateNodes(way, stores)) cutWays++;
      for (const visitor of visitors) visitor.way?.(way);
    },
  );

  // A map is only as recent as its oldest part.
  const oldestFile = Math.min(...files.map(({ timestamp }) => timestamp ?? newest));
  const boxes = files.flatMap(({ box }) => (box ? [box] : []));
  return { boxes, date: dayOf(oldestFile), taggedNodes, ways, relations, cutWays };
}

/** Fills in the way's positions, and says whether all were found. */
function locateNodes(way: MapWay, stores: NodeStore[]): boolean {
  const count = way.nodeIds.length;
  if (way.lats.length !== count || way.lngs.length !== count) {
    way.lats = new Array(count).fill(Number.NaN);
    way.lngs = new Array(count).fill(Number.NaN);
  }
  for (const store of stores) if (store.locate(way)) return true;
  return false;
}
