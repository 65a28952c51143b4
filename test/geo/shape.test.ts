import fc from "fast-check";
import { expect, test } from "vitest";
import { boxesOverlap, boxOf, distance } from "../../src/geo/point.ts";
import { boxesOf, type Disc, distanceToShape, insideRings } from "../../src/geo/shape.ts";
import { anyPoint, pointNear } from "./arbitraries.ts";

const seed = { seed: 3, numRuns: 300 };
const square = (half: number) => [
  45 - half,
  9 - half,
  45 - half,
  9 + half,
  45 + half,
  9 + half,
  45 + half,
  9 - half,
];
const withHole = { rings: [square(0.500005), square(0.200005)] };

test("a ring inside another is a hole", () => {
  fc.assert(
    fc.property(pointNear({ lat: 45, lng: 9 }), (point) => {
      const out = Math.max(Math.abs(point.lat - 45), Math.abs(point.lng - 9));
      const inside = out < 0.500005 && out > 0.200005;
      expect(insideRings(withHole.rings, point)).toBe(inside);
      expect(distanceToShape(point, withHole) === 0).toBe(inside);
    }),
    seed,
  );
});

test("the distance to a ring is to its nearest edge, not corner", () => {
  expect(distanceToShape({ lat: 45.6, lng: 9 }, { rings: [square(0.5)] })).toBeCloseTo(11_119.5, 0);
});

test("the distance to discs is that to the nearest rim", () => {
  const disc = fc
    .tuple(anyPoint, fc.nat(3_000_000))
    .map(([{ lat, lng }, meters]): Disc => [lat, lng, meters]);
  fc.assert(
    fc.property(anyPoint, fc.array(disc, { minLength: 1 }), (point, discs) => {
      const rims = discs.map(([lat, lng, meters]) => distance(point, { lat, lng }) - meters);
      expect(distanceToShape(point, { discs })).toBeCloseTo(Math.max(0, Math.min(...rims)), 0);
    }),
    seed,
  );
});

test("a shape's boxes hold all that is within the margin", () => {
  const shape = { rings: [square(0.3)], discs: [[45.8, 9.8, 5000] as Disc] };
  fc.assert(
    fc.property(pointNear({ lat: 45, lng: 9 }), (point) => {
      const boxes = boxesOf(shape, distanceToShape(point, shape) * 1.01 + 1);
      expect(boxes.some((box) => boxesOverlap(box, boxOf([point])))).toBe(true);
    }),
    seed,
  );
});

test("an empty shape is infinitely far", () => {
  expect(distanceToShape({ lat: 0, lng: 0 }, {})).toBe(Number.POSITIVE_INFINITY);
});
