import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { insideRings, type Ring } from "../../../src/geo/shape.ts";
import { boxOfLines, pointInside } from "../../../src/import/osm/measure.ts";
import { MemberWays } from "../../../src/import/osm/members.ts";
import { relationFootprint, wayFootprint } from "../../../src/import/osm/outlines.ts";
import { assembleRings } from "../../../src/import/osm/rings.ts";
import { FORMATS, hasShared, hear } from "./maps.ts";

/** A jagged outline around the origin. */
const stars = fc
  .array(fc.integer({ min: 1, max: 100 }), { minLength: 5, maxLength: 24 })
  .map((radii) =>
    radii.flatMap((radius, i) =>
      [Math.sin, Math.cos].map((turn) => (radius / 1e4) * turn((2 * Math.PI * i) / radii.length)),
    ),
  );

test("a ring in pieces of any order and direction comes together again", () => {
  const corners = (ring: Ring) => ring.flatMap((lat, i) => (i % 2 ? [] : [[lat, ring[i + 1] as number]]));
  const property = fc.property(stars, fc.infiniteStream(fc.nat(99)), (ring, dice) => {
    const points = corners(ring);
    const pieces = points
      .map((point, i) => ({ ends: [point, points[(i + 1) % points.length] ?? []], roll: dice.next().value }))
      .sort((a, b) => a.roll - b.roll)
      .map(({ ends, roll }) => (roll % 2 ? ends.reverse() : ends).flat());
    const { rings, unclosed } = assembleRings(pieces);
    expect([rings.map((found) => corners(found).sort()), unclosed]).toEqual([[points.sort()], []]);
    expect(assembleRings(pieces.slice(1)).rings).toEqual([]);
  });
  fc.assert(property, { seed: 3 });
});

test("the pin is inside the outline and outside its hole", () => {
  const property = fc.property(stars, (ring) => {
    const rings = [ring, ring.map((degrees) => degrees * 0.8)];
    return insideRings(rings, pointInside(rings));
  });
  fc.assert(property, { seed: 4 });
});

describe.skipIf(!hasShared)("osmcode's multipolygon grid", () => {
  interface Case {
    test_id: number;
    areas?: { default: { from_id: number; from_type: string; wkt: string }[] };
  }

  test("every valid area covers the expected ground, and no open one closes", async () => {
    const { ways, relations } = await hear(`${FORMATS}grid-all.osm`);
    const members = new MemberWays();
    for (const relation of relations) members.want(relation);
    for (const way of ways) members.offer(way);
    const footprints = new Map([
      ...ways.map((way) => [`way${way.id}`, wayFootprint(way, "area")] as const),
      ...relations.map(
        (relation) => [`relation${relation.id}`, relationFootprint(relation, members)] as const,
      ),
    ]);
    const cases: Case[] = JSON.parse(readFileSync(`${FORMATS}grid-expected.json`, "utf8"));
    const valid = cases.flatMap(({ areas }) => areas?.default ?? []).filter(({ wkt }) => wkt !== "INVALID");
    expect(valid.length).toBeGreaterThan(70);
    const wrong = valid.filter(({ from_id, from_type, wkt }) => {
      const expected = (wkt.match(/[\d. ,]{9,}/g) ?? []).map((ring) =>
        ring.split(",").flatMap((point) => point.trim().split(" ").map(Number).reverse()),
      );
      const footprint = footprints.get(from_type + from_id);
      if (!footprint?.rings || !insideRings(expected, footprint)) return true;
      const [south, west, north, east] = boxOfLines(expected);
      for (let lat = south - 0.00113; lat < north + 0.01; lat += 0.00271) {
        for (let lng = west - 0.00171; lng < east + 0.01; lng += 0.00293) {
          if (insideRings(expected, { lat, lng }) !== insideRings(footprint.rings, { lat, lng })) return true;
        }
      }
      return false;
    });
    expect(wrong.map(({ from_id }) => from_id)).toEqual([]);
    for (const id of [714900, 715900, 741900, 744900, 745900, 746900]) {
      expect(footprints.get(`relation${id}`), String(id)).toEqual(
        expect.not.objectContaining({ rings: expect.anything() }),
      );
    }
  });
});
