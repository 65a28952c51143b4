import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { GodwitError } from "../../../src/base/errors.ts";
import { isOnEarth } from "../../../src/geo/point.ts";
import { buildPack } from "../../../src/import/build.ts";
import { HgtTile } from "../../../src/import/elevation/hgt.ts";
import { unpackLz4 } from "../../../src/import/osm/lz4.ts";
import { readMap } from "../../../src/import/osm/read-map.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { scratchFolder } from "../scratch.ts";
import { Sketch, type Spot } from "./maps.ts";
import { block, framed, header, message, pbfOf } from "./pbf-writer.ts";

/** `GODWIT_FUZZ=50` runs fifty times as many cases, from another seed. */
const EFFORT = Number(process.env.GODWIT_FUZZ) || 1;
const runs = (count: number) => ({ seed: EFFORT, numRuns: count * EFFORT, endOnFailure: true });
const TIMEOUT = 60_000 * EFFORT;
const file = scratchFolder();

/** Copies with bytes changed, put in, taken out or repeated, or the end cut off. */
function damaged(clean: Uint8Array) {
  const edit = fc.tuple(
    fc.noBias(fc.nat(clean.length - 1)),
    fc.constantFrom("change", "change", "change", "change", "insert", "remove", "repeat", "cut"),
    fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff, ...Buffer.from('-<>"9e'))),
  );
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    let bytes = Buffer.from(clean);
    for (const [at, how, byte] of edits) {
      const rest = {
        change: at + 1,
        insert: at,
        remove: at + 1 + (byte % 8),
        repeat: Math.max(0, at - byte),
        cut: Infinity,
      }[how];
      const put = how === "change" || how === "insert" ? [byte] : [];
      bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(rest)]);
    }
    return bytes;
  });
}

/** Every case is read or refused in a sentence, and the cases must include both. */
async function fuzz<T>(
  cases: fc.Arbitrary<T>,
  count: number,
  read: (input: T) => Promise<unknown> | unknown,
) {
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(cases, async (input) => {
    try {
      await read(input);
      outcomes.add("read");
    } catch (error) {
      if (!(error instanceof GodwitError)) throw error;
      expect(error.message).toMatch(/^[^\n]+\.$/);
      outcomes.add("refused");
    }
  });
  await fc.assert(property, runs(count));
  expect([...outcomes].sort()).toEqual(["read", "refused"]);
}

async function readAsMap(bytes: Uint8Array) {
  const { places } = await readMap([file("map", bytes)]);
  expect(places.filter((place) => !isOnEarth(place))).toEqual([]);
}

const element = (
  numbers: Record<number, number>,
  lists: Record<number, number[]>,
  deltas: Record<number, number[]>,
) =>
  message((pbf) => {
    for (const [key, value] of Object.entries(numbers)) pbf.writeVarintField(Number(key), value);
    for (const [key, values] of Object.entries(lists)) pbf.writePackedVarint(Number(key), values);
    for (const [key, values] of Object.entries(deltas)) pbf.writePackedSVarint(Number(key), values);
  });
/** A café, a plain node, and a park that is a way and a multipolygon. */
const BLOCK = block(
  ["", "amenity", "cafe", "name", "Heron", "leisure", "park", "type", "multipolygon", "outer"],
  [2, element({}, { 10: [1, 2, 3, 4, 0, 0, 0] }, { 1: [1, 1, 1], 8: [471e6, 9000, 0], 9: [95e6, 0, 9000] })],
  [1, element({ 1: 8, 8: 942e6, 9: 190e6 }, { 2: [1], 3: [2] }, {})],
  [3, element({ 1: 5 }, { 2: [5], 3: [6] }, { 8: [1, 1, 1, -2] })],
  [4, element({ 1: 6 }, { 2: [7, 5, 3], 3: [8, 6, 4], 8: [9], 10: [1] }, { 9: [5] })],
);
const packedPbf = (field: number, bytes: Uint8Array) => {
  const blob = message((pbf) => {
    pbf.writeVarintField(2, BLOCK.length);
    pbf.writeBytesField(field, bytes);
  });
  return Buffer.concat([header("DenseNodes"), framed("OSMData", blob)]);
};
const XML = readFileSync(shippedFile("test/fixtures/tiny/map.osm"));
const CLEAN = {
  "a raw PBF": pbfOf(BLOCK),
  "a zlib PBF": packedPbf(3, deflateSync(BLOCK)),
  "an LZ4 PBF": packedPbf(6, Buffer.from([0xf0, BLOCK.length - 15, ...BLOCK])),
  XML,
};

test.each(Object.entries(CLEAN))(
  "%s with damage is read or refused",
  async (_, clean) => {
    expect((await readMap([file("clean", clean)])).places.length).toBeGreaterThan(1);
    await fuzz(damaged(clean), 200, readAsMap);
  },
  TIMEOUT,
);

