import { describe, expect, test } from "vitest";
import { encodePlusCode } from "../../src/geo/plus-code.ts";
import { at, CENTER, ToyMap, withPacks } from "./toy-town.ts";

const map = new ToyMap();
map.node(0, 0, "place=town|name=Erlenau|population=20000");
for (const [north, east, tags] of [
  [100, 50, "tourism=hotel|name=Hotel Montclaire|stars=4|phone=+49 555 0101|wheelchair=no"],
  [-300, 400, "shop=supermarket|name=Spar|brand=Spar"],
  [
    200,
    -100,
    "amenity=cafe|name=Café Étoile|opening_hours=Mo-Sa 09:00-18:00; Su,PH off|internet_access=wlan",
  ],
  [40, 20, "amenity=cafe|name=Nachteule|opening_hours=Mo-Su 20:00-02:00"],
  [90, 60, "amenity=cafe|name=Tasse"],
  [300, 300, "amenity=restaurant|name=Cœur Doré|cuisine=french"],
  [320, -300, "amenity=restaurant|name=İkizler|cuisine=turkish;burger|diet:halal=yes"],
  [60, -60, "amenity=fast_food|name=Grillhütte|cuisine=burger|diet:vegan=no"],
  [-250, 0, "amenity=cafe|name=Grünzeug|diet:vegan=only|opening_hours=Mo-Fr 15:00-18:00"],
  [-400, 100, "amenity=marketplace|name=سُوق النَّخِيل"],
  [-420, -200, "shop=bakery|name=Пекара Зора"],
  [450, 100, "tourism=museum|name=若葉美術館"],
  [470, -150, "shop=tea|name=臺南茶房"],
  [480, 350, "amenity=restaurant|name=川村|name:ja-Latn=Kawamura"],
  [-100, -350, "amenity=bar|name=Benno's"],
  [-150, 450, "shop=convenience|name=Bio-Lädchen"],
  [150, 450, "amenity=toilets|fee=no"],
  [-2400, -2000, "amenity=fuel|name=Tankhof|toilets=yes"],
  [10, 10, "tourism=hotel|name=Hotel Moorblick|abandoned=yes"],
  [20, -20, "disused:amenity=bar|name=Zum Kauz|opening_hours=24/7"],
  [350, -450, "tourism=attraction|name=Eisbahn Frostig|opening_hours=Apr-Oct off"],
  [-480, 480, "amenity=theatre|name=Tuchhalle|phone=+49 555 0102"],
  [600, 0, "man_made=lighthouse|tourism=attraction|name=Alter Feuerturm|height=31|wikidata=Q1"],
  [560, 20, "highway=bus_stop|name=Alter Feuerturm"],
  [
    700,
    200,
    "amenity=place_of_worship|religion=christian|building=cathedral|name=St Odile's Cathedral|wikidata=Q2|wikipedia=en:X|heritage=2",
  ],
  [30, 200, "amenity=place_of_worship|religion=christian|building=chapel|name=St Odile's Chapel"],
  [-600, -100, "amenity=cafe|name=Bohne & Co"],
  [2500, 2000, "amenity=cafe|name=Bohne & Co"],
  [-700, 300, "tourism=aquarium|name=Wharfside Aquarium"],
  [2400, 2050, "shop=bakery|name=Krume"],
  [2450, 2100, "tourism=guest_house|name=Pension Weitblick"],
  [800, -300, "amenity=hospital|name=Kreisklinik|emergency=yes"],
  [-200, 210, "building=yes|addr:street=Eschenstraße|addr:housenumber=4"],
  [5, 5, "building=yes|addr:street=Ulmenweg|addr:housenumber=8"],
  [900, 510, "building=yes|addr:street=Tannenweg|addr:housenumber=8"],
  [-60, -500, "amenity=bank|name=Moorbank|atm=no"],
  [-30, -30, "railway=station|name=Erlenau Hauptbahnhof"],
  [
    -820,
    100,
    "tourism=hostel|name=Wanderlust|internet_access=wlan|internet_access:fee=no|description=Five minutes from the Zirkonium",
  ],
  [-50, 700, "amenity=pub|name=[Boss](o9) <b>Keller</b>|phone=+49 555 0103"],
] as const)
  map.node(north, east, tags);
