import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { boxOf } from "../../../src/geo/point.ts";
import { insideRings, pointsOf, type Ring } from "../../../src/geo/shape.ts";
import type { Footprint } from "../../../src/import/osm/feature.ts";
import { MemberWays } from "../../../src/import/osm/members.ts";
import { formOf, relationFootprint, wayFootprint } from "../../../src/import/osm/outlines.ts";
import { readMap } from "../../../src/import/osm/read-map.ts";
import { openMapFile } from "../../../src/import/osm/scan.ts";
import { FORMATS, hasShared, hear } from "./maps.ts";

/** Nodes, ways and relations, as osmium counts them. */
const COUNTS = {
  "grid-all.osm": [960, 259, 96],
  "josm-negative-ids.osm": [23, 6, 1],
  "locations-on-ways.osm.pbf": [0, 1, 1],
  "monaco-2021-lz4.osm.pbf": [25_423, 4106, 243],
  "overpass.osm": [141, 21, 0],
  "tiny-dense-zlib.osm.pbf": [3, 1, 1],
  "tiny-uncompressed-nondense.osm.pbf": [3, 1, 1],
  "tiny-uncompressed.osm.pbf": [3, 1, 1],
  "tiny.osm": [3, 1, 1],
  "tiny.osm.bz2": [1, 0, 0],
  "version-minus-1-dense.osm.pbf": [1, 0, 0],
  "version-minus-1-nondense.osm.pbf": [1, 0, 0],
  "xml-entities.osm": [1, 0, 0],
  "xml-no-data.osm": [0, 0, 0],
  "xml-unicode.osm": [5, 0, 0],
  "xml-whitespace.osm": [5, 0, 1],
};
const CONVERTED_BY = {
  "history-deleted-nodes.osh": "osmium time-filter",
  "history-deleted-nodes.osh.pbf": "osmium time-filter",
  "tiny.o5m": "osmium cat",
};

describe.skipIf(!hasShared)("other programs' files", () => {
  test("are all tried here", () => {
    const tried = [...Object.keys(COUNTS), ...Object.keys(CONVERTED_BY), "grid-expected.json"];
    expect(readdirSync(FORMATS).sort()).toEqual(tried.sort());
  });

  test.each(Object.entries(COUNTS))("%s has osmium's counts", async (name, counts) => {
    const file = await openMapFile(FORMATS + name, 0);
    const nodes = file.nodes.flatMap((block) => [...block()].flatMap(({ ids }) => [...ids]));
    file.close();
    const { ways, relations, cutWays } = (await hear(FORMATS + name)).info;
    expect([nodes.length, ways, relations, cutWays]).toEqual([...counts, 0]);
    expect((await readMap([FORMATS + name])).source.kind).toBe("map");
  });

  test.each(Object.entries(CONVERTED_BY))("%s is refused, naming %s", async (name, command) => {
    await expect(hear(FORMATS + name)).rejects.toThrow(command);
  });

  test.each(["tiny-dense-zlib", "tiny-uncompressed", "tiny-uncompressed-nondense", "locations-on-ways"])(
    "%s equals its XML twin",
    async (name) => {
      const [pbf, xml] = [await hear(`${FORMATS}${name}.osm.pbf`), await hear(`${FORMATS}tiny.osm`)];
      expect(pbf.ways).toHaveLength(1);
      // The XML has more decimals than a PBF can hold.
      const near = (degrees: number[]) => degrees.map((each) => expect.closeTo(each, 6));
      expect(pbf.ways).toEqual(
        xml.ways.map((way) => ({ ...way, lats: near(way.lats), lngs: near(way.lngs) })),
      );
      expect(pbf.relations).toEqual(xml.relations);
    },
  );

  test("LZ4 blocks hold Monaco", async () => {
    const { places } = await readMap([`${FORMATS}monaco-2021-lz4.osm.pbf`]);
    const museum = places.find(
      ({ name, kinds }) => /^Musée Océanographique/i.test(name ?? "") && /^tourism/.test(kinds[0] ?? ""),
    );
    expect(museum).toMatchObject({ lat: expect.closeTo(43.731, 2), lng: expect.closeTo(7.425, 2) });
  });

  test("characters, entities and white space keep their values", async () => {
    const tagsIn = async (name: string) =>
      (await hear(`${FORMATS}xml-${name}.osm`)).nodes.map(({ tags }) => tags);
    const letters = (await tagsIn("unicode")).map((tags) => tags.unicode_char + tags.unicode_xml);
    expect(letters).toEqual(["aa", "ää", "ボボ", "𝄞𝄞", "🛫🛫"]);
    expect((await tagsIn("entities")).flatMap(Object.values).join("")).toBe(`<>'&"`);
    expect((await tagsIn("whitespace")).flatMap(Object.values)).toEqual([
      "value with space",
      "value with\nlinefeed",
      "value with\rcarriage\rreturn",
      "value with\ttab",
      "value with unencoded linefeed",
    ]);
  });
});

