import { expect, test } from "vitest";
import { CENTER } from "../answer/toy-town.ts";
import { lastText, type Turn } from "./scripted-model.ts";
import { BAKERY, BUNS, OTHER_BAKERY, withTown } from "./town.ts";

const town = withTown();
const play = (turns: Turn[], options = {}) => town.play(turns, { protocol: "compact", ...options });
const pick = (key: string) => `{"pick": "${key}"}`;
const search = (words: string) => `{"search": "${words}"}`;
const DECLINE = '{"decline": true}';
const answerTo = async (question: string, reply: string, options = {}) =>
  (await play([reply], { question, ...options })).outcome.answer;

test("the harness retrieves first, and the grammar admits only what it found", async () => {
  const { requests, outcome } = await play([pick("A1")]);
  expect(lastText(requests[0]).split("\n").slice(0, 3)).toEqual([
    `Question: ${BUNS}`,
    "A: Reiher Bakery, bakery, Erlenau",
    " A1: The cardamom buns sell out by noon.",
  ]);
  const keys = Array.from(lastText(requests[0]).matchAll(/^ ?([A-Z]\d?):/gm), ([, key]) => key);
  const { gbnf, jsonSchema } = requests[0].constraint;
  expect(gbnf).toContain(`(${keys.map((key) => `"${key}"`).join(" | ")})`);
  expect(jsonSchema.anyOf[0].properties.pick.enum).toEqual(keys);
  expect(outcome.answer).toMatchObject({ status: "answered", pins: [{ ref: BAKERY.ref }] });
  expect(outcome.answer.text).toContain("“The cardamom buns sell out by noon.”");
});

test("with nothing retrieved, nothing can be picked", async () => {
  const { requests, outcome } = await play([DECLINE], { question: "A bakery in Lima, Peru" });
  expect(requests[0].constraint.gbnf).not.toContain("pick");
  expect(outcome.answer).toMatchObject({ status: "absent", pins: [] });
});

test("a search adds places under new letters, and the earlier ones stay", async () => {
  const options = { question: "What is the phone number of Backstube Nord?", at: CENTER };
  const { requests, results, outcome } = await play([search("pharmacy"), pick("A")], options);
  expect(results[0].text).toMatch(/^[B-E]: Marktapotheke, pharmacy, 850 m away/);
  expect(requests[1].constraint.gbnf).toContain(`"${results[0].text[0]}"`);
  expect(outcome.answer.pins[0].ref).toBe(OTHER_BAKERY.ref);
});

test("assistance keeps a search in the town that the question names", async () => {
  const question = "Where can I sleep in Moordorf?";
  const finds = async (assist: boolean) =>
    (await play([search("bakery"), DECLINE], { question, assist, at: CENTER })).texts[0].includes(
      "Backstube",
    );
  expect([await finds(false), await finds(true)]).toEqual([true, false]);
});

test("after two searches the grammar admits no third, and one that comes anyway is refused", async () => {
  const { requests, results, outcome, episode } = await play(Array(4).fill(search("eel")));
  expect(requests.map(({ constraint }) => constraint.gbnf.includes("search"))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect([results.length, episode.capped, outcome.ending]).toEqual([2, true, "over_budget"]);
});

test("a backend that ignores the grammar gets one more try, and no invented pick passes", async () => {
  expect((await play(["Reiher Bakery!", `\`\`\`json\n${pick("A1")}\n\`\`\``])).outcome.verdict.passed).toBe(
    true,
  );
  expect((await play(["Hm.", "Hm."])).outcome.ending).toBe("no_answer");
  expect((await play([{ text: '{"sea', finish: "length" }], { repairs: false })).outcome.ending).toBe(
    "truncated",
  );
  const { outcome } = await play([pick("Z9"), pick("Z9")]);
  expect([outcome.verdict.passed, outcome.answer]).toEqual([false, undefined]);
});

test.each([
  ["another place", BUNS, "B"],
  ["a line that does not answer", "How many steps does the Clock Tower in Erlenau have?", "A2"],
  ["a stand-in for a place that is not there", "Where is the Golden Dragon in Erlenau?", "A"],
])("picking %s is never confident", async (_, question, key) => {
  expect(await answerTo(question, pick(key))).toMatchObject({
    status: "partial",
    text: expect.stringMatching(/not sure|closest match/),
  });
});

test("what was worked out can be picked: a route, or whether a place is open", async () => {
  expect((await answerTo("Walk to Reiher Bakery", pick("A1"), { at: CENTER })).route.meters).toBeCloseTo(
    400,
    -1,
  );
  expect((await answerTo("Is Reiher Bakery open now?", pick("A1"), { at: CENTER })).text).toContain("15:00");
});

test("picking only the place keeps a ranking, a missing fact and a question back", async () => {
  expect((await answerTo("Nearest bakery", pick("A"), { at: CENTER })).text).toMatch(/^The nearest bakery/);
  expect(await answerTo("Phone number of Backstube Nord in Erlenau?", pick("A"))).toMatchObject({
    status: "unknown",
    text: expect.stringContaining("phone"),
  });
  expect((await answerTo("A hotel in Springfield", pick("B"))).status).toBe("clarify");
});
