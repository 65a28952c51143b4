import { afterAll, expect, test } from "vitest";
import type { Point } from "../../../src/geo/point.ts";
import { distanceToShape } from "../../../src/geo/shape.ts";
import { chooseArticles } from "../../../src/import/choose-articles.ts";
import { makeAtlas } from "../../../src/import/gazetteer/atlas.ts";
import { namesInLead } from "../../../src/import/gazetteer/lead-names.ts";
import { WorldGazetteer } from "../../../src/import/gazetteer/world-gazetteer.ts";
import type { Article } from "../../../src/import/guide/article.ts";
import type { Area, AreaKind } from "../../../src/pack/records.ts";

const world = new WorldGazetteer();
afterAll(() => world.close());

type Position = [lat: number, lng: number];
const point = ([lat, lng]: Position): Point => ({ lat, lng });
const urlOf = (title: string) => `https://guide.example/wiki/${title.replaceAll(" ", "_")}`;

interface Sketch {
  at?: Position;
  kind?: AreaKind;
  lead?: string;
  parent?: string;
  listings?: [type: string, ...Position][];
}

function atlasOf(sketches: Record<string, Sketch>) {
  const articles = Object.entries(sketches).map(
    ([title, { at, kind, lead, parent, listings = [] }]): Article => {
      const url = urlOf(title);
      const position = at ? point(at) : { lat: 0, lng: 0, unlocated: true as const };
      return {
        page: { url, title, site: "Guide", license: "", lead, parent: parent && urlOf(parent), ...position },
        areaKind: kind ?? (at && "town"),
        listings: listings.map(([type, lat, lng]) => ({
          listing: { page: url, section: [], text: "", type, name: type },
          position: { lat, lng },
        })),
        prose: [],
      };
    },
  );
  const atlas = makeAtlas(
    [{ articles, source: { kind: "guide", name: "", credit: "", license: "" } }],
    world,
  );
  return {
    atlas,
    page: (title: string) => atlas.articles.get(urlOf(title))?.page,
    area: (title: string) => atlas.destinations.get(urlOf(title))?.area as Area,
  };
}

const holds = (area: Area | undefined, at: Position) => distanceToShape(point(at), area?.shape ?? {}) === 0;

test("an article without a position is placed by its title only on evidence", () => {
  const { page, area } = atlasOf({
    "Portland (Maine)": {},
    Cambridge: { lead: "Cambridge is a city in Massachusetts." },
    "Zurich (Ontario)": { lead: "Zurich is named after a city in Switzerland." },
    Reading: { lead: "Reading passes the time on long journeys." },
  });
  expect(area("Portland (Maine)")).toMatchObject({
    name: "Portland",
    within: expect.arrayContaining(["Maine"]),
  });
  expect(page("Cambridge")?.lng).toBeCloseTo(-71.1, 1);
  expect(area("Zurich (Ontario)")?.country).not.toBe("CH");
  expect(page("Reading")?.unlocated).toBe(true);
});

test("a town's shape holds its listings, but not a far airport or day trip", () => {
  const near = Array.from({ length: 8 }, (_, at): [string, number, number] => [
    "eat",
    47.562 + at / 2000,
    13.649,
  ]);
  const { area } = atlasOf({
    Hallstatt: {
      at: [47.562, 13.649],
      listings: [...near, ["see", 47.53, 13.72], ["go", 47.79, 13.0], ["do", 48.2, 16.37]],
    },
  });
  const spots: Position[] = [
    [47.562, 13.649],
    [47.53, 13.72],
    [47.79, 13.0],
    [48.2, 16.37],
  ];
  expect(spots.map((spot) => holds(area("Hallstatt"), spot))).toEqual([true, true, false, false]);
});

