import { beforeEach, describe, expect, test } from "vitest";
import { distance } from "../../../src/geo/point.ts";
import { readMap } from "../../../src/import/osm/read-map.ts";
import type { Place, Tags } from "../../../src/pack/records.ts";
import { at, SAMPLE, Sketch } from "./maps.ts";

let map: Sketch;
beforeEach(() => {
  map = new Sketch();
});
const places = async () => (await map.read()).places;
const refs = (found: Place[]) => found.map(({ ref, aliases = [] }) => [ref, ...aliases].sort()).sort();
const sorted = (...groups: string[][]) => groups.map((group) => group.toSorted()).sort();
const only = async (tags: Tags) => {
  map.node([0, 0], tags);
  return (await places())[0];
};

describe("what becomes a place", () => {
  test.each<Tags>([
    { amenity: "toilets" },
    { emergency: "fire_hydrant" },
    { man_made: "water_well" },
    { natural: "spring" },
    { leisure: "swimming_pool" },
    { highway: "bus_stop" },
    { railway: "subway_entrance" },
    { building: "yes", name: "Corn Hall" },
    { natural: "tree", "name:en": "Old Oak" },
  ])("keeps %o", async (tags) => expect(await only(tags)).toBeDefined());

  test.each<Tags>([
    { natural: "tree" },
    { highway: "street_lamp" },
    { highway: "crossing" },
    { building: "yes" },
    { leisure: "swimming_pool", access: "private" },
    { "disused:amenity": "toilets" },
    { railway: "signal", name: "N12" },
    { railway: "platform" },
  ])("leaves out %o", async (tags) => expect(await only(tags)).toBeUndefined());

  test("a small nameless pool is in a back yard", async () => {
    map.square([0, 0], 6, { leisure: "swimming_pool" });
    const large = map.square([100, 0], 25, { leisure: "swimming_pool" });
    expect(refs(await places())).toEqual([[large]]);
  });

  test("keeps a traveller's tags unchanged and drops editors' noise", async () => {
    const useful = {
      amenity: "fuel",
      toilets: "yes",
      "name:ja": "鷺",
      "payment:visa": "no",
      phone: "+1 555;+1 556",
      check_date: "2024-01",
    };
    const noise = {
      source: "survey",
      "tiger:cfcc": "A41",
      fixme: "check",
      "roof:shape": "flat",
      "name:etymology:wikidata": "Q1",
    };
    const place = await only({ name: "Heron", ...useful, ...noise });
    expect(place).toMatchObject({ name: "Heron", kinds: ["amenity/fuel"], edited: "2024-05-06" });
    expect(place?.tags).toEqual(useful);
  });

  test.each<[Tags, string, true | undefined]>([
    [{ tourism: "hotel", abandoned: "yes" }, "tourism/hotel", true],
    [{ "disused:amenity": "bar", opening_hours: "24/7", building: "yes" }, "amenity/bar", true],
    [{ shop: "vacant", "disused:shop": "bakery" }, "shop/bakery", true],
    [{ amenity: "cafe", "disused:shop": "bakery" }, "amenity/cafe", undefined],
    [{ tourism: "hotel", historic: "ruins", abandoned: "yes" }, "historic/ruins", undefined],
  ])("%o is a %s, closed: %s", async (tags, kind, closed) => {
    const place = await only({ name: "Heron", ...tags });
    expect([place?.kinds, place?.closed]).toEqual([[kind], closed]);
  });

  test("a courtyard building is pinned on its walls, and a cut park on what is there", async () => {
    map.relation([`${map.square([0, 0], 100)} outer`, `${map.square([0, 0], 80)} inner`], {
      type: "multipolygon",
      tourism: "museum",
      name: "Court",
    });
    map.relation([`${map.way([[500, 0], [600, 0], null])} outer`, "W999 outer"], {
      type: "multipolygon",
      leisure: "park",
      name: "Edge",
    });
    const { places, problems } = await map.read();
    const [court, edge] = places as [Place, Place];
    expect(distance(court, at(0, 0))).toBeGreaterThan(40);
    expect(court.extent).toBe(71);
    expect(distance(edge, at(550, 0))).toBeLessThan(1);
    expect(problems).toEqual({ "ways with missing nodes": 1, "outlines that do not close": 1 });
  });
});

