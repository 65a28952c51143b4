import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { maxBy } from "../../../src/base/collections.ts";
import { distance } from "../../../src/geo/point.ts";
import { distanceToShape } from "../../../src/geo/shape.ts";
import { discsOver } from "../../../src/import/gazetteer/discs.ts";
import { PointIndex } from "../../../src/import/gazetteer/point-index.ts";
import { withoutRank } from "../../../src/import/gazetteer/region-names.ts";
import { WorldGazetteer } from "../../../src/import/gazetteer/world-gazetteer.ts";
import type { Area } from "../../../src/pack/records.ts";
import { anyPoint, pointNear } from "../../geo/arbitraries.ts";

const world = new WorldGazetteer();
afterAll(() => world.close());
const likeliest = (name: string) => maxBy(world.named(name), ({ fame }) => fame) as Area;
const cluster = anyPoint.chain((center) =>
  fc.array(pointNear(center), { minLength: 1, maxLength: 60, size: "max" }),
);

test.each([
  ["Wien", "Vienna"],
  ["München", "Munich"],
  ["Москва", "Moscow"],
  ["Marburg", "Marburg an der Lahn"],
  ["UK", "United Kingdom"],
  ["Holland", "Netherlands"],
  ["Deutschland", "Germany"],
  ["Tirol", "Tyrol"],
  ["Washtenaw", "Washtenaw County"],
  ["Province of Lecce", "Provincia di Lecce"],
  ["Lecce", "Lecce"],
  ["MI", "Michigan"],
  ["NSW", "New South Wales"],
])("%s most likely means %s", (asked, name) => {
  expect(likeliest(asked).name).toBe(name);
});

test("airport codes are not names", () => {
  expect(likeliest("Munich").names).not.toContain("MUC");
});

test("areas know what is around them", () => {
  expect(likeliest("Ann Arbor").within).toEqual(["Washtenaw County", "Michigan", "United States"]);
  expect(likeliest("Kreuzberg")).toMatchObject({
    kind: "district",
    within: expect.arrayContaining(["Berlin"]),
  });
  // Vietnam has renumbered its provinces.
  expect(likeliest("Saigon").within).not.toContain("Lạng Sơn Province");
});

test.each([
  ["Tyrol", "Kitzbühel", "Garmisch-Partenkirchen"],
  ["Michigan", "Detroit", "Toledo"],
  ["Scotland", "Lerwick", "Carlisle"],
  ["Portugal", "Funchal", "Vigo"],
  ["Russia", "Anadyr", "Helsinki"],
])("%s holds %s but not %s", (region, inside, outside) => {
  const { shape } = likeliest(region);
  expect(distanceToShape(likeliest(inside), shape)).toBe(0);
  expect(
    Math.min(
      ...world
        .named(outside)
        .filter(({ fame }) => fame > 0.45)
        .map((town) => distanceToShape(town, shape)),
    ),
  ).toBeGreaterThan(0);
});

test("a region's rank is dropped unless nothing would be left", () => {
  const names = ["Politischer Bezirk Gmunden", "Département de l'Ain", "Northern Region", "District 9"];
  expect(names.map(withoutRank)).toEqual(["Gmunden", "Ain", "Northern Region", "District 9"]);
});

test("thinned discs hold every spot, within the limit", () => {
  fc.assert(
    fc.property(cluster, fc.integer({ min: 1, max: 20 }), fc.nat(30_000), (points, limit, room) => {
      const discs = discsOver(
        points.map((point) => ({ ...point, meters: 500 })),
        limit,
        () => room,
      );
      expect(discs.length).toBeLessThanOrEqual(limit);
      expect(points.filter((point) => distanceToShape(point, { discs }) > 0)).toEqual([]);
    }),
    { seed: 12 },
  );
});

test("the index finds the nearest point that a scan does", () => {
  fc.assert(
    fc.property(cluster, ([center = { lat: 0, lng: 0 }, ...points]) => {
      const found = new PointIndex(points).nearest(center, 100_000);
      const near = points.map((point) => distance(center, point)).filter((meters) => meters <= 100_000);
      expect(found ? distance(center, found) : Number.POSITIVE_INFINITY).toBe(Math.min(...near));
    }),
    { seed: 13 },
  );
});
