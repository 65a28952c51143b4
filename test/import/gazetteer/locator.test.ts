import { afterAll, expect, test } from "vitest";
import { Locator } from "../../../src/import/gazetteer/locator.ts";
import { mergeAreas } from "../../../src/import/gazetteer/merge-areas.ts";
import { WorldGazetteer } from "../../../src/import/gazetteer/world-gazetteer.ts";
import type { Area } from "../../../src/pack/records.ts";

const world = new WorldGazetteer();
afterAll(() => world.close());

function outlined(
  name: string,
  kind: Area["kind"],
  [south, west, north, east]: [number, number, number, number],
): Area {
  const shape = { rings: [[south, west, south, east, north, east, north, west]] };
  return {
    name,
    kind,
    ref: `R${name.length}`,
    fame: 0.5,
    lat: (south + north) / 2,
    lng: (west + east) / 2,
    shape,
  };
}

test.each([
  [42.5075, 1.5218, { town: "Andorra la Vella", country: "AD", zone: "Europe/Andorra" }],
  [42.358, 1.461, { country: "ES", zone: "Europe/Madrid" }],
  [47.167, 9.51, { town: "Schaan", country: "LI", zone: "Europe/Vaduz" }],
  [47.167, 9.477, { town: "Buchs", country: "CH", zone: "Europe/Zurich" }],
  [28.1, -15.42, { country: "ES", zone: "Atlantic/Canary" }],
  [-25.35, 131.04, { town: undefined, country: "AU", zone: "Australia/Darwin" }],
  [-40, -130, { town: undefined, country: undefined }],
])("without a map, %d, %d is in %o", (lat, lng, expected) => {
  expect(new Locator([], world).locate({ lat, lng })).toMatchObject(expected);
});

test("a mapped border outranks the nearest town, on both sides", () => {
  const monaco = { ...outlined("Monaco", "country", [43.72, 7.41, 43.74, 7.44]), country: "MC" };
  const locator = new Locator([monaco], world);
  expect(locator.locate({ lat: 43.7395, lng: 7.424 })).toMatchObject({
    country: "MC",
    zone: "Europe/Monaco",
  });
  expect(locator.locate({ lat: 43.7405, lng: 7.4273 })).toMatchObject({
    country: "FR",
    town: "Beausoleil",
    zone: "Europe/Paris",
  });
});

test("where the border is not mapped, addresses nearby say which side a place is on", () => {
  const edgeOfAachen = { lat: 50.772, lng: 6.029 };
  const tagged = (country: string) =>
    new Locator([], world, [{ lat: 50.773, lng: 6.03, country }]).locate(edgeOfAachen);
  expect(tagged("DE")).toMatchObject({ country: "DE", town: "Aachen", zone: "Europe/Berlin" });
  expect(tagged("Germany")).toMatchObject({ country: "NL", town: "Vaals" });
});

test("a village that a city has grown around is a district of it", () => {
  const at = { lat: 18.795, lng: 98.962 };
  const village: Area = {
    ...at,
    name: "Suthep",
    kind: "town",
    ref: "N1",
    fame: 0.3,
    shape: { discs: [[at.lat, at.lng, 1500]] },
  };
  expect(new Locator([village], world).locate(at)).toMatchObject({ town: "Chiang Mai", district: "Suthep" });
});

test("a town ends at its mapped boundary, and goes by its English name", () => {
  const areas = [
    outlined("München", "town", [48.06, 11.36, 48.25, 11.6]),
    outlined("Altstadt", "district", [48.13, 11.56, 48.145, 11.585]),
  ];
  (areas[0] as Area).names = ["Munich"];
  const locator = new Locator(mergeAreas(areas, [], world).mapped, world);
  expect(locator.locate({ lat: 48.137, lng: 11.575 })).toMatchObject({
    town: "Munich",
    district: "Altstadt",
  });
  expect(locator.locate({ lat: 48.137, lng: 11.61 }).town).not.toBe("Munich");
});

test("an address settles which of two close towns a place is in, unless it names a far one", () => {
  const townOf = (addressTown: string) =>
    new Locator([], world).locate({ lat: 41.136, lng: -8.613 }, { addressTown }).town;
  expect(["Vila Nova de Gaia", "Oporto", "Lisboa"].map(townOf)).toEqual([
    "Vila Nova de Gaia",
    "Porto",
    "Porto",
  ]);
});
