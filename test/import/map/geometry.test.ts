import fc from "fast-check";
import { PbfReader, PbfWriter } from "pbf";
import { describe, expect, test } from "vitest";
import { sumBy } from "../../../src/base/collections.ts";
import { landIn } from "../../../src/import/map/coast.ts";
import { insideAny, nest, ringHolds, stitch } from "../../../src/import/map/paths.ts";
import { TileStore } from "../../../src/import/map/tile-store.ts";
import { Window } from "../../../src/import/map/window.ts";
import { type Look, readParts, writeParts } from "../../../src/pack/map/format.ts";
import { areaOf, clipBand, clipRect, reversed, signedArea, toGrid } from "../../../src/pack/map/geometry.ts";
import { project, unproject, WORLD } from "../../../src/pack/map/mercator.ts";
import { anyPoint } from "../../geo/arbitraries.ts";

const RUNS = { seed: 8, numRuns: 300 };
const between = (min: number, max: number) => fc.integer({ min, max });

/** A jagged ring that runs anticlockwise on the map and never crosses itself. */
const star = (x: number, y: number, least: number, most: number) =>
  fc.array(between(least, most), { minLength: 8, maxLength: 40, size: "max" }).map((radii) =>
    radii.flatMap((radius, at) => {
      const angle = (-2 * Math.PI * at) / radii.length;
      return [Math.round(x + radius * Math.cos(angle)), Math.round(y + radius * Math.sin(angle))];
    }),
  );
/** Off the whole numbers, so never exactly on an edge. */
const probes = (reach: number) =>
  fc.array(
    fc.tuple(between(-reach, reach), between(-reach, reach)).map(([x, y]) => [x + 0.3137, y + 0.7291]),
    { minLength: 40, maxLength: 40 },
  );
const rect = fc
  .tuple(between(-100, 60), between(-100, 60), between(1, 150), between(1, 150))
  .map(([x, y, width, height]) => [x, y, x + width, y + height]);
const covers = (parts, x, y) =>
  parts.some(([outer, ...holes]) => ringHolds(outer, x, y) && !holes.some((hole) => ringHolds(hole, x, y)));
const lengthOf = (parts) =>
  sumBy(parts.flat(), (path) =>
    sumBy([...path.keys()], (i) =>
      i >= 2 && i % 2 === 0 ? Math.hypot(path[i] - path[i - 2], path[i + 1] - path[i - 1]) : 0,
    ),
  );
const withHole = fc.tuple(star(0, 0, 45, 100), star(0, 0, 5, 40));

describe("clipping", () => {
  test("an area keeps exactly its points inside the rectangle", () => {
    fc.assert(
      fc.property(withHole, rect, probes(100), (part, box, points) => {
        const clipped = clipRect([part], "area", box);
        for (const [x, y] of points) {
          const isInBox = x > box[0] && x < box[2] && y > box[1] && y < box[3];
          expect(covers(clipped, x, y)).toBe(isInBox && covers([part], x, y));
        }
      }),
      RUNS,
    );
  });

  test("the two sides of a cut add up to the whole", () => {
    fc.assert(
      fc.property(withHole, between(-90, 90), fc.constantFrom(0, 1), (part, at, axis) => {
        const sides = (form, parts, cut) => [
          ...clipBand(parts, form, axis, -999, cut),
          ...clipBand(parts, form, axis, cut, 999),
        ];
        expect(sumBy(sides("area", [part], at), areaOf)).toBeCloseTo(areaOf(part), 0);
        expect(lengthOf(sides("line", [[part[0]]], at + 0.5))).toBeCloseTo(lengthOf([[part[0]]]), 6);
      }),
      RUNS,
    );
  });

  test("a line that touches the edge, leaves and comes back is two lines", () => {
    expect(clipBand([[[0, 0, 5, 0, 9, 4, 5, 8, 0, 8]]], "line", 0, 0, 5)).toEqual([
      [[0, 0, 5, 0]],
      [[5, 8, 0, 8]],
    ]);
  });

  test("a rectangle inside a hole is empty", () => {
    const square = (half) => [-half, -half, half, -half, half, half, -half, half];
    expect(clipRect([[square(100), square(50)]], "area", [-9, -9, 9, 9])).toEqual([]);
  });

  test("on the grid, outlines run clockwise and holes the other way", () => {
    fc.assert(
      fc.property(withHole, fc.boolean(), fc.boolean(), (part, ...turns) => {
        const [snapped] = toGrid(
          [part.map((ring, at) => (turns[at] ? reversed(ring) : ring))],
          "area",
          0.5,
          0.5,
          3.3,
        );
        expect(snapped.map((ring) => Math.sign(signedArea(ring)))).toEqual([1, -1]);
        expect(snapped.flat().every(Number.isInteger)).toBe(true);
      }),
      RUNS,
    );
  });
});

test("positions survive the plane, and parts survive storage", () => {
  fc.assert(
    fc.property(anyPoint, withHole, ({ lat, lng }, part) => {
      fc.pre(Math.abs(lat) < 85);
      expect(unproject(...project([lat, lng]))).toEqual({
        lat: expect.closeTo(lat, 8),
        lng: expect.closeTo(lng, 8),
      });
      const writer = new PbfWriter();
      writeParts(writer, [part]);
      expect(readParts(new PbfReader(writer.finish()))[0].join(";")).toBe(part.join(";"));
    }),
    RUNS,
  );
});

