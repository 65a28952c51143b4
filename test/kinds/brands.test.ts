import { expect, test } from "vitest";
import { findBrands } from "../../src/kinds/brands.ts";
import { place } from "./places.ts";

test.each([
  ["nearest mcdonalds", ["McDonald's"]],
  ["lidl or aldi", ["Lidl", "Aldi"]],
  ["kentucky fried chicken", ["KFC"]],
  ["7 eleven near me", ["7-Eleven"]],
  ["is there a Subway here", ["Subway"]],
  ["is there a subway here", []],
  ["a table for a group, half price", []],
  ["hotels in Santander", []],
])("%s", (question, names) => {
  expect(findBrands(question).map(({ name }) => name)).toEqual(names);
});

test.each([
  ["amenity=cafe, brand:wikidata=Q37158", true],
  ["amenity=cafe, brand=Starbucks", true],
  ["amenity=fast_food, name=Starbucks Harbour Street", true],
  ["highway=residential, name=Starbucks Lane", false],
  ["amenity=cafe, name=Star Café", false],
])("%s is a Starbucks: %s", (tags, expected) => {
  expect(findBrands("starbucks")[0]?.matches(place(tags))).toBe(expected);
});
