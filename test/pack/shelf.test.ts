import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { boxesAround, distance } from "../../src/geo/point.ts";
import { writePack } from "../../src/import/pack/writer.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import type { Pack } from "../../src/pack/pack.ts";
import type { Place } from "../../src/pack/records.ts";
import { idsIn, type Shelf } from "../../src/pack/shelf.ts";
import { TERMS_OF, term } from "../../src/pack/terms.ts";
import { anyPoint, pointNear } from "../geo/arbitraries.ts";
import { scratchFolder } from "../import/scratch.ts";

const seed = { seed: 10, numRuns: 40 };
const KINDS = ["amenity/cafe", "amenity/restaurant/thai", "shop/bakery"];
const somewhere = fc.oneof(anyPoint, pointNear({ lat: 60, lng: 25 }), pointNear({ lat: -17, lng: 180 }));
const places: Place[] = fc.sample(somewhere, { seed: 11, numRuns: 3000 }).map((point, at) => ({
  ...point,
  ref: `N${at}`,
  name: `Café ${at % 7 ? "Heron" : "Ørsted"} ${at}`,
  kinds: [KINDS[at % 3] as string],
  tags: at % 5 ? {} : { cuisine: "Coffee Shop;cake" },
  fame: 0,
}));
const refs = (records: Iterable<Place>) => Array.from(records, ({ ref }) => ref).sort();

const file = scratchFolder();
let pack: Pack;
let shelf: Shelf<Place>;
beforeAll(async () => {
  await writePack(file("places.godwit"), async (writer) => {
    await writer.addShelf("places", places);
    await writer.addShelf("pages", []);
    return { name: "places", built: "2026-01-01T00:00:00Z", sources: [] };
  });
  pack = openPackFile(file("places.godwit"));
  shelf = pack.shelf("places") as Shelf<Place>;
});
afterAll(() => pack.close());

test("every record comes back unchanged, by walking and by id", () => {
  const walked = [...shelf];
  expect(new Map(walked.map((place) => [place.ref, place]))).toEqual(
    new Map(places.map((place) => [place.ref, place])),
  );
  expect(walked.map((_, id) => shelf.record(id))).toEqual(walked);
});

test("a shelf with no records is no layer", () => {
  expect(pack.shelf("pages")).toBeUndefined();
});

test.each([
  [term.nameWord("orsted"), 429],
  [term.kind("amenity"), 2000],
  [term.kind("amenity/restaurant"), 1000],
  [term.tag("cuisine", "coffee_shop"), 600],
  [term.text("cake"), 600],
  [term.nameWord("absent"), 0],
])("%s finds the %d records that hold it", (wanted, count) => {
  expect(shelf.idsOfEach([wanted, "nheron", wanted]).get(wanted)).toHaveLength(count);
  expect(shelf.ids(wanted)).toHaveLength(count);
  expect(refs(shelf.withTerm(wanted))).toEqual(
    refs(places.filter((place) => TERMS_OF.places(place).includes(wanted))),
  );
});

test("terms are listed with their counts", () => {
  expect(shelf.knownTerms(["norsted", "n'; DROP TABLE meta"])).toEqual([["norsted", 429]]);
  expect(shelf.termsStartingWith("kshop")).toEqual(["kshop", "kshop/bakery"]);
  expect(shelf.termsStartingWith("kshop", 6, 20)).toEqual(["kshop/bakery"]);
});

test("a small shelf lists the same terms once it holds them in memory", async () => {
  await writePack(file("small.godwit"), async (writer) => {
    await writer.addShelf("places", places.slice(0, 8));
    return { name: "small", built: "2026-01-01T00:00:00Z", sources: [] };
  });
  const small = openPackFile(file("small.godwit"));
  const few = small.shelf("places") as Shelf<Place>;
  for (let round = 0; round < 50; round++) {
    expect(few.knownTerms(["norsted", "nabsent", "nheron", "norsted"])).toEqual([
      ["nheron", 6],
      ["norsted", 2],
    ]);
  }
  expect([few.ids("ncafe").length, few.ids("nabsent").length]).toEqual([8, 0]);
  small.close();
});

test("the ranges of a box hold every record in it", () => {
  fc.assert(
    fc.property(somewhere, fc.nat(500_000), (center, meters) => {
      const cafes = shelf.ids(term.kind("amenity/cafe"));
      const found = shelf.rangesIn(boxesAround(center, meters)).flatMap((range) => [...idsIn(cafes, range)]);
      const isNear = (place: Place) => distance(center, place) <= meters && place.kinds[0] === "amenity/cafe";
      expect(refs(found.map((id) => shelf.record(id)).filter(isNear))).toEqual(refs(places.filter(isNear)));
      const around = shelf.withTerm(term.kind("amenity/cafe"), boxesAround(center, meters));
      expect(refs(around.filter(isNear))).toEqual(refs(places.filter(isNear)));
    }),
    seed,
  );
});

test("nearest gives what a full scan would, in order", () => {
  fc.assert(
    fc.property(somewhere, fc.nat(8_000_000), fc.subarray(KINDS), (center, limit, kinds) => {
      const found = shelf.nearest(center, limit, kinds.length > 0 ? kinds.map(term.kind) : undefined);
      const expected = places
        .filter((place) => kinds.length === 0 || kinds.includes(place.kinds[0] as string))
        .map((place) => distance(center, place))
        .filter((meters) => meters <= limit);
      expect(Array.from(found, ({ meters }) => Math.round(meters))).toEqual(
        expected.sort((a, b) => a - b).map(Math.round),
      );
    }),
    seed,
  );
});
