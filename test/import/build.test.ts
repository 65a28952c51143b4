import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { GodwitError } from "../../src/base/errors.ts";
import { distanceToShape } from "../../src/geo/shape.ts";
import { builderWithGuides, buildPack } from "../../src/import/build.ts";
import { shippedFile } from "../../src/node/paths.ts";
import { readShelves, scratchFolder } from "./scratch.ts";

const MAP = shippedFile("test/fixtures/tiny/map.osm");
const GUIDE = shippedFile("test/fixtures/tiny/guide.xml");
const [mapText, guideText] = [readFileSync(MAP, "utf8"), readFileSync(GUIDE, "utf8")];
const file = scratchFolder();

async function built(inputs: string[]) {
  await buildPack(inputs, file("out.godwit"));
  return readShelves(file("out.godwit"));
}

describe("a map with a guide", () => {
  let pack: ReturnType<typeof readShelves>;
  beforeAll(async () => {
    pack = await built([GUIDE, MAP]);
  });

  test("keeps the town's article and its country's, and no others", () => {
    const [vaduz, country] = ["Vaduz", "Liechtenstein"].map((title) =>
      pack.pages.find((page) => page.title === title),
    );
    expect(pack.pages).toHaveLength(2);
    expect(vaduz?.parent).toBe("https://guide.example/wiki/Liechtenstein");
    expect(country?.lat).toBeCloseTo(47.15, 0);
  });

  test("tells every place where it is", () => {
    const where = { town: "Vaduz", district: "Erlenfeld", country: "LI", zone: "Europe/Vaduz" };
    for (const name of ["Bäckerei Reiher", "Kingfisher Museum"]) {
      expect(pack.places.find((place) => place.name === name)).toMatchObject(where);
    }
  });

  test("makes one area of the boundary, the article and the GeoNames town", () => {
    const towns = pack.gazetteer.filter(({ name }) => name === "Vaduz");
    expect(towns).toMatchObject([{ ref: "R30", page: expect.any(String), population: expect.any(Number) }]);
    expect(distanceToShape({ lat: 47.146, lng: 9.522 }, towns[0]?.shape ?? {})).toBeGreaterThan(100);
    expect(pack.gazetteer.find(({ name }) => name === "Erlenfeld")?.within).toEqual([
      "Vaduz",
      "Liechtenstein",
    ]);
  });

  test("is summed up", async () => {
    expect(await buildPack([MAP, GUIDE], file("summed.godwit"))).toMatchObject({
      counts: { pages: 2, addresses: 1, graph: 2 },
      link: { listings: 2, byName: 1, byWikidata: 0 },
    });
  });

  test("is the same from files that are compressed, repeated, oddly named or saved on Windows", async () => {
    const windows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}\r\n\r\n`;
    expect(await built([file("a.osm.gz", gzipSync(mapText)), file("b.xml.gz", gzipSync(guideText))])).toEqual(
      pack,
    );
    expect(await built([file("map.xml", windows(mapText)), file("export", windows(guideText))])).toEqual(
      pack,
    );
    expect(await built([MAP, GUIDE, MAP, GUIDE])).toEqual(pack);
  });

  test("is the same from a guide that was read once for many packs", async () => {
    const build = await builderWithGuides([GUIDE]);
    for (const inputs of [[], [MAP], [MAP]]) await build(inputs, file("again.godwit"));
    expect(readShelves(file("again.godwit"))).toEqual(pack);
  });
});

test("a guide alone keeps everything, and knows towns, regions and countries", async () => {
  const { places, gazetteer } = await built([GUIDE]);
  expect(places.find(({ name }) => name === "Otter Inn")).toMatchObject({
    town: "Hallstatt",
    country: "AT",
    zone: "Europe/Vienna",
  });
  expect(gazetteer.map(({ name, kind }) => `${kind} ${name}`).sort()).toEqual([
    "country Liechtenstein",
    "region Salzkammergut",
    "town Hallstatt",
    "town Vaduz",
  ]);
});

describe("a build that cannot succeed", () => {
  const folder = scratchFolder();
  const output = folder("earlier.godwit", "the earlier pack");
  const expectUntouched = () => {
    expect(readdirSync(dirname(output))).toEqual(["earlier.godwit"]);
    expect(readFileSync(output, "utf8")).toBe("the earlier pack");
  };

  test.each([
    ["a missing file", () => [file("none.osm")], /^There is no file at/],
    ["a folder of maps", () => [dirname(MAP)], /holds map\.osm/],
    ["an empty file", () => [file("empty.osm.pbf", "")], /is empty/],
    [
      "an error page",
      () => [file("404.osm.pbf", "<!DOCTYPE html><html>Not found</html>")],
      /is not an OpenStreetMap extract/,
    ],
    ["a cut map", () => [file("cut.osm", mapText.slice(0, 900))], /is cut short/],
    ["a cut dump", () => [MAP, file("cut.xml", guideText.slice(0, 900))], /is cut short/],
    ["a cut gzip file", () => [file("cut.xml.gz", gzipSync(guideText).subarray(0, 300))], /is cut short/],
    ["a cut bzip2 file", () => [file("cut.xml.bz2", `BZh91AY&SY${"x".repeat(99)}`)], /is cut short/],
    ["a tile of the wrong size", () => [MAP, file("N47E009.hgt", "0000")], /N47E009\.hgt/],
    ["a tile without a map", () => [file("N46E009.hgt", Buffer.alloc(2 * 1201 ** 2))], /need a map/],
  ])("is refused before any work, for %s", async (_, inputs, message) => {
    const stages: string[] = [];
    const error = await buildPack(inputs(), output, { progress: (stage) => stages.push(stage) }).catch(
      (cause) => cause,
    );
    expect(error).toBeInstanceOf(GodwitError);
    expect(error.message).toMatch(message);
    expect(stages).toEqual([]);
    expectUntouched();
  });

  test("is refused for a map or dump with nothing in it", async () => {
    await expect(buildPack([file("bare.osm", '<osm version="0.6"/>')], output)).rejects.toThrow(/no places/);
    const noPages = guideText.replace(/<page>[\s\S]*<\/page>/, "");
    await expect(buildPack([file("bare.xml", noPages)], output)).rejects.toThrow(/no articles/);
    expectUntouched();
  });

  test("never writes over a map", async () => {
    const copy = file("copy.osm", mapText);
    symlinkSync(copy, file("link.osm"));
    await expect(buildPack([file("link.osm")], copy)).rejects.toThrow(/is one of the inputs/);
    await expect(buildPack([GUIDE], copy)).rejects.toThrow(/is a map, guide or elevation file/);
    expect(readFileSync(copy, "utf8")).toBe(mapText);
  });

  test("names a missing folder, and a folder given as the output", async () => {
    await expect(buildPack([MAP], folder("no/such.godwit"))).rejects.toThrow(/^There is no folder/);
    await expect(buildPack([MAP], dirname(output))).rejects.toThrow(/is not a file name/);
  });

  test.each(["Reading the map", "Reading the guide", "Writing passages"])(
    "stops when aborted at %s",
    async (at) => {
      const controller = new AbortController();
      const progress = (stage: string) => stage === at && controller.abort();
      const build = buildPack([MAP, GUIDE], output, { progress, signal: controller.signal });
      await expect(build).rejects.toMatchObject({ name: "AbortError" });
      expectUntouched();
    },
  );
});
