import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cardOf } from "../../../src/answer/app/card.ts";
import { exampleQuestions } from "../../../src/answer/app/examples.ts";
import { suggest } from "../../../src/answer/app/suggest.ts";
import { summaryOf } from "../../../src/answer/app/summary.ts";
import { tappedPlace } from "../../../src/answer/app/tapped.ts";
import { askDirect } from "../../../src/answer/direct.ts";
import { buildPack } from "../../../src/index.ts";
import { openContext } from "../../../src/node/open.ts";
import { SAMPLE_PACK } from "../../../src/node/paths.ts";
import { scratchFolder } from "../../import/scratch.ts";
import { at, CENTER, ToyMap } from "../toy-town.ts";

const TAICHUNG = { lat: 24.15, lng: 120.67 };
const NOON = new Date("2026-06-17T12:00:00+02:00");
const file = scratchFolder();
const contexts = {};

beforeAll(async () => {
  const town = new ToyMap();
  town.node(0, 0, "place=town|name=Alderau");
  town.node(
    100,
    0,
    "shop=bakery|name=Bäckerei Reiher|name:en=Heron Bakery|opening_hours=Mo-Fr 07:00-14:00|addr:street=Mühlweg|addr:housenumber=4|phone=+49 (0)38 123456;+49 38 9|website=www.reiher.example/brot|wheelchair=yes",
  );
  town.node(108, 0, "amenity=bench");
  town.node(
    300,
    0,
    "amenity=bar|name=<b>Bold</b> Bar|website=javascript:alert(1)|phone=ask inside|opening_hours=when it suits",
  );
  town.node(-3000, 0, "amenity=cafe|name=Café Linde|addr:city=Unterau");
  town.node(3000, 0, "amenity=cafe|name=Café Lindwurm");
  const city = new ToyMap(TAICHUNG);
  city.node(
    0,
    0,
    "amenity=restaurant|name=春水堂|name:en=Chun Shui Tang|addr:city=臺中市|addr:district=西區|addr:street=四維街|addr:housenumber=30",
  );
  city.node(300, 300, "amenity=cafe|name=Other");
  for (const [name, map] of Object.entries({ town, city }))
    await buildPack([file(`${name}.osm`, String(map))], file(`${name}.godwit`));
  contexts.toy = await openContext([file("town.godwit"), file("city.godwit")]);
  contexts.sample = await openContext([SAMPLE_PACK]);
});
afterAll(() => {
  for (const { library } of Object.values(contexts)) library.close();
});

const rows = (text: string, near?, pack = "toy") => suggest(text, contexts[pack].library, near);
const card = (point) =>
  cardOf(tappedPlace(point, contexts.toy.library), { now: NOON, at: CENTER }, contexts.toy.library);

describe("suggestions", () => {
  test.each([
    ["backerei r", "Bäckerei Reiher"],
    ["HERON", "Heron Bakery"],
    ["春水", "春水堂"],
    ["chun sh", "Chun Shui Tang"],
    ["alde", "Alderau"],
    ["pharm", "Nearest pharmacy"],
    ["how do I get to heron b", "how do I get to Heron Bakery"],
  ])("%s becomes %s", (text, question) => expect(rows(text)[0].question).toBe(question));

  test("put the nearer first", () => {
    expect(rows("cafe lind", at(-3000, 0))[0]).toMatchObject({ label: "Café Linde", alone: true, meters: 0 });
    expect(rows("cafe lind", at(3000, 0))[0].label).toBe("Café Lindwurm");
  });

  test("put the famous among many first", () => {
    expect(rows("at", undefined, "sample").map(({ label }) => label)).toContain("Ateneum");
  });

  test.each(["", " ", "h", "how do", "where is heron?", "zzqx", "%'\"", "heron ".repeat(500)])(
    "are none for text %#",
    (text) => expect(rows(text)).toEqual([]),
  );
});

describe("a card", () => {
  test("gives hours, contacts and the address, and cites their tags", async () => {
    const shown = await card(at(102, 0));
    expect(shown).toMatchObject({
      name: "Bäckerei Reiher",
      kind: "bakery",
      meters: 100,
      address: "Mühlweg 4, Alderau",
      hours: { state: "open", now: expect.stringContaining("14:00") },
      phone: { href: "tel:+4938123456" },
      website: { text: "reiher.example", href: "https://www.reiher.example/brot" },
      facts: [{ label: "Wheelchair access", value: "yes" }],
    });
    expect(shown.sources[0].quote).toMatch(/opening_hours=.*phone=.*website=.*wheelchair=/);
  });

  test("links to nothing unsafe, and does not guess at hours", async () => {
    const { name, website, phone, hours } = await card(at(300, 0));
    expect([name, website, phone]).toEqual(["<b>Bold</b> Bar", undefined, { text: "ask inside" }]);
    expect(hours).toMatchObject({ state: "unknown", week: "when it suits" });
  });

  test("writes the name and address as they are written there", async () => {
    expect(await card(TAICHUNG)).toMatchObject({
      latinName: "Chun Shui Tang",
      local: { name: "春水堂", address: "臺中市西區四維街30號", lang: "zh-Hant-TW" },
    });
  });

  test("quotes the guide", async () => {
    const { library } = contexts.sample;
    const { description, sources } = await cardOf(
      library.place(rows("ateneum", undefined, "sample")[0].pin.ref),
      {},
      library,
    );
    expect(sources.find(({ handle }) => handle === description.handle).quote).toBe(description.text);
  });
});

test("a tap finds what is named, or what its label says, or nothing", () => {
  const tapped = (point) => tappedPlace(point, contexts.toy.library)?.name;
  expect(tapped(at(105, 0))).toBe("Bäckerei Reiher");
  expect(tapped({ ...at(230, 0), name: "<b>Bold</b> Bar" })).toBe("<b>Bold</b> Bar");
  expect(tapped(at(230, 0))).toBeUndefined();
});

test("example questions are answered, and there are none for a pack with no sights", async () => {
  const questions = await exampleQuestions(contexts.sample);
  expect(questions.length).toBeGreaterThanOrEqual(3);
  for (const question of questions)
    expect((await askDirect(question, {}, contexts.sample)).status).toBe("answered");
  expect(await exampleQuestions(contexts.toy, TAICHUNG)).toEqual([]);
});

test("a summary's bounds hold the pack", () => {
  const [south, west, north, east] = summaryOf(contexts.sample.library.packs[0]).bounds;
  expect([south < 60.17 && north > 60.17 && north - south < 0.2, west < 24.944 && east > 24.944]).toEqual([
    true,
    true,
  ]);
});
