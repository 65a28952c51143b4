import { expect, test } from "vitest";
import { readBank } from "../../src/gym/bank.ts";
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
    meta: { name: "Fort", gold_lat: 1, gold_lng: 2, chunk: null },
  });
  const nested = await read({
    id: 1,
    question: "Where?",
    gold: { name: "Fort", refs: ["N1"], lat: 1, lng: 2 },
    source: { url: "u" },
  });
  expect(nested).toEqual(flat);
  expect(flat[0]).toMatchObject({
    expect: "place",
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
