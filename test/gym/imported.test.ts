import { expect, test } from "vitest";
import { judgeRun } from "../../src/gym/judges/judge-run.ts";
import { importRun } from "../../src/gym/run/import-run.ts";
import { summaryOf } from "../../src/gym/run/run.ts";
import { call, final } from "../agent/scripted-model.ts";
import { scratchFolder } from "../import/scratch.ts";
import { jsonLines } from "./fixtures.ts";

const file = scratchFolder();
const BAKERY = "N900000001";
const ROW = {
  question: "Where can I get cardamom buns in Alder?",
  gold: { name: "Heron Bakery", refs: [BAKERY], lat: 47.37402, lng: 8.5459 },
};
const WEB =
  "WEB RESULTS:\n[w1] Two Days in Alder - Slow Miles\n  A bun at Heron Bakery costs 4 francs.\nHANDLES:\nw1: https://slowmiles.example/alder";
const placesFor = (query: string) =>
  `SEARCH RESULTS (query: "${query}", anchor: 47.3712, 8.5423):\n${BAKERY} | Heron Bakery | bakery | Alder | 412m | hours unknown | (47.37402, 8.5459)`;
const used = (name: string, content: string) => [
  {
    role: "assistant",
    content: null,
    tool_calls: [{ id: "c", type: "function", function: { name, arguments: "{}" } }],
  },
  { role: "tool", tool_call_id: "c", content },
];
const SEARCHED = [...used("web_search", WEB), ...used("search_places", placesFor("Heron"))];
const GOOD = final("Try Heron Bakery, where [Slow Miles](w1) says a bun costs 4 francs.", BAKERY);

const CASES: Record<string, [rollout: object, verdict: object, row?: object]> = {
  good: [{}, { correct: true, grounded: true, first_search_gold: true, pins: [{ lat: 47.37402 }] }],
  "calls as text": [
    {
      final: final("Try Heron Bakery.", BAKERY),
      messages: [
        { role: "assistant", content: call("search_places", { query: "Heron" }) },
        {
          role: "user",
          content: [{ type: "text", text: `<tool_response>\n${placesFor("Heron")}\n</tool_response>` }],
        },
      ],
    },
    { correct: true, grounded: true },
  ],
  "only a trace": [
    {
      final: final("Try Heron Bakery.", BAKERY),
      messages: null,
      trace: [{ tool: "search_places", refs: null, head: placesFor("x") }],
    },
    { correct: true },
  ],
  padding: [
    { final: GOOD.replace("4 francs", "9 francs") },
    { correct: true, grounded: false, unsupported: [expect.stringContaining("9")] },
  ],
  uncredited: [
    { final: final("Try Heron Bakery, where a bun costs 4 francs.", BAKERY) },
    { correct: true, grounded: false },
  ],
  "phantom handle": [{ final: GOOD.replace("w1", "w2") }, { grounded: false, unsupported: ["Slow Miles"] }],
  "echoed ref": [
    {
      final: final("Try Heron Bakery.", "N900000002"),
      messages: used("search_places", placesFor("\nN900000002 | Heron Bakery | bakery | (1.0, 1.0)\n")),
    },
    { correct: false, grounded: false, mech: { bad_refs: ["N900000002"] } },
  ],
  "from memory": [
    { final: final("I could not find such a bakery."), messages: [] },
    { correct: false, grounded: false, status: "absent" },
  ],
  "over budget": [
    { final: "", protocol: "over_budget" },
    { correct: false, reason: "no answer", gold_rank: 1 },
  ],
  "backend error": [{ infra_errors: 1 }, { correct: null, grounded: null }],
  journey: [
    {
      final: final(
        "Heron Bakery is 12 min away on foot.",
        { here: true },
        { travel: "walk", route: "r1" },
        BAKERY,
      ),
      messages: [
        ...SEARCHED,
        ...used(
          "calculate_route",
          '[r1] {"duration_seconds": 754.2, "distance_meters": 1068.0, "duration_formatted": "12 min"}',
        ),
      ],
    },
    { correct: true },
    { expected_meters: 1000 },
  ],
};

const bank = file(
  "bank.jsonl",
  jsonLines(...Object.entries(CASES).map(([id, [, , row]]) => ({ id, ...ROW, ...row }))),
);
const rollouts = file(
  "finch.jsonl",
  jsonLines(
    ...Object.entries(CASES).map(([id, [rollout]]) => ({
      id,
      final: GOOD,
      messages: SEARCHED,
      answer: "its own field",
      ...rollout,
    })),
  ),
);
await importRun(rollouts, { bank, output: file("run") });
const run = await judgeRun(file("run"), {});
const { results } = run.judges[0];

test.each(Object.keys(CASES))("another harness's rollout is judged from its transcript: %s", (id) => {
  expect(results.find(({ row }) => row.id === id)?.verdict).toMatchObject(CASES[id][1]);
});

test("what the rollouts do not record has no figure", () => {
  const unrecorded = { latency: null, promptTokens: null, costPer100: null, overBudget: { count: 1 } };
  expect([run.record.name, summaryOf(run, results)]).toMatchObject([
    "finch",
    { unscored: 1, overall: unrecorded },
  ]);
});

test.each([
  [jsonLines({ id: "other", final: "" }), 'no row with the id "other"'],
  [jsonLines({ id: "good" }), 'missing or bad "final"'],
  ["", "There are no rollouts"],
])("the rollouts %j are refused", async (content, message) => {
  await expect(importRun(file("bad.jsonl", content), { bank, output: file("bad") })).rejects.toThrow(message);
});
