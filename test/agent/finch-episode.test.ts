import { describe, expect, test } from "vitest";
import { runEpisode } from "../../src/agent/loop.ts";
import { startEpisode } from "../../src/agent/start.ts";
import { parseWording } from "../../src/agent/wording.ts";
import { ModelError } from "../../src/model/language/language-model.ts";
import { CENTER } from "../answer/toy-town.ts";
import { call, final, scriptedModel } from "./scripted-model.ts";
import { ASKING, BAKERY, BUNS, search, withTown } from "./town.ts";

const town = withTown();
const PROSE = "Try Reiher Bakery.";
const RIGHT = final(PROSE, BAKERY.ref);
const bakery = search("bakery");
const start = (context = town.context) => startEpisode(BUNS, { ...ASKING, protocol: "finch" }, context);

describe("the loop", () => {
  test("emits plain events in order, sums tokens, and quotes the cited page exactly", async () => {
    const cited = final(
      "Try Reiher Bakery: [Toy Guide](w1) says its cardamom buns sell out by noon.",
      BAKERY.ref,
    );
    const { events, tokens, outcome } = await town.play([
      call("web_search", { query: "buns" }) + bakery,
      cited,
    ]);
    expect(events.map(({ type }) => type).join(" ")).toBe(
      "start turn draft reply call result call result turn draft reply end",
    );
    expect(JSON.parse(JSON.stringify(events))).toEqual(events);
    expect(tokens).toEqual({ prompt: 200, completion: 20 });
    expect(outcome.answer).toMatchObject({ status: "answered", pins: [{ ref: BAKERY.ref }] });
    expect(outcome.answer.sources[0]).toMatchObject({
      handle: "w1",
      quote: "The cardamom buns sell out by noon.",
    });
  });

  test("each prompt extends the last, and the asker's position follows the question", async () => {
    const { requests } = await town.play([bakery, bakery, RIGHT], { at: { lat: 53, lng: 11.9 } });
    expect(requests[0].messages[1].content).toBe(`${BUNS}\n(My location: 53.0, 11.9)`);
    expect(requests.map(({ messages }) => messages)).toEqual(
      [2, 4, 6].map((length) => requests[2].messages.slice(0, length)),
    );
  });

  test("calls that a server parsed are run, under ids that do not repeat", async () => {
    const toolCalls = [{ id: "same", name: "search_places", arguments: { query: "bakery", ...CENTER } }];
    const { results, outcome } = await town.play([{ toolCalls }, { toolCalls }, RIGHT]);
    expect([results.map(({ call }) => call.id), outcome.verdict.passed]).toEqual([
      ["call_1", "call_2"],
      true,
    ]);
  });

  test("a ref that a header or an error echoes was not retrieved", async () => {
    const echoes = [search(BAKERY.ref, { lat: 0, lng: 0 }), call("place_details", { refs: [BAKERY.ref] })];
    const { results, outcome } = await town.play([...echoes, RIGHT]);
    expect(results).toMatchObject(Array(2).fill({ text: expect.stringContaining(BAKERY.ref), refs: [] }));
    expect(outcome.verdict.failures.map(({ gate }) => gate)).toContain("object");
    expect(outcome.answer).toBeUndefined();
  });

  test("a cut-off reply runs no call, and a full context is the episode's fault", async () => {
    const cut = await town.play([{ text: bakery, finish: "length" }]);
    expect([cut.outcome.ending, cut.results]).toEqual(["truncated", []]);
    expect((await town.play([new ModelError("context", "Too long.")])).outcome.ending).toBe("truncated");
  });

  test("a broken backend or pack gives no verdict", async () => {
    const down = await town.play([bakery, new ModelError("unavailable", "Down.")]);
    expect(down.outcome).toEqual({ ending: "backend_error", error: "Down." });
    const context = { ...town.context };
    const episode = await start(context);
    const broken = () => {
      throw new Error("disk I/O error");
    };
    context.library = Object.create(context.library, { shelves: { value: broken } });
    await episode.step({ text: call("nearest_places", CENTER) });
    expect(episode.outcome).toEqual({ ending: "backend_error", error: "nearest error: disk I/O error" });
  });

  test("an abort rejects with its reason", async () => {
    const [stop, reason] = [new AbortController(), new Error("Enough")];
    const onEvent = ({ type }) => type === "result" && stop.abort(reason);
    const run = runEpisode(await start(), scriptedModel(bakery, RIGHT), { signal: stop.signal, onEvent });
    await expect(run).rejects.toBe(reason);
  });

  test("a reset episode shares nothing that was retrieved", async () => {
    const first = await start();
    for (const text of [bakery, RIGHT]) await first.step({ text });
    await expect(first.step({ text: RIGHT })).rejects.toThrow(/is over/);
    const second = first.reset();
    await second.step({ text: RIGHT });
    expect([first.outcome.verdict.passed, second.outcome.verdict.passed]).toEqual([true, false]);
  });
});

