import fc from "fast-check";
import { expect, test } from "vitest";
import { type Box, distanceToBox } from "../../../src/geo/point.ts";
import { boxesOf, distanceToShape } from "../../../src/geo/shape.ts";
import type { MapNode, MapWay } from "../../../src/import/osm/elements.ts";
import { IdSet } from "../../../src/import/osm/id-set.ts";
import { readMap } from "../../../src/import/osm/read-map.ts";
import { scanMap } from "../../../src/import/osm/scan.ts";
import { at, hear, SAMPLE, Sketch } from "./maps.ts";

const [low, high] = [at(0, 0), at(1000, 1000)];
const BOX: Box = [low.lat, low.lng, high.lat, high.lng];

test("a set of ids holds what was added, and nothing that shares its bits", () => {
  const id = fc
    .tuple(fc.integer({ min: -20, max: 20 }), fc.constantFrom(0, 2 ** 26, 2 ** 32, 2 ** 40))
    .map(([a, b]) => a + b);
  const property = fc.property(
    fc.array(id, { maxLength: 2500, size: "max" }),
    fc.array(id, { minLength: 30 }),
    (added, asked) => {
      const ids = new IdSet();
      for (const each of added.filter((value) => value % 3 !== 0)) ids.add(each);
      return asked.every((each) => ids.has(each) === (each % 3 !== 0 && added.includes(each)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a cut of the sample is every node inside, and the whole of every way that reaches in", async () => {
  const box: Box = [60.166, 24.94, 60.171, 24.95];
  const isInside = (lat: number, lng: number) =>
    lat >= box[0] && lat <= box[2] && lng >= box[1] && lng <= box[3];
  const whole = await hear(SAMPLE);
  const ways = whole.ways.filter(({ lats, lngs }) => lats.some((lat, i) => isInside(lat, lngs[i])));
  const onWays = new Set(ways.flatMap(({ nodeIds }) => nodeIds));
  const kept = { nodes: [] as MapNode[], ways: [] as MapWay[] };
  await scanMap(
    [SAMPLE],
    [{ node: (node) => kept.nodes.push(node), way: (way) => kept.ways.push(way) }],
    undefined,
    [box],
  );
  const hasTags = ({ tags }: MapWay) => Object.keys(tags).length > 0;
  expect(JSON.stringify(kept.ways.filter(hasTags))).toBe(JSON.stringify(ways.filter(hasTags)));
  expect(kept.nodes).toEqual(whole.nodes.filter(({ id, lat, lng }) => isInside(lat, lng) || onWays.has(id)));
  expect(ways.length).toBeGreaterThan(500);
  expect(kept.ways.length).toBeLessThan(whole.ways.length / 4);
});

test("an outline that reaches in is completed, without making places of what lies outside", async () => {
  const sketch = new Sketch();
  const near = sketch.way([
    [2000, 0],
    [900, 500],
    [2000, 1000],
  ]);
  const far = sketch.way(
    [
      [2000, 1000],
      [3000, 500],
      [2000, 0],
    ],
    { highway: "residential", name: "Far Road" },
  );
  const town = { type: "boundary", boundary: "administrative", admin_level: "8" };
  sketch.relation([`${near} outer`, `${far} outer`], { ...town, name: "Alder" });
  sketch.relation([`${sketch.square([5000, 500], 900)} outer`], { ...town, name: "Birch" });
  sketch.node([500, 500], { amenity: "cafe", name: "Inside" });
  sketch.node([1100, 500], { amenity: "cafe", name: "Outside" });
  const { places, areas } = await readMap([sketch.file()], { cut: { boxes: [BOX] } });
  expect(places.map(({ name }) => name).sort()).toEqual(["Alder", "Inside"]);
  expect(distanceToShape(at(2500, 500), areas[0].shape)).toBe(0);
});

test("a trail that leaves the cut keeps its name and has no length", async () => {
  const sketch = new Sketch();
  const route = { type: "route", route: "hiking" };
  const stages = [0, 2000].map((east) =>
    sketch.relation(
      [
        sketch.way(
          [
            [east + 500, 500],
            [east + 2500, 500],
          ],
          { highway: "path" },
        ),
      ],
      route,
    ),
  );
  sketch.relation(stages, { ...route, name: "Long Way" });
  const trailIn = async (boxes?: Box[]) =>
    (await readMap([sketch.file()], { cut: boxes && { boxes } })).places[0];
  expect((await trailIn()).length).toBe(4000);
  expect([(await trailIn([BOX])).name, (await trailIn([BOX])).length]).toEqual(["Long Way", undefined]);
});

test("coverage stays inside the box and the data, unless it is known", async () => {
  const box: Box = [60.17, 24.94, 60.3, 24.95];
  const { coverage } = await readMap([SAMPLE], { cut: { boxes: [box] } });
  expect(distanceToShape({ lat: 60.175, lng: 24.945 }, coverage)).toBe(0);
  expect(distanceToShape({ lat: 60.25, lng: 24.945 }, coverage)).toBeGreaterThan(5000);

  const sketch = new Sketch();
  sketch.node([990, 990], { amenity: "cafe" });
  const corner = await readMap([sketch.file()], { cut: { boxes: [BOX] } });
  for (const [south, west, north, east] of boxesOf(corner.coverage))
    expect(
      distanceToBox({ lat: south, lng: west }, BOX) + distanceToBox({ lat: north, lng: east }, BOX),
    ).toBeLessThan(2);
  const known = { discs: [[0, 10, 9]] };
  expect((await readMap([sketch.file()], { cut: { boxes: [BOX], coverage: known } })).coverage).toBe(known);
});