interface GridArea {
  from_id: number;
  from_type: "way" | "relation";
  wkt: string;
}
interface GridCase {
  test_id: number;
  /** The grid allows a reader to join ways by position, and to repair some faults. */
  areas?: { default: GridArea[]; location?: GridArea[]; fix?: GridArea[] };
}

function ringsIn(wkt: string): Ring[] {
  return Array.from(wkt.matchAll(/\(([^()]+)\)/g), ([, points]) =>
    points.split(",").flatMap((point) => point.trim().split(" ").map(Number).reverse()),
  );
}

/** Compares insides, since one area can be divided into rings in several ways. */
function isSameArea(found: Ring[], wkt: string): boolean {
  const expected = ringsIn(wkt);
  const [south, west, north, east] = boxOf([...found, ...expected].flatMap((ring) => [...pointsOf(ring)]));
  const steps = Array.from({ length: 61 }, (_, step) => step / 61);
  return steps.every((up) =>
    steps.every((across) => {
      const point = {
        lat: south + (up + 0.00731) * (north - south),
        lng: west + (across + 0.00413) * (east - west),
      };
      return insideRings(found, point) === insideRings(expected, point);
    }),
  );
}

test.skipIf(!hasShared)("multipolygons are those that the OSM test grid expects", async () => {
  const { ways, relations } = await hear(`${FORMATS}grid-all.osm`);
  const members = new MemberWays();
  for (const relation of relations) members.want(relation);
  for (const way of ways) members.offer(way);
  const footprints = new Map<string, Footprint | undefined>([
    ...ways.map((way) => [`way ${way.id}`, wayFootprint(way, formOf(way))] as const),
    ...relations.map((each) => [`relation ${each.id}`, relationFootprint(each, members)] as const),
  ]);
  const cases: GridCase[] = JSON.parse(readFileSync(`${FORMATS}grid-expected.json`, "utf8"));
  const verdicts: Record<string, number[]> = {};
  for (const { test_id: id, areas } of cases) {
    for (const { from_type: type, from_id: ref, wkt } of areas?.default ?? []) {
      const footprint = footprints.get(`${type} ${ref}`);
      const rings = footprint?.rings;
      const repairs = [...(areas?.location ?? []), ...(areas?.fix ?? [])].filter(
        (area) => area.wkt !== "INVALID",
      );
      const isRight = rings && isSameArea(rings, wkt) && insideRings(ringsIn(wkt), footprint);
      const ofInvalid = !rings
        ? "refused"
        : repairs.some((area) => isSameArea(rings, area.wkt))
          ? "repaired"
          : "tolerated";
      const verdict = wkt === "INVALID" ? ofInvalid : isRight ? "right" : "wrong";
      verdicts[verdict] = [...(verdicts[verdict] ?? []), id];
    }
  }
  expect(verdicts.wrong).toBeUndefined();
  expect([verdicts.right.length, verdicts.repaired.length, verdicts.refused.length]).toEqual([76, 15, 8]);
  // Rings that cross, overlap or are doubled are invalid, but still say where the place is.
  expect(verdicts.tolerated).toEqual([710, 740, 768, 771, 773, 791, 792]);
});
