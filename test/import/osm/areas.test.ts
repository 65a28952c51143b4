import { beforeEach, describe, expect, test } from "vitest";
import { distanceToShape } from "../../../src/geo/shape.ts";
import { readMap } from "../../../src/import/osm/read-map.ts";
import type { Tags } from "../../../src/pack/records.ts";
import { at, EXTRACTS, hasShared, Sketch, type Spot } from "./maps.ts";

let map: Sketch;
beforeEach(() => {
  map = new Sketch();
});

function boundary(side: number, level: number, name: string, tags: Tags = {}): string {
  const common = { type: "boundary", boundary: "administrative" };
  return map.relation([`${map.square([0, 0], side)} outer`], {
    ...common,
    admin_level: `${level}`,
    name,
    ...tags,
  });
}

describe("areas", () => {
  test("a town's node and boundary are one area, apart from the province of its name", async () => {
    const node = map.node([100, 100], {
      place: "town",
      name: "Alder",
      "name:fr": "Aulne",
      population: "12,000",
    });
    const border = boundary(4000, 8, "Borough of Alder");
    boundary(60_000, 4, "Alder");
    boundary(90_000, 2, "Heronia", { "ISO3166-1": "ec" });
    boundary(500, 10, "Old Quay");
    const { areas, places } = await map.read();
    expect(areas.map(({ name, kind }) => `${kind} ${name}`).sort()).toEqual([
      "country Heronia",
      "district Old Quay",
      "region Alder",
      "town Alder",
    ]);
    const town = areas.find(({ kind }) => kind === "town");
    expect(town).toMatchObject({ ref: node, population: 12_000, names: expect.arrayContaining(["Aulne"]) });
    expect(distanceToShape(at(1900, 1900), town?.shape ?? {})).toBe(0);
    expect(areas.find(({ kind }) => kind === "country")?.country).toBe("EC");
    expect(places.find(({ ref }) => ref === node)?.aliases).toEqual([border]);
  });

  test("a boundary that does not close is counted, and its town gets a disc by its size", async () => {
    map.relation(
      [
        `${map.way([
          [0, 0],
          [900, 0],
        ])} outer`,
      ],
      { type: "boundary", boundary: "administrative", admin_level: "8", name: "Alder" },
    );
    map.node([0, 500], { place: "city", name: "Alder", population: "250000" });
    map.node([20_000, 0], { place: "hamlet", name: "Nook" });
    const { areas, problems } = await map.read();
    expect(areas.map(({ shape }) => shape.discs?.[0]?.[2])).toEqual([5500, 400]);
    expect(problems).toEqual({ "boundaries that do not close": 1 });
  });

  test("an island's node takes the shape of the coast around it", async () => {
    map.node([0, 0], { place: "island", name: "Tern" });
    map.square([0, 0], 9000, { natural: "coastline" });
    const [island] = (await map.read()).areas;
    expect([island?.kind, distanceToShape(at(4000, 4000), island?.shape ?? {})]).toEqual(["island", 0]);
  });
});

describe("coverage", () => {
  const covers = async (...spots: Spot[]) => {
    const { coverage = {} } = await map.read();
    return spots.map((spot) => distanceToShape(at(...spot), coverage) === 0);
  };
  /** Houses over a 2 km square, around a park. */
  const town = (east: number) => {
    for (let x = -1000; x <= 1000; x += 200) {
      for (let y = -1000; y <= 1000; y += 200) {
        if (Math.hypot(x, y) > 600) map.square([east + x, y], 10, { building: "yes" });
      }
    }
  };

  test("is absent for an empty map, and a disc around a single node", async () => {
    expect((await map.read()).coverage).toBeUndefined();
    map.node([0, 0], { amenity: "cafe" });
    expect(await covers([0, 0], [300, 0], [2000, 0])).toEqual([true, true, false]);
  });

  test("leaves out ferries, relations' members and a header's empty reaches", async () => {
    town(0);
    map.bounds([-50_000, -50_000], [50_000, 50_000]);
    map.way(
      [
        [0, 0],
        [0, 30_000],
      ],
      { route: "ferry" },
    );
    map.relation([map.node([9000, 0], { place: "city", name: "Far" }), map.square([5000, 0], 10)], {
      type: "boundary",
    });
    expect(await covers([0, 0], [950, 950], [1400, 0], [0, 30_000], [9000, 0], [5000, 0])).toEqual([
      true,
      true,
      false,
      false,
      false,
      false,
    ]);
  });

  test("is the header's box when the data fills it", async () => {
    town(0);
    map.bounds([-1050, -1050], [1050, 1050]);
    expect((await map.read()).coverage?.rings?.[0]).toHaveLength(8);
    expect(await covers([1040, -1040], [1060, 0])).toEqual([true, false]);
  });

  test("keeps far towns apart", async () => {
    town(0);
    town(40_000);
    expect(await covers([0, 0], [20_000, 0], [40_000, 0])).toEqual([true, false, true]);
  });

  test("takes in the empty parts of the country that the extract was cut to", async () => {
    town(0);
    map.bounds([-15_000, -15_000], [15_000, 15_000]);
    boundary(29_000, 2, "Heronia");
    expect(await covers([14_000, 14_000], [16_000, 0])).toEqual([true, false]);
  });

  test.skipIf(!hasShared).each([
    ["monaco", { lat: 43.7394, lng: 7.4275 }, { lat: 43.7286, lng: 7.3619 }],
    ["zurich", { lat: 47.378, lng: 8.54 }, { lat: 47.3667, lng: 8.545 }],
    ["us-virgin-islands", { lat: 18.34, lng: -64.74 }, { lat: 18.4286, lng: -64.6185 }],
  ])(
    "of %s holds the place and not its neighbour",
    async (name, inside, outside) => {
      const { coverage = {} } = await readMap([`${EXTRACTS}${name}.osm.pbf`]);
      expect(distanceToShape(inside, coverage)).toBe(0);
      expect(distanceToShape(outside, coverage)).toBeGreaterThan(500);
    },
    60_000,
  );
});