map.way(
  [
    [-470, 470],
    [-470, 490],
    [-490, 490],
    [-490, 470],
  ],
  "building=yes|amenity=theatre|name=Tuchhalle|wheelchair=yes",
  true,
);
map.way(
  [
    [20, 30],
    [20, 120],
  ],
  "highway=residential|name=Star Gasse",
);
map.way(
  [
    [-20, 30],
    [-20, 120],
  ],
  "highway=residential|name=Sparren Road",
);
map.way(
  [
    [-690, 250],
    [-690, 400],
  ],
  "highway=residential|name=Wharfside Street",
);
map.way(
  [
    [-210, 100],
    [-210, 300],
  ],
  "highway=residential|name=Eschenstraße",
);
map.node(-215, 280, "highway=bus_stop|name=Eschenstraße");

const TOKYO = { lat: 35.68, lng: 139.76 };
const tokyo = new ToyMap(TOKYO);
tokyo.node(0, 0, "shop=books|name=Hibari Books|opening_hours=Mo-Su 09:00-17:00");

const ask = withPacks([map], [tokyo]);
const here = { at: CENTER };

describe("spelling and scripts", () => {
  test.each([
    ["Hotel Montclare", "Hotel Montclaire"],
    ["Spar", "Spar"],
    ["cafe etoile", "Café Étoile"],
    ["coeur dore", "Cœur Doré"],
    ["where is Eschenstrasse", "Eschenstraße"],
    ["Ikizler", "İkizler"],
    ["سوق النخيل", "سُوق النَّخِيل"],
    ["Pekara Zora", "Пекара Зора"],
    ["美術館", "若葉美術館"],
    ["台南茶房", "臺南茶房"],
    ["Kawamura", "川村"],
    ["Bennos", "Benno's"],
    ["Benno’s", "Benno's"],
    ["bioladchen", "Bio-Lädchen"],
  ])("%s finds %s", async (question, name) => {
    expect(await ask(question, here)).toMatchObject({
      name,
      status: expect.stringMatching(/answered|partial/),
    });
  });

  test("a name in another script is given with its mapped reading", async () => {
    expect((await ask("Kawamura")).said).toContain("Kawamura (川村)");
  });
});

describe("kinds and wishes", () => {
  test.each(["restroom", "loo", "WC", "where's the nearest toilet?"])(
    "%s finds toilets",
    async (question) => {
      expect(await ask(question, here)).toMatchObject({ name: "toilets", status: "answered" });
    },
  );

  test("a facility inside another place counts when nothing else is near", async () => {
    const { name, said } = await ask("toilet", { at: at(-2350, -2000) });
    expect([name, said]).toEqual(["Tankhof", expect.stringContaining("inside Tankhof")]);
  });

  test.each(["vegan", "vegetarian food near me"])("%s passes over a place tagged no", async (question) => {
    expect((await ask(question, here)).considered.map(({ name }) => name)).toEqual(["Grünzeug"]);
  });

  test("a diet and a cuisine combine", async () => {
    expect((await ask("halal burger", here)).name).toBe("İkizler");
  });

  test("a wish that the data leaves open makes the answer partial", async () => {
    const { status, said } = await ask("cafe with outdoor seating near me", here);
    expect([status, said]).toEqual([
      "partial",
      expect.stringMatching(/does not say whether it has outdoor seating/),
    ]);
  });

  test("nothing within a limit is absent, and the nearest beyond it is named", async () => {
    const { status, said } = await ask("supermarket within 200 m", here);
    expect([status, said]).toEqual([
      "absent",
      expect.stringMatching(/The nearest is Spar, 500 m south-east/),
    ]);
  });

  test("a kind that only says where the asker is, is not the one wanted", async () => {
    const { name } = await ask("we just arrived at the train station, where can I get a coffee", here);
    expect(name).toBe("Nachteule");
  });

  test("a wish made twice is one wish", async () => {
    const { said } = await ask("Mum uses a wheelchair. Any fully accessible theatres within 900 m?", here);
    expect(said).toMatch(/^Try Tuchhalle, a theatre.*It is wheelchair accessible/);
  });

  test.each([
    ["does Moorbank have an ATM?", "Moorbank has no cash machine"],
    ["is the wifi free at Wanderlust", "Wanderlust has free wifi"],
    ["ph no of Hotel Montclaire", "The phone number of Hotel Montclaire is +49 555 0101"],
  ])("%s is answered from a tag", async (question, start) => {
    expect(await ask(question)).toMatchObject({ status: "answered", said: expect.stringContaining(start) });
  });

  test("a count says what it counts", async () => {
    expect((await ask("How many hotels does Erlenau have?")).said).toMatch(
      /^I count 1 hotel in Erlenau; that counts mapped places/,
    );
  });
});

