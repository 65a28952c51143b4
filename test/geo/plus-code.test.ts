import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GodwitError } from "../../src/base/errors.ts";
import { decodePlusCode, encodePlusCode, findPlusCode } from "../../src/geo/plus-code.ts";
import { distance } from "../../src/geo/point.ts";
import { anyPoint } from "./arbitraries.ts";

test("a short code is found beside its town, and completed from it", () => {
  expect(findPlusCode("where is pcqf+9r Monaco")).toEqual({
    code: "PCQF+9R",
    start: 9,
    end: 16,
    short: true,
  });
  const point = decodePlusCode("PCQF+9R", { lat: 43.73, lng: 7.42 });
  expect(distance(point, { lat: 43.7384, lng: 7.4246 })).toBeLessThan(10);
  expect(findPlusCode(`(${encodePlusCode(point)}).`)).toMatchObject({ code: "8FM9PCQF+9R", short: false });
});

test.each(["call +4923 456", "ages 25+", "2345+67", "C++ and R+R", "XXXXXXXX+XX"])(
  "no code is found in %s",
  (text) => {
    expect(findPlusCode(text)).toBeUndefined();
  },
);

test("a short code alone is refused with the remedy", () => {
  expect(() => decodePlusCode("PCQF+9R")).toThrow("add the name of its town");
});

test("a code leads back to its point, in full or short, across the antimeridian too", () => {
  const offset = fc.double({ min: -0.4, max: 0.4, noNaN: true });
  const property = fc.property(anyPoint, offset, offset, (point, north, east) => {
    const code = encodePlusCode(point);
    const near = {
      lat: Math.max(-90, Math.min(90, point.lat + north)),
      lng: ((point.lng + east + 540) % 360) - 180,
    };
    expect(distance(decodePlusCode(code), point)).toBeLessThan(10);
    expect(distance(decodePlusCode(code.slice(4), near), point)).toBeLessThan(10);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

const VECTORS = new URL("../../../shared/data/outside/plus-codes/", import.meta.url);

describe.skipIf(!existsSync(VECTORS))("the official vectors", () => {
  const rows = (name: string) =>
    readFileSync(new URL(`${name}.csv`, VECTORS), "utf8")
      .split("\n")
      .filter((line) => line && !line.startsWith("#"))
      .map((line) => line.split(","));

  test("encoding", () => {
    const encoded = rows("encoding").map(([lat, lng, , , length]) =>
      encodePlusCode({ lat: Number(lat), lng: Number(lng) }, Number(length)),
    );
    expect(encoded).toEqual(rows("encoding").map((row) => row[5]));
  });

  test("decoding", () => {
    for (const [code = "", , ...edges] of rows("decoding")) {
      const [south = 0, west = 0, north = 0, east = 0] = edges.map(Number);
      expect(decodePlusCode(code), code).toEqual({
        lat: expect.closeTo((south + north) / 2, 9),
        lng: expect.closeTo((west + east) / 2, 9),
      });
    }
  });

  test("completing short codes", () => {
    for (const [full = "", lat, lng, short = ""] of rows("shortCodeTests")) {
      expect(
        distance(decodePlusCode(short, { lat: Number(lat), lng: Number(lng) }), decodePlusCode(full)),
        short,
      ).toBeLessThan(0.001);
    }
  });

  test("validity", () => {
    const decodes = (code: string, near?: { lat: number; lng: number }) => {
      try {
        return String(Boolean(decodePlusCode(code, near)));
      } catch (error) {
        return error instanceof GodwitError ? "false" : error;
      }
    };
    for (const [code = "", valid, , full] of rows("validityTests")) {
      expect([decodes(code, { lat: 47, lng: 8 }), decodes(code)], code).toEqual([valid, full]);
    }
  });
});
