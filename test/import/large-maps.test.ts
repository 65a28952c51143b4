import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { minBy } from "../../src/base/collections.ts";
import { type Box, distance } from "../../src/geo/point.ts";
import { deepestIn, Seat } from "../../src/import/gazetteer/seat.ts";
import { gistOf, roadOf, wayFacts } from "../../src/import/graph/way-facts.ts";
import { readDump } from "../../src/import/guide/read-dump.ts";
import { linkGuide } from "../../src/import/link/link.ts";
import { mayBeListedIn, mayBeNamedIn } from "../../src/import/link/shortlist.ts";
import { clustersOf, forNearPairs, Unions } from "../../src/import/osm/clusters.ts";
import { Collector } from "../../src/import/osm/collector.ts";
import { refsOf } from "../../src/import/osm/feature.ts";
import { FeatureStore } from "../../src/import/osm/feature-store.ts";
import { gapBetween } from "../../src/import/osm/measure.ts";
import { setsOfOnePlace } from "../../src/import/osm/merge.ts";
import { mergeFeatures } from "../../src/import/osm/merge-batches.ts";
import { openMap, readMap } from "../../src/import/osm/read-map.ts";
import { scanMap } from "../../src/import/osm/scan.ts";
import { recordsIn } from "../../src/import/scratch/record-list.ts";
import { Scratch } from "../../src/import/scratch/scratch.ts";
import type { Area, Place } from "../../src/pack/records.ts";
import { hear, SAMPLE } from "./osm/maps.ts";

// Each short cut that a large map needs must give what the long way round gives.

const GUIDE = fileURLToPath(new URL("../../sample/helsinki-guide.xml", import.meta.url));

let whole: Awaited<ReturnType<typeof readMap>>;
beforeAll(async () => {
  whole = await readMap([SAMPLE]);
});

test("a map that waits on disk is the same as one in memory", async () => {
  const scratch = new Scratch(1000);
  const map = await openMap([SAMPLE], scratch);
  const places = [...recordsIn(map.places)];
  expect({ ...map, places, addresses: [...recordsIn(map.addresses)] }).toEqual(whole);
  expect(places.map((_, at) => map.places.pointAt(at))).toEqual(places.map(({ lat, lng }) => ({ lat, lng })));
  scratch.close();
});

test("merging in batches joins the features that merging them all at once does", async () => {
  const scratch = new Scratch();
  const store = new FeatureStore(scratch);
  const collector = new Collector(store, scratch);
  collector.finish((await scanMap([SAMPLE], [collector])).boxes);
  const features = () => Array.from(store.indexes(), (index) => store.at(index));
  const sets = Array.from(setsOfOnePlace(features()), (parts) => parts.flatMap(refsOf).sort());
  expect(sets.filter(({ length }) => length > 1).length).toBeGreaterThan(10);
  mergeFeatures(store);
  expect(features().map((feature) => refsOf(feature).sort())).toEqual(sets);
  scratch.close();
});

test("a guide links to the shortlisted places as it does to them all", async () => {
  const { articles } = await readDump(GUIDE);
  const tests = [mayBeNamedIn(articles), mayBeListedIn(articles)];
  const chosen = whole.places.filter((place) => tests.some((passes) => passes(place)));
  const linked = (places: Place[]) => {
    const result = linkGuide(places, articles, { coverage: whole.coverage });
    return { ...result, places: result.places.filter(({ listings, mentions }) => listings || mentions) };
  };
  expect(chosen.length).toBeLessThan(0.8 * whole.places.length);
  expect(linked(chosen).report.mentions).toBeGreaterThan(0);
  expect(linked(chosen)).toEqual(linked(whole.places));
});

test("a way's facts depend on no tag that its gist leaves out", async () => {
  const read = new Set<string>();
  for (const { tags } of (await hear(SAMPLE)).ways) {
    const road = roadOf(tags);
    const spied = new Proxy(tags, { get: (_, key: string) => read.add(key) && tags[key] });
    if (road) wayFacts(spied, road);
  }
  expect(read.size).toBeGreaterThan(40);
  expect([...read].filter((key) => gistOf({ [key]: "yes" }) === gistOf({}))).toEqual([]);
});

test("the quick search of seats finds what measuring every distance does, anywhere on Earth", () => {
  const degrees = (most: number) =>
    fc.integer({ min: -most * 1000, max: most * 1000 }).map((each) => each / 1000);
  const origin = fc.tuple(
    fc.oneof(degrees(89), fc.constant(89.5)),
    fc.oneof(degrees(180), fc.constant(179.9)),
  );
  const town = fc.tuple(
    degrees(0.4),
    fc.oneof(degrees(0.5), degrees(90)),
    fc.integer({ min: 200, max: 150_000 }),
  );
  const property = fc.property(origin, fc.array(town, { minLength: 5 }), ([lat, lng], towns) => {
    const seats = towns.map(([north, east, radius]) => {
      const at = { lat: lat + north, lng: ((lng + east + 540) % 360) - 180 };
      const area: Area = {
        ...at,
        ref: "N1",
        name: "A",
        kind: "town",
        fame: 0,
        shape: { discs: [[at.lat, at.lng, radius]] },
      };
      return new Seat(area);
    });
    const meters = (seat: Seat) => distance({ lat, lng }, seat);
    expect(seats.filter((seat) => seat.leastDistance({ lat, lng }) > meters(seat))).toEqual([]);
    const near = seats.filter((seat) => meters(seat) <= seat.radius + 8000);
    expect(deepestIn({ lat, lng }, seats, 8000)).toBe(minBy(near, (seat) => seat.remoteness(meters(seat))));
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test("the sweep finds the pairs and clusters that trying every pair does", () => {
  const step = fc.integer({ min: 0, max: 300 }).map((each) => each / 10_000);
  const corners = fc.array(fc.tuple(step, step, fc.constantFrom(0, 0, 0.004)), {
    minLength: 2,
    maxLength: 40,
  });
  const property = fc.property(fc.constantFrom(-70, 0, 45, 89), corners, (south, all) => {
    const items = all
      .map(([north, lng, size]) => ({
        lat: south + north,
        lng,
        box: [south + north, lng, south + north + size, lng + size] as Box,
      }))
      .sort((a, b) => a.lat - b.lat)
      .map((item, at) => ({ ...item, at }));
    const near = items.flatMap((a) =>
      items.slice(a.at + 1).flatMap((b) => (gapBetween(a.box, b.box) <= 600 ? [[a, b]] : [])),
    );
    const found: typeof near = [];
    forNearPairs(items, 600, (a, b) => found.push([a, b]));
    expect(found).toEqual(near);
    const unions = new Unions<(typeof items)[0]>();
    for (const [a, b] of near) unions.join(a, b);
    const members = (sets: Iterable<typeof items>) => new Set(Array.from(sets, (set) => new Set(set)));
    expect(members(clustersOf(items, 600))).toEqual(members(unions.sets(items)));
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});