describe("one real place is one place", () => {
  test("a point and its building", async () => {
    const hall = map.square([0, 0], 40, { building: "yes", name: "Corn Hall", height: "20" });
    const point = map.node([5, 5], { amenity: "theatre", name: "Corn hall", phone: "1" });
    expect(await places()).toMatchObject([
      { ref: point, aliases: [hall], kinds: ["amenity/theatre"], tags: { height: "20", phone: "1" } },
    ]);
  });

  test("a nameless point in an outline of its kind", async () => {
    const parts = [map.square([0, 0], 40, { amenity: "parking" }), map.node([0, 0], { amenity: "parking" })];
    const toilets = map.node([1, 1], { amenity: "toilets" });
    expect(refs(await places())).toEqual(sorted(parts, [toilets]));
  });

  test("the pieces of a river, pinned on the middle one", async () => {
    for (const east of [0, 1000, 2000])
      map.way(
        [
          [east, 0],
          [east + 1000, 0],
        ],
        { waterway: "river", name: "Alder" },
      );
    const [river, ...others] = await places();
    expect([others, river?.extent]).toEqual([[], 1500]);
    expect(distance(river as Place, at(1500, 0))).toBeLessThan(1);
  });

  test("but not a street and its stop, two branches, or a hotel and its restaurant", async () => {
    map.way(
      [
        [0, 0],
        [300, 0],
      ],
      { highway: "residential", name: "Mill Road" },
    );
    map.node([150, 3], { highway: "bus_stop", name: "Mill Road" });
    for (const east of [500, 510])
      map.node([east, 0], { amenity: "cafe", name: "Bean Bros", brand: "Bean Bros" });
    map.square([1000, 0], 40, { building: "yes", name: "Heron" });
    map.node([1000, 0], { tourism: "hotel", name: "Heron" });
    map.node([1005, 0], { amenity: "restaurant", name: "Heron" });
    const kinds = (await places()).map((place) => place.kinds.join());
    expect(kinds.sort()).toEqual([
      "amenity/cafe",
      "amenity/cafe",
      "amenity/restaurant",
      "highway/bus_stop",
      "highway/residential",
      "tourism/hotel",
    ]);
  });

  test("the parts of a stop, with its lines in order, apart from the station beside it", async () => {
    const name = "Quay";
    const parts = [
      map.node([0, 0], { highway: "bus_stop", name }),
      map.node([40, 10], { highway: "bus_stop", name }),
      map.node([0, 5], { public_transport: "stop_position", bus: "yes" }),
    ];
    const station = [
      map.node([60, 60], { railway: "station", name }),
      map.way(
        [
          [0, 70],
          [200, 70],
        ],
        { railway: "platform", ref: "1" },
      ),
    ];
    const next = map.node([900, 0], { highway: "bus_stop", name: "Hill" });
    const line = map.relation([`${parts[2]} stop`, `${parts[0]} platform`, `${next} platform`], {
      type: "route",
      route: "bus",
      ref: "7",
    });
    const found = await places();
    expect(refs(found)).toEqual(sorted(parts, station, [next]));
    const linesAt = (ref?: string) => found.find((place) => place.ref === ref)?.lines;
    expect(linesAt(parts[0])).toEqual([{ ref: line, mode: "bus", label: "7", order: 0 }]);
    expect([linesAt(next)?.[0]?.order, linesAt(station[0])]).toEqual([2, undefined]);
  });
});

test("a sight outranks its namesakes, even a well-known station", async () => {
  const known = { wikidata: "Q1", wikipedia: "en:Light", "name:de": "Licht", "name:fr": "Phare" };
  const sight = map.node([0, 0], { man_made: "lighthouse", name: "Old Light" });
  const station = map.node([200, 0], { railway: "station", name: "Old Light", ...known });
  const chapel = map.node([5000, 0], { amenity: "place_of_worship", name: "St Anne's" });
  const cathedral = map.node([9000, 0], {
    amenity: "place_of_worship",
    building: "cathedral",
    name: "St Anne's",
    ...known,
  });
  const fame = new Map((await places()).map((place) => [place.ref, place.fame]));
  expect(fame.get(sight)).toBeGreaterThan(fame.get(station) ?? 1);
  expect(fame.get(cathedral)).toBeGreaterThan((fame.get(chapel) ?? 1) + 0.3);
});

