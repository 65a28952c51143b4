import fc from "fast-check";
import { expect, test } from "vitest";
import { findReach } from "../../src/search/reach.ts";
import { unsupportedFigures } from "../../src/text/figures.ts";

// The part in brackets is the span expected.
test.each<[string, number, string, string?]>([
  ["cafe [within 500m] of the tower", 500, "500 m"],
  ["cafe [max 500m] from here", 500, "500 m"],
  ["[no further than 400 m] from the bridge", 400, "400 m"],
  ["anything [under 1km]?", 1000, "1 km"],
  ["pub [within 1,5 km]", 1500, "1,5 km"],
  ["pub [within 1,500 metres]", 1500, "1,500 m"],
  ["bakery [half a mile] from me", 805, "half a mile"],
  ["bakery [within a quarter of a mile]", 402, "a quarter of a mile"],
  ["diner [within two miles]", 3219, "two miles"],
  ["deli, [3 blocks]", 450, "3 blocks"],
  ["bank in a [2 km radius]", 2000, "2 km"],
  ["a wood [about 20 km] from town", 30_000, "about 20 km"],
  ["sushi [ten minutes' walk] from the station", 800, "a ten minute walk", "walk"],
  ["noodles, [10 minute walk tops]", 800, "a 10 minute walk", "walk"],
  ["bar [no more than 5 minutes on foot] from us", 400, "a 5 minute walk", "walk"],
  ["bar [within an 8-min walk]", 640, "an 8 minute walk", "walk"],
  ["bar [within 5-10 minutes walking distance]", 800, "a 10 minute walk", "walk"],
  ["I [don't want to walk more than twenty five minutes]", 2000, "a twenty five minute walk", "walk"],
  ["beach [a 15 min drive] from the hotel", 15_000, "a 15 minute drive", "car"],
  ["lake [within half an hour by bike]", 8100, "half an hour's bike ride", "bike"],
  ["museum [within walking distance] of the port", 1200, "walking distance", "walk"],
])("reads %s", (marked, meters, words, mode) => {
  const question = marked.replace(/[[\]]/g, "");
  const reach = findReach(question);
  expect([reach?.meters, reach?.words, reach?.travel?.mode]).toEqual([meters, words, mode]);
  const [span] = reach?.spans ?? [];
  expect(question.slice(span?.start, span?.end).replace(/^an? /, "")).toBe(
    /\[(?:an? )?(.*)\]/.exec(marked)?.[1],
  );
});

test.each([
  "hotel with a 50 m pool",
  "a 2 hour tour",
  "a 2 hour walking tour of the old town",
  "a 3 hour walk",
  "a hike under 10 km",
  "a 5 km walk along the coast",
  "peaks up to 3000 m high",
  "the tower is 75 m",
  "beach at least 2 km from the port",
  "within 20 minutes by bus",
  "a tour under 2 hours",
  "what is the walking distance to the castle",
  "a block of flats",
  "I am hungry",
])("finds no limit in %s", (question) => {
  expect(findReach(question)).toBeUndefined();
});

test("a walk is 80 m a minute, and its words add no figure", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 240 }),
    fc.constantFrom(" min", "-minute", "mins"),
    (minutes, unit) => {
      const question = `food within ${minutes}${unit} walk`;
      const reach = findReach(question);
      expect(reach).toMatchObject({ meters: minutes * 80, travel: { seconds: minutes * 60 } });
      expect(unsupportedFigures(reach?.words ?? "", [question])).toEqual([]);
    },
  );
  fc.assert(property, { seed: 5 });
});