test(
  "compressed XML with damage is read or refused",
  async () => {
    const clean = gzipSync(XML);
    await fuzz(fc.oneof({ arbitrary: damaged(clean), weight: 9 }, fc.constant(clean)), 60, readAsMap);
  },
  TIMEOUT,
);

test(
  "any bytes as an element are read or refused",
  async () => {
    const group = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.uint8Array({ maxLength: 40 }));
    await fuzz(group, 200, (each) => readAsMap(pbfOf(block(["a"], each))));
  },
  TIMEOUT,
);

test(
  "any bytes as an LZ4 block give the size stated, or an error",
  () => {
    const property = fc.property(damaged(Uint8Array.of(0x2f, 97, 98, 2, 0, 255, 3, 0x10, 99)), (bytes) => {
      try {
        return unpackLz4(bytes, 280).length === 280;
      } catch (error) {
        return error instanceof RangeError;
      }
    });
    fc.assert(property, runs(2000));
  },
  TIMEOUT,
);

const KEYS =
  `name name:en amenity shop place natural highway railway route type boundary admin_level building leisure
  landuse waterway barrier oneway maxspeed access surface sac_scale population ele layer restriction addr:street
  addr:housenumber addr:country opening_hours public_transport ref distance duration cuisine brand wikidata constructor
  __proto__`.split(/\s+/);
const VALUES = [
  ...`yes no -1 0 2 8 1e999 NaN Heron cafe town island country coastline water path primary ferry hiking bus platform
    multipolygon boundary administrative restriction no_left_turn constructor __proto__ toString`.split(
    /\s+/,
  ),
  ...["", " ", ";", "\u202e🛫"],
];
const BASES = [
  ...["highway=primary", "highway=path", "route=ferry", "natural=coastline", "natural=water", "amenity=cafe"],
  ...[
    "place=town",
    "type=multipolygon",
    "type=route route=hiking",
    "type=route route=bus",
    "type=restriction",
  ],
  "type=boundary boundary=administrative admin_level=8",
];

test(
  "a well-formed map of nonsense is built or refused",
  async () => {
    const tags = fc
      .tuple(
        fc.constantFrom(...BASES),
        fc.array(fc.tuple(fc.constantFrom(...KEYS), fc.constantFrom(...VALUES)), { maxLength: 6 }),
      )
      .map(([base, odd]) =>
        Object.fromEntries([...`name=Heron ${base}`.split(" ").map((tag) => tag.split("=")), ...odd]),
      );
    const spot = fc.tuple(fc.nat(3), fc.nat(3)).map(([east, north]): Spot => [300 * east, 300 * north]);
    const member = fc.tuple(
      fc.nat(),
      fc.constantFrom("", "outer", "inner", "from", "via", "to", "stop", "constructor"),
    );
    const map = fc.record({
      nodes: fc.array(fc.tuple(spot, tags), { maxLength: 8 }),
      ways: fc.array(fc.tuple(fc.array(fc.option(spot), { maxLength: 6 }), fc.boolean(), tags), {
        maxLength: 10,
      }),
      relations: fc.array(fc.tuple(fc.array(member, { maxLength: 5 }), tags), { maxLength: 6 }),
    });
    const cases = fc.oneof(
      { arbitrary: fc.noBias(map), weight: 5 },
      fc.constant({ nodes: [], ways: [], relations: [] }),
    );
    await fuzz(cases, 30, async ({ nodes, ways, relations }) => {
      const sketch = new Sketch();
      const refs = ["W999", ...nodes.map((node) => sketch.node(...node))];
      for (const [spots, closes, own] of ways)
        refs.push(sketch.way([...spots, ...spots.slice(0, Number(closes))], own));
      for (const [members, own] of relations)
        refs.push(
          sketch.relation(
            members.map(([pick, role]) => `${refs[pick % refs.length]} ${role}`),
            own,
          ),
        );
      await buildPack([sketch.file()], file("nonsense.godwit"));
    });
  },
  TIMEOUT,
);

const HEIGHTS = Buffer.alloc(2 * 1201 ** 2, Uint8Array.of(1, 44));

test.each([
  ["N47E009.hgt", HEIGHTS],
  ["N47E009.hgt.gz", gzipSync(HEIGHTS)],
  ["N47E009.hgt.zip", zipSync({ "N47E009.hgt": HEIGHTS }, { mtime: "2020-01-01" })],
])(
  "%s with damage is read or refused",
  async (name, clean) => {
    await fuzz(fc.oneof({ arbitrary: damaged(clean), weight: 9 }, fc.constant(clean)), 60, (bytes) => {
      const tile = new HgtTile(file(name, bytes));
      // A plain tile has no checksum, so its damage cannot be seen. An archive's must be.
      if (clean === HEIGHTS) expect(tile.heightAt(47, 10)).not.toBeGreaterThan(9000);
      else
        expect([47, 47.3, 47.7, 48].map((lat) => Math.round(tile.heightAt(lat, 9.5)))).toEqual([
          300, 300, 300, 300,
        ]);
    });
  },
  TIMEOUT,
);