describe("hours and closure", () => {
  test("open now puts the open one first and leaves closed ones last", async () => {
    const { name, considered } = await ask("cafe open now within 400 m", here);
    expect(name).toBe("Café Étoile");
    expect(considered.map((pin) => pin.name)).toEqual(["Café Étoile", "Tasse", "Nachteule", "Grünzeug"]);
  });

  test("what is open needs no kind", async () => {
    expect((await ask("what's open now near me?", here)).said).toMatch(/^Try Café Étoile.*It is open now/);
  });

  test("hours are read in the place's own time zone", async () => {
    const { said } = await ask("is Hibari Books open now", { now: new Date("2026-06-17T10:00:00+01:00") });
    expect(said).toMatch(/^Hibari Books is closed now/);
  });

  test.each([
    ["a Sunday", "2026-06-21T12:00:00+02:00"],
    ["a public holiday", "2026-05-01T12:00:00+02:00"],
  ])("off means closed on %s", async (_, now) => {
    expect((await ask("is Café Étoile open now?", { now: new Date(now) })).said).toMatch(
      /^Café Étoile is closed/,
    );
  });

  test("a closed season says nothing about the rest of the year", async () => {
    expect(
      (await ask("is Eisbahn Frostig open now?", { now: new Date("2026-01-14T12:00:00Z") })).status,
    ).toBe("unknown");
  });

  test("an abandoned place is left out by kind and flagged by name", async () => {
    expect((await ask("nearest hotel", here)).name).toBe("Hotel Montclaire");
    expect((await ask("where is Hotel Moorblick")).said).toContain("closed for good");
  });

  test("stale hours do not make a dead place open", async () => {
    expect((await ask("is Zum Kauz open now")).said).toMatch(/permanently closed|closed for good/);
  });
});

describe("ranking and duplicates", () => {
  test("a point and its outline are one place with the tags of both", async () => {
    const { considered, said } = await ask("is Tuchhalle wheelchair accessible?");
    expect(considered.filter(({ name }) => name === "Tuchhalle")).toHaveLength(1);
    expect(said).toMatch(/^Tuchhalle is wheelchair accessible/);
    expect((await ask("Tuchhalle phone number")).said).toContain("+49 555 0102");
  });

  test("a street and its bus stop are two", async () => {
    expect((await ask("Eschenstraße")).considered.filter(({ name }) => name === "Eschenstraße")).toHaveLength(
      2,
    );
  });

  test("a sight comes before the stop named after it", async () => {
    expect((await ask("Alter Feuerturm", here)).said).toContain("lighthouse");
  });

  test.each([
    ["St Odile's", "St Odile's Cathedral"],
    ["Wharfside Aqua", "Wharfside Aquarium"],
  ])("%s means %s", async (question, name) => {
    expect((await ask(question)).name).toBe(name);
  });

  test("the nearest branch is the one meant", async () => {
    const { pins } = await ask("Bohne & Co", { at: at(2300, 2000) });
    expect(pins[0].lat).toBeCloseTo(at(2500, 2000).lat, 4);
  });

  test("distances are from the landmark named, not from the asker", async () => {
    const { name, said } = await ask("bakery near Pension Weitblick", here);
    expect([name, said]).toEqual(["Krume", expect.stringContaining("70 m south-west of Pension Weitblick")]);
  });
});

