import { mkdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { convertRungs, laddersOf } from "../../src/gym/checks/ladder.ts";
import { checkMmlu, letterIn } from "../../src/gym/checks/mmlu.ts";
import { readSubjects } from "../../src/gym/checks/mmlu-files.ts";
import { findModel } from "../../src/gym/run/entrants.ts";
import { ladderChart } from "../../src/gym/site/charts.ts";
import { type ChatRequest, ModelError } from "../../src/model/language/language-model.ts";
import { lastText } from "../agent/scripted-model.ts";
import { scratchFolder } from "../import/scratch.ts";
import { ATENEUM, entrantOf, evaluated, finder, jsonLines, KIASMA, sourceOf } from "./fixtures.ts";

const file = scratchFolder();
const GGUF = process.env.GODWIT_TEST_GGUF;
for (const folder of ["data/dev", "data/test", "data/val", "Tuned", "home/models/.tools/converter"])
  mkdirSync(file(folder), { recursive: true });

/** Questions whose right choice is the number that they name. */
const csv = (...numbers: number[]) =>
  numbers.map((n) => `"Which, of these,\nis ${n % 4}?",0,1,2,3,${"ABCD"[n % 4]}\r\n`).join("");
file("data/dev/small_numbers_dev.csv", csv(0, 1, 2, 3, 0));
file("data/test/small_numbers_test.csv", `\uFEFF${csv(1, 2, 3, 0)}\r\n,,,,,\r\n`);
file("data/val/small_numbers_val.csv", csv(1));
const knowing = (request: ChatRequest) => "ABCD"[Number(/is (\d)/.exec(lastText(request))?.[1])];

test("MMLU's own layout gives five worked examples and a paired comparison", async () => {
  const models = [
    sourceOf("stock", knowing),
    sourceOf("tuned", "The answer is A."),
    sourceOf("mute", "A tricky one"),
  ];
  const result = await checkMmlu(await readSubjects([file("data")], {}), models, { output: file("mmlu") });
  expect(result.models).toMatchObject([
    { right: { count: 4, of: 4 }, subjects: { small_numbers: { count: 4 } }, change: null },
    { right: { count: 1 }, change: { difference: -0.75 } },
    { right: { count: 0 }, unreadable: 4 },
  ]);
  const shown = models[0].requests[0].messages.filter(({ role }) => role === "assistant");
  expect(shown.map(({ content }) => content).join("")).toBe("ABCDA");
});

test("without dev rows the first five are the examples, and are not scored", async () => {
  const rows = Array.from({ length: 7 }, (_, n) => ({
    question: `q${n}`,
    choices: [0, 1, 2, 3],
    answer: n % 4,
    subject: "sums",
  }));
  const notice = vi.fn();
  const [subject] = await readSubjects([file("hub.jsonl", jsonLines(...rows))], {}, notice);
  expect(subject.questions).toMatchObject([{ question: "q5", answer: "B" }, { question: "q6" }]);
  expect(notice).toHaveBeenCalledOnce();
});

test.each([
  ["q,a,b,c,d,A\nq,a,b,c,d,E", "Line 2 of"],
  ["q;a;b;c;d;A", "parted by commas"],
  ["q,a,b,c,d,A", "too few questions"],
])("the file %j is refused", async (content, message) => {
  await expect(readSubjects([file("bad.csv", content)], {})).rejects.toThrow(message);
});

test("an outage is retried and never scored, and a long prompt loses examples", async () => {
  const subjects = await readSubjects([file("data")], {});
  const check = (source: ReturnType<typeof sourceOf>) =>
    checkMmlu(subjects, [source], { output: file("resumed") });
  const flaky = sourceOf("stock", (request) =>
    knowing(request) === "C" ? new ModelError("timeout", "Too slow.") : knowing(request),
  );
  await expect(check(flaky)).rejects.toThrow("Too slow.");
  const cramped = sourceOf("stock", (request) =>
    request.messages.length > 10 ? new ModelError("context", "Too long.") : knowing(request),
  );
  expect((await check(cramped)).models[0]).toMatchObject({ right: { count: 4 }, shortened: 1 });
  expect(cramped.requests).toHaveLength(2);
});

test("a reply's letter is read in the usual forms", () => {
  expect(["B", " (C) 2", "**D**", "A. 0", "Answer: B", "A cat", "Both"].map(letterIn)).toEqual([
    "B",
    "C",
    "D",
    "A",
    "B",
    null,
    null,
  ]);
});

test.skipIf(!GGUF)("a real model always replies with a letter", async () => {
  const subjects = await readSubjects([file("data")], { limit: 2 });
  const { models } = await checkMmlu(subjects, [await findModel(GGUF ?? "")], { output: file("real") });
  expect(models[0]).toMatchObject({ right: { of: 2 }, unreadable: 0 });
});

test("a ladder's files are made once, and again when the checkpoint changes", async () => {
  vi.stubEnv("GODWIT_HOME", file("home"));
  file("Tuned/config.json", "{}");
  // Node stands in for Python, and the script for llama.cpp's converter.
  const rungsWith = async (mark: string) => {
    file(
      "home/models/.tools/converter/convert_hf_to_gguf.py",
      `require("fs").writeFileSync(process.argv[4], "${mark} " + process.argv[6])`,
    );
    const rungs = await convertRungs(file("Tuned"), ["bf16", "q8_0"], {
      output: file("ladder"),
      python: process.execPath,
    });
    return rungs.map(({ path }) => readFileSync(path, "utf8"));
  };
  file("Tuned/model.safetensors", "1");
  await rungsWith("first");
  expect(await rungsWith("second")).toEqual(["first bf16", "first q8_0"]);
  file("Tuned/model.safetensors", "12");
  expect(await rungsWith("third")).toEqual(["third bf16", "third q8_0"]);
  vi.unstubAllEnvs();
});

test("a ladder sets each rung against the largest", async () => {
  const rung = (precision: string, bytes: number, turn: Parameters<typeof sourceOf>[1]) => ({
    ...entrantOf({ ...sourceOf(precision, turn), identity: { name: precision, bytes } }),
    ladder: { checkpoint: "Tuned", precision },
  });
  const bank = file("bank.jsonl", jsonLines(ATENEUM, KIASMA));
  const runs = await evaluated([rung("q4_k_m", 5e7, ""), rung("bf16", 2e8, finder())], {
    bank,
    output: file("rungs"),
  });
  const [ladder] = laddersOf(runs.map((run) => ({ run, results: run.judges[0].results })));
  expect(ladder.rungs).toMatchObject([
    { precision: "bf16", change: null },
    { precision: "q4_k_m", change: { difference: -1 } },
  ]);
  expect(String(ladderChart(ladder))).toMatch(/>100%<.*>0%<.*>1\.00<.*>200 MB<.*>50 MB</s);
});
