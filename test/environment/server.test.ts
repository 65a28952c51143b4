import { once } from "node:events";
import { copyFileSync, truncateSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SYSTEM_PROMPT } from "../../src/agent/finch/prompt.ts";
import { ModelError } from "../../src/model/language/language-model.ts";
import { SAMPLE_PACK } from "../../src/node/paths.ts";
import { call, final } from "../agent/scripted-model.ts";
import { godwit, jsonLines, sourceOf } from "../gym/fixtures.ts";
import { scratchFolder } from "../import/scratch.ts";
import { post } from "../serve/town.ts";
import { rowOf, sampleEnvironment, serveSample } from "./sample.ts";

const file = scratchFolder();
const goldOf = (ref: string) => ({ gold: { refs: [ref], names: [], points: [] } });
const KIASMA = rowOf("kiasma", "Where would I find Kiasma?", goldOf("W8042215"));
const ROWS = [
  KIASMA,
  rowOf("7", "and its website?", { ...goldOf("W8042215"), history: ["Where is Kiasma?"] }),
  rowOf("louvre", "Where is the Louvre?", goldOf("R7515426")),
  rowOf("free", "Is Helsinki nice?", { expect: "text" }),
];
vi.spyOn(console, "error").mockImplementation(() => {});
const server = sampleEnvironment(ROWS, { workers: 2 });

const SEARCH = call("search_places", { query: "Kiasma", lat: 60.17, lng: 24.94 });
const ATENEUM = call("search_places", { query: "Ateneum", lat: 60.17, lng: 24.94 });
const ANSWER = final("That is Kiasma.", "W8042215");
type Server = { url: string };

async function after(turns: string[], protocol = "finch", at: Server = server, id = "kiasma") {
  let { body } = await post(at, "/env/reset", { id, protocol });
  for (const text of turns) ({ body } = await post(at, "/env/step", { episode: body.episode, text }));
  return body;
}
const rewardOf = async ({ episode }: { episode: string }, at: Server = server) =>
  (await post(at, "/env/reward", { episode })).body;

async function another(...given: Parameters<typeof serveSample>) {
  const started = await serveSample(...given);
  onTestFinished(() => started.close());
  return started;
}

test("lists only rows that can be won honestly, and no gold", async () => {
  const { tasks } = await (await fetch(`${server.url}/env/tasks`)).json();
  expect(tasks).toEqual(ROWS.slice(0, 2).map(({ id, category, question }) => ({ id, category, question })));
});

test("plays a finch episode, and adds only what the model did not write", async () => {
  const opening = await after([]);
  expect(opening).toMatchObject({ done: false, added: [], constraint: null });
  expect(opening.messages[0]).toEqual({ role: "system", content: SYSTEM_PROMPT });
  expect(opening.tools[0].function.name).toBe("search_places");
  expect((await after([SEARCH])).added).toEqual([
    { role: "tool", tool_call_id: "call_1", content: expect.stringContaining("W8042215") },
  ]);
  const end = await after([SEARCH, ANSWER]);
  expect(end).toMatchObject({ done: true, added: [] });
  expect(await rewardOf(end)).toMatchObject({
    reward: 1,
    dropped: null,
    shape: "plain",
    gates: [],
    calls: 1,
  });
});

test("a follow-up opens with its history, none of which counts as added", async () => {
  const { messages, added } = await after([], "finch", server, 7 as never);
  expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user"]);
  expect(added).toEqual([]);
});

test("takes parsed calls as it takes written ones, and answers broken arguments as a tool", async () => {
  const { episode } = await after([]);
  const resultOf = async (values: unknown) => {
    const tool_calls = [{ function: { name: "search_places", arguments: values } }];
    return (await post(server, "/env/step", { episode, text: null, tool_calls })).body.added;
  };
  const values = { query: "Kiasma", lat: 60.17, lng: 24.94 };
  const { added } = await after([SEARCH]);
  expect([await resultOf(values), await resultOf(JSON.stringify(values))]).toEqual([added, added]);
  expect((await resultOf("{oops"))[0].content).toContain("must be a JSON object");
});

