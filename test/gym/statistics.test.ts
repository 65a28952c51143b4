import { expect, test } from "vitest";
import { agreementOf, holm, meanOf, medianOf, paired, shareOf } from "../../src/gym/statistics.ts";

const pairs = (both: number, first: number, second: number, neither: number): [boolean, boolean][] => [
  ...Array(both).fill([true, true]),
  ...Array(first).fill([true, false]),
  ...Array(second).fill([false, true]),
  ...Array(neither).fill([false, false]),
];

test("shares have Wilson's interval", () => {
  expect([shareOf(3, 5), shareOf(0, 10), shareOf(0, 0)].map(({ interval }) => interval)).toEqual([
    [0.2307, 0.8824],
    [0, 0.2775],
    null,
  ]);
});

test("means and medians have intervals only when there are enough values", () => {
  expect(meanOf([2, 4, 6])).toEqual({ value: 4, interval: [1.7368, 6.2632] });
  expect(medianOf(Array.from({ length: 100 }, (_, index) => 100 - index))).toEqual({
    value: 50.5,
    interval: [40, 61],
  });
  expect([meanOf([1]), medianOf([1, 2, 3, 4, 5]), medianOf([])]).toEqual([
    { value: 1, interval: null },
    { value: 3, interval: null },
    null,
  ]);
});

test("a paired test counts only the rows that differ, on a bank of any size", () => {
  // 2 × (1 + 10) / 2¹⁰
  expect(paired(pairs(50, 9, 1, 40))).toMatchObject({
    difference: 0.08,
    p: expect.closeTo(0.021484, 6),
    interval: [0.0165, 0.1403],
  });
  expect(paired(pairs(5, 0, 0, 5))?.p).toBe(1);
  expect(paired(pairs(0, 2500, 2400, 0))?.p).toBeCloseTo(0.157, 3);
});

test("Holm's correction keeps the order of the p-values", () => {
  expect(holm([0.04, 0.01, 0.03]).map((p) => p.toFixed(2))).toEqual(["0.06", "0.03", "0.06"]);
});

test("kappa discounts agreement by chance", () => {
  expect(agreementOf(pairs(20, 5, 10, 15))).toMatchObject({ share: 0.7, kappa: 0.4 });
  expect(agreementOf(pairs(9, 0, 0, 0)).kappa).toBeNull();
});
