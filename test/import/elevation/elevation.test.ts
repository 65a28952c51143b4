import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { HgtTile } from "../../../src/import/elevation/hgt.ts";
import type { Tags } from "../../../src/pack/records.ts";
import { at, hgtBytes, packOf, saved, type ToyMap, toy } from "../../route/toy-map.ts";

const VOID = -32768;
const slope = (east: number) => 1000 + Math.max(-5000, east) / 10;
const SLOPE = hgtBytes(slope);

describe("SRTM files", () => {
  it.each([
    ["N00E000.hgt", () => SLOPE],
    ["n00e000.hgt.gz", () => gzipSync(SLOPE)],
    [
      "N00E000.SRTMGL3.hgt.zip",
      () => zipSync({ "__MACOSX/._N00E000.hgt": new Uint8Array(4), "a/N00E000.hgt": SLOPE }),
    ],
    ["N00E000.hgt", () => hgtBytes(slope, 3601)],
  ])("reads %s", (name, bytes) => {
    const { lat, lng } = at(1234, 500);
    expect(Math.abs(new HgtTile(saved(name, bytes())).heightAt(lat, lng) - 1123.4)).toBeLessThan(0.5);
  });

  it("places southern and western tiles", () => {
    expect(new HgtTile(saved("S34W071.hgt", SLOPE))).toMatchObject({ south: -34, west: -71 });
  });

  it.each([
    ["alps.hgt", SLOPE, /named for its south-west corner/],
    ["N95E000.hgt", SLOPE, /named for its south-west corner/],
    ["N00E000.hgt", SLOPE.subarray(2), /2884800 bytes, which is not an SRTM tile/],
    ["N00E000.hgt.gz", gzipSync(SLOPE).subarray(0, 99), /damaged/],
    ["N00E000.hgt.zip", zipSync({ "N00E000.hgt": SLOPE }, { level: 0 }).fill(7, 999, 1001), /damaged/],
    ["N00E000.hgt.zip", zipSync({ "readme.txt": new Uint8Array(1) }), /holds 0 .hgt files/],
  ])("refuses a bad %s", (name, bytes, message) => {
    expect(() => new HgtTile(saved(name, bytes))).toThrow(message);
  });
});

/** Three kilometres due east, with a node every 50 m; the middle one has its own tags. */
function line(tags: Tags, middle: Tags = {}): ToyMap {
  const names = Array.from({ length: 61 }, (_, i) => `n${i}`);
  const way = (from: number, to: number) => names.slice(from, to + 1).join(" ");
  return {
    nodes: Object.fromEntries(names.map((name, i) => [name, [i * 50, 0]])),
    ways: { [way(0, 20)]: tags, [way(20, 40)]: { ...tags, ...middle }, [way(40, 60)]: tags },
  };
}

async function climb(map: ToyMap, height: (east: number, north: number) => number) {
  return (await toy(map, [saved("N00E000.hgt", hgtBytes(height))])).route("n0", "n60", { mode: "walk" })
    .climb;
}

describe("heights along ways", () => {
  const path = { highway: "path" };
  const road = { highway: "secondary" };

  it("give ascent, descent, a profile and slower times uphill", async () => {
    const { route } = await toy(line(path), [saved("N00E000.hgt", SLOPE)]);
    const up = route("n0", "n60", { mode: "hike" });
    expect(up.climb?.ascent).toBeGreaterThan(285);
    expect(up.climb?.ascent).toBeLessThanOrEqual(300);
    expect(up.climb?.descent).toBe(0);
    expect(up.climb?.profile[60]).toEqual([1500, 1150]);
    for (const mode of ["hike", "bike"] as const) {
      expect(route("n0", "n60", { mode }).seconds).toBeGreaterThan(
        route("n60", "n0", { mode }).seconds * 1.3,
      );
    }
  });

  it("do not add up noise", async () => {
    const noise = (east: number, north: number) => 500 + 5 * Math.sin(east * east + north);
    expect((await climb(line(road), noise))?.ascent).toBeLessThan(5);
  });

  it.each<[Tags, number]>([
    [{ tunnel: "yes" }, 200],
    [{ bridge: "yes" }, -200],
  ])("run level with %j", async (tags, change) => {
    const ground = (east: number) => 500 + (east > 1150 && east < 1850 ? change : 0);
    expect((await climb(line(road, tags), ground))?.ascent).toBe(0);
    expect((await climb(line(road), ground))?.ascent).toBeGreaterThan(150);
  });

  it("bridge a void", async () => {
    const heights = await climb(line(path), (east) => (east > 700 && east < 2300 ? VOID : slope(east)));
    expect(heights?.descent).toBe(0);
    expect(Math.abs((heights?.profile[60]?.[1] as number) - 1150)).toBeLessThan(3);
  });

  it("are absent, and not credited, where no file has any", async () => {
    expect(await climb(line(path), () => VOID)).toBeUndefined();
    expect((await packOf(line(path), [saved("N10E010.hgt", SLOPE)])).meta.sources).toEqual([]);
    expect((await packOf(line(path), [saved("N00E000.hgt", SLOPE)])).meta.sources).toMatchObject([
      { kind: "elevation" },
    ]);
  });
});