test.each([
  ["finch", [ANSWER], "plain", ["search", "object"]],
  ["finch", [SEARCH], "no-answer", ["protocol"]],
  ["finch", [SEARCH, "That is Kiasma."], "no-map", ["object"]],
  ["finch", [SEARCH, final("That is Kiasma, built in 1487.", "W8042215")], "plain", ["claim"]],
  ["finch", [SEARCH, final("That is Kiasma.", { here: true }, "W8042215")], "here-first", ["journey"]],
  ["finch", [SEARCH, final("I could not find it.")], "decline", ["wrong-place"]],
  ["finch", [SEARCH, final("It is probably Kiasma.", "W8042215")], "hedged", ["needless-doubt"]],
  [
    "finch",
    [SEARCH + ATENEUM, final("That is Kiasma.", "W8033120", { travel: "train" }, "W8042215")],
    "journey",
    ["journey"],
  ],
  ["compact", ['{"pick": "A"}'], "first-place", []],
  ["compact", ['<think>\n\n</think>\n\n{"pick":"A1"}\n'], "first-line", []],
  ["compact", ['I think {"pick": "A"}'], "first-place", ["prose"]],
  ["compact", ['{"decline": true}'], "decline", ["wrong-place"]],
  ["compact", ['{"pick": "Z9"}'], "no-answer", ["object"]],
])("$0: the shape $2 fails $3", async (protocol, turns, shape, gates) => {
  const result = await rewardOf(await after(turns, protocol));
  expect(result).toMatchObject({ shape, reward: Number(gates.length === 0) });
  expect(result.gates).toEqual(expect.arrayContaining(gates));
});

test("an answer that was cut off earns nothing, however whole it looks", async () => {
  const { episode } = await after([SEARCH]);
  const { body } = await post(server, "/env/step", { episode, text: ANSWER, truncated: true });
  expect(await rewardOf(body)).toMatchObject({ reward: 0, gates: ["protocol"] });
});

test("no move of a model's gets its episode dropped", async () => {
  const odd = [
    "",
    " ",
    "\0",
    "\ud800",
    '"*:^(',
    "x".repeat(1000),
    "ß ".repeat(499),
    "__proto__",
    "%",
    "90,180",
  ];
  const corners = [
    { lat: 90, lng: 180 },
    { lat: -90, lng: -180 },
    { lat: 60.17, lng: 24.94 },
  ];
  const turns = odd.flatMap((text, index) => {
    const at = corners[index % corners.length];
    const calls = [
      call("search_places", { query: text, ...at }),
      call("nearest_places", at),
      call("web_search", { query: text }),
      call("web_fetch", { url: text }),
      call("place_details", { refs: [text] }),
      call("calculate_route", { from_location: [at.lng, at.lat], to_location: [24.94, 60.17], mode: "walk" }),
      call(text),
    ];
    return [
      ["finch", calls.join(""), final(text, text, { travel: "walk", route: text })],
      ["compact", JSON.stringify({ search: text.slice(0, 240) }), JSON.stringify({ pick: text })],
    ];
  });
  for (const [protocol, ...moves] of turns)
    expect(await rewardOf(await after(moves, protocol))).toMatchObject({ reward: 0, dropped: null });
});

test("an episode goes on at another server, unless its harness differs", async () => {
  const { episode } = await after([SEARCH]);
  const finish = async (at: Server) =>
    rewardOf((await post(at, "/env/step", { episode, text: ANSWER })).body, at);
  const [same, other] = await Promise.all([another([KIASMA]), another([KIASMA], { assist: false })]);
  expect(await finish(same)).toEqual(await finish(server));
  expect(await finish(other)).toMatchObject({
    reward: null,
    dropped: expect.stringContaining("harness changed"),
  });
});

test("a worker's death loses no episode", async () => {
  const { episode } = await after([SEARCH]);
  for (const lane of server.workforce.lanes) process.kill(lane.processIds[0], "SIGKILL");
  const { body } = await post(server, "/env/step", { episode, text: `${ANSWER}\n` });
  expect((await rewardOf(body)).reward).toBe(1);
}, 120_000);

test("a pack that fails drops the episode, even once it is mended", async () => {
  const pack = file("fragile.godwit");
  copyFileSync(SAMPLE_PACK, pack);
  const fragile = await another([KIASMA], { packs: [pack] });
  const { episode } = await after([], "finch", fragile);
  truncateSync(pack, 8192);
  const text = call("calculate_route", {
    from_location: [24.95, 60.17],
    to_location: [24.94, 60.17],
    mode: "walk",
  });
  const { body } = await post(fragile, "/env/step", { episode, text });
  expect(body.done).toBe(true);
  copyFileSync(SAMPLE_PACK, pack);
  expect(await rewardOf(body, fragile)).toMatchObject({ reward: null, shape: null, gates: [] });
});

