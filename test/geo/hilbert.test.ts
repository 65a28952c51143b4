import fc from "fast-check";
import { expect, test } from "vitest";
import { sortedBy } from "../../src/base/collections.ts";
import { hilbertKey } from "../../src/geo/hilbert.ts";
import { anyPoint } from "./arbitraries.ts";

test("the curve visits each cell of a grid from its neighbour", () => {
  const side = 32;
  const cells = Array.from({ length: side * side }, (_, at) => ({ x: at % side, y: Math.floor(at / side) }));
  const walk = sortedBy(cells, ({ x, y }) =>
    hilbertKey({ lat: ((y + 0.5) * 180) / side - 90, lng: ((x + 0.5) * 360) / side - 180 }),
  );
  const steps = walk
    .slice(1)
    .map(({ x, y }, at) => Math.hypot(x - (walk[at]?.x ?? 0), y - (walk[at]?.y ?? 0)));
  expect(new Set(steps)).toEqual(new Set([1]));
});

test("every position has a whole key of 48 bits", () => {
  fc.assert(
    fc.property(anyPoint, (point) => {
      const key = hilbertKey(point);
      expect(Number.isInteger(key) && key >= 0 && key < 2 ** 48).toBe(true);
    }),
    { seed: 4, examples: [[{ lat: 90, lng: 180 }], [{ lat: -90, lng: -180 }]] },
  );
});