describe("streets and house numbers", () => {
  const street = (from: number, to: number) =>
    map.way(
      [
        [from, 0],
        [to, 0],
      ],
      { highway: "service", name: "Mill Road", surface: "sett" },
    );

  test("one place for each street of each locality", async () => {
    map.relation([`${map.square([0, 0], 1200)} outer`], {
      type: "boundary",
      boundary: "administrative",
      admin_level: "8",
      name: "Alder",
    });
    const groups = [
      [street(0, 200), street(200, 400), street(400, 600)],
      [street(600, 1400)],
      [street(9000, 9100)],
    ];
    const streets = (await places()).filter(({ name }) => name === "Mill Road");
    expect(refs(streets)).toEqual(sorted(...groups));
    expect(streets[0]).toMatchObject({ ref: groups[0]?.[1], kinds: ["highway/service"] });
    expect(streets[0]?.tags).toEqual({ highway: "service" });
  });

  test("a bridge is a place, named on its road or on a relation", async () => {
    street(0, 200);
    map.way(
      [
        [200, 0],
        [300, 0],
      ],
      { highway: "service", name: "Mill Road", bridge: "yes", "bridge:name": "Weir Bridge" },
    );
    map.relation(
      [
        `${map.way(
          [
            [0, 900],
            [80, 900],
          ],
          { bridge: "yes" },
        )} across`,
      ],
      { type: "bridge", name: "Iron Bridge" },
    );
    const bridges = (await places()).filter(({ kinds }) => kinds.includes("man_made/bridge"));
    expect(bridges.map(({ name }) => name).sort()).toEqual(["Iron Bridge", "Weir Bridge"]);
  });

  test("lists, relations and places give numbers, with the named place first", async () => {
    const address = (number: string) => ({ "addr:street": "Mill Road", "addr:housenumber": number });
    const building = map.square([0, 0], 20, { building: "yes", ...address("12;14") });
    const cafe = map.node([0, 0], { amenity: "cafe", name: "Heron", ...address("12") });
    const house = map.node([50, 0], { "addr:housenumber": "2" });
    map.relation([`${house} house`], { type: "associatedStreet", name: "Mill Road" });
    map.node([70, 0], { "addr:housenumber": "9" });
    map.node([3000, 0], { "addr:place": "Alder", "addr:housenumber": "1" });
    const { addresses, problems } = await map.read();
    const numbers = addresses.find((each) => each.street === "Mill Road")?.numbers;
    expect(numbers?.map(([number, ref]) => [number, ref])).toEqual([
      ["2", house],
      ["12", cafe],
      ["12", building],
      ["14", building],
    ]);
    expect(numbers?.[0]?.slice(2)).toEqual([0, 10.00045]);
    expect(addresses.map((each) => each.street).sort()).toEqual(["Alder", "Mill Road"]);
    expect(problems).toEqual({ "house numbers without a street": 1 });
  });
});

describe("trails", () => {
  const trail = { type: "route", route: "hiking", name: "Ridge Way" };
  const path = (from: number, to: number, tags: Tags = {}) =>
    map.way(
      [
        [from, 0],
        [to, 0],
      ],
      { highway: "path", ...tags },
    );

  test("a whole one has its length, without side trips, and its hardest grade", async () => {
    const members = [
      path(0, 1000, { sac_scale: "alpine_hiking" }),
      path(1000, 3000, { sac_scale: "hiking" }),
      `${path(3000, 4000)} excursion`,
    ];
    map.relation(members, trail);
    expect(await places()).toMatchObject([
      { kinds: ["type/route/hiking"], length: 3000, tags: { sac_scale: "alpine_hiking" } },
    ]);
  });

  test("a named path has a length too, unless it branches", async () => {
    path(0, 1000, { name: "Ridge Path", sac_scale: "mountain_hiking" });
    path(1000, 3000, { name: "Ridge Path" });
    expect(await places()).toMatchObject([{ length: 3000, tags: { sac_scale: "mountain_hiking" } }]);
    path(1000, 1500, { name: "Ridge Path" });
    expect((await places()).map(({ length }) => length)).toEqual([undefined]);
  });

  test.each<[string, () => void]>([
    ["a missing way", () => map.relation([path(0, 1000), "W999"], trail)],
    ["a missing stage", () => map.relation([path(0, 1000), "R999"], trail)],
    ["a gap", () => map.relation([path(0, 1000), path(2000, 3000)], trail)],
    ["a far longer stated distance", () => map.relation([path(0, 1000)], { ...trail, distance: "40" })],
    [
      "an end at the edge of the extract",
      () => {
        map.bounds([-2000, -2000], [1020, 2000]);
        map.relation([path(0, 1000)], trail);
      },
    ],
  ])("one with %s has no length", async (_, draw) => {
    draw();
    expect((await places()).map(({ name, length }) => [name, length])).toEqual([["Ridge Way", undefined]]);
  });
});

test("the sample has each object once, and reports its progress to the end", async () => {
  const last = new Map<string, number>();
  let ways = 0;
  const { places, source } = await readMap([SAMPLE], {
    progress: (stage, done, total) => last.set(stage, done / total),
    visitors: [{ way: () => ways++ }],
  });
  expect(
    places.filter(({ name, kinds }) => name === "Ateneum" && kinds[0] === "tourism/museum"),
  ).toHaveLength(1);
  const all = refs(places).flat();
  expect(new Set(all).size).toBe(all.length);
  expect([...last.values()]).toEqual([1, 1, 1]);
  expect(ways).toBeGreaterThan(1000);
  expect(source).toMatchObject({ kind: "map", license: "ODbL 1.0" });
}, 60_000);
