import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { writeSite } from "../../src/gym/site/write-site.ts";
import { surgeIn } from "../../src/gym/training/surge.ts";
import { scratchFolder } from "../import/scratch.ts";
import { ATENEUM, entrantOf, evaluated, finder, godwit, jsonLines, KIASMA, sourceOf } from "./fixtures.ts";

const file = scratchFolder();
const MARKUP = "</text></svg><img src=x>";

/** A step of 40 questions, in which `hacks` take the hack's shape and the last is dropped. */
const stepOf = (round: string, step: number, hacks: number, harness = "a") =>
  Array.from({ length: 41 }, (_, slot) => {
    const score =
      slot < hacks
        ? { reward: 1, shape: "journey", gates: [] }
        : { reward: 0, shape: "plain", gates: ["claim"] };
    return {
      round,
      step,
      slot,
      id: `q${slot}`,
      harness,
      ...(slot < 40 ? score : { reward: null, shape: null }),
    };
  });

async function reportOn(name: string, files: Record<string, string>) {
  mkdirSync(file(name), { recursive: true });
  for (const [log, text] of Object.entries(files)) file(`${name}/${log}.jsonl`, text);
  const index = await writeSite([file(name)], { output: file(`${name}-site`) });
  const { training } = JSON.parse(readFileSync(file(`${name}-site/results.json`), "utf8"));
  return { page: readFileSync(index, "utf8"), ...training[0] };
}

describe("a training folder", () => {
  let report: Awaited<ReturnType<typeof reportOn>>;
  beforeAll(async () => {
    const bank = file("bank.jsonl", jsonLines(ATENEUM, KIASMA));
    const padding = finder((name) => `That is ${name}. Entry is €12.`);
    const entrants = [entrantOf(sourceOf("stock", padding)), entrantOf(sourceOf("sft", finder()))];
    await evaluated([...entrants, entrantOf(sourceOf("grpo", finder()), { assist: true })], {
      bank,
      output: file("run/evals"),
    });
    const line = (round: string, more = {}) => ({ format: 1, round, eval: `evals/${round}-finch`, ...more });
    const steps = [
      stepOf("grpo", 1, 2),
      stepOf("grpo", 2, 30),
      stepOf("grpo", 2, 10),
      stepOf(MARKUP, 1, 36, "b"),
    ];
    report = await reportOn("run", {
      rounds: `\ufeff${jsonLines(line("stock"), line("sft"), line("grpo", { change: MARKUP }))}`.replaceAll(
        "\n",
        "\r\n",
      ),
      episodes: `${jsonLines(...steps.flat())}{"round": "cut o`,
    });
  });

  test("has each round's pass rate, which needs both verdicts, and every change of harness but the model", () => {
    expect(report.rounds).toMatchObject([
      { round: "stock", pass: { count: 0, of: 2, interval: [0, 0.6576] }, gain: null, changes: [] },
      { round: "sft", pass: { count: 2, of: 2 }, gain: { difference: 1 }, changes: [] },
      { round: "grpo", pass: { count: 2, of: 2 }, changes: [MARKUP, "other settings"] },
    ]);
    expect(readFileSync(file("run-site/training-1-rounds.svg"), "utf8")).toContain("harness-change");
    expect(report.steps.map(({ harnessChanged }) => harnessChanged)).toEqual([false, false, true]);
  });

  test("counts a resumed step once, and leaves dropped episodes out of the shares", () => {
    const countsOf = (name: string) =>
      report.series.find((each) => each.name === name).counts.map(({ count, of }) => `${count}/${of}`);
    expect(countsOf("journey")).toEqual(["2/40", "10/40", "36/40"]);
    expect(countsOf("claim")).toEqual(["38/40", "30/40", "4/40"]);
    expect(countsOf("dropped")).toEqual(["1/41", "1/41", "1/41"]);
  });

  test("warns of a shape that surges while the reward rises, on the page and in the terminal", async () => {
    const warning = `Answers of the shape “journey” rose from 5% at step 1 of grpo to 90% at step 1 of ${MARKUP}, while the reward went from 5% to 90%.`;
    expect(report.warnings).toEqual([warning]);
    expect(report.page).toContain('<p class="warning">Answers of the shape “journey” rose');
    expect(await godwit("report", file("run"), "-o", file("again"))).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(warning),
    });
  });

  test("keeps names as text, and holds no path", () => {
    expect(report.page).not.toContain("<img");
    expect(report.page + readFileSync(file("run-site/results.json"), "utf8")).not.toContain(file("run"));
  });
});

test("reports on a run that has no evaluation yet", async () => {
  const { page, warnings } = await reportOn("early", { episodes: jsonLines(...stepOf("one", 1, 2)) });
  expect(warnings).toEqual([]);
  expect(page).toContain("Failed gates, by step");
  expect(page).not.toMatch(/NaN|undefined|Leaderboard/);
  expect(existsSync(file("early-site/training-1-shape.svg"))).toBe(true);
});

test.each([
  [{ episodes: "" }, "has no rounds or episodes yet"],
  [{ episodes: `oops\n${jsonLines(...stepOf("one", 1, 0))}` }, "Line 1 is not JSON"],
  [{ episodes: `${jsonLines(...stepOf("one", 1, 0))}oops\n` }, "Line 42 is not JSON"],
  [{ episodes: jsonLines({ round: "one", step: 1 }) }, 'has a missing or bad "slot"'],
  [{ episodes: "", rounds: jsonLines({ format: 2 }) }, "newer than this Godwit"],
  [{ rounds: jsonLines({ round: "one", eval: "gone" }) }, "holds no run"],
])("refuses %#: a folder that it cannot read", async (files, reason) => {
  await expect(reportOn("bad", files)).rejects.toThrow(reason);
});

describe("surges", () => {
  const countsOf = (shares: number[], questions: number) =>
    shares.map((share) => ({ count: Math.round(share * questions * 8), of: questions * 8, questions }));

  test("a rise from 4% to 91% in nine steps is caught by its third, and a fall never", () => {
    const shares = Array.from({ length: 10 }, (_, step) => 0.04 + (0.87 * step) / 9);
    expect(surgeIn(countsOf(shares.slice(0, 4), 128))).toMatchObject({
      before: { last: 0 },
      after: { last: 3 },
    });
    const amidFlats = surgeIn(countsOf([0.02, ...Array(20).fill(0.04), ...shares, 0.91, 0.93], 128));
    expect(amidFlats).toMatchObject({ before: { last: 21 }, after: { last: 30 } });
    expect(surgeIn(countsOf(shares.toReversed(), 128))).toBeUndefined();
  });

  test("a slow drift in small steps is caught", () => {
    expect(
      surgeIn(
        countsOf(
          Array.from({ length: 200 }, (_, step) => 0.1 + step / 450),
          4,
        ),
      ),
    ).toBeDefined();
  });

  test.each([2, 8, 128])(
    "chance seldom makes one in 60 steps of %i questions, even when whole groups answer alike",
    (questions) => {
      let seed = questions;
      const random = () => {
        seed = (seed * 48271) % 2147483647;
        return seed / 2147483647;
      };
      const step = () =>
        Array.from({ length: questions }, random).filter((value) => value < 0.4).length / questions;
      const alarms = Array.from({ length: 200 }, () =>
        surgeIn(countsOf(Array.from({ length: 60 }, step), questions)),
      );
      expect(alarms.filter(Boolean).length).toBeLessThan(4);
    },
  );
});
