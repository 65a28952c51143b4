import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { METERS_PER_DEGREE, type Point } from "../../src/geo/point.ts";
import { GraphBuilder } from "../../src/import/graph/graph-builder.ts";
import { scanMap } from "../../src/import/osm/scan.ts";
import { PackWriter } from "../../src/import/pack/writer.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import type { Pack } from "../../src/pack/pack.ts";
import type { PackMeta, Tags } from "../../src/pack/records.ts";
import type { NoRoute, Route, RouteOptions } from "../../src/route/route.ts";
import { Router } from "../../src/route/router.ts";

export const folder = mkdtempSync(join(tmpdir(), "godwit-route-"));
const opened: Pack[] = [];
afterAll(() => {
  for (const pack of opened) pack.close();
  rmSync(folder, { recursive: true });
});

/** Metres east and north of 0.5°N 0.5°E, where a degree is as wide as it is tall. */
export function at(east: number, north: number): Point {
  return { lat: 0.5 + north / METERS_PER_DEGREE, lng: 0.5 + east / METERS_PER_DEGREE };
}

export interface ToyMap {
  /** Metres east and north. A way may name nodes that are not here, as in a cut extract. */
  nodes: Record<string, [east: number, north: number, tags?: Tags]>;
  /** By their nodes' names, such as "a b c". */
  ways: Record<string, Tags>;
  /** Each member is a role and a node's or a way's name. */
  relations?: { tags: Tags; members: [role: string, name: string][] }[];
}

/** A name has one id in every map, as a real object has in every extract. */
const ids = new Map<string, number>();
function idOf(name: string): number {
  if (!ids.has(name)) ids.set(name, ids.size + 1);
  return ids.get(name) as number;
}

function xmlOf({ nodes, ways, relations = [] }: ToyMap): string {
  const text = (value: string) => value.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const tagsOf = (tags: Tags = {}) =>
    Object.entries(tags)
      .map(([k, v]) => `<tag k="${k}" v="${text(v)}"/>`)
      .join("");
  const member = ([role, name]: [string, string]) =>
    `<member type="${name.includes(" ") ? "way" : "node"}" ref="${idOf(name)}" role="${role}"/>`;
  return [
    '<osm version="0.6">',
    ...Object.entries(nodes).map(([name, [east, north, tags]]) => {
      const { lat, lng } = at(east, north);
      return `<node id="${idOf(name)}" lat="${lat.toFixed(7)}" lon="${lng.toFixed(7)}">${tagsOf(tags)}</node>`;
    }),
    ...Object.entries(ways).map(([name, tags]) => {
      const refs = name.split(" ").map((node) => `<nd ref="${idOf(node)}"/>`);
      return `<way id="${idOf(name)}">${refs.join("")}${tagsOf(tags)}</way>`;
    }),
    ...relations.map(
      ({ tags, members }, i) =>
        `<relation id="${i + 1}">${members.map(member).join("")}${tagsOf(tags)}</relation>`,
    ),
    "</osm>",
  ].join("\n");
}

let files = 0;

export async function packFromFile(
  map: string,
  elevationFiles: string[] = [],
  meta: Partial<PackMeta> = {},
): Promise<Pack> {
  const path = join(folder, `${files++}.godwit`);
  const builder = new GraphBuilder();
  await scanMap([map], [builder]);
  const writer = new PackWriter(path);
  const { sources } = await builder.write(writer, { elevationFiles });
  writer.finish({ name: "toy", built: "2026-01-01T00:00:00Z", sources, ...meta });
  opened.push(openPackFile(path));
  return opened.at(-1) as Pack;
}

export function packOf(
  map: ToyMap,
  elevationFiles: string[] = [],
  meta: Partial<PackMeta> = {},
): Promise<Pack> {
  const path = join(folder, `${files++}.osm`);
  writeFileSync(path, xmlOf(map));
  return packFromFile(path, elevationFiles, meta);
}

export function found(route: Route | NoRoute): Route {
  if (!route.found) throw new Error(route.message);
  return route;
}

/** A router over one map, with routes between named nodes. */
export async function toy(map: ToyMap, elevationFiles: string[] = []) {
  const router = new Router([await packOf(map, elevationFiles)]);
  const node = (name: string) => at(...((map.nodes[name] as number[]).slice(0, 2) as [number, number]));
  const attempt = (from: string, to: string, options: RouteOptions) =>
    router.route(node(from), node(to), options);
  return { router, node, attempt, route: (...args: Parameters<typeof attempt>) => found(attempt(...args)) };
}

/** Streets 100 m apart, with nodes named like `g3_4` for 300 m east and 400 m north of the corner. */
export function grid(size: number, prefix = "g", east = 0): ToyMap {
  const map: ToyMap = { nodes: {}, ways: {} };
  const lines = [...Array(size).keys()];
  for (const i of lines) {
    for (const j of lines) map.nodes[`${prefix}${i}_${j}`] = [east + i * 100, j * 100];
    map.ways[lines.map((j) => `${prefix}${i}_${j}`).join(" ")] = {
      highway: "residential",
      name: `Avenue ${i}`,
    };
    map.ways[lines.map((j) => `${prefix}${j}_${i}`).join(" ")] = {
      highway: "residential",
      name: `Street ${i}`,
    };
  }
  return map;
}

export function merged(...maps: Partial<ToyMap>[]): ToyMap {
  return {
    nodes: Object.assign({}, ...maps.map(({ nodes }) => nodes)),
    ways: Object.assign({}, ...maps.map(({ ways }) => ways)),
    relations: maps.flatMap(({ relations }) => relations ?? []),
  };
}

/** The bytes of the tile N00E000, from a height for each position in metres from the toy maps' origin. */
export function hgtBytes(height: (east: number, north: number) => number, side = 1201): Buffer {
  const bytes = Buffer.alloc(side * side * 2);
  const meters = (index: number) => (index / (side - 1) - 0.5) * METERS_PER_DEGREE;
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const value = Math.max(-32768, Math.min(8000, Math.round(height(meters(column), -meters(row)))));
      bytes.writeInt16BE(value, (row * side + column) * 2);
    }
  }
  return bytes;
}

export function saved(name: string, bytes: Uint8Array | string): string {
  const path = join(mkdtempSync(join(folder, "file-")), name);
  writeFileSync(path, bytes);
  return path;
}