test("a model judge is asked once for each answer that passed, can only take away, and fails without scoring", async () => {
  let isDown = true;
  const judge = sourceOf("judge", ({ messages }) => {
    if (isDown) return new ModelError("unavailable", "Connection refused.");
    const { answer } = JSON.parse(messages[1].content);
    return JSON.stringify({ correct: true, grounded: !answer.includes("Try"), reason: "Because." });
  });
  const judged = await another([KIASMA], { judge });
  const resultOf = async (answer: string) => rewardOf(await after([SEARCH, answer], "finch", judged), judged);
  expect(await resultOf(final("I could not find it."))).toMatchObject({ reward: 0 });
  expect(judge.requests).toHaveLength(0);
  expect(await resultOf(ANSWER)).toMatchObject({
    reward: null,
    dropped: "The judge failed: Connection refused.",
  });
  isDown = false;
  const group = await Promise.all([ANSWER, ANSWER, `${ANSWER} `].map(resultOf));
  expect(group.map(({ reward }) => reward)).toEqual([1, 1, 1]);
  expect(judge.requests).toHaveLength(1 + 2);
  expect(await resultOf(final("Try Kiasma.", "W8042215"))).toMatchObject({ reward: 0, gates: ["judge"] });
  expect(judged.workforce.harness).not.toBe(server.workforce.harness);
});

test("tells a trainer of its mistakes, and keeps out web pages", async () => {
  const { episode } = await after(['{"pick": "A"}'], "compact");
  const replies = await Promise.all([
    post(server, "/env/reset", { id: "louvre", protocol: "finch" }),
    post(server, "/env/reset", { id: "kiasma" }),
    post(server, "/env/step", { episode: "nonsense", text: "" }),
    post(server, "/env/step", { episode, text: "" }),
    post(server, "/env/step", { episode, text: "x".repeat(1_000_001) }),
    post(server, "/env/reward", { episode }, { headers: { origin: "https://pages.example" } }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([404, 400, 400, 400, 413, 403]);
  expect(replies[3].body.error.message).toContain("is over");
});

test("asks for its key, and refuses at the start what could not be served", async () => {
  const key = "a-secret-of-some-length";
  const locked = await another([KIASMA], { key });
  const statusWith = async (headers = {}) => (await fetch(`${locked.url}/env/tasks`, { headers })).status;
  expect([await statusWith(), await statusWith({ authorization: `Bearer ${key}` })]).toEqual([401, 200]);
  await expect(serveSample([KIASMA], { hosts: ["gpus.example"] })).rejects.toThrow("needs a key");
  await expect(serveSample([ROWS[2]])).rejects.toThrow("1 whose gold place is in no pack");
  await expect(serveSample([KIASMA], { packs: [file("none.godwit")] })).rejects.toThrow("none.godwit");
  await expect(serveSample([rowOf("long", "x".repeat(1001))])).rejects.toThrow('Row "long" cannot be asked');
});

describe("the command", () => {
  const row = { id: 1, question: KIASMA.question, gold_refs: ["W8042215"] };
  const bank = file("train.jsonl", jsonLines(row));
  const flags = ["--pack", SAMPLE_PACK, "--quick", "--port", "0", "--workers", "1"];

  test("prints its address, serves, and stops when told", async () => {
    const running = godwit("environment", bank, ...flags, "--prompt", file("prompt.txt", "Choose."));
    onTestFinished(() => void running.child.kill());
    const url = String(await once(running.child.stdout, "data")).trim();
    expect((await after([], "compact", { url }, "1")).messages[0].content).toBe("Choose.");
    running.child.kill();
    expect(await running).toMatchObject({ status: 0, stdout: `${url}\n` });
  });

  test.each([
    [["sample"], "evaluation rows must not be trained on"],
    [[file("split.jsonl", jsonLines({ ...row, split: "test" }))], "is in the test split"],
    [[bank, "--held-out", file("other.jsonl", jsonLines({ ...row, id: 2 }))], "is also in"],
  ])("refuses evaluation rows: %j", async (given, reason) => {
    const refused = await godwit("environment", ...given, ...flags);
    expect(refused).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(reason) });
  });
});