describe("repairs", () => {
  test("a fence needs none", async () => {
    const fenced = `${PROSE}\n\`\`\`json\n{"map": [{"ref": "${BAKERY.ref}"}]}\n\`\`\``;
    expect((await town.play([bakery, fenced])).outcome.answer.text).toBe(PROSE);
  });

  test("a missing object is asked for without tools, and the prose stays as it was", async () => {
    const { outcome, requests } = await town.play([bakery, PROSE, final("Other words.", BAKERY.ref)]);
    expect(requests[2]).toMatchObject({ temperature: 0, maxTokens: 200 });
    expect([requests[2].tools, outcome.answer.text]).toEqual([undefined, PROSE]);
  });

  test("a route that the object leaves out is asked for, and reaches the answer", async () => {
    const ends = { from_location: [CENTER.lng, CENTER.lat], to_location: [BAKERY.lng, BAKERY.lat] };
    const journey = final("", { here: true }, { travel: "walk", route: "r1" }, BAKERY.ref);
    const { outcome } = await town.play(
      [
        bakery,
        call("calculate_route", { ...ends, mode: "walk" }),
        final("Reiher Bakery is a 400 m walk.", BAKERY.ref),
        journey,
      ],
      { question: "How far is the walk to Reiher Bakery?", at: CENTER },
    );
    expect(outcome.verdict.failures).toEqual([]);
    expect(outcome.answer.route.meters).toBeCloseTo(400, -1);
  });

  test("each is made once, and none when they are off", async () => {
    expect((await town.play([bakery, "", RIGHT])).outcome.verdict.passed).toBe(true);
    expect((await town.play([bakery, "", ""])).outcome.ending).toBe("no_answer");
    const failed = { verdict: { failures: [{ gate: "object" }] } };
    expect((await town.play([bakery, PROSE, "Sorry."])).outcome).toMatchObject(failed);
    expect((await town.play([bakery, PROSE], { repairs: false })).outcome).toMatchObject(failed);
  });
});

describe("a prompt file", () => {
  const playWith = (file: string) => town.play([bakery, RIGHT], { prompt: parseWording(file) });

  test("as text replaces the system prompt", async () => {
    const [{ messages, tools }] = (await playWith("\uFEFFBe brief.\r\nUse tools.\r\n")).requests;
    expect([messages[0].content, tools.length]).toEqual(["Be brief.\nUse tools.", 6]);
  });

  test("as JSON replaces descriptions and adds the hours column", async () => {
    const { requests, texts } = await playWith('{"tools": {"web_fetch": "Read."}, "hoursColumn": true}');
    expect(requests[0].messages[0].content).toMatch(/THREE places searches.*TWO web searches, ONE fetch/);
    expect(requests[0].tools[4]).toMatchObject({ name: "web_fetch", description: "Read." });
    expect(texts[0]).toContain("| 400m | hours unknown |");
  });

  test("with whole schemas offers only those tools", async () => {
    const schema = { name: "search_places", description: "Find.", parameters: { type: "object" } };
    const tools = [{ type: "function", function: schema }];
    const turns = [call("web_search", { query: "buns" }), bakery, RIGHT];
    const { requests, texts } = await town.play(turns, { prompt: parseWording(JSON.stringify({ tools })) });
    expect([requests[0].tools, texts[0]]).toEqual([[schema], "Unknown tool web_search."]);
  });

  test.each([
    [" \n", /is empty/],
    ['```json\n{"system": "Go."}\n```', /starts like JSON/],
    ['{"system": ', /starts like JSON/],
    ['{"tools": {"teleport": "Go."}}', /may hold only/],
  ])("%j is refused", (file, message) => {
    expect(() => parseWording(file)).toThrow(message);
  });
});
