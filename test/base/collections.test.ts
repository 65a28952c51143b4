import fc from "fast-check";
import { expect, test } from "vitest";
import { addTo, lowerBound, maxBy, minBy, sortedBy, sumBy, unique } from "../../src/base/collections.ts";

const seed = { seed: 1 };
const numbers = fc.array(fc.integer({ min: -20, max: 20 }));

test("lowerBound counts the smaller values", () => {
  fc.assert(
    fc.property(numbers, fc.integer({ min: -25, max: 25 }), (values, value) => {
      const sorted = values.toSorted((a, b) => a - b);
      expect(lowerBound(sorted, value)).toBe(values.filter((each) => each < value).length);
    }),
    seed,
  );
});

test("lowerBound looks no further than the length that it is given", () => {
  expect(lowerBound([1, 5, 0, 0], 9, 2)).toBe(2);
});

test("sortedBy is stable, and maxBy and minBy take the earliest on a tie", () => {
  fc.assert(
    fc.property(numbers, (values) => {
      const items = values.map((value, at) => ({ value, at }));
      const rising = items.toSorted((a, b) => a.value - b.value || a.at - b.at);
      const falling = items.toSorted((a, b) => b.value - a.value || a.at - b.at);
      expect(sortedBy(items, ({ value }) => value)).toEqual(rising);
      expect(minBy(items, ({ value }) => value)).toBe(rising[0]);
      expect(maxBy(items, ({ value }) => value)).toBe(falling[0]);
    }),
    seed,
  );
});

test("addTo, sumBy and unique keep the order of arrival", () => {
  const byLength = new Map<number, string[]>();
  for (const word of ["tram", "bus", "boat"]) addTo(byLength, word.length, word);
  expect([...byLength.values()]).toEqual([["tram", "boat"], ["bus"]]);
  expect(sumBy(byLength.keys(), (length) => length)).toBe(7);
  expect(unique([3, 1, 3, 2, 1])).toEqual([3, 1, 2]);
});
