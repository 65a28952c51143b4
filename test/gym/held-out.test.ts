import { expect, test } from "vitest";
import { readTrainingBank } from "../../src/gym/held-out.ts";
import { shippedFile } from "../../src/node/paths.ts";
import { scratchFolder } from "../import/scratch.ts";
import { jsonLines, LOUVRE, linesIn } from "./fixtures.ts";

const file = scratchFolder();
const bankOf = (row: object, name = "rows.jsonl") => file(name, jsonLines(row));
const sample = linesIn(shippedFile("banks/sample.jsonl"));

test("the sample bank is refused, and so is any of its rows under another id and in other case", async () => {
  await expect(readTrainingBank("sample")).rejects.toThrow("is also in the sample bank");
  for (const row of sample.filter((_, index) => index % 5 === 0)) {
    const copy = { ...row, id: "mine", question: `${row.question.toUpperCase()}!`, split: "train" };
    await expect(readTrainingBank(bankOf(copy))).rejects.toThrow('Row "mine"');
  }
});

test("the same words asked in another town are another question", async () => {
  const { question } = sample.find(({ anchor, history }) => anchor && !history);
  expect(await readTrainingBank(bankOf({ ...LOUVRE, question, anchor: [48.86, 2.34] }))).toHaveLength(1);
});

test.each(["test", "Dev", "validation", "held-out"])("a row of the %s split is refused", async (split) => {
  await expect(readTrainingBank(bankOf({ ...LOUVRE, split }))).rejects.toThrow(`is in the ${split} split`);
});

test.each(["test.jsonl", "map-dev.jsonl", "heldout_2.jsonl", "Eval.jsonl"])(
  "%s is refused by its name",
  async (name) => {
    await expect(readTrainingBank(bankOf(LOUVRE, name))).rejects.toThrow("marks it as an evaluation bank");
  },
);

test.each(["latest.jsonl", "devon.jsonl", "valletta-train.jsonl"])("%s is not", async (name) => {
  expect(await readTrainingBank(bankOf(LOUVRE, name))).toHaveLength(1);
});

test("the rows of a bank that the user holds out are refused", async () => {
  const kept = bankOf({ ...LOUVRE, id: 7 }, "kept.jsonl");
  await expect(readTrainingBank(bankOf(LOUVRE), [kept])).rejects.toThrow(`is also in ${kept}`);
});
