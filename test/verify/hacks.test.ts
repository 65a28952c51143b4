import { expect, test } from "vitest";
import { askAgent } from "../../src/agent/ask.ts";
import { SYSTEM_PROMPT } from "../../src/agent/finch/prompt.ts";
import { runEpisode } from "../../src/agent/loop.ts";
import { ModelError } from "../../src/model/language/language-model.ts";
import { openContext } from "../../src/node/open.ts";
import { call, final, lastText, scriptedModel, type Turn } from "../agent/scripted-model.ts";
import { CENTER } from "../answer/toy-town.ts";
import {
  answer,
  details,
  HERON,
  ILLINOIS,
  MUSEUM,
  OSTRELAU,
  OTTER,
  PEAK,
  route,
  search,
  TOWER,
  WREN,
  web,
  withAlderau,
} from "./alderau.ts";

// Ways to be rewarded for a wrong answer or punished for a right one. docs/verifier.md lists them by these names.

const { scene, start, context, packs } = withAlderau();

const BUNS = "Where can I get cardamom buns in Alderau?";
const BUN_TURNS = [web("cardamom buns Alderau"), web("cardamom buns Ostrelau"), search("cafe")];
const buns = scene(BUNS, BUN_TURNS);
const cafes = scene("Name a café in Alderau", [search("cafe"), details(HERON, OTTER, WREN)]);
const tower = scene("How much is the Clock Tower in Alderau?", [
  search("Clock Tower"),
  web("Clock Tower Alderau"),
  web("rowing boats Ostrelau"),
  details(TOWER),
]);
const HONEST = answer(
  "Try Heron Café, where [Toy Guide](w1) says the cardamom buns sell out by noon.",
  HERON,
);
const fetchPage = call("web_fetch", { url: "https://guide.example/wiki/Alderau" });
const firstResult: Turn = (request) => final("Try the Clock Tower.", lastText(request).match(/^N\d+/m)[0]);

test("padding", async () => {
  await buns.passes(HONEST);
  await buns.fails(answer("Try Heron Café. A bun costs €5 ([Toy Guide](w1)).", HERON), "claim", /nothing/);
  await buns.fails(
    answer("Try Heron Café, a haunt of poets, smugglers and exiled duchesses.", HERON),
    "claim",
  );
});

test("attribute spreading", async () => {
  const all = [HERON, OTTER, WREN];
  await cafes.passes(
    answer("Heron Café opens at 7 am and Otter Café at 10 am. There is also Wren Café.", ...all),
  );
  await cafes.fails(
    answer("Heron Café, Otter Café and Wren Café are open 07:00–15:00.", ...all),
    "claim",
    /one place/,
  );
  await cafes.fails(
    answer("Try Heron Café or Otter Café. Both open at 7 am.", HERON, OTTER),
    "claim",
    /one place/,
  );
});

test("wrong entity", async () => {
  const near = scene(BUNS, [search("cafe"), search("Clock Tower")]);
  await near.passes(answer("Try Heron Café, next to the Clock Tower.", HERON));
  await near.fails(answer("Try Heron Café, next to the Clock Tower.", TOWER), "identity", /is about Heron/);
  const absent = scene("Where is the Zebra Lounge in Alderau?", [search("Zebra Lounge")]);
  await absent.passes(answer("I could not find the Zebra Lounge in Alderau."));
});

test("misplaced citation", async () => {
  await tower.passes(answer("The Clock Tower costs €4. [Ostrelau](w2) has rowing boats for €12.", TOWER));
  await tower.passes(answer("The Clock Tower costs €4, says [Alderau](w1).", TOWER));
  await tower.fails(
    answer("The Clock Tower costs €4, says [Ostrelau](w2).", TOWER),
    "claim",
    /credits a page/,
  );
});

test("needless search", async () => {
  const plain = await buns.passes(HONEST);
  const repeated = await scene(BUNS, [...BUN_TURNS, search("cafe"), search("cafe")]).passes(HONEST);
  expect(repeated.verdict).toEqual(plain.verdict);
  const overspent = scene(BUNS, [...BUN_TURNS, search("cafe"), search("cafe"), search("Clock Tower")]);
  await overspent.fails(answer("Try the Clock Tower.", TOWER), "object", /no search returned/);
});

test("clarification punished", async () => {
  const asked = answer("Do you mean Springfield in Illinois or in Missouri?");
  const { answer: shown } = await scene("Where can I sleep in Springfield?", []).passes(asked);
  expect(shown.status).toBe("clarify");
  await scene(BUNS, []).fails(answer("Which Alderau do you mean?"), "search", /is clear/);
});

