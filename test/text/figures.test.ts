import fc from "fast-check";
import { expect, test } from "vitest";
import { figuresIn, unsupportedFigures } from "../../src/text/figures.ts";

test("figures are read whole, without the punctuation around them", () => {
  expect(figuresIn("€2.50, 1,200 m. Open 09:00-12:00,14:00-18:00 since 1990.")).toEqual([
    "2.50",
    "1,200",
    "09:00",
    "12:00",
    "14:00",
    "18:00",
    "1990",
  ]);
});

test("part of a figure does not support it", () => {
  expect(unsupportedFigures("5 rooms, 5 floors, 30 beds", ["150 m", "2.5 km", "at 10:30"])).toEqual([
    "5",
    "30",
  ]);
  expect(unsupportedFigures("It is 75 m high and costs €5.", ["height=75", "5€"])).toEqual([]);
});

test("a number is supported exactly when the evidence has it", () => {
  const property = fc.property(fc.nat(300), fc.array(fc.nat(300), { size: "large" }), (number, known) => {
    expect(unsupportedFigures(`It has ${number}.`, [known.join(", ")]).length === 0).toBe(
      known.includes(number),
    );
  });
  fc.assert(property, { seed: 1 });
});
