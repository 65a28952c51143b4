import fc from "fast-check";
import { expect, test } from "vitest";
import { decodePostings, encodePostings } from "../../src/pack/postings.ts";

test("gaps are stored as varints, low bits first", () => {
  expect([...encodePostings(Uint32Array.of(0, 5, 305))]).toEqual([0, 5, 0xac, 0x02]);
});

test("any ascending ids come back as they were", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 0, max: 2 ** 32 - 1 })), (values) => {
      const ids = Uint32Array.from(values).sort();
      expect(decodePostings(encodePostings(ids), ids.length)).toEqual(ids);
    }),
    { seed: 9 },
  );
});