describe("addresses and coordinates", () => {
  test.each([
    ["Eschen Str. 4", at(-200, 210)],
    ["where is Tannenweg 8?", at(900, 510)],
  ])("%s is found on its own street", async (question, { lat }) => {
    expect((await ask(question, here)).pins[0].lat).toBeCloseTo(lat, 4);
  });

  test("a missing number is admitted", async () => {
    expect(await ask("Tannenweg 99")).toMatchObject({
      status: "partial",
      said: expect.stringContaining("no number 99"),
    });
  });

  test.each([
    "53,2054, 11,9",
    "what is at 53 12 19 N 11 54 00 E",
    `${encodePlusCode(at(600, 0)).slice(4)} Erlenau`,
  ])("%s is at the lighthouse", async (question) => {
    expect(await ask(question)).toMatchObject({ name: "Alter Feuerturm", status: "answered" });
  });
});

describe("honesty", () => {
  test("a fact comes first and cites the tag that holds it", async () => {
    const { said, sources } = await ask("how tall is Alter Feuerturm");
    expect(said).toMatch(/^Alter Feuerturm is 31 m high/);
    expect(sources[0]).toMatchObject({ handle: "o1", quote: "name=Alter Feuerturm; height=31" });
  });

  test.each([
    "website of Hotel Montclaire",
    "who is the chef at Cœur Doré?",
    "can I bring my dog to Café Étoile",
  ])("%s is unknown, with the place pinned", async (question) => {
    const { status, pins } = await ask(question);
    expect([status, pins.length > 0]).toEqual(["unknown", true]);
  });

  test.each([
    "where is the Velvet Heron Tearoom",
    "phone number of Hotel Quastenflosser",
    "ethiopian restaurant near me",
    "where is the Zirkonium",
  ])("%s is absent", async (question) => {
    expect((await ask(question, here)).status).toBe("absent");
  });

  test("a town that no pack covers is said to be so", async () => {
    expect(await ask("a hotel in Lisbon", here)).toMatchObject({
      status: "absent",
      said: expect.stringMatching(/^None of your packs covers Lisbon/),
    });
    expect((await ask("nearest cafe", { at: { lat: -33.9, lng: 151.2 } })).said).toMatch(
      /^None of your packs covers where you are/,
    );
  });

  test("a request for advice is not answered with the nearest thing that it mentions", async () => {
    expect((await ask("why do hotels here charge so much", here)).status).not.toBe("answered");
  });

  test("nearest needs a position", async () => {
    expect((await ask("nearest cafe")).status).toBe("clarify");
  });

  test.each(["what's the weather like today?", "when is the next train to Berlin"])(
    "%s is declined",
    async (question) => {
      expect((await ask(question, here)).said).toMatch(/^I cannot tell you/);
    },
  );

  test("an emergency leads with the number, the position and the nearest help", async () => {
    const { said, name } = await ask("my friend has collapsed and is not breathing", here);
    expect(said).toMatch(/^Call 112\. You are at 53\.20000, 11\.90000.*Kreisklinik/);
    expect(name).toBe("Kreisklinik");
  });

  test("markup in a name stays text", async () => {
    const { said, text } = await ask("phone number of Boss Keller");
    expect(said).toContain("[Boss](o9) <b>Keller</b>");
    expect(text).toContain("\\[Boss\\](o9)");
  });

  test.each([
    "'; DROP TABLE places_terms; --",
    '"cafe" OR NEAR(*',
    "constructor __proto__ toString",
    "🙂",
    "?",
  ])("%s is only text", async (question) => {
    expect((await ask(question, here)).text).not.toBe("");
  });
});
