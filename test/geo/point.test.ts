import fc from "fast-check";
import { expect, test } from "vitest";
import {
  bearing,
  boxesAround,
  boxesOverlap,
  boxOf,
  compassPoint,
  distance,
  distanceToBox,
  isOnEarth,
} from "../../src/geo/point.ts";
import { anyPoint, pointNear } from "./arbitraries.ts";

const seed = { seed: 2, numRuns: 500 };

test("a degree of the equator is 111.2 km, also across the antimeridian", () => {
  expect(distance({ lat: 0, lng: 0 }, { lat: 0, lng: 1 })).toBeCloseTo(111_195, 0);
  expect(distance({ lat: 0, lng: 179.5 }, { lat: 0, lng: -179.5 })).toBeCloseTo(111_195, 0);
});

test("distance is symmetric and no detour is shorter", () => {
  fc.assert(
    fc.property(anyPoint, anyPoint, anyPoint, (a, b, c) => {
      expect(distance(a, b)).toBeCloseTo(distance(b, a), 3);
      expect(distance(a, c)).toBeLessThanOrEqual(distance(a, b) + distance(b, c) + 1);
    }),
    seed,
  );
});

test.each([
  [1, 0, "north"],
  [1, -0.01, "north"],
  [1, 1, "north-east"],
  [0, 1, "east"],
  [-1, 0, "south"],
  [-1, -1, "south-west"],
])("%d, %d lies %s of the origin", (lat, lng, direction) => {
  expect(compassPoint(bearing({ lat: 0, lng: 0 }, { lat, lng }))).toBe(direction);
});

test("the boxes around a centre hold every point within the distance", () => {
  const pairs = anyPoint.chain((center) =>
    fc.tuple(fc.constant(center), fc.oneof(pointNear(center), anyPoint)),
  );
  fc.assert(
    fc.property(pairs, ([center, point]) => {
      const boxes = boxesAround(center, distance(center, point) + 1);
      expect(boxes.some((box) => boxesOverlap(box, boxOf([point])))).toBe(true);
    }),
    seed,
  );
});

test("a box is no further than any point in it", () => {
  fc.assert(
    fc.property(anyPoint, fc.array(anyPoint, { minLength: 1, maxLength: 4 }), (from, points) => {
      const nearest = Math.min(...points.map((point) => distance(from, point)));
      expect(distanceToBox(from, boxOf(points))).toBeLessThanOrEqual(nearest + 1);
    }),
    seed,
  );
});

test("a box is as far as its nearest edge", () => {
  expect(distanceToBox({ lat: 1, lng: 1 }, [0, 0, 2, 2])).toBe(0);
  expect(distanceToBox({ lat: 3, lng: 1 }, [0, 0, 2, 2])).toBeCloseTo(111_195, 0);
  expect(distanceToBox({ lat: 0, lng: -179.5 }, [-1, 170, 1, 179.5])).toBeCloseTo(111_195, 0);
});

test("positions off the Earth are told apart", () => {
  expect(isOnEarth({ lat: -90, lng: 180 })).toBe(true);
  expect(
    [
      { lat: 91, lng: 0 },
      { lat: 0, lng: Number.NaN },
    ].some(isOnEarth),
  ).toBe(false);
});
