import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { GodwitError } from "../../src/index.ts";
import { ModelError } from "../../src/model/language/language-model.ts";
import { finish, scriptedServer, streams, words } from "../model/language/scripted-endpoint.ts";
import { call, final, lastText, refIn, scriptedModel, type Turn } from "./scripted-model.ts";
import { ASKING, BAKERY, BUNS, OTHER_BAKERY, search, withTown } from "./town.ts";

const town = withTown();
const bakery = search("bakery");
const INVENTED = final("Try Reiher Bakery, where a bun costs €7.", BAKERY.ref);
const ELSEWHERE = final("Try Backstube Nord.", OTHER_BAKERY.ref);
const ask = (question: string, turns: Turn[], options = {}) =>
  town.godwit.ask(question, { ...ASKING, model: scriptedModel(...turns), protocol: "finch", ...options });

describe("the library", () => {
  test("a verified answer is the model's own, and is the last event", async () => {
    const events = [];
    const onEvent = (event) => events.push(event);
    const answer = await ask(BUNS, [bakery, final("Go to **Reiher Bakery**.", BAKERY.ref)], { onEvent });
    expect(answer).toMatchObject({
      text: "Go to Reiher Bakery.",
      agent: { model: "scripted", protocol: "finch", verified: true, calls: 1, tokens: { prompt: 200 } },
    });
    expect([answer.notice, events.at(-1)]).toEqual([undefined, { type: "answer", answer }]);
  });

  test.each([
    ["an invented price", BUNS, [bakery, INVENTED], "finch"],
    [
      "another place than the one named",
      "Phone of Reiher Bakery, Erlenau?",
      [bakery, call("place_details", { refs: [OTHER_BAKERY.ref] }), ELSEWHERE],
      "finch",
    ],
    ["another place than the one named", "Phone of Reiher Bakery, Erlenau?", ['{"pick": "B"}'], "compact"],
    ["the second nearest", "Nearest bakery to the Clock Tower in Erlenau", ['{"pick": "B"}'], "compact"],
    [
      "a pick with no evidence",
      BUNS,
      ['{"search": "pharmacy"}', (request) => `{"pick": "${lastText(request)[0]}"}`],
      "compact",
    ],
    ["a cut-off answer", BUNS, [{ text: "A bun costs €7", finish: "length" }], "finch"],
    ["a false refusal", BUNS, [bakery, final("I could not find any.")], "finch"],
    ["a false refusal", BUNS, ['{"decline": true}'], "compact"],
    [
      "denying a place that lacks only a fact",
      "Phone of Backstube Nord, Erlenau?",
      ['{"decline": true}'],
      "compact",
    ],
    ["missing a fact that is there", "Phone of Reiher Bakery, Erlenau?", ['{"pick": "A"}'], "compact"],
  ])("%s gives way to the direct answer, with a notice", async (_, question, turns, protocol) => {
    const { notice, agent, ms, ...shown } = await ask(question, turns, { protocol });
    expect(await town.godwit.ask(question, ASKING)).toEqual({ ...shown, ms: expect.any(Number) });
    expect([agent.verified, notice]).toEqual([
      false,
      expect.stringMatching(/^The model.*straight from the data\.$/),
    ]);
    expect(notice).not.toContain("€7");
  });

  test("a grounded answer about a stand-in or one namesake is marked as doubtful", async () => {
    const dragon = await ask("Where is the Golden Dragon in Erlenau?", [
      bakery,
      final("Try Reiher Bakery.", BAKERY.ref),
    ]);
    expect(dragon).toMatchObject({ status: "partial", text: expect.stringContaining("a different place") });
    const inn = await ask("A hotel in Springfield", [
      search("Prairie Inn", { lat: 39.8, lng: -89.65 }),
      (request) => final("Try Prairie Inn.", refIn(request, "Prairie Inn")),
    ]);
    expect(inn).toMatchObject({ status: "partial", text: expect.stringContaining("more than one place") });
  });

  test("a follow-up is about the place that was shown, even when it falls back", async () => {
    const lookUp = call("place_details", { refs: [OTHER_BAKERY.ref] });
    const model = scriptedModel(
      bakery,
      ELSEWHERE,
      lookUp,
      final("Backstube Nord's number is +49 555 0199.", OTHER_BAKERY.ref),
    );
    const first = "A bakery in Erlenau";
    expect((await town.godwit.ask(first, ASKING)).pins[0].ref).toBe(BAKERY.ref);
    await ask(first, [], { model });
    const answer = await ask("What is its phone number?", [], { model, history: [first] });
    expect(model.requests[2].messages[2].content).toMatch(/^Try Backstube Nord\.\n\{"map"/);
    expect(model.requests[3].messages.at(-1).content).toContain("(no details on file)");
    expect(answer).toMatchObject({
      status: "unknown",
      pins: [{ ref: OTHER_BAKERY.ref }],
      agent: { verified: false },
    });
  });

  test.each([
    ["scripted", "compact"],
    ["finch-0.1-0.8b-q8_0", "finch"],
    ["llama at localhost:8080", "finch"],
  ])("%s speaks %s by default", async (name, protocol) => {
    const model = { ...scriptedModel("", ""), name };
    expect((await ask(BUNS, [], { model, protocol: undefined })).agent.protocol).toBe(protocol);
  });

  test.each([
    [[new ModelError("timeout", "It fell silent.")], {}, "It fell silent."],
    [[], { protocol: "smoke" }, "The protocol must be finch or compact."],
    [[], { model: "model.gguf" }, /openModel/],
  ])("a failed backend or a bad option is an error, not an answer: %#", async (turns, options, message) => {
    const asked = ask(BUNS, turns, options);
    await expect(asked).rejects.toThrow(message);
    await expect(asked).rejects.toBeInstanceOf(GodwitError);
  });
});

describe("the terminal", () => {
  const KEY = "sk-never-in-a-trace";
  const godwit = (...flags: string[]) =>
    promisify(execFile)(
      "node",
      ["--import", "tsx", "src/cli/main.ts", "ask", "--quick", "--pack", town.pack, ...flags],
      {
        env: { ...process.env, GODWIT_API_KEY: KEY },
      },
    );

  test("shows calls as they happen and the notice, keeps the claim to the trace, and the key from both", async () => {
    const turns = [bakery, INVENTED.replace("Try", KEY)].map((text) => streams(words(text), finish()));
    const { url, bodies } = await scriptedServer(turns);
    const [prompt, trace] = [join(town.folder, "prompt.txt"), join(town.folder, "trace.jsonl")];
    writeFileSync(prompt, "Be brief.");
    const { stdout, stderr } = await godwit(BUNS, "--model", url, "--prompt", prompt, "--trace", trace);
    expect(stderr).toContain('→ search_places {"query":"bakery","lat":53.2,"lng":11.9}\n  2 places\n');
    expect(stdout).toMatch(/^The model's answer .* straight from the data\.\n\n.*Reiher Bakery/);
    expect(stdout + stderr).not.toContain("€7");
    expect(bodies()[0].messages[0].content).toBe("Be brief.");
    const written = readFileSync(trace, "utf8");
    expect([written.includes("€7"), written.includes(KEY)]).toEqual([true, false]);
    expect(JSON.parse(written.split("\n")[0])).toMatchObject({
      version: 1,
      type: "start",
      protocol: "finch",
    });
  });

  test("an agent's flag without a model is refused", async () => {
    await expect(godwit(BUNS, "--no-assist")).rejects.toThrow(/need --model/);
  });
});
