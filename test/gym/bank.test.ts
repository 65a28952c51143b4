import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { bankLine, readBank } from "../../src/gym/bank.ts";
import { holdsGold } from "../../src/gym/judges/coverage.ts";
import { SAMPLE_PACK, shippedFile } from "../../src/node/paths.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import { Library } from "../../src/pack/library.ts";
import { scratchFolder } from "../import/scratch.ts";

const file = scratchFolder();
const read = (...rows: unknown[]) =>
  readBank(file("bank.jsonl", rows.map((row) => JSON.stringify(row)).join("\n")));
const ROW = { id: 1, question: "Where?", gold_refs: ["N1"] };

test("both published shapes give the same row", async () => {
  const flat = await read({
    ...ROW,
    anchor: null,
    expected_places: ["Fort"],
    meta: { name: "Fort", gold_lat: 1, gold_lng: 2, chunk: null, snippet: "Old." },
  });
  const nested = await read({
    id: 1,
    question: "Where?",
    gold: { name: "Fort", refs: ["N1"], lat: 1, lng: 2 },
    source: { url: "u", chunk: "Old." },
  });
  expect(nested).toEqual(flat);
  expect(flat[0]).toMatchObject({
    expect: "place",
    passage: "Old.",
    gold: { refs: ["N1"], names: ["Fort"], points: [{ lat: 1, lng: 2 }] },
  });
});

test.each<[unknown, RegExp]>([
  [[1], /Line 2 .* is not a JSON object/],
  [ROW, /Line 2 .* repeats the id 1/],
  [{ ...ROW, question: " " }, /"question"/],
  [{ ...ROW, anchor: [100, 0] }, /"anchor" to be \[lat, lng\]/],
  [{ ...ROW, now: "2026-06-01T18:30:00" }, /with its offset/],
  [{ ...ROW, expect: "maybe" }, /one of place, unknown/],
  [{ ...ROW, history: "earlier" }, /bad "history"/],
  [{ question: "Where?" }, /has no gold place/],
])("a bank with the row %j is refused", async (row, message) => {
  await expect(read(ROW, row)).rejects.toThrow(message);
});

test.each(["2026-06-01T18:30+03:00", "2026-06-01 18:30:00+0300"])("the time %s is read", async (now) => {
  expect((await read({ ...ROW, now }))[0]?.now).toEqual(new Date("2026-06-01T15:30Z"));
});

test("an empty bank is refused", async () => {
  await expect(read()).rejects.toThrow("There are no questions");
});

const sample = await readBank(shippedFile("banks/sample.jsonl"));

test("the rows that a run keeps read back the same", async () => {
  expect(await read(...sample.map(bankLine))).toEqual(sample);
});

test("the sample pack has every gold place of the sample bank", () => {
  const library = new Library([openPackFile(SAMPLE_PACK)]);
  expect([sample.length, sample.filter((row) => !holdsGold(row, library))]).toEqual([100, []]);
  library.close();
});

test("no bank that may be trained on has a question of the sample bank", async () => {
  const others = readdirSync(shippedFile("banks")).filter((name) => /(?<!^sample)\.jsonl$/.test(name));
  const rows = (await Promise.all(others.map((name) => readBank(shippedFile(`banks/${name}`))))).flat();
  const inHelsinki = new Set(
    rows.filter(({ region }) => region === "helsinki").map(({ question }) => question.toLowerCase()),
  );
  expect(inHelsinki.size).toBeGreaterThan(0);
  expect(sample.filter(({ question }) => inHelsinki.has(question.toLowerCase()))).toEqual([]);
});
