import { expect, test } from "vitest";
import type { BankRow } from "../../src/gym/bank.ts";
import { type Attempt, isGold, judge } from "../../src/gym/judge.ts";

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
const ANSWER: Attempt = {
  status: "answered",
  text: "Here.",
  pins: [FORT],
  considered: [FORT],
  legs: [],
  firstSearch: { pins: [], text: "" },
  evidence: [],
  faults: [],
  badRefs: [],
  untrueQuotes: [],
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

test.each<[Partial<BankRow>, Partial<Attempt>, string | undefined]>([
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
  [{}, { status: undefined }, "no answer"],
  [{}, { badRefs: ["N3"] }, "pinned a ref never retrieved"],
  [{ meters: 1000 }, { legs: [{ meters: 1140, seconds: 1 }] }, undefined],
  [{ meters: 1000 }, { legs: [{ meters: 1160, seconds: 1 }] }, "wrong length or time"],
  [{ stops: [["N2"], ["N1"]] }, { pins: [FORT, OTHER] }, "wrong stops"],
])("case %#", (row, answer, cause) => {
  expect(judge({ ...ROW, ...row }, { ...ANSWER, ...answer })).toMatchObject({
    correct: !cause,
    reason: cause ?? "right",
  });
});

test("a first search names the gold place only in whole words", () => {
  const named = (text: string) =>
    judge(ROW, { ...ANSWER, firstSearch: { pins: [], text } }).first_search_gold;
  expect(["Climb FÓRT 9, then eat.", "Comfort 9 and Fort 90"].map(named)).toEqual([true, false]);
});
