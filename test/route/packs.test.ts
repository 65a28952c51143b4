import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Router } from "../../src/route/router.ts";
import { at, folder, found, packFromFile, packOf, type ToyMap } from "./toy-map.ts";

const street = { highway: "residential" };
const car = { mode: "car" } as const;

/** A one-way main road crosses the border at 250 m, with a side street on each side of it. */
const whole: ToyMap = {
  nodes: { a: [0, 0], b: [200, 0], c: [300, 0], d: [900, 0], s: [200, -300], t: [300, 300], u: [900, 300] },
  ways: { "a b c d": { ...street, oneway: "yes" }, "s b": street, "c t": street, "d u t": street },
};

/** Keeps the ways that have a node on one side: whole, or without their other nodes. */
function cut({ nodes, ways, relations }: ToyMap, isWest: boolean, wholeWays: boolean): ToyMap {
  const isInside = (name: string) => (nodes[name]?.[0] as number) < 250 === isWest;
  const kept = Object.entries(ways).filter(([way]) => way.split(" ").some(isInside));
  const used = new Set(kept.flatMap(([way]) => way.split(" ")));
  const keptNodes = Object.entries(nodes).filter(([name]) => (wholeWays ? used.has(name) : isInside(name)));
  return { nodes: Object.fromEntries(keptNodes), ways: Object.fromEntries(kept), relations };
}

describe("routes across packs", () => {
  it.each([true, false])("join at the border (ways kept whole: %s)", async (wholeWays) => {
    const packs = [await packOf(cut(whole, true, wholeWays)), await packOf(cut(whole, false, wholeWays))];
    for (const router of [new Router(packs), new Router(packs.toReversed())]) {
      expect(found(router.route(at(200, -300), at(300, 300), car)).meters).toBe(700);
      expect(found(router.route(at(300, 300), at(200, -300), { mode: "walk" })).meters).toBe(700);
      expect(router.route(at(300, 300), at(200, -300), car).found).toBe(false);
    }
  });

  it("obey a restriction that only one of them holds", async () => {
    const members: [string, string][] = [
      ["from", "a b c d"],
      ["via", "c"],
      ["to", "c t"],
    ];
    const map = {
      ...whole,
      relations: [{ tags: { type: "restriction", restriction: "no_left_turn" }, members }],
    };
    const router = new Router([await packOf(cut(map, true, true)), await packOf(cut(map, false, true))]);
    expect(found(router.route(at(200, -300), at(300, 300), car)).meters).toBe(1900);
  });

  it("believe the newer of two packs that overlap", async () => {
    const older = await packOf(whole, [], { built: "2020-01-01T00:00:00Z" });
    const newer = await packOf({
      ...whole,
      ways: { ...whole.ways, "c t": { ...street, motor_vehicle: "no" } },
    });
    for (const packs of [
      [older, newer],
      [newer, older],
    ]) {
      expect(found(new Router(packs).route(at(200, -300), at(300, 300), car)).meters).toBe(1900);
    }
  });
});

const PORTO = fileURLToPath(new URL("../../../shared/data/osm/porto.osm.pbf", import.meta.url));

describe.skipIf(!existsSync(PORTO) || spawnSync("osmium", ["--version"]).error)(
  "a real extract cut in two",
  () => {
    it("routes as the whole does", async () => {
      const half = (box: string) => {
        const path = join(folder, `${box}.osm.pbf`);
        execFileSync("osmium", ["extract", "-b", box, PORTO, "-o", path]);
        return packFromFile(path);
      };
      const one = new Router([await packFromFile(PORTO)]);
      const two = new Router([await half("-9,41,-8.611,42"), await half("-8.611,41,-8,42")]);
      const share = fc.noBias(fc.nat(1000)).map((thousandths) => thousandths / 1000);
      const pairs = fc.sample(fc.tuple(share, share, share, share), { seed: 1, numRuns: 40 });
      for (const mode of ["walk", "bike", "car"] as const) {
        const agreeing = pairs.filter(([a, b, c, d]) => {
          const from = { lat: 41.143 + a * 0.01, lng: -8.619 + b * 0.007 };
          const to = { lat: 41.143 + c * 0.01, lng: -8.61 + d * 0.007 };
          return (
            Math.abs(
              found(two.route(from, to, { mode })).seconds / found(one.route(from, to, { mode })).seconds - 1,
            ) < 0.02
          );
        });
        // A square or a restriction that the cut runs through can be whole in neither half.
        expect(agreeing.length).toBeGreaterThanOrEqual(39);
      }
    });
  },
);
