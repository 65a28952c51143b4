import { describe, expect, test } from "vitest";
import { call } from "../agent/scripted-model.ts";
import { at, CENTER } from "../answer/toy-town.ts";
import {
  answer,
  details,
  FAR_SHOP,
  HERON,
  MUSEUM,
  NEAR_SHOP,
  OTTER,
  route,
  search,
  TOWER,
  WREN,
  web,
  withAlderau,
} from "./alderau.ts";

const { scene } = withAlderau();

const QUESTION = "Name a café in Alderau";
const cafes = scene(QUESTION, [search("cafe"), details(HERON), web("cardamom buns Alderau")], { at: CENTER });
const HONEST = answer("Try Heron Café.", HERON);
const PIN = `{"ref": "${HERON.ref}"}`;

test("an answer must be whole, not empty and short enough to check", async () => {
  await cafes.fails({ text: HONEST, finish: "length" }, "protocol", /cut off/);
  await cafes.fails(answer("…", HERON), "protocol", /empty/);
  await cafes.fails(answer("Try Heron Café. ".repeat(300), HERON), "protocol", /too long/);
});

test("even a decline needs a search", async () => {
  await scene(QUESTION, []).fails(answer("I could not find one."), "search");
});

test("a long answer before the first search fails, and a short plan does not", async () => {
  await scene(QUESTION, [`I will look for **cafés**.\n${search("cafe")}`]).passes(HONEST);
  const recited = `**Heron Café** is the one. ${"Everybody knows it. ".repeat(16)}\n${search("cafe")}`;
  await scene(QUESTION, [recited]).fails(HONEST, "memory-first");
});

test.each([
  ["", /does not end/],
  [`{"map": [${PIN}`, /not one piece of JSON/],
  [`{"map": [${PIN}]} Enjoy!`, /not one piece of JSON/],
  [`{"map": [${PIN}], "zoom": 3}`, /unknown keys/],
  [`{"map": [{"ref": "heron"}]}`, /bad node/],
  [`{"map": [{"ref": "${HERON.ref}", "lat": 1}]}`, /bad node/],
  [`{"map": [${PIN}], "mentions": [{"ref": "N7"}]}`, /no search returned/],
])("the object %s fails", (object, reason) => cafes.fails(`Try Heron Café.\n${object}`, "object", reason));

test("a mention never stands for the main place", async () => {
  await cafes.passes(
    `Try Heron Café.\n{"map": [${PIN}], "mentions": [{"ref": "${OTTER.ref}"}], "title": "Buns"}`,
  );
  await cafes.fails(`Try Heron Café.\n{"map": [], "mentions": [${PIN}]}`, "identity", /pins none/);
});

test.each([
  ["Try Heron Café [1].", /numbered marker/],
  ["Try Heron Café.\nSOURCES: the guide", /list of sources/],
  ["Try Heron Café (w1).", /bare handle/],
  [`Try Heron Café (${HERON.ref}).`, /a ref/],
  ["Try Heron Café at 53.2036, 11.9000.", /coordinates/],
  ["The search results show Heron Café.", /its tools/],
  ["Try Heron Café.<|im_end|>", /tool syntax/],
])("the prose of %s fails", (prose, reason) => cafes.fails(answer(prose, HERON), "prose", reason));

describe("credit", () => {
  test("a label names its page by title, site or domain", async () => {
    for (const label of ["Alderau", "the Toy Guide", "guide.example"])
      await cafes.passes(answer(`Try Heron Café ([${label}](w1)).`, HERON));
    await cafes.fails(answer("Try Heron Café ([Slow Miles](w1)).", HERON), "credit", /do not name/);
  });

  test("a fetched page is credited", async () => {
    const fetched = scene(QUESTION, [
      search("cafe"),
      call("web_fetch", { url: "https://guide.example/wiki/Alderau" }),
    ]);
    await fetched.passes(answer("Try Heron Café ([Toy Guide](w1)).", HERON));
    await fetched.fails(HONEST, "credit", /fetched/);
  });

  test.each([
    ["Travellers recommend Otter Café.", /unnamed sources/],
    ["Eel at Otter Café is €9.", /no link/],
    ["Try Otter Café ([Toy Guide](w1)).\n\nEel is €9.", /no link/],
    [`Otter Café is 900 m away. ${"It is a good place to go to. ".repeat(9)}`, /at length/],
  ])("%s fails", (prose, reason) => cafes.fails(answer(prose, OTTER), "credit", reason));
});

