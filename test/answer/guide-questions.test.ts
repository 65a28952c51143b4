import { describe, expect, test } from "vitest";
import { at, CENTER, dumpOf, ToyMap, withPacks } from "./toy-town.ts";

const listing = (type: string, name: string, { lat, lng }: typeof CENTER, content: string, fields = "") =>
  `* {{${type}|name=${name}|lat=${lat}|long=${lng}|${fields}|content=${content}}}`;
const [ILLINOIS, MISSOURI] = [
  { lat: 39.8, lng: -89.65 },
  { lat: 37.21, lng: -93.29 },
];
const town = ({ lat, lng }: typeof CENTER, parent: string) =>
  `{{usablecity}}{{IsPartOf|${parent}}}{{geo|${lat}|${lng}}}`;

const guide = dumpOf({
  Erlenau: `'''Erlenau''' is a quiet market town on a slow river, known for its cloth trade and its herons.
==Get in==
===By plane===
From the airport, bus 7 runs to the market square every hour and takes 25 minutes.
==See==
${listing("see", "Clock Tower", at(100, 0), "A brick tower finished in 1612. The 143 steps lead to a gallery with a view over the marshes. Jackdaws nest in the roof, facing the Casa del Faro.", "price=€4|lastedit=2019-03-01")}
${listing("see", "Weavers' Museum", at(300, 200), "Working looms and a dye garden tell the story of linen.")}
==Eat==
${listing("eat", "Reiher Bakery", at(-200, 100), "The cardamom buns sell out by noon.")}
${listing("eat", "Fährhaus", at(-500, 400), "Smoked eel and pike, served on a terrace over the water.")}
==Sleep==
${listing("sleep", "[dead link] Mill Hostel", at(400, -300), "Dormitories in a converted windmill, with free bicycles for guests.")}
${town(CENTER, "Germany")}`,
  Germany: `'''Germany''' is a country in Central Europe.
==Stay healthy==
Tap water is safe to drink everywhere.
==Understand==
It has a population of 84 million people.
{{usablecountry}}{{geo|51|10}}`,
  "Springfield (Illinois)": `'''Springfield''' is the capital of Illinois.
==Sleep==
${listing("sleep", "Prairie Inn", ILLINOIS, "Plain rooms by the tracks.")}
==Eat==
${listing("eat", "Horseshoe Diner", at(100, 0, ILLINOIS), "Open sandwiches under cheese sauce, and cardamom buns and smoked eel on a terrace on Fridays.")}
${town(ILLINOIS, "Illinois")}`,
  "Springfield (Missouri)": `'''Springfield''' is a city in Missouri.
==Sleep==
${listing("sleep", "Ozark Lodge", MISSOURI, "Cabins round a pond.")}
${town(MISSOURI, "Missouri")}`,
});

const map = new ToyMap();
map.node(0, 0, "place=town|name=Erlenau");
map.node(-205, 104, "shop=bakery|name=Reiher Bakery|phone=+49 555 0199");
map.node(-800, 0, "shop=bakery|name=Backstube Nord");
map.node(600, 600, "amenity=pharmacy|name=Marktapotheke");

describe("a guide alone", () => {
  const ask = withPacks([guide]);

  test("a name that a listing only mentions is not that listing", async () => {
    expect((await ask("Casa del Faro")).status).toBe("absent");
  });

  test.each([
    ["where in Erlenau can I get cardamom buns?", "Reiher Bakery"],
    ["we'd like fish for dinner in erlenau, outside by the river", "Fährhaus"],
    [
      "Someone told me about a place to sleep in an old windmill in Erlenua. What's it called?",
      "Mill Hostel",
    ],
  ])("%s finds %s", async (question, name) => {
    expect((await ask(question)).said).toMatch(new RegExp(`^(?:Try|That sounds like) ${name},`));
  });

  test("a fact is quoted from the sentence that holds it, not the whole listing", async () => {
    const { said, sources } = await ask("how many steps does the Clock Tower in Erlenau have?");
    expect(said).toMatch(/^Clock Tower: “The 143 steps/);
    expect(said).not.toContain("Jackdaws");
    expect(sources[0]).toMatchObject({
      title: "Erlenau – Toy Guide",
      url: "https://guide.example/wiki/Erlenau#See",
    });
  });

  test("an old price says its year", async () => {
    expect((await ask("how much is the Clock Tower in Erlenau")).said).toMatch(/€4.*as of 2019/);
  });

  test("a fact that the guide lacks is unknown", async () => {
    expect(await ask("Who is the curator of the Weavers' Museum in Erlenau?")).toMatchObject({
      status: "unknown",
      name: "Weavers' Museum",
    });
  });

  test("a stated town is a constraint, however well a far place fits", async () => {
    const { considered } = await ask("open sandwiches under cheese sauce in Erlenau");
    expect(considered.map(({ name }) => name)).not.toContain("Horseshoe Diner");
  });

  test.each([
    ["I've just moved to Erlenau. A friend mentioned open sandwiches under cheese sauce. Where?", {}],
    ["which diner near me has sandwiches like in Springfield?", { at: CENTER }],
  ])("%s stays near", async (question, options) => {
    const { considered } = await ask(question, options);
    expect(considered.map(({ name }) => name)).not.toContain("Horseshoe Diner");
  });

  test("a town's name alone gives its article", async () => {
    expect(await ask("Erlenau")).toMatchObject({
      name: "Erlenau",
      said: expect.stringContaining("quiet market town"),
    });
  });

  test("a question about a town is answered from its prose, or else its country's", async () => {
    expect((await ask("how do I get in from the airport?", { at: CENTER })).said).toContain("bus 7");
    expect((await ask("is the tap water safe in Erlenau?")).said).toMatch(
      /^“Tap water is safe to drink everywhere\.” \(Toy Guide on Germany\)/,
    );
    expect((await ask("do I need to tip in Erlenau?")).status).toBe("unknown");
  });

  test("a country's figure is not given as a town's", async () => {
    expect((await ask("what's the population of Erlenau?")).status).toBe("unknown");
  });

  test("namesakes are asked about, unless the question tells them apart", async () => {
    expect(await ask("a hotel in Springfield")).toMatchObject({
      status: "clarify",
      said: expect.stringMatching(/Illinois.*Missouri|Missouri.*Illinois/),
    });
    expect((await ask("a hotel in Springfield, Missouri")).name).toBe("Ozark Lodge");
  });
});

describe("a map pack beside a guide pack", () => {
  const ask = withPacks([map], [guide]);

  test("a place in both appears once, with the map's ref and the guide's words", async () => {
    const { pins, considered, said } = await ask("which bakery in Erlenau has cardamom buns?");
    expect(pins[0].ref).toMatch(/^N/);
    expect(considered.filter(({ name }) => name === "Reiher Bakery")).toHaveLength(1);
    expect(said).toContain("sell out by noon");
  });

  test("a place that only the map has competes with the listings", async () => {
    expect((await ask("where is Marktapotheke")).name).toBe("Marktapotheke");
  });
});
