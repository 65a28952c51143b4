import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { onTestFinished, vi } from "vitest";
import type { Box } from "../../../src/geo/point.ts";
import { installPacks } from "../../../src/import/get/install.ts";
import { planPacks, type Wishes } from "../../../src/import/get/plan.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { type Handler, mockServer } from "../../node/mock-server.ts";
import { scratchFolder } from "../scratch.ts";

export const MAP = readFileSync(shippedFile("test/fixtures/tiny/map.osm"), "utf8");
export const MAP_PATH = "/maps/europe/liechtenstein-latest.osm.pbf";
export const TILE_PATH = "/elevation/N47/N47E009.hgt.gz";
const DUMP = readFileSync(shippedFile("test/fixtures/tiny/guide.xml.bz2"));
const TILE = gzipSync(Buffer.alloc(2 * 1201 ** 2, Uint8Array.of(1, 200)));

/** Paths under Geofabrik's server, with rough boxes for outlines. */
const REGIONS: [path: string, name: string, outline: Box, country?: string][] = [
  ["europe", "Europe", [34, -30, 72, 47]],
  ["europe/liechtenstein", "Liechtenstein", [47.04, 9.5, 47.28, 9.64], "LI"],
  ["europe/switzerland", "Switzerland", [45.8, 5.9, 47.8, 9.505], "CH"],
  ["europe/georgia", "Georgia", [41, 40, 43.6, 46.7], "GE"],
  ["europe/portugal", "Portugal", [36.9, -9.25, 42.2, -6.2], "PT"],
  ["europe/czech-republic", "Czech Republic", [48.5, 12, 51.1, 18.9], "CZ"],
  ["europe/germany/berlin", "Berlin", [52.33, 13.08, 52.68, 13.77]],
  ["europe/germany/bayern", "Bayern", [47.3, 9.7, 50.6, 13.9]],
  ["europe/norway/vestlandet", "Vestlandet<br />(Western Norway)", [58, 4, 63.5, 9]],
  ["asia/japan", "Japan", [24, 122, 46, 146], "JP"],
  ["asia/japan/kanto", "Kantō region", [34.8, 138.4, 37.2, 141]],
  ["asia/japan/kansai", "Kansai region (a.k.a. Kinki region)", [33.4, 134.2, 35.8, 137]],
  ["central-america/costa-rica", "Costa Rica", [8, -86, 11.3, -82.5], "CR"],
  ["north-america/us", "United States of America", [24, -125, 49.4, -66], "US"],
  ["north-america/us/georgia", "us/georgia", [30.3, -85.7, 35, -80.8]],
  ["north-america/us/new-york", "us/new-york", [40.4, -79.8, 45.1, -71.8]],
];

function indexOf(withOutlines: boolean): string {
  const features = REGIONS.map(([path, name, [south, west, north, east], country]) => {
    const steps = path.split("/");
    const ring = [
      [west, south],
      [east, south],
      [east, north],
      [west, north],
      [west, south],
    ];
    return {
      type: "Feature",
      properties: {
        id: name.includes("us/") ? name : steps.at(-1),
        parent: steps.at(-2),
        name,
        // As in a mirror's copy, the host is not the one that serves the index.
        urls: { pbf: `https://origin.invalid/${path}-latest.osm.pbf` },
        "iso3166-1:alpha2": country && [country],
      },
      ...(withOutlines && { geometry: { type: "MultiPolygon", coordinates: [[ring]] } }),
    };
  });
  return JSON.stringify({ type: "FeatureCollection", features });
}

const digest = (algorithm: string, content: string | Uint8Array) =>
  createHash(algorithm).update(content).digest("hex");
const scratch = scratchFolder();
let homes = 0;

/** The three services on loopback, and an empty home, for one test. */
export async function startServices() {
  const files = new Map<string, string | Uint8Array>([
    ["/maps/index-v1.json", indexOf(true)],
    ["/maps/index-v1-nogeom.json", indexOf(false)],
    [TILE_PATH, TILE],
  ]);
  /** Each answers one GET of its path in place of the server. */
  const mishaps = new Map<string, Handler[]>();
  const serve: Handler = (response, { path, headers }) => {
    // Geofabrik sends its "latest" on to a dated file.
    if (path.endsWith("-latest.osm.pbf")) return response.writeHead(302, { location: `${path}?dated` }).end();
    const content = files.get(path.replace("?dated", ""));
    if (content === undefined) return response.writeHead(404).end();
    const etag = `"${digest("sha1", content)}"`;
    const from = (headers["if-range"] ?? etag) === etag ? Number(/\d+/.exec(headers.range ?? "0")) : 0;
    const body = Buffer.from(content).subarray(from);
    response.writeHead(from ? 206 : 200, { etag, "content-length": body.length }).end(body);
  };
  const server = await mockServer((response, request) =>
    ((request.method === "GET" && mishaps.get(request.path)?.shift()) || serve)(response, request),
  );
  const publishMap = (content: string, path = MAP_PATH) =>
    files.set(path, content).set(`${path}.md5`, `${digest("md5", content)}  map.osm.pbf\n`);
  /** Returns the path of the dump's one part. */
  const publishGuide = (monthsAgo: number, content: Uint8Array = DUMP) => {
    const now = new Date();
    const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - monthsAgo))
      .toISOString()
      .slice(0, 10);
    const [folder, name] = [`/guide/${month}/xml/bzip2`, `enwikivoyage-${month}-p1p9.xml.bz2`];
    files
      .set(`${folder}/SHA256SUMS`, `${digest("sha256", content)}  ${name}\n`)
      .set(`${folder}/${name}`, content);
    return `${folder}/${name}`;
  };
  for (const [path] of REGIONS) publishMap(MAP, `/maps/${path}-latest.osm.pbf`);
  const dumpPath = publishGuide(1);

  const home = scratch(`home-${homes++}`);
  vi.stubEnv("GODWIT_HOME", home);
  for (const name of ["maps", "guide", "elevation"])
    vi.stubEnv(`GODWIT_${name.toUpperCase()}_URL`, `${server.url}/${name}/`);
  onTestFinished(() => void vi.unstubAllEnvs());

  const notices: string[] = [];
  const patience = { pauseMs: 1, onNotice: (notice: string) => notices.push(notice) };
  const plan = (line: string, wishes: Partial<Wishes> = {}) =>
    planPacks({ words: line.split(" ").filter(Boolean), ...wishes }, patience);
  const install = (orders: Awaited<ReturnType<typeof plan>>) => installPacks(orders, patience);
  const get = async (line: string, wishes?: Partial<Wishes>) => {
    const orders = await plan(line, wishes);
    await install(orders);
    return orders;
  };
  /** The GETs that reached a file's contents. */
  const fetchesOf = (path: string) =>
    server.requests.filter(
      (request) =>
        request.method === "GET" && request.path === (path.endsWith(".pbf") ? `${path}?dated` : path),
    );
  return {
    ...server,
    home,
    files,
    mishaps,
    notices,
    dumpPath,
    publishMap,
    publishGuide,
    plan,
    install,
    get,
    fetchesOf,
  };
}