test("rings in any order nest as lake, island and pond", () => {
  const rings = fc.tuple(star(0, 0, 80, 100), star(0, 0, 45, 70), star(0, 0, 10, 35), star(300, 0, 10, 50));
  fc.assert(
    fc.property(rings, between(0, 3), ([lake, island, pond, apart], turn) => {
      const all = [pond, lake, apart, island];
      const parts = nest([...all.slice(turn), ...all.slice(0, turn)]);
      expect(new Set(parts)).toEqual(new Set([[lake, island], [pond], [apart]]));
    }),
    RUNS,
  );
});

test("the ways of a street join into one line, whichever way each was drawn", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.nat()), { minLength: 2, maxLength: 12 }), (ways) => {
      const drawn = ways.map(([isTurned, order], x) => ({
        order,
        path: isTurned ? [x + 1, 0, x, 0] : [x, 0, x + 1, 0],
      }));
      const lines = stitch(
        drawn.sort((a, b) => a.order - b.order).map(({ path }) => path),
        true,
      );
      expect(lines.map((line) => [line.length / 2 - 1, Math.abs(line[0] - line.at(-2))])).toEqual([
        [ways.length, ways.length],
      ]);
    }),
    RUNS,
  );
});

describe("coasts", () => {
  const windows = fc.oneof(star(0, 0, 400, 900), fc.constant([-700, -500, 700, -500, 700, 500, -700, 500]));
  const shores = fc.tuple(between(-900, 900), between(-900, 900)).chain(([x, y]) => star(x, y, 200, 1100));
  /** A ring as ways of one segment each, in another order. */
  const waysOf = (ring) =>
    Array.from({ length: ring.length / 2 }, (_, at) =>
      [...ring, ...ring].slice(2 * at, 2 * at + 4),
    ).reverse();

  test("what an extract keeps of a coast parts land from sea as the whole coast does", () => {
    fc.assert(
      fc.property(windows, shores, probes(900), (outline, shore, points) => {
        const window = new Window(outline);
        const kept = waysOf(shore).filter((way) => window.stretchesOf(way).length > 0);
        fc.pre(kept.length > 0);
        const land = landIn(window, stitch(kept), []);
        for (const [x, y] of points.filter(([x, y]) => window.holds(x, y))) {
          expect(covers(land, x, y)).toBe(ringHolds(shore, x, y));
        }
      }),
      RUNS,
    );
  });

  test("a coast that stops short of the edge, or has a gap, still has its sea on the right", () => {
    const window = new Window([-1000, -1000, 1000, -1000, 1000, 1000, -1000, 1000]);
    const heights = fc.array(between(-60, 60), { minLength: 20, maxLength: 20 });
    fc.assert(
      fc.property(heights, between(3, 16), fc.boolean(), probes(990), (ys, gap, eastwards, points) => {
        const line = ys.flatMap((y, at) => [-950 + 100 * at, y]);
        const pieces = [line.slice(0, 2 * gap), line.slice(2 * gap + 2)];
        const land = landIn(window, eastwards ? pieces : pieces.map(reversed), []);
        for (const [x, y] of points.filter(([, y]) => Math.abs(y) > 61)) {
          expect(covers(land, x, y)).toBe(y < 0 === eastwards);
        }
      }),
      RUNS,
    );
  });

  const box = new Window([-1000, -1000, 1000, -1000, 1000, 1000, -1000, 1000]);
  const island = [0, 0, 0, 100, 100, 100, 100, 0, 0, 0];
  const houses = (x, y) => Array.from({ length: 12 }, (_, at) => [x + at, y]).flat();

  test("an island alone lies in the sea, unless the town is beside it", () => {
    expect(landIn(box, [island], houses(20, 50))).toEqual([[island.slice(0, -2)]]);
    expect(landIn(box, [island], houses(500, 500))).toBeUndefined();
  });

  test("a scrap of a neighbour's coast does not dry the sea", () => {
    const land = landIn(box, [island, [990, -600, 600, -990]], houses(20, 50));
    const isLand = insideAny(land.flat());
    expect([isLand(50, 50), isLand(-500, 500)]).toEqual([true, false]);
  });

  test("an inland sea is a hole in the land", () => {
    const land = landIn(box, [reversed(island)], houses(500, 500));
    expect([covers(land, 50, 50), covers(land, 500, 500)]).toEqual([false, true]);
  });
});

test("tiles are the same whether they wait in memory or on disk", () => {
  const wood: Look = { layer: "cover", form: "area", kind: "wood", minzoom: 8 };
  const rings = fc.sample(star(6e7, 5e7, 3000, 30_000), { seed: 8, numRuns: 10 });
  const tilesWith = (limit?: number) => {
    const store = new TileStore(limit);
    for (const ring of rings) store.add(wood, [[ring]]);
    const tiles = [...store.drain([0, 0, WORLD, WORLD])];
    store.close();
    return tiles;
  };
  expect(tilesWith().length).toBeGreaterThan(40);
  expect(tilesWith(200)).toEqual(tilesWith());
});
