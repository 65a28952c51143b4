import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { writtenBy } from "../../src/gym/questions/written/categories.ts";
import { Scribe } from "../../src/gym/questions/written/scribe.ts";
import { type ChatRequest, ModelError } from "../../src/model/language/language-model.ts";
import { scriptedModel } from "../agent/scripted-model.ts";
import { godwit, linesIn, served } from "./fixtures.ts";
import { HOTEL, TOWER, withMarketTown } from "./market-town.ts";

const { file, packs, bank } = withMarketTown();

/** Writes `form` of the tower, the only place with a long passage. As a checker, it finds that `fitting` fit. */
function writer(form: object, fitting = ["Wenzel Tower"], answer = "") {
  return ({ messages }: Pick<ChatRequest, "messages">) => {
    const { places, record } = JSON.parse(messages[1]?.content ?? "");
    const fits = Object.keys(places ?? {}).filter((letter) => fitting.includes(places[letter].name));
    return JSON.stringify(places ? { fits: fits.join(", ") } : record ? { answer } : form);
  };
}

async function written(name: string, turn: Parameters<typeof scriptedModel>[0], journal?: string) {
  const model = scriptedModel(...Array(200).fill(turn));
  const categories = writtenBy(await Scribe.open(model, journal)).filter((each) => each.name === name);
  return { ...(await bank([], { categories, count: 1 })), requests: model.requests };
}

const FIND = {
  question: "that place in Erlenau with a spiral staircase and a golden roof",
  evidence: "gilded dome",
};
const FACT = { question: "How old is Wenzel Tower in Erlenau?", answer: "1612" };
const PARTIAL = { ...FIND, constraint: "dogs allowed", evidence: "closed to dogs" };
const UNKNOWN = { question: "Does Wenzel Tower have a lift?" };
const BOTH = ["Wenzel Tower", "Hotel Kranich"];

test.each([
  ["find", writer(FIND), { expect: "place" }],
  ["recommend", writer(FIND, BOTH), { gold_refs: expect.arrayContaining([HOTEL.ref]) }],
  ["attribute", writer(FACT), { answer_contains: ["1612"] }],
  [
    "relational",
    writer({ question: "which bus for wenzel tower", answer: "bus 7." }),
    { answer_contains: ["Bus 7"] },
  ],
  [
    "follow-up",
    writer({ ...FACT, question: "how old is it?" }),
    { history: [expect.stringMatching(/wenzel/i)] },
  ],
  ["unknown", writer(UNKNOWN), { expect: "unknown" }],
  ["partial", writer(PARTIAL, []), { partial: { constraint: "dogs allowed", mismatch: "closed to dogs" } }],
])("a fair %s question is kept, with its passage and its writer", async (category, turn, fields) => {
  const [row] = (await written(category, turn)).rows;
  expect(row).toMatchObject({
    category,
    ...fields,
    meta: { model: "scripted", chunk: expect.stringContaining("1612") },
  });
  expect(row?.gold_refs[0]).toBe(TOWER.ref);
});

test.each([
  ["find", "leaked name", writer({ ...FIND, question: "the wenzel thing in Erlenau" })],
  ["find", "unsupported", writer({ ...FIND, evidence: "a moat" })],
  ["find", "unsupported", writer({ ...FIND, question: "Which place in Erlenau is the passage about?" })],
  ["find", "unsupported", writer(FIND, [])],
  ["find", "unsupported", "I would rather not."],
  ["find", "ambiguous gold", writer(FIND, BOTH)],
  ["find", "ambiguous gold", writer({ ...FIND, question: "that place with a golden roof" })],
  ["partial", "ambiguous gold", writer(PARTIAL)],
  ["attribute", "unsupported", writer({ ...FACT, answer: "161" })],
  ["attribute", "leaked answer", writer({ ...FACT, question: "Is Wenzel Tower from 1612?" })],
  ["attribute", "ambiguous gold", writer({ ...FACT, question: "How old is the tower?" })],
  ["follow-up", "leaked name", writer(FACT)],
  ["unknown", "ambiguous gold", writer(UNKNOWN, [], "spiral staircase")],
])("a %s question is dropped for %s (%#)", async (category, fault, turn) => {
  const { rows, dropped } = await written(category, turn);
  expect([rows, [...dropped.keys()]]).toEqual([[], [fault]]);
});

test("voices vary, and a passage is only ever data", async () => {
  const { requests } = await written("find", "{}");
  const voices = new Set(requests.map(({ messages }) => JSON.parse(messages[1]?.content ?? "").voice));
  expect(voices.size).toBeGreaterThan(4);
  expect(requests.filter(({ messages }) => messages[0]?.content.includes("gilded"))).toEqual([]);
});

test("a backend's failure is no dropped question, and a rerun pays for no reply twice", async () => {
  const journal = file("replies");
  let turns = 0;
  const failing = (request: ChatRequest) =>
    turns++ ? new ModelError("unavailable", "Down.") : writer(FIND)(request);
  expect(await written("find", failing, journal)).toMatchObject({
    rows: [],
    failure: "Down.",
    dropped: new Map(),
  });
  const { rows, requests } = await written("find", writer(FIND), journal);
  expect([rows.length, requests.length]).toEqual([1, 1]);
});

test("the command writes through an endpoint, and keeps its address out of the bank", async () => {
  const { url } = await served(writer(FACT));
  const output = file("written.jsonl");
  const flags = ["--pack", packs.guide, "--category", "attribute", "-n", "3", "-o", output];
  const { status, stderr } = await godwit("questions", "--model", `${url}#small`, ...flags);
  expect([status, stderr]).toEqual([0, expect.stringContaining("No more of the 3")]);
  expect(linesIn(output)).toMatchObject([{ question: FACT.question, meta: { model: "small" } }]);
  expect(existsSync(`${output}.replies`)).toBe(true);
}, 120_000);
