import { appendFileSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { judgeRun } from "../../src/gym/judges/judge-run.ts";
import { DIRECT, type Entrant } from "../../src/gym/run/entrants.ts";
import { importRun } from "../../src/gym/run/import-run.ts";
import { exportSft, type SftSettings } from "../../src/gym/sft/export-sft.ts";
import type { SftRow } from "../../src/gym/sft/sft-row.ts";
import { ChatTemplate } from "../../src/model/language/chat-template.ts";
import type { ChatRequest, Message } from "../../src/model/language/language-model.ts";
import { call, final } from "../agent/scripted-model.ts";
import { CENTER } from "../answer/toy-town.ts";
import { entrantOf, evaluated, godwit, jsonLines, linesIn, sourceOf } from "./fixtures.ts";
import { BRANCHES, HOTEL, PHARMACIES, TOWER, withMarketTown } from "./market-town.ts";

const { file, packs } = withMarketTown();
const row = (id: string, question: string, ref?: string, more = {}) => ({
  id,
  question,
  now: "2026-06-17T12:00:00+02:00",
  ...(ref ? { gold_refs: [ref] } : { expect: "absent" }),
  ...more,
});
const PHONE = row("phone", "phone number of Hagedorn Apotheke", PHARMACIES[2]?.ref, {
  answer_contains: ["0142"],
});
const ROWS = [
  PHONE,
  row("find", "that place in Erlenau with the gilded dome", TOWER.ref),
  row("unknown", "what's the email address of Hotel Kranich?", HOTEL.ref, { expect: "unknown" }),
  row("absent", "where is Hotel Velvet Walrus in Erlenau?"),
  row("route", "how long to walk from Wenzel Tower to Hotel Kranich?", HOTEL.ref, { expected_meters: 1_500 }),
  row("nearest", "nearest supermarket", BRANCHES[0]?.ref, { anchor: [CENTER.lat, CENTER.lng] }),
];

let runs = 0;
async function runOf(entrant: Entrant, rows: object[] = ROWS) {
  const [output, bank] = [file(`run-${++runs}`), file(`bank-${runs}.jsonl`, jsonLines(...rows))];
  const [run] = await evaluated([entrant], { bank, output, packs: [packs.town] });
  return { folder: output, verdicts: run?.verdicts ?? [] };
}
const sftOf = (folder: string, settings: Partial<SftSettings> = {}) =>
  exportSft([folder], { seed: 1, ...settings });
const turnsOf = (rows: SftRow[], id: string) =>
  rows.filter((each) => each.id.startsWith(`${id}/`)).sort((a, b) => a.id.localeCompare(b.id));

const CHATML = new ChatTemplate("{% for m in messages %}<{{ m.role }}>{{ m.content }}{% endfor %}");

test.each(["compact", "finch"] as const)(
  "a student who has learnt the %s rows by heart sees those very prompts, and is always right",
  async (protocol) => {
    const { rows, fates } = await sftOf((await runOf(DIRECT)).folder, { protocol, toolsAsText: true });
    expect(fates).toEqual(ROWS.map(() => "taught"));
    const learnt = new Map(
      rows.map(({ prompt, completion }) => [CHATML.render(prompt as Message[]), completion]),
    );
    const recite = ({ messages, tools }: ChatRequest) =>
      learnt.get(CHATML.render(messages, tools))?.[0]?.content ?? "never seen";
    const { verdicts } = await runOf(entrantOf(sourceOf("student", recite), { protocol, assist: true }));
    expect(verdicts.map(({ correct, grounded }) => correct && grounded)).toEqual(ROWS.map(() => true));
  },
);

test("the direct answerer's answers become picks of a line, of a bare place, and declines", async () => {
  const { rows } = await sftOf((await runOf(DIRECT)).folder);
  const said = (id: string) => turnsOf(rows, id).map(({ completion }) => completion[0]?.content);
  expect(["phone", "unknown", "absent"].map(said)).toEqual([
    ['{"pick": "A1"}'],
    ['{"pick": "A"}'],
    ['{"decline": true}'],
  ]);
  expect(Object.keys(rows[0] ?? {})).toEqual(["id", "prompt", "completion"]);
});

test("in Finch's protocol each turn is a row, and no search names a place that the model has not read of", async () => {
  const { rows } = await sftOf((await runOf(DIRECT)).folder, { protocol: "finch" });
  const callsOf = (id: string) =>
    turnsOf(rows, id).flatMap(({ completion: [reply] }) =>
      reply && "tool_calls" in reply ? (reply.tool_calls?.map((each) => each.function) ?? []) : [],
    );
  expect(callsOf("find").map(({ name }) => name)).toEqual(["web_search", "search_places"]);
  expect(callsOf("route").map(({ name }) => name)).toEqual([
    "search_places",
    "search_places",
    "calculate_route",
  ]);
  expect(callsOf("nearest")).toEqual([
    { name: "search_places", arguments: { query: "supermarket", ...CENTER } },
  ]);
  expect(turnsOf(rows, "phone").map(({ prompt, tools }) => [prompt.length, tools?.length])).toEqual([
    [2, 6],
    [4, 6],
    [6, 6],
  ]);
});

/** Looks up the pharmacy, and gives a phone number. */
function teacher(number: string, opening = "") {
  const ref = PHARMACIES[2]?.ref ?? "";
  const turns = [
    opening + call("search_places", { query: "Hagedorn", ...CENTER }),
    call("place_details", { refs: [ref] }),
    final(`Call Hagedorn Apotheke on ${number}.`, ref),
  ];
  const turn = ({ messages }: ChatRequest) =>
    turns[messages.filter(({ role }) => role === "assistant").length] ?? "";
  return entrantOf(sourceOf("teacher", turn));
}

test("a model's own turns are kept, or retold in the other protocol, unless it was wrong or made a bad call", async () => {
  const { folder } = await runOf(teacher("+49 555 0142"), [PHONE]);
  expect(turnsOf((await sftOf(folder)).rows, "phone")[2]?.completion[0]?.content).toMatch(/^Call Hagedorn/);
  expect((await sftOf(folder, { protocol: "compact" })).rows[0]?.completion[0]?.content).toBe(
    '{"pick": "A1"}',
  );
  expect((await exportSft([folder, folder], { seed: 1 })).fates).toEqual(["taught", "duplicate"]);
  const wrong = await runOf(teacher("+49 777 0142"), [PHONE]);
  expect(await sftOf(wrong.folder)).toEqual({ rows: [], fates: ["not verified"] });
  const clumsy = await runOf(teacher("+49 555 0142", call("ask_friend")), [PHONE]);
  expect(await sftOf(clumsy.folder)).toEqual({ rows: [], fates: ["failed the replay"] });
});

test("another harness's rollouts teach the same rows", async () => {
  const { folder } = await runOf(teacher("+49 555 0142"), [PHONE]);
  const [{ id, final, messages }] = linesIn(`${folder}/rollouts.jsonl`);
  const output = file("imported");
  const settings = { bank: `${folder}/asked.jsonl`, output, packs: [packs.town] };
  await importRun(file("theirs.jsonl", jsonLines({ id, final, messages })), settings);
  await judgeRun(output, {});
  const { rows } = await sftOf(output);
  expect(rows).toHaveLength(3);
  expect(rows).toEqual((await sftOf(folder)).rows);
});

test("a verdict is not taken on trust, and a model judge can veto", async () => {
  const { folder } = await runOf(teacher("+49 777 0142"), [PHONE]);
  const [verdict] = linesIn(`${folder}/verdicts.jsonl`);
  appendFileSync(`${folder}/verdicts.jsonl`, jsonLines({ ...verdict, correct: true, grounded: true }));
  expect((await sftOf(folder)).fates).toEqual(["failed the replay"]);
  const right = await runOf(DIRECT, [PHONE]);
  appendFileSync(`${right.folder}/verdicts-referee.jsonl`, jsonLines({ ...verdict, judge: "referee" }));
  expect((await sftOf(right.folder)).fates).toEqual(["not verified"]);
});

test("mending teaches the candidate that the gold bears out", async () => {
  const second = row("second", "nearest supermarket", BRANCHES[1]?.ref, { anchor: [CENTER.lat, CENTER.lng] });
  const { folder } = await runOf(DIRECT, [second]);
  expect((await sftOf(folder)).rows).toEqual([]);
  expect((await sftOf(folder, { mend: true })).rows[0]?.completion[0]?.content).toMatch(/"pick": "B/);
  await expect(sftOf(folder, { mend: true, protocol: "finch" })).rejects.toThrow("needs --protocol compact");
});

test("journeys and towns' positions can be added", async () => {
  const { rows, fates } = await sftOf((await runOf(DIRECT)).folder, {
    protocol: "finch",
    routing: 3,
    gazetteer: 1,
  });
  expect(fates.filter((fate) => fate === "routing").length).toBeGreaterThan(1);
  expect(rows.map(({ completion }) => completion[0]?.content)).toContain(
    "Erlenau, Germany is at 53.200, 11.900.",
  );
});

test("the command writes rows, and refuses a run on evaluation rows without touching the file", async () => {
  const output = file("sft.jsonl");
  const { folder } = await runOf(DIRECT);
  expect((await godwit("sft", folder, "-o", output)).stderr).toContain("Wrote 6 turns");
  const before = readFileSync(output, "utf8");
  const tested = await runOf(DIRECT, [{ ...PHONE, split: "test" }]);
  const refused = await godwit("sft", folder, tested.folder, "-o", output);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("is in the test split") });
  expect(readFileSync(output, "utf8")).toBe(before);
  await expect(sftOf(folder, { heldOut: [file("kept.jsonl", jsonLines(PHONE))] })).rejects.toThrow(
    "is also in",
  );
}, 120_000);
