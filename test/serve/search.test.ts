import { beforeAll, expect, test } from "vitest";
import { SearchInput } from "../../src/serve/inputs.ts";
import { type Operations, openOperations } from "../../src/serve/operations.ts";
import { at, CENTER, NOON, townPack } from "./town.ts";

const pack = townPack();
let operations: Operations;
beforeAll(async () => {
  operations = await openOperations([pack], () => {});
});

const search = (query: string, options = {}) => operations.search({ query, now: NOON, ...options });
const verdicts = async (query: string, options = {}) =>
  (await search(query, options)).places.map(({ name, checks = [] }) => [
    name,
    ...checks.map((c) => c.verdict),
  ]);

test("looks around a landmark by name, and measures from it", async () => {
  const { places, near } = await search("pharmacy", { near: "Kingfisher Museum", at: CENTER });
  expect(near?.name).toBe("Kingfisher Museum");
  expect(places.map(({ name, meters }) => [name, meters])).toEqual([
    ["Wagtail Pharmacy", 100],
    ["Dipper Pharmacy", 1100],
  ]);
});

test("keeps to a radius, and says when nothing is inside it", async () => {
  expect(await verdicts("pharmacy", { near: at(0, 0), radiusMeters: 500 })).toEqual([["Dipper Pharmacy"]]);
  expect(await verdicts("Wagtail Pharmacy", { at: CENTER, radiusMeters: 500 })).not.toContainEqual([
    "Wagtail Pharmacy",
  ]);
  expect(await search("pharmacy", { at: CENTER, radiusMeters: 50 })).toMatchObject({
    places: [],
    note: "Nothing in the packs fits all of that.",
  });
});

test.each([{ at: CENTER }, { near: "Alderford" }, { near: "Heron Bakery" }])(
  "lists what fits, then what may, and never what does not: %j",
  async (where) => {
    expect(await verdicts("cafe", { ...where, needs: ["wheelchair accessible", "open now"] })).toEqual([
      ["Café Curlew", "met", "met"],
      ["Café Bittern", "unknown", "unknown"],
    ]);
  },
);

test("holds to conditions in the query itself, and to another day's hours", async () => {
  const found = await verdicts("wheelchair accessible cafe", {
    at: CENTER,
    needs: ["open on Sunday at 9:00"],
  });
  expect(found).toEqual([
    ["Café Plover", "met", "met"],
    ["Café Bittern", "unknown", "unknown"],
  ]);
});

test("never calls a need met that it did not wholly understand", async () => {
  const needs = ["has a resident parrot", "wheelchair accessible planetarium"];
  expect(await verdicts("Café Curlew", { needs, limit: 1 })).toEqual([["Café Curlew", "unknown", "unknown"]]);
});

test("lists a place asked for by name even when it fails a need", async () => {
  const { places } = await search("Kingfisher Museum", { needs: ["open now"] });
  expect(places[0].checks).toEqual([
    { need: "open now", verdict: "unmet", says: expect.stringMatching(/^It is closed now/) },
  ]);
});

test("says why it cannot search", async () => {
  expect(await search("nearest pharmacy")).toMatchObject({
    places: [],
    note: expect.stringMatching(/^Where/),
  });
  await expect(search("cafe", { near: "Xqzvort" })).rejects.toThrow('cannot place "Xqzvort"');
  await expect(search("cafe", { radiusMeters: 100 })).rejects.toThrow("A radius needs a centre");
  await expect(search("cafe", { needs: [" "] })).rejects.toThrow("at most 10 needs");
});

test("takes the largest input that the API promises to", async () => {
  const needs = Array(10).fill("vegan".padStart(100, "a "));
  const input = { query: "cafe".padStart(1000, "a "), at: CENTER, radiusMeters: 50_000, needs, limit: 50 };
  await expect(operations.search(SearchInput.parse(input))).resolves.toHaveProperty("places");
});

test("takes a bare kind for the kind, even when a village has its name", async () => {
  const { places } = await search("Bar", { at: CENTER });
  expect(places.map(({ name }) => name)).toEqual(["The Teal"]);
});