test("a region without a position takes its place and shape from its descendants", () => {
  const { area } = atlasOf({
    Lakeland: { kind: "region" },
    "Northern Fells": { kind: "region", parent: "Lakeland" },
    Keswick: { at: [54.6, -3.13], parent: "Northern Fells" },
    Ulverston: { at: [54.19, -3.09], parent: "Lakeland" },
  });
  const spots: Position[] = [
    [54.6, -3.13],
    [54.19, -3.09],
    [53.48, -2.24],
  ];
  expect(spots.map((spot) => holds(area("Lakeland"), spot))).toEqual([true, true, false]);
  expect(area("Keswick").within).toEqual([
    "Cumbria",
    "Northern Fells",
    "Lakeland",
    "England",
    "United Kingdom",
  ]);
});

test("an orphan is given the smallest article around it, and parents that loop do no harm", () => {
  const { page } = atlasOf({
    Austria: { kind: "country" },
    Tyrol: { at: [47.2, 11.4], kind: "region" },
    Innsbruck: { at: [47.26, 11.39], parent: "Inn Valley" },
    Graz: { at: [47.07, 15.44] },
    Hen: { at: [10, 10], kind: "region", parent: "Egg" },
    Egg: { at: [10, 10], kind: "region", parent: "Hen" },
  });
  expect(["Innsbruck", "Tyrol", "Graz"].map((title) => page(title)?.parent)).toEqual(
    ["Tyrol", "Austria", "Austria"].map(urlOf),
  );
});

test("leads make known the regions that GeoNames lacks, and only those", () => {
  const { atlas, area } = atlasOf({
    Keswick: { at: [54.6, -3.13], lead: "Keswick is a town in the Lake District of Cumbria." },
    Ambleside: { at: [54.43, -2.96], lead: "Ambleside is a good base for Lake District walks, in England." },
    Salen: { at: [56.52, -5.95], lead: "Salen is on the Isle of Mull." },
    Tobermory: { at: [56.62, -6.07], lead: "Tobermory is a port on the island of Mull." },
  });
  const regions = new Map(atlas.regions.map((region) => [region.area.name, region.area]));
  expect([...regions.keys()].sort()).toEqual(["Lake District", "Mull"]);
  expect(regions.get("Mull")?.kind).toBe("island");
  expect([
    holds(regions.get("Lake District"), [54.3, -2.9]),
    holds(regions.get("Lake District"), [53.8, -1.55]),
  ]).toEqual([true, false]);
  expect(area("Keswick").within).toContain("Lake District");
});

test.each([
  ["Ubud is a town on Bali.", ["Bali"]],
  ["Elm is a resort on the famous Amalfi Coast in Campania.", ["Amalfi Coast", "Campania"]],
  ["Elm is the northern hub of the Lake District National Park.", ["Lake District National Park"]],
  ["Elm is in the Lahn valley, in the Dutch province Limburg.", ["Lahn Valley"]],
  ["Elm is in the Wimmera region of Victoria.", ["Wimmera", "Victoria"]],
  ["Elm is on the Greek island of Naxos.", ["Naxos"]],
  [
    "Elm (pop. 640) is in the south of the Test Valley district of Hampshire, England.",
    ["Test Valley", "Hampshire", "England"],
  ],
  ["Elm is a village in New York's Hudson Valley.", ["New York", "Hudson Valley"]],
  ["Elm lies 20 km north of Leeds, on the River Wharfe.", []],
  ["Elm, founded in March 1850, is built in the Tudor style.", []],
])("%s", (lead, names) => {
  expect(namesInLead(lead).map(({ name }) => name)).toEqual(names);
});

test("a map of one district gets its city's article, but not those that merely list its airport", () => {
  const { atlas } = atlasOf({
    Germany: { kind: "country" },
    Berlin: { at: [52.52, 13.4] },
    Potsdam: { at: [52.4, 13.06], listings: [["go", 52.48, 13.39]] },
    Teltow: { at: [52.4, 13.27], listings: [["see", 52.48, 13.39]] },
    Poland: { kind: "country" },
  });
  const samples = [{ lat: 52.48, lng: 13.39, town: "Berlin", country: "DE" }];
  const chosen = chooseArticles(atlas, { shape: { discs: [[52.48, 13.39, 800]] }, samples });
  expect(chosen.map(({ page }) => page.title).sort()).toEqual(["Berlin", "Germany", "Teltow"]);
});
