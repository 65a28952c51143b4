import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SAMPLE_PACK, shippedFile } from "../../../src/node/paths.ts";
import { openPackFile } from "../../../src/node/sqlite.ts";
import { Library } from "../../../src/pack/library.ts";
import { MapTiles } from "../../../src/pack/map/map-tiles.ts";
import { at, Sketch } from "../osm/maps.ts";
import { scratchFolder } from "../scratch.ts";
import { drawnAt } from "./drawn.ts";
import { harbourTown, island, packOf, settle } from "./towns.ts";

const ZOOMS = [9, 11, 12, 13, 14, 16];
const file = scratchFolder();
const opened = [];
afterAll(() => {
  for (const pack of opened) pack.close();
});

async function tilesOf(...sketches: Sketch[]) {
  const packs = [];
  for (const sketch of sketches)
    packs.push(await packOf(sketch, file(`${opened.length + packs.length}.godwit`)));
  opened.push(...packs);
  return new MapTiles(new Library(packs));
}

/** What lies at a spot, which must be the same at every zoom. */
function surfaceAt(tiles: MapTiles, east: number, north: number) {
  const surfaces = new Set(ZOOMS.map((z) => drawnAt(tiles, z, at(east, north)).surface));
  expect(surfaces.size).toBe(1);
  return [...surfaces][0];
}

describe("a harbour town", () => {
  let tiles: MapTiles;
  let cafe: string;
  const named = (z, east, north, name) =>
    drawnAt(tiles, z, at(east, north)).features.filter((feature) => feature.name === name);

  beforeAll(async () => {
    const town = harbourTown();
    const ways = [
      `${town.way([
        [-1500, 500],
        [-700, 500],
        [-700, 1300],
      ])} outer`,
      `${town.way([
        [-1500, 500],
        [-1500, 1300],
        [-700, 1300],
      ])} outer`,
      `${town.square([-1100, 900], 300)} inner`,
    ];
    town.relation(ways, { type: "multipolygon", natural: "water", name: "Long Mere" });
    // A river whose banks leave the extract on both sides, between two rows of houses.
    const banks = [1540, 1660].map((y) => `${town.way([null, [-1980, y], [1980, y], null])} outer`);
    town.relation([...banks, "W99999 outer"], { type: "multipolygon", natural: "water", water: "river" });
    town.way([[1980, 600], [1400, 600], [1400, 1200], [1980, 1200], null, [1980, 600]], {
      landuse: "forest",
    });
    town.relation([`${town.square([400, 1200], 150)} inner`, "W99998 outer"], {
      type: "multipolygon",
      natural: "water",
    });
    town.way(
      [
        [0, 200],
        [100, 200],
      ],
      { highway: "residential", name: "Quay Street" },
    );
    town.way([[100, 200], [200, 200], null, [300, 250], [320, 250]], {
      highway: "residential",
      name: "Quay Street",
    });
    town.way(
      [
        [0, 300],
        [9000, 300],
      ],
      { highway: "motorway", ref: "M1", bridge: "yes", name: "Coast Road" },
    );
    town.way(
      [
        [0, 350],
        [200, 350],
      ],
      { highway: "primary", tunnel: "yes", name: "Hill Tunnel" },
    );
    town.relation(
      [
        town.way(
          [
            [0, 400],
            [200, 400],
          ],
          { highway: "path" },
        ),
      ],
      { type: "route", route: "hiking", ref: "GR 1" },
    );
    cafe = town.node([50, 150], { amenity: "cafe", name: "春水堂", "name:en": "Spring Water" });
    town.node([60, 160], { "disused:amenity": "cafe", name: "Gone" });
    town.node([150, 450], { natural: "peak", name: "Beacon", ele: "312.4" });
    tiles = await tilesOf(town);
  });

  test("has land to the north, sea to the south, an islet, and nothing beyond its edge", () => {
    expect([surfaceAt(tiles, 600, 400), surfaceAt(tiles, 1990, 200)]).toEqual(["land", "land"]);
    expect([surfaceAt(tiles, 600, -400), surfaceAt(tiles, -1990, -1990)]).toEqual(["sea", "sea"]);
    expect(surfaceAt(tiles, 0, -1000)).toBe("land");
    expect(surfaceAt(tiles, 2300, 400)).toBeUndefined();
  });

  test("has a lake with an island", () => {
    expect([surfaceAt(tiles, -1400, 600), surfaceAt(tiles, -1100, 900)]).toEqual(["water", "land"]);
    expect(named(14, -1400, 900, "Long Mere")).toMatchObject([{ layer: "names", kind: "lake" }]);
  });

  test("closes a cut river and a cut wood along its edge", () => {
    expect([1450, 1600, 1750].map((y) => surfaceAt(tiles, 300, y))).toEqual(["land", "water", "land"]);
    expect(drawnAt(tiles, 14, at(1990, 900)).areas).toContain("wood");
    expect(drawnAt(tiles, 14, at(1300, 900)).areas).not.toContain("wood");
  });

  test("does not take the island of a missing lake for water", () => {
    expect(surfaceAt(tiles, 400, 1200)).toBe("land");
  });

  test("joins a street's ways, but not across a missing node", () => {
    const pieces = named(14, 100, 200, "Quay Street");
    expect(pieces.map(({ geometry }) => geometry.coordinates.length)).toEqual([3, 2]);
  });

  test("shows greater roads from further out, and stops them at its edge", () => {
    const roadsAt = (z) => drawnAt(tiles, z, at(100, 300)).features.filter(({ layer }) => layer === "roads");
    const kindsAt = (z) => roadsAt(z).map(({ kind }) => kind);
    expect([kindsAt(5), kindsAt(8)]).toEqual([["motorway"], ["motorway", "primary"]]);
    expect(roadsAt(12)).toMatchObject([
      { kind: "motorway", ref: "M1", level: "bridge" },
      { kind: "primary", level: "tunnel" },
      { kind: "street" },
      { kind: "path", trail: true, name: "GR 1" },
    ]);
    expect(roadsAt(8)[0].geometry.coordinates.at(-1)[0]).toBeCloseTo(at(2000, 0).lng, 3);
  });

  test("labels places that are open, with their refs, Latin names and heights", () => {
    expect(named(16, 50, 150, "春水堂")).toMatchObject([
      { kind: "cafe", latin: "Spring Water", place: cafe },
    ]);
    expect(named(14, 50, 150, "春水堂")).toEqual([]);
    expect(named(16, 60, 160, "Gone")).toEqual([]);
    expect(named(13, 150, 450, "Beacon")).toMatchObject([{ kind: "mountain", height: 312 }]);
  });

  test.each([
    [-1, 0, 0],
    [3, 8, 0],
    [14.5, 0, 0],
    [Number.NaN, 0, 0],
    [2, 2, 1],
    [16, 0, 0],
  ])("has no tile %d/%d/%d", (z, x, y) => {
    expect(tiles.tile(z, x, y)).toBeUndefined();
  });
});

