import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeMarkup, visibleText } from "../../src/text/markup.ts";

test("a citation shows as its label, and other brackets stay", () => {
  expect(visibleText("[Wikivoyage](w1) says so [sic] (really).")).toBe("Wikivoyage says so [sic] (really).");
});

test("escaped text is seen unchanged, in prose and in a label", () => {
  const tricky = fc.string({ unit: fc.constantFrom("[", "]", "(", ")", "\\", "w1", " ", "$&") });
  const property = fc.property(tricky, (text) => {
    expect(visibleText(`${escapeMarkup(text)} [${escapeMarkup(text)}](o1)`)).toBe(`${text} ${text}`);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
