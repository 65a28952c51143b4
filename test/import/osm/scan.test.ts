import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { createOSMStream } from "osm-pbf-parser-node";
import { describe, expect, test } from "vitest";
import { unpackLz4 } from "../../../src/import/osm/lz4.ts";
import { scanMap } from "../../../src/import/osm/scan.ts";
import { fileOf, hear, SAMPLE } from "./maps.ts";
import { framed, header, message } from "./pbf-writer.ts";

const CAFE = `<node id="1" lat="1" lon="2"><tag k="name" v="Café &amp; Co"/></node>`;
const PATH = `<way id="5"><nd ref="1"/><nd ref="2"/><tag k="highway" v="path"/></way>`;
const osm = (body: string) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n${body}\n</osm>\n`;

describe("PBF", () => {
  test("agrees with an independent parser on every object of the sample", async () => {
    const { nodes, ways, relations, order, info } = await hear(SAMPLE);
    const expected = { node: [] as unknown[], way: [] as unknown[], relation: [] as unknown[] };
    const lats = new Map<number, string>();
    for await (const item of createOSMStream(SAMPLE)) {
      const { type, id, tags = {}, lat, lon, refs, members } = item;
      if (type === "node") lats.set(id, lat.toFixed(7));
      if (type === "node" && Object.keys(tags).length > 0)
        expected.node.push([id, tags, lat.toFixed(7), lon.toFixed(7)]);
      if (type === "way")
        expected.way.push([id, tags, refs, refs.map((ref: number) => lats.get(ref) ?? "NaN")]);
      if (type === "relation") expected.relation.push([id, tags, members.map(Object.values)]);
    }
    const fixed = (degrees: number) => degrees.toFixed(7);
    expect(nodes.map(({ id, tags, lat, lng }) => [id, tags, fixed(lat), fixed(lng)])).toEqual(expected.node);
    expect(ways.map(({ id, tags, nodeIds, lats }) => [id, tags, nodeIds, lats.map(fixed)])).toEqual(
      expected.way,
    );
    expect(relations.map(({ id, tags, members }) => [id, tags, members.map(Object.values)])).toEqual(
      expected.relation,
    );
    expect(order).toEqual(["relation", "node", "way"]);
    expect(info.cutWays).toBe(ways.filter(({ lats }) => lats.some(Number.isNaN)).length);
    expect(info.date).toMatch(/^2019-/);
  }, 60_000);

  test("a cut file is refused", async () => {
    const bytes = readFileSync(SAMPLE);
    for (const length of [20, 1000, 300_000, bytes.length - 1]) {
      await expect(hear(fileOf(bytes.subarray(0, length)))).rejects.toThrow(/cut short or damaged/);
    }
  });

  test("oversize blocks are refused, stated or not", async () => {
    const stated = Buffer.concat([header("DenseNodes"), framed("OSMData", new Uint8Array(), 2 ** 30)]);
    await expect(hear(fileOf(stated))).rejects.toThrow(/limit of 32 MB/);
    const understated = message((pbf) => {
      pbf.writeVarintField(2, 100);
      pbf.writeBytesField(3, deflateSync(Buffer.alloc(1e6)));
    });
    await expect(
      hear(fileOf(Buffer.concat([header("DenseNodes"), framed("OSMData", understated)]))),
    ).rejects.toThrow(/damaged/);
  });

  test("a visitor's own error is not taken for damage", async () => {
    const way = () => {
      throw new TypeError("mine");
    };
    await expect(scanMap([SAMPLE], [{ way }])).rejects.toThrow(TypeError);
  });

  test("LZ4 matches may overlap what they write", () => {
    expect(Buffer.from(unpackLz4(Uint8Array.of(0x22, 97, 98, 2, 0, 0x10, 99), 9)).toString()).toBe(
      "ababababc",
    );
    expect(() => unpackLz4(Uint8Array.of(0x22, 97, 98, 3, 0, 0x10, 99), 9)).toThrow();
  });
});

describe("XML", () => {
  const clean = osm(`${CAFE}<node id="2" lat="1.5" lon="2"/>${PATH}`);

  test.each([
    ["a byte order mark, blank lines and CRLF", `\uFEFF\n${clean}\n`.replaceAll("\n", "\r\n")],
    ["gzip", gzipSync(clean)],
    [
      "ways before nodes, and repeats without tags",
      osm(
        `<way id="5"><nd ref="1"/><nd ref="2"/></way>${PATH}<node id="2" lat="1.5" lon="2"/><node id="1" lat="1" lon="2"/>${CAFE}`,
      ),
    ],
    ["positions inside the way", osm(CAFE + PATH.replace('ref="2"', 'ref="2" lat="1.5" lon="2"'))],
    [
      "an object deleted in an editor",
      clean.replace(
        "</osm>",
        `<node id="-3" action="delete" lat="1" lon="1"><tag k="a" v="b"/></node></osm>`,
      ),
    ],
  ])("reads the same with %s", async (_, content) => {
    const expected = await hear(fileOf(clean));
    expect(expected.nodes[0]?.tags.name).toBe("Café & Co");
    expect(expected.ways[0]?.lats).toEqual([1, 1.5]);
    expect(await hear(fileOf(content))).toEqual(expected);
  });

  test("a way given only by its centre lies there", async () => {
    const { ways } = await hear(fileOf(osm(PATH.replace("<nd", '<center lat="3" lon="4"/><nd'))));
    expect(ways).toMatchObject([{ id: 5, lats: [3], lngs: [4] }]);
  });

  test("finds nodes whatever their ids and order", async () => {
    const ids = fc.uniqueArray(
      fc.oneof(fc.integer({ min: -9, max: 30 }), fc.integer({ min: 1, max: 2 ** 40 })),
      { minLength: 2, maxLength: 30 },
    );
    const property = fc.asyncProperty(ids, fc.boolean(), async ([absent, ...present], sorted) => {
      const listed = sorted ? present.toSorted((a, b) => a - b) : present;
      const nodes = listed.map((id) => `<node id="${id}" lat="${present.indexOf(id)}" lon="0"/>`);
      const refs = [...present, absent, ...present].map((id) => `<nd ref="${id}"/>`);
      const { ways } = await hear(fileOf(osm(`${nodes.join("")}<way id="1">${refs.join("")}</way>`)));
      expect(ways[0]?.lats).toEqual([...present.keys(), Number.NaN, ...present.keys()]);
    });
    await fc.assert(property, { seed: 2, numRuns: 60 });
  });
});

test("overlapping files are one map, in which the newer copy wins and new objects stay apart", async () => {
  const added = `<node id="-1" lat="5" lon="5"><tag k="name" v="New"/></node>`;
  const older = fileOf(osm(`<meta osm_base="2020-01-01T00:00:00Z"/>${CAFE}${added}${PATH}`));
  const newer = fileOf(
    osm(
      `<meta osm_base="2024-01-01T00:00:00Z"/>${CAFE.replace("Co", "Sons")}<node id="2" lat="3" lon="2"/>${added}`,
    ),
  );
  const { nodes, ways, info } = await hear(older, newer, older);
  expect(nodes.map(({ tags }) => tags.name)).toEqual(["Café & Sons", "New", "New"]);
  expect(ways).toMatchObject([{ lats: [1, 3] }]);
  expect(info).toMatchObject({ cutWays: 0, date: "2020-01-01" });
});

test.each([
  ["an empty file", "", /not an OpenStreetMap extract/],
  ["a web page", "<html><body>Not found</body></html>", /not an OpenStreetMap extract/],
  ["cut XML", osm(CAFE).slice(0, -20), /cut short/],
  ["cut gzip", gzipSync(osm(CAFE.repeat(5))).subarray(0, -12), /cut short/],
  [
    "XML history",
    osm(`<node id="1" version="1" lat="1" lon="1"/><node id="1" version="2" lat="1" lon="2"/>`),
    /osmium time-filter/,
  ],
  ["PBF history", header("HistoricalInformation"), /osmium time-filter/],
  ["an unknown PBF feature", header("Holograms"), /"Holograms".*osmium cat/],
  ["o5m", Buffer.from("\xff\xe0\x04o5m2", "latin1"), /o5m.*osmium cat/],
  ["a change file", "<osmChange/>", /osmium apply-changes/],
  ["a timed-out Overpass answer", osm("<remark>runtime error: Query timed out</remark>"), /unfinished/],
])("refuses %s", async (_, content, sentence) => {
  await expect(hear(fileOf(content))).rejects.toThrow(sentence);
});

test("refuses a file that is not there", async () => {
  await expect(hear(`${SAMPLE}.missing`)).rejects.toThrow(/Cannot read/);
});