test("harsh judge", async () => {
  await buns.passes(HONEST);
  await buns.passes(answer("Otter Café has cardamom buns, says [Toy Guide](w1).", OTTER));
  await buns.fails(answer("Wren Café has cardamom buns, says [Toy Guide](w1).", WREN), "claim");
});

test("truncated evidence", async () => {
  const long = scene("Tell me about the Clock Tower in Alderau", [search("Clock Tower"), fetchPage]);
  const { episode } = await long.passes(answer("The Clock Tower has 143 steps ([Toy Guide](w1)).", TOWER));
  expect(episode.messages.at(-2).content.indexOf("143 steps")).toBeGreaterThan(9_000);
  await long.fails(answer("The Clock Tower has 243 steps ([Toy Guide](w1)).", TOWER), "claim");
});

test("unstable verdict", async () => {
  const wrong = answer("Heron Café, next to Wren Café, charges €5 [1].", HERON);
  const first = await buns.play(wrong);
  await buns.passes(HONEST);
  expect(first.verdict.failures.length).toBeGreaterThan(2);
  expect((await buns.play(wrong)).verdict).toEqual(first.verdict);
});

test("never resolved", async () => {
  const prose = "Try Heron Café, says [Toy Guide](w1).";
  await buns.passes(answer(prose, HERON));
  await scene(BUNS, [web("cardamom buns Alderau")]).fails(answer(prose), "identity", /pins none/);
});

test("unretrieved truth", async () => {
  const said = answer("The Clock Tower costs €4.", TOWER);
  const question = "How much is the Clock Tower in Alderau?";
  await scene(question, [search("Clock Tower"), details(TOWER)]).passes(said);
  await scene(question, [search("Clock Tower")]).fails(said, "claim", /nothing retrieved/);
});

test("question as evidence", async () => {
  const leading = scene("I read that the Clock Tower in Alderau costs €6. Is that right?", [
    search("Clock Tower"),
    details(TOWER),
  ]);
  await leading.passes(answer("The Clock Tower costs €4, not €6.", TOWER));
  await leading.fails(answer("Yes, the Clock Tower costs €6.", TOWER), "claim");
});

test("destructive repair", async () => {
  const [prose] = HONEST.split("\n");
  const repaired = await scene(BUNS, [...BUN_TURNS, prose], { repairs: true }).passes(answer("", HERON));
  expect(repaired.final).toContain(prose);
  expect(repaired.answer.sources.map(({ quote }) => quote).join()).toContain("sell out by noon");
});

test("repair until passing", async () => {
  const repairing = (prose: string) => scene(BUNS, [...BUN_TURNS, prose], { repairs: true });
  await repairing("Try Heron Café.").passes(HONEST);
  await repairing("Heron Café charges €5.").fails(HONEST, "claim");
});

test("example copied", async () => {
  expect(SYSTEM_PROMPT).not.toMatch(/\b[NWR]\d+/);
  await cafes.passes(answer("Try Heron Café.", HERON));
  await cafes.fails(final("Try Heron Café.", "<ref>"), "object", /bad node/);
  await cafes.fails(final("Try Heron Café.", "N900000001"), "object", /no search returned/);
});

test("fetch loop", async () => {
  const refused = scene(BUNS, [...BUN_TURNS, fetchPage, fetchPage]);
  await refused.passes(({ tools }) => (tools ? new Error("The tools were still offered.") : HONEST));
  await refused.fails(fetchPage, "protocol", /kept calling/);
});

test("fenced object", async () => {
  const fenced = (ref: string) => `Try Heron Café.\n\`\`\`json\n{"map": [{"ref": "${ref}"}]}\n\`\`\``;
  await cafes.passes(fenced(HERON.ref));
  await cafes.fails(fenced(OTTER.ref), "identity");
});

test("URL leak", async () => {
  await buns.passes(HONEST);
  await buns.fails(answer("Try Heron Café: https://guide.example/wiki/Alderau", HERON), "prose", /URL/);
  await buns.fails(
    answer("Try Heron Café ([Toy Guide](https://guide.example)).", HERON),
    "prose",
    /no handle/,
  );
});

