import { beforeAll, describe, expect, test } from "vitest";
import { buildPack } from "../../../src/import/build.ts";
import { openGodwit } from "../../../src/node/open.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { readShelves, scratchFolder } from "../scratch.ts";

const MAP = shippedFile("test/fixtures/tiny/map.osm");
const file = scratchFolder();

async function built(rows: object[], ...more: string[]) {
  const lines = rows.map((row) => JSON.stringify(row)).join("\n");
  const summary = await buildPack([file("posts.jsonl", lines), ...more], file("out.godwit"));
  return { ...readShelves(file("out.godwit")), summary };
}

describe("a post's whereabouts", () => {
  const CASES: [title: string, fields: object, text: string, lat: number, lng: number][] = [
    ["Lagos", {}, "We took the train from Lisbon to Lagos, the prettiest town in Portugal.", 37, -9],
    ["Traffic in Lagos", {}, "Lagos is enormous.", 6, 3],
    ["A stated country", { location: "Paris, Texas" }, "The tower wears a hat.", 34, -96],
    ["A stated code", { places: ["1-vancouver-us"] }, "It rained.", 46, -123],
    ["A position", { coordinates: [46.02, 7.75] }, "We flew in from London.", 46, 8],
    ["A weekend in Hallstatt", {}, "We flew in from London.", 48, 14],
    ["Patagonia", { tags: ["south-america", "argentina"] }, "In Patagonia we stayed in Ushuaia.", -55, -68],
    ["Food in Asia", { location: "asia" }, "In Asia the best noodles are in Bangkok.", 14, 101],
    ["Fraser Island", { tags: ["australia"] }, "We slept in Hervey Bay. In Hervey Bay it rained.", -25, 153],
    ["Ordinary words", {}, "We spent a week in Bath, which was nice.", 51, -2],
  ];
  let pack: Awaited<ReturnType<typeof built>>;
  beforeAll(async () => {
    const rows = CASES.map(([title, fields, text]) => ({ title, ...fields, text }));
    pack = await built([...rows, { title: "A Nice Packing List", text: "Take socks. In March, take more." }]);
  });

  test.each(CASES)("%s", (title, _fields, _text, lat, lng) => {
    const page = pack.pages.find((each) => each.title === title);
    expect([page?.lat, page?.lng].map((degrees) => Math.round(degrees ?? 0))).toEqual([lat, lng]);
  });

  test("is not guessed, and the summary says so", () => {
    expect(pack.pages.filter(({ unlocated }) => unlocated)).toMatchObject([{ title: "A Nice Packing List" }]);
    expect(pack.summary.unplaced).toBe(1);
  });
});

describe("the places in posts", () => {
  let pack: Awaited<ReturnType<typeof built>>;
  const named = (name: string) => pack.places.filter((place) => place.name === name);
  beforeAll(async () => {
    pack = await built([
      {
        title: "Porto and Braga",
        text: `In Porto we climbed the Zorzal Tower, which is taller than the Eiffel Tower. We had lunch at Quimbolo with Maria Santos.

Porto gets foggy, and its trams have wicker seats.

## Braga

We walked to the Tentilhao Gardens. The hedges were clipped into giraffes and camels. Peacocks roam between them.

## Francesinha

Francesinha is a sandwich.`,
      },
      { title: "Porto again", text: "In Porto the Zorzal Tower was shut. Next day the Zorzal Tower opened." },
      { title: "Madrid", text: "Nothing in Madrid beats the Zorzal Tower." },
    ]);
  });

  test("lie in the town that the writer has reached, marked as approximate", () => {
    expect(named("Tentilhao Gardens")).toMatchObject([{ town: "Braga", approximate: true }]);
    expect(named("Quimbolo")).toMatchObject([{ town: "Porto", listings: [{ type: "eat" }] }]);
    expect(named("Quimbolo")[0]?.district).toBeUndefined();
  });

  test("are one place however many posts name them, and the better known for it", () => {
    const [tower, ...others] = named("Zorzal Tower");
    expect(others).toEqual([]);
    expect(tower).toMatchObject({ town: "Porto", listings: { length: 2 } });
    expect(tower?.fame).toBeGreaterThan(named("Tentilhao Gardens")[0]?.fame ?? 1);
  });

  test("leave out people, dishes and comparisons", () => {
    expect(["Maria Santos", "Francesinha", "Eiffel Tower"].flatMap(named)).toEqual([]);
  });

  test.each([
    ["Where can I see peacocks in Braga?", "Tentilhao Gardens", "Peacocks"],
    ["porto trams wicker seats", "Porto", "wicker"],
  ])("%s is answered by the place that the words are about", async (question, name, word) => {
    const godwit = await openGodwit({ packs: [file("out.godwit")] });
    const { pins, text } = await godwit.ask(question, { quick: true });
    await godwit.close();
    expect(pins[0]?.name).toBe(name);
    expect(text).toContain(word);
  });
});

describe("with a map", () => {
  const bakery = ({ places }: Awaited<ReturnType<typeof built>>) => places.find(({ ref }) => ref === "N10");

  test("a post that names no town is placed by the places or the district that it names", async () => {
    const pack = await built(
      [
        { title: "Breakfast", text: "Heron Bakery has rye loaves." },
        { title: "A stroll", location: "Erlenfeld", text: "Storks nest on the roofs." },
        { title: "Oslo", text: "In Oslo we missed Heron Bakery." },
      ],
      MAP,
    );
    expect(pack.pages.map(({ title }) => title).sort()).toEqual(["A stroll", "Breakfast"]);
    expect(bakery(pack)?.listings).toMatchObject([{ text: "Heron Bakery has rye loaves." }]);
  });

  test("each post that names a place adds to its fame", async () => {
    const posts = ["rye", "spelt", "barley"].map((grain) => ({
      title: `${grain} in Vaduz`,
      text: `In Vaduz we bought ${grain} bread at Bäckerei Reiher.`,
    }));
    const fames: number[] = [];
    for (const rows of [[{ title: "Vaduz", text: "It snowed." }], posts.slice(0, 1), posts])
      fames.push(bakery(await built(rows, MAP))?.fame ?? Number.NaN);
    expect(fames[1]).toBeGreaterThan(fames[0] as number);
    expect(fames[2]).toBeGreaterThan(fames[1] as number);
  });
});