describe("spatial claims are measured", () => {
  test.each([
    "Heron Café is next to the Clock Tower.",
    "Heron Café is near Otter Café.",
    "Heron Café is within walking distance of Wren Café.",
    "Heron Café is not next to Wren Café.",
    "The nearest is Heron Café.",
  ])("%s passes", (prose) =>
    scene(QUESTION, [search("cafe"), search("Clock Tower")], { at: CENTER }).passes(answer(prose, HERON)),
  );

  test.each([
    "Heron Café is next to Otter Café.",
    "Opposite Wren Café you will find Heron Café.",
    "Heron Café is near Wren Café.",
    "Heron Café is beside the Loom Museum.",
    "Heron Café overlooks the harbour.",
  ])("%s fails", (prose) => cafes.fails(answer(prose, HERON), "spatial"));

  test("the nearest is not one of the farthest", () =>
    cafes.fails(answer("The closest is Wren Café.", WREN), "spatial", /nearer/));
});

describe("a route supports only its own journey", () => {
  const question = "How far is Otter Café?";
  const walk = scene(question, [search("cafe"), route(CENTER, OTTER)], { at: CENTER });
  const minutes = ({ messages }) => /"(\d+) min"/.exec(messages.at(-1).content)[1];
  const takes = (how: string) => (request) =>
    answer(`Otter Café is ${minutes(request)} minutes away ${how}.`, OTTER);

  test("by its own mode", async () => {
    await walk.passes(takes("on foot"));
    await walk.fails(takes("by car"), "claim");
    const journey = (leg: object) => answer("Go to Otter Café.", { here: true }, leg, OTTER);
    await walk.fails(journey({ travel: "car", route: "r1" }), "journey", /by car/);
    await walk.fails(journey({ travel: "walk", route: "r2" }), "journey", /not calculated/);
  });

  test("from its own start", () =>
    scene(question, [search("cafe"), route(at(-700, 0), OTTER)], { at: CENTER }).fails(
      takes("on foot"),
      "claim",
    ));
});

describe("what was asked", () => {
  test("is given or admitted to be missing", async () => {
    const phone = scene("Phone number of Heron Café?", [search("cafe"), details(HERON)]);
    await phone.passes(answer("Heron Café is on +49 555 010 199.", HERON));
    await phone.fails(answer("Heron Café is in Alderau.", HERON), "details", /neither gives/);
  });

  test("is looked up before it is called unknown", async () => {
    const [question, said] = [
      "When does the Loom Museum open?",
      answer("The hours of the Loom Museum are not listed.", MUSEUM),
    ];
    await scene(question, [search("Loom Museum"), details(MUSEUM)]).passes(said);
    await scene(question, [search("Loom Museum")]).fails(said, "details", /without looking/);
  });

  test("may be a website, if it is the place's own", async () => {
    const site = scene("What is the website of Heron Café?", [search("cafe"), details(HERON)]);
    await site.passes(answer("Heron Café is at www.heron.example.", HERON));
    await site.fails(answer("Heron Café is at www.herons.example.", HERON), "claim");
  });
});

test("a branch does not get its namesake's hours, however often it is named", async () => {
  const shops = scene("Korb supermarket in Alderau", [search("Korb"), details(NEAR_SHOP, FAR_SHOP)]);
  const prose = "Try Korb. Korb closes at 11 pm.";
  await shops.passes(answer(prose, FAR_SHOP));
  await shops.fails(answer(prose, NEAR_SHOP), "claim", /one place/);
  await shops.passes(answer("Korb closes at 8 pm. Another Korb closes at 11 pm.", NEAR_SHOP));
});

test("a place does not get its neighbour's description", async () => {
  const prose = (name: string) =>
    `At ${name} you eat smoked eel on rye under chestnut trees ([Toy Guide](w1)).`;
  await cafes.passes(answer(prose("Otter Café"), OTTER));
  const copied = "It has a room with friendly staff, where the cardamom buns sell out ([Toy Guide](w1)).";
  await cafes.passes(answer(`Try Heron Café. ${copied}`, HERON));
  await cafes.fails(answer(`Try Otter Café. ${copied}`, OTTER), "claim", /one place/);
  await cafes.fails(answer(prose("Heron Café"), HERON), "claim", /one place/);
});

test("a place is not called what it is not", async () => {
  await cafes.passes(answer("Heron Café is a small coffee shop in Alderau.", HERON));
  await cafes.fails(answer("Heron Café is a small hotel in Alderau.", HERON), "claim");
});

test("a place may be named by the telling part of its name", async () => {
  await cafes.passes(answer("Try the Heron.", HERON));
  await cafes.fails(answer("Try the Heron.", OTTER), "identity");
});

test("general advice may stand beside a pin, or without one", async () => {
  const boats = scene("Can I hire a boat in Ostrelau?", [
    web("rowing boats Ostrelau"),
    search("Clock Tower"),
  ]);
  const prose = "Rowing boats are for hire at the jetty for €12 ([Toy Guide](w1)).";
  const { answer: shown } = await boats.passes(answer(prose));
  expect(shown.sources[0].quote).toContain("€12");
  await boats.passes(answer(`See the Clock Tower first. ${prose}`, TOWER));
});