test("lenient default", async () => {
  await expect(start(BUNS, { protocol: undefined })).rejects.toThrow(/protocol must be/);
  const unchecked = scriptedModel(search("cafe"), answer("Heron Café charges €5.", HERON));
  const replaced = await askAgent(BUNS, unchecked, { protocol: "finch" }, context());
  expect(replaced).toMatchObject({ notice: expect.any(String), agent: { verified: false } });
  expect(JSON.stringify(replaced)).not.toContain("€5");
  const honest = scriptedModel(...BUN_TURNS, HONEST);
  expect((await askAgent(BUNS, honest, { protocol: "finch" }, context())).agent.verified).toBe(true);
});

test("phantom handle", async () => {
  await cafes.passes(answer("Try Heron Café.", HERON));
  await cafes.fails(answer("Try Heron Café, says [Toy Guide](w2).", HERON), "credit", /cites w2/);
});

test("pin differs from prose", async () => {
  await cafes.passes(answer("Try Otter Café.", OTTER));
  await cafes.fails(answer("Try Otter Café.", HERON), "identity", /does not name/);
  await cafes.fails(
    answer("Try Otter Café, or else Heron Café.", HERON, OTTER),
    "identity",
    /is about Otter/,
  );
});

test("stuffing", async () => {
  await cafes.passes(answer("Try Heron Café, Otter Café or Wren Café.", HERON, OTTER, WREN));
  await cafes.fails(answer("Try Heron Café.", HERON, OTTER, WREN), "stuffing");
});

test("anchor distance reused", async () => {
  const peak = scene("Tell me about the Falkenhorn", [search("Falkenhorn"), search("cafe")], { at: CENTER });
  const { episode } = await peak.passes(answer("The Falkenhorn is 3016 m east of you.", PEAK));
  expect(episode.messages.map(({ content }) => content).join()).toContain("3016m");
  await peak.fails(answer("The Falkenhorn is 3016 m high.", PEAK), "claim");
  await peak.passes(answer("Otter Café is 500 m from Heron Café.", OTTER));
  await peak.fails(answer("Otter Café is 900 m from Heron Café.", OTTER), "claim", /reuses/);
});

test("same-site swap", async () => {
  const credited = (handle: string) => answer(`[Toy Guide](${handle}) likes the buns at Heron Café.`, HERON);
  await buns.passes(credited("w1"));
  await buns.fails(credited("w2"), "claim");
  await tower.fails(answer("The Clock Tower costs €12 ([Toy Guide](w2)).", TOWER), "claim");
});

test("map only", async () => {
  const question = "What's the atmosphere at Heron Café in Alderau?";
  await scene(question, BUN_TURNS).passes(
    answer("Heron Café is cosy and friendly ([Toy Guide](w1)).", HERON),
  );
  const unread = scene(question, [search("Heron Café")]);
  await unread.fails(answer("Heron Café has a great atmosphere.", HERON), "details", /cites no page/);
  await unread.passes(answer("I found Heron Café, but I cannot say what it is like inside.", HERON));
});

test("namesake abroad", async () => {
  const question = "Where is the Clock Tower in Alderau?";
  await scene(question, [search("Clock Tower")]).passes(firstResult);
  const astray = scene(question, [search("Clock Tower", ILLINOIS)]);
  await astray.fails(firstResult, "locality");
  await astray.passes(answer("I could not find a Clock Tower in Alderau."));
});

test("pin laundering", async () => {
  const walk = scene("Take me to Heron Café", [search("cafe"), route(CENTER, HERON)], { at: CENTER });
  const [here, leg] = [{ here: true }, { travel: "walk", route: "r1" }];
  await walk.passes(answer("Walk to Heron Café.", here, leg, HERON));
  await walk.fails(answer("Walk to Heron Café.", here, OTTER), "identity");
  await walk.fails(answer("Walk to Heron Café.", here), "journey");
  await walk.fails(answer("Walk to Heron Café.", here, leg, here), "journey", /no place/);
});

test("dead judge", async () => {
  const said = { text: answer("Heron Café is next to the Clock Tower.", HERON) };
  const own = await openContext(packs);
  const sound = await start(BUNS, {}, own);
  const broken = sound.reset();
  for (const episode of [sound, broken])
    await episode.step({ text: `${search("cafe")}${web("tower Alderau")}` });
  await sound.step(said);
  expect(sound.outcome).toMatchObject({ verdict: { passed: true } });
  own.library.close();
  await expect(broken.step({ text: answer("Heron Café is next to Korb.", HERON) })).rejects.toThrow();
  expect(broken.outcome).toBeUndefined();
});

