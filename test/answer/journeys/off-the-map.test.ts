import { describe, expect, test } from "vitest";
import { at, CENTER, dumpOf, ToyMap, withPacks } from "../toy-town.ts";

// Journeys that the map cannot work out. Berlin and Schwerin are real, and lie outside both packs.

const town = new ToyMap();
town.way(
  [
    [0, -1500],
    [0, 0],
    [0, 1500],
  ],
  "highway=residential|name=Long Street",
);
town.way(
  [
    [-6000, 0],
    [-6000, 200],
    [-5800, 200],
    [-5800, 0],
  ],
  "place=islet|name=Ternoy",
  true,
);
town.node(10, 0, "place=town|name=Alderby");
town.node(5, 900, "railway=station|name=Alderby Central");
town.node(5, -900, "tourism=museum|name=Kingfisher Museum");
town.node(5, 400, "leisure=park|name=Graf Schwerin Park");
town.node(5, 600, "amenity=restaurant|name=Berlin");
town.node(5, 1400, "aeroway=aerodrome|name=Alderby Heliport");
for (const north of [-7000, 2000])
  for (const east of [-2000, 2000]) town.node(north, east, "amenity=toilets");

const guide = dumpOf({
  Alderby: `'''Alderby''' is a market town on a lake, with a long street and little else.
==Get in==
===By plane===
The 44 bus runs from the airport to the town centre in 25 minutes.

Alternatively, you may fly to Hamburg Airport (HAM IATA) and get in by train from the airport there.
===By train===
* {{go|name=Alderby Central|lat=${at(5, 900).lat}|long=${at(5, 900).lng}|content=Trains to Berlin leave from here.}}

Trains from Berlin take 2 hours and stop at every village.
==Sleep==
* {{sleep|name=Ternoy Resort|content=Huts on stilts. It is 20 min by speedboat from the harbour.}}
{{geo|${CENTER.lat}|${CENTER.lng}}}
{{usablecity}}`,
});

const farAway = new ToyMap({ lat: 46.6, lng: 2.6 });
farAway.way(
  [
    [0, -500],
    [0, 500],
  ],
  "highway=residential|name=Rue Longue",
);
farAway.node(5, 0, "aeroway=aerodrome|name=Aulne Airport|iata=XAU");
farAway.node(5, 300, "tourism=zoo|name=Parc des Loutres");

const ask = withPacks([town, guide], [farAway]);
const here = { at: CENTER };

describe("a town that no pack covers", () => {
  test.each([
    ["how do I get to Berlin", "Berlin"],
    ["train from Berlin to Alderby", "Berlin"],
    ["how far is Schwerin", "Schwerin"],
    ["ferry to Schwerin", "Schwerin"],
  ])("is not taken for a place here in “%s”", async (question, name) => {
    const { status, said } = await ask(question, here);
    expect(status).toBe("absent");
    expect(said).toContain(`None of your packs covers ${name}`);
  });

  test("is a place here when one means to walk", async () => {
    expect((await ask("how long to walk to Berlin", here)).route?.meters).toBeCloseTo(600, -2);
  });

  test("gets what the guide says of the means asked about, and no departure time", async () => {
    expect((await ask("next train to Berlin", here)).said).toMatch(/^I cannot tell you.*take 2 hours/);
    expect((await ask("how long to drive to Berlin", here)).said).not.toContain("2 hours");
  });
});

describe("an airport off the map", () => {
  test.each(["how do I get in from the airport", "best way from the airport to the centre?"])(
    "“%s” is answered by the guide",
    async (question) => {
      const { status, said, name } = await ask(question, here);
      expect([status, name]).toEqual(["answered", "Alderby"]);
      expect(said).toMatch(/^“The 44 bus/);
    },
  );

  test.each([
    ["how long to drive to the airport", here],
    ["how long from the airport to Kingfisher Museum", {}],
  ])("is neither a heliport nor another region's in “%s”", async (question, options) => {
    const { status, said, route } = await ask(question, options);
    expect([status, route]).toEqual(["partial", undefined]);
    expect(said).toMatch(/^The airport is not on my maps.*The 44 bus/);
  });
});

test("a bare kind is not looked for in another region", async () => {
  const { status, said } = await ask("how long to drive from the zoo to Kingfisher Museum");
  expect([status, said]).toEqual(["absent", expect.stringContaining("could not find “the zoo”")]);
});

test.each([
  ["how long is the speedboat to Ternoy", "answered"],
  ["how do I get to Ternoy", "partial"],
])("with no route, “%s” falls back on the listing", async (question, status) => {
  expect(await ask(question, here)).toMatchObject({
    status,
    name: "Ternoy",
    said: expect.stringContaining("20 min by speedboat"),
  });
});
