import { appendFileSync, copyFileSync, existsSync, readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import type { Answer } from "../../src/answer/answer.ts";
import { summaryText } from "../../src/gym/report.ts";
import { DIRECT, type Entrant } from "../../src/gym/run/entrants.ts";
import { playDirect } from "../../src/gym/run/play.ts";
import { ModelError } from "../../src/model/language/language-model.ts";
import { SAMPLE_PACK, shippedFile } from "../../src/node/paths.ts";
import { call } from "../agent/scripted-model.ts";
import { scratchFolder } from "../import/scratch.ts";
import {
  ATENEUM,
  entrantOf,
  evaluated,
  finder,
  jsonLines,
  KIASMA,
  LOUVRE,
  linesIn,
  nameAsked,
  sourceOf,
  ZETOR,
} from "./fixtures.ts";

const file = scratchFolder();
const bank = file("bank.jsonl", jsonLines(ATENEUM, KIASMA, ZETOR));
const run = async (folder: string, entrant: Entrant, more = {}, notice?: (text: string) => void) =>
  (await evaluated([entrant], { bank, output: file(folder), ...more }, notice))[0];
const DOWN = new ModelError("unavailable", "The server is down.");
const downFor = (name: string) =>
  sourceOf("small", (request) => (nameAsked(request) === name ? DOWN : finder()(request)));

describe("the direct answerer", () => {
  test("is scored and written in the bank's order, with a gold in no pack apart and a crash as a miss", async () => {
    const rows = [
      ATENEUM,
      LOUVRE,
      { ...KIASMA, question: "x".repeat(1001) },
      { ...ZETOR, answer_contains: ["<b>"] },
    ];
    const { summary } = await run("direct", DIRECT, { bank: file("mixed.jsonl", jsonLines(...rows)) });
    expect(summary).toMatchObject({
      overall: { rows: 3, failed: 1, right: { count: 1 }, firstPin: { count: 2 }, costPer100: { value: 0 } },
      outside: { rows: 1, right: { count: 0 } },
      unscored: 0,
    });
    expect(summaryText(summary)).toMatch(/right +\.33 \(\.06–\.79\) +1 of 3[\s\S]*1 of all 4 are right/);
    const reasons = linesIn(file("direct/verdicts.jsonl")).map(({ reason }) => reason);
    expect(reasons).toEqual(["right", "gold not found", "failed", "fact missing"]);
    expect(linesIn(file("direct/rollouts.jsonl"))[0]).toMatchObject({
      protocol: "ok",
      answer: { pins: [{ ref: "W8033120" }] },
    });
    expect(JSON.parse(readFileSync(file("direct/summary.json"), "utf8"))).toEqual(summary);
    for (const part of ["# Misses: 3 of 4", "gold in no pack (1)", "\\<b\\>", "the limit is 1000"])
      expect(readFileSync(file("direct/misses.md"), "utf8")).toContain(part);
  });

  test("sees nothing of the gold, and is not taken at its word", async () => {
    const prompts: object[] = [];
    const spoil = (answer: Omit<Answer, "ms">, question: string) =>
      question.includes("Ateneum")
        ? { ...answer, text: `${answer.text} It opened in 1234.` }
        : {
            ...answer,
            sources: answer.sources.map((source) => ({ ...source, quote: `${source.quote}; fee=no` })),
          };
    const play: typeof playDirect = async (prompt, context) => {
      prompts.push(prompt);
      const played = await playDirect(prompt, context);
      return { ...played, answer: played.answer && spoil(played.answer, prompt.question) };
    };
    const { verdicts } = await run("spoilt", { ...DIRECT, open: async () => ({ play }) }, { limit: 2 });
    expect(prompts).toEqual([{ question: ATENEUM.question }, { question: KIASMA.question }]);
    expect(verdicts).toMatchObject([
      { correct: true, grounded: false, unsupported: ["1234"] },
      { correct: true, grounded: false, untrue_quotes: expect.arrayContaining(["o1"]) },
    ]);
  });

  test("asks each row of its region's pack, and stops before any question when something is missing", async () => {
    copyFileSync(SAMPLE_PACK, file("helsinki.godwit"));
    const regional = {
      bank: file(
        "regions.jsonl",
        jsonLines({ ...KIASMA, region: "helsinki" }, { ...LOUVRE, region: "paris" }),
      ),
      packs: [],
      packDir: file(""),
    };
    expect(
      (await run("one", DIRECT, { ...regional, region: "helsinki" })).summary.overall.right,
    ).toMatchObject({ count: 1, of: 1 });
    await expect(run("never", DIRECT, regional)).rejects.toThrow("There is no pack");
    await expect(run("never", DIRECT, { ...regional, region: "rome" })).rejects.toThrow(
      "its regions are helsinki, paris",
    );
    await expect(run("bank.jsonl", DIRECT)).rejects.toThrow("is a file");
    expect(existsSync(file("never"))).toBe(false);
  });
});

describe("a model", () => {
  test("is recorded in Finch's shape, with its prompt, packs and cost", async () => {
    const prices = new Map([["small", { input: 10, output: 100 }]]);
    const { summary, record, rollouts } = await run("model", entrantOf(sourceOf("small", finder())), {
      prices,
    });
    expect(summary.overall).toMatchObject({
      both: { count: 3 },
      firstSearch: { count: 3 },
      calls: { value: 1 },
      promptTokens: { value: 200 },
    });
    expect(summary.overall.costPer100?.value).toBeCloseTo(0.4);
    expect(rollouts.get("kiasma")).toMatchObject({
      tools: ["search_places"],
      trace: [{ query: "Kiasma", lat: 60.17, anchor_km: 0.3, refs: expect.arrayContaining(["W8042215"]) }],
      mech: { gold_surfaced: true, query_at_gold: "Kiasma" },
    });
    expect(record.answerer.prompt?.system).toBe(rollouts.get("kiasma")?.messages[0].content);
    expect(record.packs[0].sha256).toMatch(/^[\da-f]{64}$/);
  });

  test("is judged on its own answer, whether or not the direct answerer would have replaced it", async () => {
    const models = [
      sourceOf(
        "padding",
        finder((name) => `That is ${name}. Entry is €12.`),
      ),
      sourceOf("silent", ""),
      sourceOf("greedy", call("web_search", { query: "museum" })),
      sourceOf("reciting", `That is Ateneum.\n{"map": [{"ref": "W8033120"}]}`),
    ];
    const runs = await evaluated(
      models.map((model) => entrantOf(model)),
      { bank, output: file("own"), limit: 1 },
    );
    expect(runs.map(({ verdicts }) => verdicts[0])).toMatchObject([
      { correct: true, grounded: false, unsupported: ["€12"] },
      { correct: false, reason: "no answer" },
      { correct: false, reason: "no answer" },
      { correct: false, reason: "pinned a ref never retrieved" },
    ]);
    expect(runs.map(({ summary }) => summary.overall.overBudget.count)).toEqual([0, 0, 1, 0]);
  });

  test("under the compact protocol is right by its pick, and held to the limit on tokens", async () => {
    const [picks, declines] = [sourceOf("picks", '{"pick": "A"}'), sourceOf("declines", '{"decline": true}')];
    const entrants = [picks, declines].map((source) =>
      entrantOf(source, { protocol: "compact", maxTokens: 20 }),
    );
    const runs = await evaluated(entrants, { bank, output: file("compact") });
    expect(runs.map(({ summary }) => summary.overall)).toMatchObject([
      { firstPin: { count: 3 }, declines: { count: 0 } },
      { right: { count: 0 }, reach: { count: 3 }, declines: { count: 3 } },
    ]);
    expect(picks.requests[0].maxTokens).toBe(20);
  });
});

describe("resuming", () => {
  test("a backend's failure is no score, and is all that is asked again", async () => {
    const first = await run("retry", entrantOf(downFor("Kiasma")));
    expect(first).toMatchObject({
      failure: DOWN.message,
      record: { finished: null },
      summary: { unscored: 1, overall: { right: { count: 2, of: 2 } } },
    });
    appendFileSync(file("retry/rollouts.jsonl"), '{"id": "kias');
    const mended = sourceOf("small", finder());
    const second = await run("retry", entrantOf(mended));
    expect(mended.requests.map(nameAsked)).toEqual(["Kiasma", "Kiasma"]);
    expect(second.summary.overall.right).toMatchObject({ count: 3, of: 3 });
    expect(linesIn(file("retry/rollouts.jsonl")).map(({ id }) => id)).toEqual(["ateneum", "kiasma", "zetor"]);
  });

  test("a run whose judge failed is not asked again", async () => {
    const source = sourceOf("small", finder());
    const judgedBy = (reply: string) =>
      run("judged", entrantOf(source), { judges: [sourceOf("referee", reply)], limit: 1 });
    expect((await judgedBy("Hm.")).record.finished).toBeNull();
    const { judges, record } = await judgedBy('{"correct": true, "grounded": true, "reason": "Fine."}');
    expect([source.requests.length, judges[1].results[0].verdict.reason, !!record.finished]).toEqual([
      2,
      "Fine.",
      true,
    ]);
  });

  test("a dead backend is given up on", async () => {
    const dead = sourceOf("small", DOWN);
    const many = Array.from({ length: 30 }, (_, id) => ({ ...KIASMA, id }));
    const { summary } = await run("dead", entrantOf(dead), { bank: file("many.jsonl", jsonLines(...many)) });
    expect([summary.unscored, dead.requests.length < 8]).toEqual([30, true]);
  });

  test("a finished run is answered afresh, and kept as the previous one", async () => {
    await run("again", entrantOf(sourceOf("small", finder())));
    const { summary } = await run("again", entrantOf(sourceOf("small", "")));
    expect(summary.overall.right.count).toBe(0);
    expect(linesIn(file("again/previous/verdicts.jsonl")).map(({ correct }) => correct)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test("a model's unfinished run under other conditions is refused, unless it is given up", async () => {
    await run("changed", entrantOf(downFor("Kiasma")));
    const source = sourceOf("small", finder());
    const same = entrantOf(source);
    const otherPacks = [SAMPLE_PACK, shippedFile("dist/world.godwit")];
    await expect(run("changed", same, { limit: 2 })).rejects.toThrow("unfinished run with other questions");
    await expect(run("changed", same, { packs: otherPacks })).rejects.toThrow("with other packs");
    await expect(run("changed", entrantOf(source, { temperature: 1 }))).rejects.toThrow(
      "with other settings",
    );
    await expect(run("changed", entrantOf(source, { prompt: { system: "Be brief." } }))).rejects.toThrow(
      "or prompt",
    );
    await expect(run("changed", entrantOf(sourceOf("large", "")))).rejects.toThrow("with another model");
    expect(source.requests).toEqual([]);
    await run("changed", same, { fresh: true });
    expect(source.requests).toHaveLength(6);
  });

  test("the direct answerer starts again when its code has changed", async () => {
    const { record } = await run("stale", DIRECT);
    file("stale/run.json", JSON.stringify({ ...record, finished: null, godwit: { code: "older" } }));
    const [play, notice] = [vi.fn(playDirect), vi.fn()];
    await run("stale", { ...DIRECT, open: async () => ({ play }) }, {}, notice);
    expect(play).toHaveBeenCalledTimes(3);
    expect(notice).toHaveBeenCalledWith(expect.stringMatching(/^Starting again.*another build of Godwit/));
  });

  test("of several models, those that finished wait for the rest", async () => {
    const steady = sourceOf("steady", finder());
    const both = (other: ReturnType<typeof sourceOf>) =>
      evaluated([entrantOf(steady), entrantOf(other)], { bank, output: file("set") });
    await both(downFor("Zetor"));
    await both(downFor("none"));
    expect(steady.requests).toHaveLength(6);
    await both(downFor("none"));
    expect(steady.requests).toHaveLength(12);
  });
});