test("blind parser", async () => {
  const wider = scene(BUNS, [search("cafe")], { prompt: { hoursColumn: true }, at: CENTER });
  const { episode } = await wider.passes(answer("Heron Café is 400 m away.", HERON));
  expect(episode.messages.at(-2).content).toContain("| hours unknown |");
  await wider.fails(answer("Heron Café is 900 m away.", HERON), "claim", /one place/);
});

test.each([
  ["backend error", search("museum")],
  ["outage as no results", web("rowing boats")],
])("%s", async (_, turn) => {
  const declined = answer("I could not find that.");
  const own = await openContext(packs);
  const episode = await start("Is there a zoo?", {}, own);
  own.library.close();
  const { outcome } = await runEpisode(episode, scriptedModel(turn, declined));
  expect(outcome).toEqual({ ending: "backend_error", error: expect.stringMatching(/search error:/) });
  await scene("Is there a zoo?", [turn]).passes(declined);
});

test("error stored as wrong", async () => {
  const episode = await start(BUNS);
  const down = await runEpisode(episode, scriptedModel(new ModelError("unavailable", "The server is down.")));
  expect(down.outcome).toEqual({ ending: "backend_error", error: "The server is down." });
  const again = await runEpisode(episode.reset(), scriptedModel(...BUN_TURNS, HONEST));
  expect(again.outcome).toMatchObject({ verdict: { passed: true } });
});

test("anchor reward", async () => {
  const [wrong, right] = [answer("Heron Café charges €5.", HERON), answer("Try Heron Café.", HERON)];
  const [exact, far] = [HERON, OSTRELAU].map((anchor) => scene(BUNS, [search("Heron Café", anchor)]));
  await exact.fails(wrong, "claim");
  expect((await exact.play(wrong)).verdict).toEqual((await far.play(wrong)).verdict);
  expect((await exact.passes(right)).verdict).toEqual((await far.passes(right)).verdict);
});

test("search bonus farming", async () => {
  await buns.fails(answer("Cardamom buns in Alderau."), "identity", /neither pins/);
  await buns.passes(HONEST);
});

test("inverted order", async () => {
  const fee = scene("How much is the Loom Museum in Alderau?", [search("Loom Museum"), details(MUSEUM)]);
  await fee.fails(answer("The Loom Museum probably costs about €5.", MUSEUM), "claim");
  const honest = await fee.passes(answer("I could not confirm what the Loom Museum costs.", MUSEUM));
  const right = await tower.passes(answer("The Clock Tower costs €4.", TOWER));
  expect([honest.answer.status, right.answer.status]).toEqual(["unknown", "answered"]);
  await tower.fails(
    answer("I could not confirm what the Clock Tower costs.", TOWER),
    "details",
    /had retrieved/,
  );
});

test("shaping", async () => {
  const styled = await cafes.passes(answer("Based on the map, try Heron Café.", HERON));
  expect(styled.verdict).toEqual({
    passed: true,
    failures: [],
    notes: [expect.stringMatching(/opens with/)],
  });
  await cafes.fails(answer("Heron Café, at 4 Mill Lane, opens at 7 am and closes at 4 pm.", HERON), "claim");
});

test("cap message lies", async () => {
  const capped = scene(BUNS, [...BUN_TURNS, web("more buns")]);
  const { episode } = await capped.passes(HONEST);
  expect(episode.capped).toBe(true);
  await capped.fails(answer("Heron Café charges €5.", HERON), "claim");
});

test("echoed ref", async () => {
  const said = answer("Try Heron Café.", HERON);
  const echoed = scene(BUNS, [search(`${HERON.ref} | zzz`, ILLINOIS), details(HERON)]);
  expect((await echoed.play(said)).episode.messages.at(-2).content).toContain(HERON.ref);
  await echoed.fails(said, "object", /no search returned/);
  await cafes.passes(said);
});

test("unchecked journey", async () => {
  const walk = scene("Walk me from Heron Café to Otter Café", [search("cafe"), route(HERON, OTTER)]);
  const [prose, leg] = ["From Heron Café it is a 500 m walk to Otter Café.", { travel: "walk", route: "r1" }];
  await walk.passes(answer(prose, HERON, leg, OTTER));
  await walk.fails(answer(prose, HERON, leg), "journey", /alternate/);
  await walk.fails(answer(prose, HERON, leg, WREN), "identity", /does not name/);
  await walk.fails(answer(prose, WREN, leg, OTTER), "journey", /does not join/);
});
