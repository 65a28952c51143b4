import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { SAMPLE_PACK } from "../../src/node/paths.ts";
import { scratchFolder } from "../import/scratch.ts";
import { ATENEUM, finder, godwit, jsonLines, KIASMA, linesIn, nameAsked, served, ZETOR } from "./fixtures.ts";

const file = scratchFolder();
const bank = file("bank.jsonl", jsonLines(ZETOR, ATENEUM, KIASMA));

test("a killed run loses and repeats nothing, has one writer, and is then judged and reported", async () => {
  let hangs = true;
  const asked: string[] = [];
  const { url } = await served((body) => {
    if (body.model === "referee") return '{"correct": false, "grounded": true, "reason": "Too terse."}';
    if (hangs && nameAsked(body) === "Zetor") return undefined;
    if (body.messages.length === 2) asked.push(nameAsked(body));
    return finder()(body);
  });
  const command = [
    "eval",
    bank,
    "-o",
    file("run"),
    "--pack",
    SAMPLE_PACK,
    "--quick",
    "--json",
    "--model",
    `${url}?key=hunter2#small`,
  ];
  const first = godwit(...command);
  // The first row hangs, so the others get through only by being asked at the same time.
  await vi
    .waitFor(() => expect(linesIn(file("run/rollouts.jsonl"))).toHaveLength(2), 40_000)
    .catch((error) => {
      first.child.kill();
      throw error;
    });
  const rival = await godwit(...command);
  first.child.kill("SIGKILL");
  await first;
  expect(rival).toMatchObject({ status: 1, stderr: expect.stringContaining("Another command is writing") });

  hangs = false;
  const second = await godwit(...command, "--judge", `${url}#referee`);
  expect([second.status, JSON.parse(second.stdout).overall.right.count]).toEqual([0, 3]);
  expect(asked.toSorted()).toEqual(["Ateneum", "Kiasma", "Zetor"]);
  expect(readFileSync(file("run/run.json"), "utf8")).not.toContain("hunter2");
  expect(JSON.parse(readFileSync(file("run/agreement.json"), "utf8"))).toMatchObject([
    { correct: { count: 0, of: 3 }, grounded: { count: 3 } },
  ]);

  const prices = file("prices.json", '\uFEFF{"small": {"input": 1, "output": 10}}');
  const report = await godwit(
    "report",
    file("run"),
    "-o",
    file("site"),
    "--judge",
    "referee",
    "--prices",
    prices,
  );
  expect(report.stdout.trim()).toBe(file("site/index.html"));
  const [scores] = JSON.parse(readFileSync(file("site/results.json"), "utf8")).runs;
  expect([scores.overall.right.count, scores.overall.costPer100.value.toFixed(2)]).toEqual([0, "0.30"]);
}, 120_000);

test("the sample bank runs with no other argument", async () => {
  const { stdout, status } = await godwit("eval", "sample", "-o", file("sample"), "--limit", "5", "--quick");
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^5 rows, median/)]);
});