describe("islands", () => {
  const settled = (east: number) => {
    const sketch = new Sketch();
    island(sketch, [east, 0], 4000);
    settle(sketch, [east - 1900, -1900], [east + 1900, 1900]);
    return sketch;
  };

  test("have sea around them, and one pack's sea does not flood the other's land", async () => {
    const tiles = await tilesOf(settled(0), settled(4400));
    const surfaces = [-2600, 0, 1800, 2200, 2600, 7000].map((east) => surfaceAt(tiles, east, 30));
    expect(surfaces).toEqual(["sea", "land", "land", "sea", "land", "sea"]);
  });

  test("have no sea beyond the frontier, where the neighbour's land is unknown", async () => {
    const sketch = settled(0);
    sketch.way(
      [
        [2400, -9000],
        [2400, 9000],
      ],
      { boundary: "administrative", admin_level: "2", maritime: "yes" },
    );
    const tiles = await tilesOf(sketch);
    expect([surfaceAt(tiles, -2700, 30), surfaceAt(tiles, 2700, 30)]).toEqual(["sea", undefined]);
  });
});

test("the gazetteer names towns only where no map is drawn", () => {
  const [sample, world] = [SAMPLE_PACK, shippedFile("dist/world.godwit")].map((path) => openPackFile(path));
  opened.push(sample, world);
  const townsWith = (packs) =>
    drawnAt(new MapTiles(new Library(packs, world)), 8, { lat: 60.17, lng: 24.94 }).features.filter(
      ({ layer }) => layer === "names",
    );
  expect(townsWith([]).map(({ name }) => name)).toEqual(expect.arrayContaining(["Helsinki", "Espoo"]));
  expect(townsWith([sample]).filter(({ name }) => name === "Helsinki")).toHaveLength(1);
});
