import { readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { sumBy } from "../../src/base/collections.ts";
import { GodwitError } from "../../src/base/errors.ts";
import { discShape } from "../../src/geo/shape.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import { toGeoJson, toGpx } from "../../src/route/export.ts";
import type { Grade, Mode } from "../../src/route/route.ts";
import { Router } from "../../src/route/router.ts";
import { at, found, grid, merged, packOf, saved, type ToyMap, toy } from "./toy-map.ts";

const street = { highway: "residential" };
const walk = { mode: "walk" } as const;
const car = { mode: "car" } as const;

describe("the ends of a route", () => {
  it("lie on the nearest edge, and the gaps are reported", async () => {
    const { router } = await toy(grid(3));
    const route = found(router.route(at(30, -40), at(170, 10), walk));
    expect(route).toMatchObject({ meters: 140, seconds: 101, startGap: 40, endGap: 10 });
    expect(route.steps[0]?.text).toBe(
      "Join the route 40 m north of your starting point. Head east on Street 0.",
    );
  });

  it("may be the same place", async () => {
    const route = (await toy(grid(3))).route("g1_1", "g1_1", car);
    expect(route).toMatchObject({ meters: 0, seconds: 0, trailShare: 0 });
    expect(route.geometry).toHaveLength(2);
  });

  it("go round the block to get further back on a one-way street", async () => {
    const { router } = await toy({
      nodes: { a: [0, 0], b: [100, 0], c: [100, 100], d: [0, 100] },
      ways: { "a b c d a": { ...street, oneway: "yes" } },
    });
    expect(found(router.route(at(20, 0), at(70, 0), car)).meters).toBe(50);
    expect(found(router.route(at(70, 0), at(20, 0), car)).meters).toBe(350);
  });

  it("leave a scrap of way that joins nothing, unless both are on it", async () => {
    const { route } = await toy(
      merged(grid(9), { nodes: { p: [0, -90], q: [60, -90] }, ways: { "p q": street } }),
    );
    expect(route("p", "g0_3", walk)).toMatchObject({ meters: 300, startGap: 90 });
    expect(route("p", "q", walk)).toMatchObject({ meters: 60, startGap: 0 });
  });

  it("avoid a one-way street that runs off the map", async () => {
    const { route } = await toy(
      merged(grid(9), { nodes: { p: [0, -400] }, ways: { "g0_0 p lost": { ...street, oneway: "yes" } } }),
    );
    expect(route("p", "g0_3", car).startGap).toBe(400);
    expect(route("g0_3", "p", car)).toMatchObject({ meters: 700, endGap: 0 });
  });

  it.each([2, 10])("stay on an island of %i streets each way, and never cross the water", async (size) => {
    const { route, attempt } = await toy(merged(grid(12), grid(size, "i", 1500)));
    for (const mode of ["walk", "bike", "car"] as const) {
      expect(route("i0_0", "i1_1", { mode })).toMatchObject({ meters: 200, startGap: 0 });
      expect(attempt("g0_0", "i0_0", { mode })).toMatchObject({ reason: "not-connected" });
      expect(attempt("i0_0", "g0_0", { mode })).toMatchObject({ reason: "not-connected" });
    }
  });

  it("does not join two nodes that only share a position", async () => {
    const { attempt } = await toy({
      nodes: { a: [-500, 0], x: [0, 0], b: [500, 0], c: [0, -500], y: [0, 0], d: [0, 500] },
      ways: { "a x": street, "x b": street, "c y": street, "y d": street },
    });
    expect(attempt("a", "d", walk)).toMatchObject({ reason: "not-connected" });
  });
});

describe("no route", () => {
  it("says when no pack has a graph", async () => {
    const pack = await packOf({ nodes: { a: [0, 0, { amenity: "cafe" }] }, ways: {} });
    const router = new Router([pack]);
    expect(pack.layer("graph")).toBeUndefined();
    expect(router.route(at(0, 0), at(1, 1), walk)).toMatchObject({ reason: "no-graph" });
    expect(router.travelTimes(at(0, 0), [at(1, 1)], walk)).toEqual([undefined]);
    expect(router.covers(at(0, 0))).toBe(false);
  });

  it("tells an end outside the packs from one far from any way", async () => {
    const router = new Router([await packOf(grid(3), [], { coverage: discShape(at(0, 0), 5000) })]);
    expect(router.route(at(9000, 0), at(0, 0), walk)).toMatchObject({ reason: "outside", end: "from" });
    expect(router.route(at(0, 0), at(4000, 0), walk)).toMatchObject({ reason: "off-network", end: "to" });
    expect([router.covers(at(4000, 0)), router.covers(at(9000, 0))]).toEqual([true, false]);
  });

  it("refuses a walk across a country", async () => {
    const { attempt, route } = await toy(
      merged(grid(2), grid(2, "f", 200_000), { ways: { "g1_0 f0_0": { highway: "primary" } } }),
    );
    expect(attempt("g0_0", "f1_1", walk)).toMatchObject({ reason: "too-long" });
    expect(route("g0_0", "f1_1", car).meters).toBeCloseTo(200_200, -2);
  });

  it("falls back on side streets when no main road spans a long drive", async () => {
    const { route } = await toy({
      nodes: { a: [0, 0], b: [40_000, 0], c: [45_000, 0], d: [90_000, 0] },
      ways: { "a b": { highway: "primary" }, "b c": street, "c d": { highway: "primary" } },
    });
    expect(route("a", "d", car).meters).toBeCloseTo(90_000, -2);
  });

  it("refuses bad input", async () => {
    const { router } = await toy(grid(2));
    expect(() => router.route({ lat: Number.NaN, lng: 0 }, at(0, 0), walk)).toThrow(GodwitError);
    expect(() => router.route(at(0, 0), at(0, 0), { mode: "fly" as Mode })).toThrow(/one of walk/);
    expect(() => router.route(at(0, 0), at(0, 0), { mode: "hike", maxGrade: 7 as Grade })).toThrow(/1 to 6/);
    expect(() => router.travelTimes(at(0, 0), [], { ...walk, maxSeconds: -1 })).toThrow(/time limit/);
  });

  it("names a damaged pack", async () => {
    const pack = await packOf(grid(3));
    const copy = saved("copy.godwit", readFileSync(pack.database.label));
    new Sqlite(copy).exec("UPDATE graph_tiles SET points = substr(points, 1, 9)").close();
    const damaged = openPackFile(copy);
    expect(() => new Router([damaged]).route(at(0, 0), at(100, 0), walk)).toThrow(/is damaged/);
    damaged.close();
  });
});

describe("travel times", () => {
  it("leaves out what is too far or cannot be reached", async () => {
    const { router } = await toy(merged(grid(9), grid(2, "i", 1500)));
    const targets = [at(300, 0), at(800, 800), at(1500, 0), at(50_000, 0), at(0, 0)];
    const meters = (maxSeconds?: number) =>
      router.travelTimes(at(0, 0), targets, { ...walk, maxSeconds }).map((travel) => travel?.meters);
    expect(meters()).toEqual([300, 1600, undefined, undefined, 0]);
    expect(meters(600)).toEqual([300, undefined, undefined, undefined, 0]);
  });

  it("answers the same over many tiles with nothing cached", async () => {
    const pack = await packOf(grid(40));
    const [cached, uncached] = [new Router([pack]), new Router([pack], { cachedEdges: 0 })];
    expect(pack.database.rows("SELECT tile FROM graph_tiles").length).toBeGreaterThan(2);
    for (const router of [cached, uncached, cached, uncached]) {
      expect(found(router.route(at(0, 0), at(3900, 3900), car)).meters).toBe(7800);
    }
  });
});

describe("directions", () => {
  const texts = async (map: ToyMap, mode: Mode) =>
    (await toy(map)).route("s", "t", { mode }).steps.map(({ text }) => text);
  const named = (name: string) => ({ ...street, name });

  it("name the turns, and pass over bends and side streets", async () => {
    const map: ToyMap = {
      nodes: {
        s: [0, 0],
        a: [0, 200],
        side: [-50, 200],
        b: [0, 400],
        c: [150, 550],
        d: [300, 400],
        t: [600, 700],
        e: [400, 300],
      },
      ways: {
        "s a": named("Alder Street"),
        "a side": street,
        "a b c d e": named("Alder Street"),
        "d t": { ...named("Birch Road"), ref: "B12" },
      },
    };
    expect(await texts(map, "car")).toEqual([
      "Head north on Alder Street.",
      "Turn left onto Birch Road (B12).",
      "Arrive at your destination.",
    ]);
    const route = (await toy(map)).route("s", "t", car);
    expect(sumBy(route.steps, ({ meters }) => meters)).toBe(route.meters);
    expect(sumBy(route.steps, ({ seconds }) => seconds)).toBe(route.seconds);
  });

  it("count only the roundabout exits that can be taken", async () => {
    const map: ToyMap = {
      nodes: {
        s: [0, -200],
        a: [0, -20],
        b: [20, 0],
        c: [0, 20],
        d: [-20, 0],
        e: [200, 0],
        n: [0, 200],
        t: [-200, 0],
      },
      ways: {
        "s a": named("Alder Street"),
        "a b c d a": { ...street, junction: "roundabout" },
        "e b": { ...street, oneway: "yes" },
        "c n": street,
        "d t": named("Birch Road"),
      },
    };
    expect((await texts(map, "car"))[1]).toBe("At the roundabout, take the second exit onto Birch Road.");
  });

  it("say which way to keep at a fork", async () => {
    const map: ToyMap = {
      nodes: { s: [0, 0], a: [0, 300], l: [-50, 600], t: [50, 600] },
      ways: { "s a": street, "a l": street, "a t": street },
    };
    expect((await texts(map, "car"))[1]).toBe("Keep right onto the road.");
  });

  it("name a pavement after its street, and mention steps", async () => {
    const map: ToyMap = {
      nodes: { s: [10, 0], a: [10, 200], b: [30, 200], t: [200, 200], p: [0, 0], q: [0, 200] },
      ways: {
        "p q": named("Alder Street"),
        "s a": { highway: "footway", footway: "sidewalk" },
        "a b": { highway: "steps" },
        "b t": { highway: "footway" },
      },
    };
    expect(await texts(map, "walk")).toEqual([
      "Head north on Alder Street.",
      "Turn right and take the steps.",
      "Continue onto the footpath.",
      "Arrive at your destination.",
    ]);
  });
});

describe("export", () => {
  const name = 'Fish & <Chips> "Lane" ]]>';
  const map: ToyMap = { nodes: { s: [0, 0], t: [100, 0] }, ways: { "s t": { ...street, name } } };

  it("writes GPX in which names stay text", async () => {
    const route = (await toy(map)).route("s", "t", walk);
    const parser = new SaxesParser();
    const [tags, texts]: [string[], string[]] = [[], []];
    parser.on("opentag", (tag) => tags.push(tag.name));
    parser.on("text", (text) => texts.push(text));
    parser.write(toGpx(route, `${name}\u0001`)).close();
    expect(texts).toEqual(expect.arrayContaining([name, `Head east on ${name}.`]));
    expect(tags.filter((tag) => tag === "trkpt")).toHaveLength(route.geometry.length);
  });

  it("writes GeoJSON with longitude first", async () => {
    const { geometry, properties } = toGeoJson((await toy(map)).route("s", "t", walk));
    expect(geometry.coordinates).toEqual([
      [0.5, 0.5],
      [0.500899, 0.5],
    ]);
    expect(properties.meters).toBe(100);
  });
});
