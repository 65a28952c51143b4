import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { GodwitError } from "../../src/base/errors.ts";
import { distanceToShape } from "../../src/geo/shape.ts";
import { shippedFile } from "../../src/node/paths.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import { FORMAT_VERSION } from "../../src/pack/format.ts";
import { Library } from "../../src/pack/library.ts";
import { MapTiles } from "../../src/pack/map/map-tiles.ts";
import { term } from "../../src/pack/terms.ts";
import { Router } from "../../src/route/router.ts";
import { drawnAt } from "../import/map/drawn.ts";
import { scratchFolder } from "../import/scratch.ts";

const FOLDER = shippedFile("test/fixtures/packs");
const CURRENT = join(FOLDER, `format-${FORMAT_VERSION}.godwit`);
const VADUZ = "https://guide.example/wiki/Vaduz";
const BAKERY = { lat: 47.1401, lng: 9.521 };
const file = scratchFolder();

function open(path: string) {
  const pack = openPackFile(path);
  onTestFinished(() => pack.close());
  return pack;
}

function altered(name: string, sql: string): string {
  copyFileSync(CURRENT, file(name));
  new Sqlite(file(name)).exec(sql).close();
  return file(name);
}

test("there is a pack of every format version", () => {
  const versions = readdirSync(FOLDER).map((name) => open(join(FOLDER, name)).format);
  expect(new Set(versions)).toEqual(new Set(Array.from({ length: FORMAT_VERSION }, (_, at) => at + 1)));
});

describe.each(readdirSync(FOLDER))("%s", (name) => {
  const path = join(FOLDER, name);

  test("says where it is from and what it covers", () => {
    const { sources, coverage = {} } = open(path).meta;
    expect(sources.map(({ kind }) => kind).sort()).toEqual(["elevation", "gazetteer", "guide", "map"]);
    expect(sources).toContainEqual(expect.objectContaining({ license: "ODbL 1.0", date: "2025-03-04" }));
    expect(distanceToShape(BAKERY, coverage)).toBe(0);
    expect(distanceToShape({ lat: 47.5, lng: 9.5 }, coverage)).toBeGreaterThan(30_000);
  });

  test("finds a place by each family of terms", () => {
    const places = open(path).shelf("places");
    const terms = [term.nameWord("backerei"), term.text("bun"), term.kind("shop/bakery"), term.ref("N10")];
    for (const each of terms) {
      expect(places?.withTerm(each)).toMatchObject([
        {
          ...BAKERY,
          ref: "N10",
          tags: { phone: "+423 000 00 01" },
          town: "Vaduz",
          country: "LI",
          zone: "Europe/Vaduz",
          listings: [{ page: VADUZ, price: "CHF 4", text: "The cardamom buns sell out by noon." }],
        },
      ]);
    }
    expect([...(places?.nearest(BAKERY, 500, [term.kind("amenity/toilets")]) ?? [])]).toMatchObject([
      { record: { ref: "N11" } },
    ]);
  });

  test("has its address, page, passage and town", () => {
    const pack = open(path);
    expect(pack.shelf("addresses")?.withTerm(term.wholeName("erlenweg"))).toMatchObject([
      { town: "Vaduz", numbers: [["12", "N10", BAKERY.lat, BAKERY.lng]] },
    ]);
    expect(pack.shelf("pages")?.withTerm(term.page(VADUZ))).toMatchObject([
      { title: "Vaduz", edited: "2025-06-01" },
    ]);
    expect(pack.shelf("passages")?.withTerm(term.text("tap"))).toMatchObject([
      { section: ["Stay healthy"], text: "The tap water is safe to drink." },
    ]);
    expect(pack.shelf("gazetteer")?.withTerm(term.wholeName("castletown"))).toMatchObject([
      { name: "Vaduz", ref: "R30", kind: "town", page: VADUZ },
    ]);
  });

  test("draws its street and its bakery", () => {
    const tiles = new MapTiles(new Library([open(path)]));
    expect(drawnAt(tiles, 16, BAKERY).features).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ layer: "ground", kind: "land" }),
        expect.objectContaining({ layer: "roads", kind: "street", name: "Erlenweg" }),
        expect.objectContaining({ layer: "places", kind: "bakery", place: "N10" }),
      ]),
    );
  });

  test("routes along its streets, uphill to the east", () => {
    const route = new Router([open(path)]).route(
      { lat: 47.14, lng: 9.52 },
      { lat: 47.142, lng: 9.524 },
      { mode: "walk" },
    );
    expect(route).toMatchObject({
      meters: expect.closeTo(525, -1),
      climb: { ascent: expect.closeTo(10, -1) },
    });
  });
});

describe("a file that cannot be used gets one sentence", () => {
  const whole = readFileSync(CURRENT);
  test.each([
    ["missing", () => file("none.godwit"), /^There is no pack at/],
    ["empty", () => file("empty.godwit", ""), /is not a Godwit pack/],
    ["text", () => file("text.godwit", "Dear diary\n".repeat(200)), /is not a Godwit pack/],
    ["another program's", () => altered("other.godwit", "PRAGMA application_id = 7"), /is not a Godwit pack/],
    ["cut in half", () => file("half.godwit", whole.subarray(0, whole.length / 2)), /is cut short/],
    ["cut by one page", () => file("most.godwit", whole.subarray(0, -1024)), /is cut short/],
    ["newer", () => altered("new.godwit", "PRAGMA user_version = 99"), /format version 99 .*update Godwit/],
    [
      "with a newer layer",
      () => altered("layer.godwit", "UPDATE layers SET version = 9 WHERE name = 'pages'"),
      /pages layer version 9/,
    ],
    ["with damaged facts", () => altered("meta.godwit", "UPDATE meta SET value = '{'"), /is damaged/],
  ])("%s", (_, make, message) => {
    const path = make();
    expect(() => openPackFile(path)).toThrow(GodwitError);
    expect(() => openPackFile(path)).toThrow(message);
  });

  test("with a damaged map tile", () => {
    const pack = open(altered("tile.godwit", "UPDATE map_tiles SET figures = x'ffff'"));
    expect(() => drawnAt(new MapTiles(new Library([pack])), 16, BAKERY)).toThrow(/is damaged/);
  });

  test("with a damaged block", () => {
    const pack = open(altered("block.godwit", "UPDATE places_blocks SET records = x'ffff'"));
    expect(() => pack.shelf("places")?.record(0)).toThrow(/is damaged/);
  });
});

test("layers and facts from a later Godwit are ignored", () => {
  const sql = `INSERT INTO layers VALUES ('tides', 7, 1, NULL); CREATE TABLE tides_times (t); INSERT INTO meta VALUES ('moon', '1')`;
  expect(open(altered("later.godwit", sql)).shelf("places")?.withTerm(term.nameWord("heron"))).toHaveLength(
    1,
  );
});

test("a shelf can be read from the specification alone", () => {
  const { database } = open(CURRENT);
  const [[records, directory] = []] = database.rows<[Buffer, Buffer]>(
    "SELECT b.records, l.directory FROM addresses_blocks b, layers l WHERE l.name = 'addresses'",
  );
  const [street] = JSON.parse(inflateRawSync(records as Buffer).toString());
  expect(street.street).toBe("Erlenweg");
  expect(directory?.readInt32LE(0)).toBe(0);
  expect((directory?.readInt32LE(4) ?? 0) / 1e6).toBeCloseTo(street.lat, 5);
});
