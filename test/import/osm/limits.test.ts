import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { buildPack } from "../../../src/import/build.ts";
import { fileOf, hear, Sketch } from "./maps.ts";
import { block, field, pbfOf } from "./pbf-writer.ts";

const osm = (body: string) => `<osm>${body}</osm>`;
const ones = (count: number) => Buffer.alloc(count, 1);
const LONG = "a".repeat(10_001);

/** A megabyte of spaces in each of many bzip2 streams. */
const BZIP2_BOMB = Buffer.concat(
  Array(200).fill(Buffer.from("QlpoOTFBWSZTWfzIPEwAB6iQQMAAAAIACCAAMMwJqmmVJDapSQ8XckU4UJD8yDxM", "base64")),
);

test.each<[string, () => string | Uint8Array]>([
  ["16 levels of nested XML", () => `<osm>${"<a>".repeat(1e6)}`],
  ["1,000,000 characters between two XML tags", () => `<osm><node id="${"1".repeat(2e6)}`],
  ["1,000,000 characters between two XML tags", () => gzipSync(`<osm><!--${" ".repeat(2e6)}`)],
  ["100,000 nodes in one way", () => osm(`<way id="1">${'<nd ref="1"/>'.repeat(100_001)}</way>`)],
  ["100,000 nodes in one way", () => pbfOf(block([], [3, field(8, ones(100_001))]))],
  ["100,000 nodes in one way", () => pbfOf(block([], [3, field(8, ones(5e6))]))],
  [
    "50,000 members",
    () => osm(`<relation id="1">${'<member type="way" ref="1"/>'.repeat(50_001)}</relation>`),
  ],
  ["50,000 members", () => pbfOf(block([], [4, field(9, ones(50_001))]))],
  ["5,000 tags", () => osm(`<way id="1">${'<tag k="a" v="b"/>'.repeat(5001)}</way>`)],
  ["5,000 tags", () => pbfOf(block([], [3, field(2, ones(5001))]))],
  [
    "5,000 tags",
    () =>
      pbfOf(
        block(
          ["", "a"],
          [2, Buffer.concat([...[1, 8, 9].map((column) => field(column, ones(1))), field(10, ones(10_002))])],
        ),
      ),
  ],
  ["10,000 characters", () => osm(`<way id="1"><tag k="name" v="${LONG}"/></way>`)],
  [
    "10,000 characters",
    () => pbfOf(block(["", LONG], [3, Buffer.concat([field(2, ones(1)), field(3, ones(1))])])),
  ],
  ["200 times its size", () => gzipSync(osm(`<a/>${" ".repeat(1e5)}`.repeat(200)))],
  ["200 times its size", () => BZIP2_BOMB],
])("refuses more than %s (%#)", async (limit, content) => {
  await expect(hear(fileOf(content()))).rejects.toThrow(`more than ${limit}`);
});

test("a build refuses a bzip2 bomb while it is telling what the file is", async () => {
  await expect(buildPack([fileOf(BZIP2_BOMB)], `${fileOf("")}.godwit`)).rejects.toThrow("200 times its size");
});

test("entities that a file defines are not expanded", async () => {
  const laughs = `<!DOCTYPE osm [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]>${osm('<way id="1"><tag k="a" v="&b;"/></way>')}`;
  await expect(hear(fileOf(laughs))).rejects.toThrow(/damaged/);
});

test("a way at the limit is read", async () => {
  const { ways } = await hear(fileOf(pbfOf(block([], [3, field(8, ones(100_000))]))));
  expect(ways[0]?.nodeIds).toHaveLength(100_000);
});

test("trails nested ten thousand deep are followed only so far", async () => {
  const sketch = new Sketch();
  const path = sketch.way(
    [
      [0, 0],
      [900, 0],
    ],
    { highway: "path" },
  );
  let stage = path;
  for (let depth = 0; depth < 10_000; depth++)
    stage = sketch.relation([stage], { type: "route", route: "hiking" });
  const top = sketch.relation([path, stage], { type: "route", route: "hiking", name: "Deep Way" });
  const trail = (await sketch.read()).places.find(({ ref }) => ref === top);
  expect([trail?.name, trail?.length]).toEqual(["Deep Way", undefined]);
});
