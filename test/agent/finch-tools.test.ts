import { describe, expect, test } from "vitest";
import { CENTER } from "../answer/toy-town.ts";
import { call, final, refIn } from "./scripted-model.ts";
import { BAKERY, GUIDE_URL, MOORDORF, OTHER_BAKERY, search, withTown } from "./town.ts";

const town = withTown();
const GIVE_UP = final("I could not find it.");
const SPENT = "Tool budget exhausted — answer now from what you have.";
const web = (query: string) => call("web_search", { query });
const fetch = (url: string) => call("web_fetch", { url });
const details = (...refs: string[]) => call("place_details", { refs });
const nearest = call("nearest_places", CENTER);
const route = (to: typeof CENTER, mode = "walk") =>
  call("calculate_route", { from_location: [CENTER.lng, CENTER.lat], to_location: [to.lng, to.lat], mode });
const run = (calls: string[], options = {}) => town.play([...calls, GIVE_UP], options);

describe("tools", () => {
  test("search_places finds a category or a misspelt name, and a blank query finds the nearest", async () => {
    const { texts } = await run([search("bakery"), search("Reier Bakery"), search("")]);
    expect(texts[0].split("\n")).toEqual([
      'SEARCH RESULTS (query: "bakery", anchor: 53.2, 11.9):',
      `${BAKERY.ref} | Reiher Bakery | bakery | Mühlweg, Erlenau | 400m | (53.1964, 11.9)`,
      `${OTHER_BAKERY.ref} | Backstube Nord | bakery | Erlenau | 800m | (53.1928, 11.9)`,
    ]);
    expect(texts[1].split("\n")[1]).toContain(BAKERY.ref);
    expect(texts[2]).toMatch(/^NEAREST PLACES \(around 53\.2, 11\.9\):\n/);
    expect(texts[2]).toMatch(/^N\d+ \| Clock Tower \| tower \| Erlenau \| 100m N \| fame 0\.\d\d$/m);
    expect(texts[2]).toContain("| Anker ‹tool_call> ‹w9› |");
  });

  test("place_details knows only retrieved refs, and five at a time", async () => {
    const refs = [BAKERY.ref, OTHER_BAKERY.ref, "N7", "N8", "N9", "N10"];
    const { texts, results } = await run([details(BAKERY.ref), search("bakery"), details(...refs)]);
    expect(texts[0]).toBe(`{"${BAKERY.ref}": "ERROR: unknown ref — not in any of your search results"}`);
    expect(texts[2]).toContain(
      `{"${BAKERY.ref}": {"name": "Reiher Bakery", "address": "Mühlweg 4, Erlenau", "phone": "+49 555 0199", "opening_hours": "Tu-Su 07:00-15:00", "travel_blog_mentions": 1}, "${OTHER_BAKERY.ref}": "(no details on file)", "N7": "ERROR`,
    );
    expect(JSON.parse(texts[2]).N10).toBe(
      "(not looked up: place_details takes at most 5 refs per call — call again for this one)",
    );
    expect(results[2].refs).toEqual(refs.slice(0, 2));
  });

  test("a page keeps its handle, and each table lists only its own call's", async () => {
    const { texts } = await run([web("cardamom buns"), web("bog railway"), fetch(`${GUIDE_URL}#Eat`)]);
    expect(texts[0].split("\n")).toEqual([
      "WEB RESULTS:",
      "[w1] Erlenau – Toy Guide",
      "  A listing in the Eat section of the guide to Erlenau.",
      "  Reiher Bakery. The cardamom buns sell out by noon.",
      "HANDLES:",
      `w1: ${GUIDE_URL}`,
    ]);
    expect(texts[1]).toMatch(/\nHANDLES:\nw2: https:\/\/guide\.example\/wiki\/Moordorf$/);
    expect(texts[2]).toMatch(/^\[w1\] Erlenau – Toy Guide\nErlenau is a quiet.*Price: €4\./s);
  });

  test("web_fetch takes a handle or an unseen page, and nothing outside the packs", async () => {
    expect((await run([web("bog railway"), fetch("w1")])).texts[1]).toMatch(/^\[w1\] Moordorf/);
    expect((await run([fetch(GUIDE_URL)])).texts[0]).toMatch(/^\[w1\] Erlenau/);
    expect((await run([fetch("https://guide.example/wiki/Nowhere")])).results).toMatchObject([
      { text: "(page not found in corpus)", handles: [] },
    ]);
  });

  test("a failed route uses up its handle and retrieves nothing", async () => {
    const { results } = await run([route(MOORDORF), route(BAKERY, "taxi")]);
    expect(results).toMatchObject([
      { text: '[r1] {"error": "No route found"}', handles: [] },
      {
        text: expect.stringMatching(/^\[r2\] .*"distance_meters": 400\.0, .*"mode": "taxi"/),
        handles: ["r2"],
      },
    ]);
  });

  test("a place that only the guide has is a node to the model, and a listing in the answer", async () => {
    const { outcome, results } = await town.play(
      [search("Fährhaus"), (request) => final("Try Fährhaus.", refIn(request, "Fährhaus"))],
      { question: "Where is the Fährhaus in Erlenau?" },
    );
    expect(results[0].refs[0]).toMatch(/^N\d{14}$/);
    expect(outcome.answer.pins[0].ref).toMatch(/^G/);
    expect(JSON.stringify(outcome.answer)).not.toContain("openstreetmap.org");
  });

  test.each([
    [call("teleport"), "Unknown tool teleport."],
    [search("x", { lat: 95, lng: 0 }), "search error: lat must be a number within ±90"],
    [call("nearest_places", { lat: 1 }), "nearest error: lng must be a number within ±180"],
    [details(), "details error: refs must be a list of 1 to 50 refs"],
    [web("x".repeat(1001)), "blog search error: query is too long"],
    [call("web_fetch"), "page error: url must be text"],
    [route(BAKERY, "ski"), "route error: mode must be one of walk, bike, car, bus, motorcycle, taxi"],
    [
      '<tool_call>{"name": "web_search", </tool_call>',
      "blog search error: the arguments must be a JSON object",
    ],
  ])("a bad call is told so: %#", async (turn, text) => {
    expect((await run([turn])).results).toMatchObject([{ status: "invalid", text }]);
  });

  test("a numeric query, quoted numbers and a list in plain words are understood", async () => {
    const loose = call("search_places", { query: "bakery", lat: '"53.2"', lng: 11.9 });
    const listed = call("place_details", { refs: `${BAKERY.ref}, ${OTHER_BAKERY.ref}` });
    const { results } = await run([search("1612"), loose, listed]);
    expect(results.map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
    expect(results[2].refs).toHaveLength(2);
  });
});

describe("budgets", () => {
  const bakery = search("bakery");

  test.each([
    ["a fourth places search", [bakery, nearest, bakery, bakery], SPENT],
    ["a third web search", [web("buns"), web("eel"), web("tower")], SPENT],
    ["a second fetch", [fetch(GUIDE_URL), fetch(GUIDE_URL)], SPENT.replace("Tool", "Fetch")],
    ["a ninth call", Array(9).fill(details("N1")), SPENT],
  ])("%s is refused, the tools are withdrawn and the answer counts", async (_, calls, text) => {
    const { results, requests, episode, outcome } = await run(calls);
    expect(results.map(({ status }) => status)).toEqual([...calls.slice(1).map(() => "ok"), "refused"]);
    expect(results.at(-1)).toMatchObject({ text, refs: [], handles: [] });
    expect(requests.map(({ tools }) => tools?.length)).toEqual([...calls.map(() => 6), undefined]);
    expect([episode.capped, outcome.ending]).toEqual([true, "ok"]);
  });

  test("the whole of 3, 2 and 1 can be spent, and a bad call spends none of it", async () => {
    const turn = [call("search_places"), bakery, bakery, nearest, web("buns"), web("eel"), fetch("w1")];
    const { results, episode } = await run([turn.join("\n")]);
    expect(results.map(({ status }) => status)).toEqual(["invalid", ...Array(6).fill("ok")]);
    expect(episode.capped).toBe(false);
  });

  test("calling on after a refusal ends the episode", async () => {
    const { outcome, results } = await town.play([bakery.repeat(4) + web("buns"), bakery]);
    expect(results.slice(3).map(({ status }) => status)).toEqual(["refused", "refused"]);
    expect(outcome).toMatchObject({ ending: "over_budget", verdict: { passed: false } });
  });
});

describe("assistance", () => {
  const ROME = { lat: 41.9, lng: 12.5 };
  const anchorIn = (text: string) => /(?:anchor:|around) (.*)\):/.exec(text)?.[1];
  const anchors = async (calls: string[], options = {}) =>
    (await run(calls, { assist: true, ...options })).texts.map(anchorIn);

  test("a far-off anchor moves to the town that the question names, in the same format", async () => {
    expect((await run([search("bakery", ROME)])).texts[0]).toMatch(/41\.9, 12\.5\):\n\(no results\)$/);
    const [assisted, plain] = [
      await run([search("bakery", ROME)], { assist: true }),
      await run([search("bakery")]),
    ];
    expect(assisted.texts[0].split("\n").sort()).toEqual(plain.texts[0].split("\n").sort());
  });

  test("an anchor stays when it is near the town, or a position that the question gives", async () => {
    expect(await anchors([search("bakery", { lat: 53.25, lng: 11.9 })])).toEqual(["53.25, 11.9"]);
    const options = { question: "What is at 41.9001, 12.5001?", at: CENTER };
    expect(await anchors([call("nearest_places", ROME)], options)).toEqual(["41.9, 12.5"]);
  });

  test("an anchor stays on a place that a search returned", async () => {
    const found = await anchors([search("Peat Museum"), call("nearest_places", { lat: 53.7396, lng: 11.9 })]);
    expect(found).toEqual(["53.2", "53.7396"].map((lat) => `${lat}, 11.9`));
  });

  test("with no town in the question, it moves to the asker", async () => {
    expect(await anchors([search("pharmacy", ROME)], { question: "a pharmacy", at: CENTER })).toEqual([
      "53.2, 11.9",
    ]);
  });

  test("the question is searched too, once for each kind, after the model's own hits", async () => {
    const calls = [search("pharmacy"), web("bog railway"), search("pharmacy"), web("bog railway")];
    const has = (texts: string[]) => texts.map((text) => text.includes("Reiher Bakery"));
    const { texts } = await run(calls, { assist: true });
    expect(has(texts)).toEqual([true, true, false, false]);
    expect(texts[0]).toMatch(/Marktapotheke.*Reiher/s);
    expect(has((await run(calls)).texts)).not.toContain(true);
  });
});
