import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, preview } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { paletteOf } from "../../../app/src/map/palette.ts";
import { SYMBOLS } from "../../../src/import/map/labels.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { Library } from "../../../src/pack/library.ts";
import { MapTiles } from "../../../src/pack/map/map-tiles.ts";
import { CHROMIUM, launchBrowser } from "../../browser.ts";
import { harbourTown, packOf } from "../../import/map/towns.ts";
import { at } from "../../import/osm/maps.ts";
import { scratchFolder } from "../../import/scratch.ts";

const file = scratchFolder();
const [day, night] = [paletteOf(false), paletteOf(true)];
const NAMES = ["春水堂", "مقهى النيل", "Пушкинъ", "ร้านกาแฟ"];

test("every symbol that a pack can ask for is drawn or has an icon", () => {
  const source = readFileSync(shippedFile("app/src/map/images.ts"), "utf8");
  const listed = /icons\/\{(.+)\}/.exec(source)[1].split(",");
  const icons = readdirSync(shippedFile("node_modules/@mapbox/maki/icons"));
  const lacking = SYMBOLS.map(([kind]) => kind).filter(
    (kind) => !listed.includes(kind) || !icons.includes(`${kind}.svg`),
  );
  expect(lacking).toEqual(["mountain", "saddle"]);
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  const requests: string[] = [];
  let tiles = new MapTiles(new Library([]));
  let [browser, page, server, pack, cafes] = [];
  const look = (point, zoom) => page.evaluate(([center, z]) => globalThis.look(center, z), [point, zoom]);

  beforeAll(async () => {
    const town = harbourTown();
    cafes = NAMES.map((name, index) =>
      town.node([45 * (index % 2), 200 + 45 * (index >> 1)], { amenity: "cafe", name }),
    );
    pack = await packOf(town, file("town.godwit"));
    const config = {
      configFile: false,
      root: join(import.meta.dirname, "page"),
      logLevel: "error",
      worker: { format: "es" },
      build: { outDir: file("page"), minify: false },
    };
    await build(config);
    server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
    browser = await launchBrowser();
    page = await browser.newPage({ viewport: { width: 300, height: 300 } });
    page.context().on("request", (request) => requests.push(request.url()));
    await page.exposeFunction("readTile", (z, x, y) => {
      const bytes = tiles.tile(z, x, y);
      return bytes && [...bytes];
    });
    await page.goto(server.resolvedUrls.local[0]);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    pack?.close();
  });

  test("with no map, the world has its outline, across the date line too", async () => {
    await expect
      .poll(async () => (await look({ lat: 46.6, lng: 2.4 }, 3)).names, { timeout: 50_000 })
      .toContain("France");
    const colourAt = async (lat, lng) => (await look({ lat, lng }, 2)).colour;
    expect([await colourAt(67, -178), await colourAt(-80, 90)]).toEqual([day.land, day.land]);
    expect([await colourAt(67, 0), await colourAt(-16.6, -20)]).toEqual([day.water, day.water]);
  });

  test("a pack appears on refresh, with its land, its sea and its credit", async () => {
    expect((await look(at(600, -400), 14)).colour).toBe(day.unmapped);
    tiles = new MapTiles(new Library([pack]));
    await page.evaluate("drawn.refresh()");
    expect((await look(at(600, -400), 14)).colour).toBe(day.water);
    expect((await look(at(600, 400), 14)).colour).toBe(day.land);
    expect(await page.textContent(".maplibregl-ctrl-attrib")).toContain("© OpenStreetMap contributors");
  });

  test("names in any script are placed, and a tap finds its place", async () => {
    const { names, place } = await look(at(0, 200), 17.3);
    expect(names.toSorted()).toEqual(NAMES.toSorted());
    expect(place).toBe(cafes[0]);
  });

  test("night falls without taking a route with it", async () => {
    await page.evaluate(`drawn.map.addLayer({ id: "route", type: "line", source: { type: "geojson",
      data: { type: "FeatureCollection", features: [] } } }, FIRST_LABEL_LAYER); drawn.setDark(true)`);
    await expect
      .poll(async () => (await look(at(600, -400), 14)).colour, { timeout: 30_000 })
      .toBe(night.water);
    expect(await page.evaluate("!!drawn.map.getLayer('route')")).toBe(true);
  });

  test("a pack that is removed is no longer drawn", async () => {
    tiles = new MapTiles(new Library([]));
    await page.evaluate("drawn.refresh()");
    expect((await look(at(600, -400), 14)).colour).toBe(night.unmapped);
  });

  test("nothing went wrong, and nothing came from elsewhere", async () => {
    expect(await page.evaluate("errors")).toEqual([]);
    expect(requests.length).toBeGreaterThan(2);
    const origin = server.resolvedUrls.local[0];
    expect(
      requests.filter((url) => !url.replace(/^blob:/, "").startsWith(origin) && !url.startsWith("data:")),
    ).toEqual([]);
  });
});
