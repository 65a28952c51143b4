import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { METERS_PER_DEGREE, type Point } from "../../../src/geo/point.ts";
import type { MapNode, MapRelation, MapWay } from "../../../src/import/osm/elements.ts";
import { readMap } from "../../../src/import/osm/read-map.ts";
import { scanMap } from "../../../src/import/osm/scan.ts";
import type { Tags } from "../../../src/pack/records.ts";

const fromRoot = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const SAMPLE = fromRoot("sample/helsinki.osm.pbf");
export const FORMATS = fromRoot("../shared/data/formats/osm/");
export const EXTRACTS = fromRoot("../shared/data/osm/");
export const hasShared = existsSync(FORMATS);

const folder = mkdtempSync(join(tmpdir(), "godwit-osm-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;

export function fileOf(content: string | Uint8Array): string {
  const path = join(folder, `map-${files++}`);
  writeFileSync(path, content);
  return path;
}

export async function hear(...paths: string[]) {
  const heard = {
    nodes: [] as MapNode[],
    ways: [] as MapWay[],
    relations: [] as MapRelation[],
    order: [] as string[],
  };
  const keep =
    <T>(list: T[], type: string) =>
    (element: T) => {
      list.push(element);
      if (heard.order.at(-1) !== type) heard.order.push(type);
    };
  const visitor = {
    node: keep(heard.nodes, "node"),
    way: keep(heard.ways, "way"),
    relation: keep(heard.relations, "relation"),
  };
  const info = await scanMap(paths, [visitor]);
  return { ...heard, info };
}

/** Metres east and north of a spot on the equator. */
export type Spot = [east: number, north: number];

export function at(east: number, north: number): Point {
  return { lat: north / METERS_PER_DEGREE, lng: 10 + east / METERS_PER_DEGREE };
}

/** Draws a map in metres. Each method returns the ref of what it drew. */
export class Sketch {
  readonly #xml: string[] = [];
  readonly #corners = new Map<string, string>();
  #lastId = 0;

  node([east, north]: Spot, tags: Tags = {}): string {
    const { lat, lng } = at(east, north);
    return this.#add("node", `lat="${lat.toFixed(7)}" lon="${lng.toFixed(7)}"`, "", tags);
  }

  /** A `null` is a node that the extract lacks. */
  way(spots: (Spot | null)[], tags: Tags = {}): string {
    const ids = spots.map((spot) => {
      if (!spot) return ++this.#lastId;
      if (!this.#corners.has(String(spot))) this.#corners.set(String(spot), this.node(spot).slice(1));
      return this.#corners.get(String(spot));
    });
    return this.#add("way", "", ids.map((id) => `<nd ref="${id}"/>`).join(""), tags);
  }

  square([x, y]: Spot, side: number, tags: Tags = {}): string {
    const [west, east, south, north] = [x - side / 2, x + side / 2, y - side / 2, y + side / 2];
    return this.way(
      [
        [west, south],
        [east, south],
        [east, north],
        [west, north],
        [west, south],
      ],
      tags,
    );
  }

  /** Members are refs, each followed by a space and its role if it has one. */
  relation(members: string[], tags: Tags): string {
    const xml = members.map((member) => {
      const [ref = "", role = ""] = member.split(" ");
      const type = ref.startsWith("N") ? "node" : ref.startsWith("W") ? "way" : "relation";
      return `<member type="${type}" ref="${ref.slice(1)}" role="${role}"/>`;
    });
    return this.#add("relation", "", xml.join(""), tags);
  }

  bounds(from: Spot, to: Spot): void {
    const [low, high] = [at(...from), at(...to)];
    this.#xml.unshift(
      `<bounds minlat="${low.lat}" minlon="${low.lng}" maxlat="${high.lat}" maxlon="${high.lng}"/>`,
    );
  }

  file(): string {
    return fileOf(`<osm>${this.#xml.join("\n")}</osm>`);
  }

  read() {
    return readMap([this.file()]);
  }

  #add(type: string, attributes: string, children: string, tags: Tags): string {
    const id = ++this.#lastId;
    const tagXml = Object.entries(tags).map(([k, v]) => `<tag k="${k}" v="${v}"/>`);
    this.#xml.push(
      `<${type} id="${id}" timestamp="2024-05-06T07:08:09Z" ${attributes}>${children}${tagXml.join("")}</${type}>`,
    );
    return `${type[0]?.toUpperCase()}${id}`;
  }
}
