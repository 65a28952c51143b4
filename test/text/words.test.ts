import fc from "fast-check";
import { expect, test } from "vitest";
import { contentStems, foldWord, nameKey, tokenize, words } from "../../src/text/words.ts";

const seed = { seed: 5, numRuns: 500 };
const pieces = [
  "a",
  "Z",
  "7",
  " ",
  "\n",
  "\u00a0",
  "\ufeff",
  ".",
  ",",
  "-",
  "'",
  "’",
  "`",
  "l'",
  "ß",
  "é",
  "e\u0301",
  "Ж",
  "東",
  "京",
  "ก",
  "ี",
  "😀",
];
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 }),
  fc.string({ unit: "grapheme" }),
);

test.each([
  ["Straße", "strasse"],
  ["Łódź", "lodz"],
  ["Ørsted", "orsted"],
  ["İncir", "incir"],
  ["Пекара", "pekara"],
  ["Ｃａｆé", "cafe"],
])("%s folds to %s", (raw, folded) => {
  expect(foldWord(raw)).toBe(folded);
});

test("apostrophes join a word, but an elided article stands alone", () => {
  expect(words("McDonald’s, l'Église, O'Neill")).toEqual(["mcdonalds", "l", "eglise", "oneill"]);
});

test("part of a name in a script without spaces is among the name's words", () => {
  expect(words("東京駅")).toEqual(expect.arrayContaining(words("東京")));
  expect(words("臺中")).toEqual(words("台中"));
});

test("one key serves every way of writing a name", () => {
  expect(
    new Set(["Saint-Étienne", "saint etienne", "SAINT  ETIENNE.", "Saint-E\u0301tienne"].map(nameKey)).size,
  ).toBe(1);
});

test("content stems leave out stop words", () => {
  expect(contentStems("Where are the swimming pools?")).toEqual(["swim", "pool"]);
});

test("words are the tokens' words, whichever path finds them", () => {
  fc.assert(
    fc.property(text, (each) => {
      expect(words(each)).toEqual(tokenize(each).map(({ word }) => word));
    }),
    seed,
  );
});

test("tokens are not empty, lie in the text and come in order", () => {
  fc.assert(
    fc.property(text, (each) => {
      let last = -1;
      for (const { word, start, end } of tokenize(each)) {
        expect(word !== "" && start > last && start < end && end <= each.length).toBe(true);
        last = start;
      }
    }),
    seed,
  );
});
