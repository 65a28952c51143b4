import { expect, test } from "vitest";
import type { Answer } from "../../src/answer/answer.ts";
import type { BankRow } from "../../src/gym/bank.ts";
import { causeOfMiss, isGold, judge } from "../../src/gym/judge.ts";

const FORT = { ref: "N1", name: "Fort 9", lat: 0, lng: 0 };
const OTHER = { ...FORT, ref: "N2", name: "Mill" };
const gold = { refs: ["N1"], names: ["Fort 9"], points: [FORT] };
const ROW: BankRow = {
  id: 1,
  category: "c",
  question: "Within 500 m?",
  expect: "place",
  gold,
  answerContains: [],
};
const ANSWER: Answer = {
  status: "answered",
  text: "Here.",
  pins: [FORT],
  sources: [],
  considered: [FORT],
  ms: 1,
};

test("a gold name counts within 400 m, or 100 m when refs are given", () => {
  const at = (meters: number) => ({ ref: "G7", name: "FÓRT 9", lat: meters / 111_195, lng: 0 });
  expect([99, 101].map((meters) => isGold(at(meters), ROW))).toEqual([true, false]);
  expect([399, 401].map((meters) => isGold(at(meters), { gold: { ...gold, refs: [] } }))).toEqual([
    true,
    false,
  ]);
  expect([isGold({ ...OTHER, ref: "N1", lat: 9 }, ROW), isGold(OTHER, ROW)]).toEqual([true, false]);
});

test.each<[Partial<BankRow>, Partial<Answer>, string | undefined]>([
  [{}, { status: "partial" }, undefined],
  [{}, { status: "unknown" }, "wrong status"],
  [{}, { pins: [OTHER, FORT] }, "gold found, not pinned first"],
  [{}, { pins: [], considered: [OTHER] }, "gold not found"],
  [{}, { text: `[${"x".repeat(400)}](w1)` }, undefined],
  [{}, { text: "x".repeat(401) }, "too long"],
  [{ answerContains: ["no", "café"] }, { text: `[${"x".repeat(156)}](w1)CAFE` }, undefined],
  [{ answerContains: ["café"] }, { text: `${"x".repeat(157)}café` }, "fact missing"],
  [{ expect: "unknown" }, { status: "unknown" }, undefined],
  [{ expect: "unknown" }, {}, "wrong status"],
  [{ expect: "absent", gold: undefined }, { status: "absent", pins: [] }, undefined],
  [{ expect: "absent", gold: undefined }, { status: "absent" }, "pinned an absent place"],
  [{ expect: "clarify", gold: undefined }, { status: "clarify" }, undefined],
  [{ expect: "text", gold: undefined, answerContains: ["here"] }, { pins: [] }, undefined],
])("case %#", (row, answer, cause) => {
  expect(causeOfMiss({ ...ROW, ...row }, { ...ANSWER, ...answer })).toBe(cause);
});

test("figures may come from a quote, a pin's name or the question, and a handle is no figure", () => {
  const sources = [{ handle: "w1", title: "1850", url: "u", quote: "It is 75 m high." }];
  const answer = { ...ANSWER, sources, text: "Fort 9 is within 500 m, [75 m high](w1), from 1850." };
  expect(judge(ROW, { answer, ms: 1 }, () => true)).toMatchObject({
    right: true,
    grounded: false,
    unsupported: ["1850"],
  });
});
