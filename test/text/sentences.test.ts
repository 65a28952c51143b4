import fc from "fast-check";
import { expect, test } from "vitest";
import { sentences } from "../../src/text/sentences.ts";

test("abbreviations, initials and decimals end no sentence", () => {
  expect(sentences('See St. Olaf by J. Smith, approx. 2.5 km away. "Is it free?" Yes!\nno heading')).toEqual([
    "See St. Olaf by J. Smith, approx. 2.5 km away.",
    '"Is it free?"',
    "Yes!",
    "no heading",
  ]);
});

test("sentences are exact parts of the text, and nothing but spaces is lost", () => {
  const unit = fc.constantFrom(
    "Go",
    "go",
    "St.",
    ".",
    "?",
    "…",
    " ",
    " ",
    "\n",
    "\r\n",
    '"',
    ")",
    "€",
    "3",
    "東",
    "。",
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => {
      const found = sentences(text);
      expect(found.every((sentence) => sentence !== "" && text.includes(sentence))).toBe(true);
      expect(found.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
    { seed: 8, numRuns: 300 },
  );
});
