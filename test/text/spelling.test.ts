import fc from "fast-check";
import { expect, test } from "vitest";
import { allowedEdits, editDistance, oneEditAway, soundKey } from "../../src/text/spelling.ts";

const word = fc.string({ unit: fc.constantFrom(..."abc"), maxLength: 6 });

/** The definition, with no shortcuts. */
function slips(a: string, b: string): number {
  if (!a || !b) return a.length + b.length;
  const options = [
    slips(a.slice(1), b) + 1,
    slips(a, b.slice(1)) + 1,
    slips(a.slice(1), b.slice(1)) + Number(a[0] !== b[0]),
  ];
  if (a.length > 1 && b.length > 1 && a[0] === b[1] && a[1] === b[0])
    options.push(slips(a.slice(2), b.slice(2)) + 1);
  return Math.min(...options);
}

test("edit distance agrees with its definition, up to the limit", () => {
  fc.assert(
    fc.property(word, word, fc.nat(4), (a, b, limit) => {
      expect(editDistance(a, b, limit)).toBe(Math.min(limit + 1, slips(a, b)));
    }),
    { seed: 6, numRuns: 500 },
  );
});

test("the spellings one edit away are exactly those at distance 1", () => {
  fc.assert(
    fc.property(word, word, (a, b) => {
      const variants = oneEditAway(a);
      expect(variants.every((variant) => editDistance(a, variant, 1) === 1)).toBe(true);
      expect(variants.includes(b)).toBe(slips(a, b) === 1);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("longer words may hold more slips, and numbers none", () => {
  expect(["bar", "cafe", "pharmacy", "route66"].map(allowedEdits)).toEqual([0, 1, 2, 0]);
});

test("romanisations of one name sound the same", () => {
  expect(["prathan", "fuenf", "luz"].map(soundKey)).toEqual(["pratan", "funf", "lus"].map(soundKey));
  expect(soundKey("park")).not.toBe(soundKey("bark"));
});
