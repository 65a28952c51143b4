import { cpSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { judgeRun } from "../../src/gym/judges/judge-run.ts";
import { locate } from "../../src/gym/judges/model-judge.ts";
import { CORRECTNESS, GROUNDING } from "../../src/gym/judges/rubrics.ts";
import { summaryOf } from "../../src/gym/run/run.ts";
import { type ChatRequest, ModelError } from "../../src/model/language/language-model.ts";
import { scratchFolder } from "../import/scratch.ts";
import { ATENEUM, entrantOf, evaluated, finder, jsonLines, linesIn, sourceOf } from "./fixtures.ts";

const file = scratchFolder();
const RIGHT = '```json\n{"correct": true, "reason": "The right museum."}\n```';
const grounding = (more: object) => JSON.stringify({ grounded: false, reason: "See the list.", ...more });
const referee = (grounded: string, cleared: string[] = []) =>
  sourceOf("referee", ({ messages: [{ content }] }: ChatRequest) => {
    if (content === CORRECTNESS) return RIGHT;
    return content === GROUNDING ? grounded : JSON.stringify({ cleared });
  });

beforeAll(async () => {
  const bank = file("bank.jsonl", jsonLines({ ...ATENEUM, source: { chunk: "p".repeat(2000) } }));
  await evaluated(
    [
      entrantOf(
        sourceOf(
          "small",
          finder((name) => `${name} is a museum in Helsinki. Entry is €12.`),
        ),
      ),
    ],
    { bank, output: file("run") },
  );
});

async function judged(folder: string, judge: ReturnType<typeof sourceOf>) {
  cpSync(file("run"), file(folder), { recursive: true, force: false });
  const run = await judgeRun(file(folder), { judges: [judge] });
  const { results } = run.judges[1];
  return { failure: run.failure, verdict: results[0].verdict, summary: summaryOf(run, results) };
}

test("the judge sees the case, and a second look clears only what code found in the evidence", async () => {
  const listed = ["museum in Helsinki", "€12"];
  const judge = referee(grounding({ unsupported_specifics: listed }), listed);
  expect((await judged("partly", judge)).verdict).toMatchObject({
    correct: true,
    reason: "The right museum.",
    grounded: false,
    unsupported: ["€12"],
  });
  expect(JSON.parse(judge.requests[0].messages[1].content)).toMatchObject({
    passage: "p".repeat(1800),
    evidence: [expect.stringMatching(/^W8033120 \| Ateneum/)],
    mechanical_facts: { first_pin_is_gold: true },
  });
  const lenient = referee(grounding({ unsupported_specifics: [listed[0]] }), listed);
  expect((await judged("wholly", lenient)).verdict.grounded).toBe(true);
});

test("a case that cannot be graded leaves grounding's total", async () => {
  const { summary } = await judged("ungradable", referee(grounding({ gradable: false })));
  expect(summary.overall).toMatchObject({ right: { of: 1 }, grounded: { of: 0 } });
});

test.each([
  ["nonsense", "It looks fine to me.", 2],
  ["a missing key", '{"reason": "Fine."}', 2],
  ["an outage", new ModelError("unavailable", "The judge is down."), 1],
])("%s is an error, which the next judging retries", async (name, reply, tries) => {
  const broken = sourceOf("referee", reply);
  const first = await judged(name, broken);
  expect(first).toMatchObject({
    failure: expect.any(String),
    verdict: { correct: null, judge_error: true },
    summary: { unscored: 1, overall: { rows: 0 } },
  });
  expect(broken.requests).toHaveLength(tries);
  expect(await judged(name, referee(grounding({})))).toMatchObject({
    failure: undefined,
    verdict: { correct: true },
  });
});

test("a verdict is reused only while its case is the same", async () => {
  const judge = referee(grounding({}));
  await judged("reuse", judge);
  await judged("reuse", judge);
  expect(judge.requests).toHaveLength(2);
  const [rollout] = linesIn(file("reuse/rollouts.jsonl"));
  file("reuse/rollouts.jsonl", jsonLines({ ...rollout, final: rollout.final.replace("€12", "€13") }));
  await judged("reuse", judge);
  expect(judge.requests).toHaveLength(4);
  expect(linesIn(file("reuse/verdicts.jsonl"))[0].unsupported).toEqual(["€13"]);
});

test("a specific is found anywhere in the evidence, but not when its words lie far apart", () => {
  const filler = "and so on ".repeat(1000);
  expect(locate("free on first Fridays", [`${filler}Entry is free on the first Friday.`])).toContain(
    "first Friday",
  );
  expect(locate("free first Fridays", [`free ${filler} first ${filler} Fridays`])).toBeUndefined();
});
