import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findBrands } from "../../src/kinds/brands.ts";
import { findKinds, kindTerms, servesAs } from "../../src/kinds/find-kinds.ts";
import PHRASES from "../../src/kinds/generated/phrases.json" with { type: "json" };
import { findWishes } from "../../src/kinds/wishes.ts";
import { TERMS_OF } from "../../src/pack/terms.ts";
import { derivePhrases } from "../../tools/kinds/phrases.ts";
import { place } from "./places.ts";

/** Model-written and model-labelled: a kind, and a way of asking for it. */
const PHRASINGS = readFileSync(new URL("phrasings.tsv", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t") as [string, string]);

const read = (question: string) =>
  findKinds(question).map(
    ({ start, end, label, strength }) => `${question.slice(start, end)}: ${label} ${strength}`,
  );
const kindsFor = (question: string) => findKinds(question).flatMap(({ kinds }) => kinds);

describe("findKinds", () => {
  test("everyday phrasings find their kind", () => {
    const missed = PHRASINGS.filter(
      ([kind, question]) => !servesAs(place("", { kinds: [kind] }), kindsFor(question)),
    );
    expect(missed).toEqual([]);
  });

  test.each([
    ["a bar or pub", ["bar: bar 1", "pub: pub 1"]],
    ["Thai restaurants", ["restaurants: restaurant 1"]],
    ["pizza place", ["pizza place: restaurant 1"]],
    ["I need a book shop", ["book shop: bookshop 1"]],
    ["where can I wash my clothes", ["wash my clothes: laundry 0.7"]],
    ["the museum café", ["museum: museum 0.4", "café: café 1"]],
    ["hotel with a pool", ["hotel: hotel 1", "pool: swimming pool 0.4"]],
    ["can I park here", ["can I park: car park 0.7"]],
    ["a Shell station", ["station: petrol station 1"]],
    ["insect musuem", ["musuem: museum 1"]],
  ])("%s", (question, matches) => {
    expect(read(question)).toEqual(expect.arrayContaining(matches));
  });

  test.each([
    "on the south bank",
    "we go in spring",
    "can I pay cash",
    "hostile",
    "cattle",
    "so up we go",
    "constructor",
  ])("%s names no kind", (question) => expect(read(question)).toEqual([]));

  test("narrow words stay narrow, and broad ones broad", () => {
    const serves = (tags: string, question: string) => Boolean(servesAs(place(tags), kindsFor(question)));
    expect([serves("amenity=fast_food", "restaurant"), serves("amenity=fast_food", "food")]).toEqual([
      false,
      true,
    ]);
    expect([serves("tourism=hostel", "hotel"), serves("tourism=hostel", "place to stay")]).toEqual([
      false,
      true,
    ]);
    expect(serves("amenity=place_of_worship, religion=muslim", "church")).toBe(false);
    expect(serves("amenity=place_of_worship, religion=christian", "cathedral")).toBe(false);
    expect(serves("natural=water, water=wastewater", "lake")).toBe(false);
  });

  test("the generated vocabulary is up to date with the everyday table", () => {
    expect(JSON.stringify(derivePhrases()) === JSON.stringify(PHRASES)).toBe(true);
  }, 60_000);

  test("any text gives spans that are in order, apart and inside it", () => {
    const pieces = fc.constantFrom(
      ...PHRASINGS.flatMap(([, question]) => question.split(" ")),
      ..."not no or , / & free wifi 4 star thai vegan Shell KFC 美術館 constructor".split(" "),
    );
    const text = fc
      .array(fc.oneof(pieces, pieces, fc.string({ unit: "grapheme" })))
      .map((parts) => parts.join(" "));
    const property = fc.property(text, (question) => {
      for (const find of [findKinds, findWishes, findBrands]) {
        let reached = 0;
        for (const { start, end } of find(question)) {
          expect(start >= reached && end > start && end <= question.length).toBe(true);
          reached = end;
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe("servesAs", () => {
  const toilets = ["amenity/toilets"];

  test("a facility inside another place serves, and its terms find it", () => {
    const station = place("amenity=fuel, toilets=yes");
    expect(servesAs(station, toilets)).toEqual({ via: "facility", tag: "toilets" });
    expect(TERMS_OF.places(station).filter((term) => kindTerms(toilets).includes(term))).toHaveLength(1);
  });

  test("a pitch serves for each of its sports", () => {
    expect(servesAs(place("leisure=pitch, sport=soccer;tennis"), ["leisure/pitch/tennis"])).toBeDefined();
    expect(servesAs(place("shop=sports, sport=tennis"), ["leisure/pitch/tennis"])).toBeUndefined();
  });

  test("private, customers' and closed places are refused", () => {
    const refused = [
      place("amenity=toilets, access=private"),
      place("amenity=toilets, access=customers"),
      place("amenity=cafe, toilets=yes, toilets:access=customers"),
      place("amenity=cafe, toilets=no"),
      place("amenity=toilets", { closed: true }),
    ];
    expect(refused.filter((each) => servesAs(each, toilets))).toEqual([]);
    expect(servesAs(place("amenity=cafe, access=customers"), ["amenity/cafe"])).toEqual({ via: "kind" });
  });
});
