import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { addTo } from "../../../src/base/collections.ts";
import { GodwitError } from "../../../src/base/errors.ts";
import { remembering } from "../../../src/import/remember.ts";
import { Column } from "../../../src/import/scratch/column.ts";
import { IdLists, IdMap } from "../../../src/import/scratch/id-map.ts";
import { JsonLog, LineLog } from "../../../src/import/scratch/logs.ts";
import { Scratch } from "../../../src/import/scratch/scratch.ts";

const SEEDED = { seed: 11, numRuns: 40 };
const id = fc.oneof(
  fc.integer({ min: -50, max: 50 }),
  fc.integer({ min: 0, max: 300 }).map((high) => high * 2 ** 32),
  fc.maxSafeInteger(),
);
const pairs = fc.array(fc.tuple(id, fc.integer()), { maxLength: 800, size: "max" });

afterEach(() => vi.unstubAllEnvs());

test("an IdMap behaves as a Map", () => {
  const property = fc.property(pairs, fc.array(id), (entries, others) => {
    const [map, model] = [new IdMap(), new Map(entries)];
    for (const [key, value] of entries) map.set(key, value);
    expect([[...map.ids()], [...map.values()]]).toEqual([[...model.keys()], [...model.values()]]);
    const asked = [...model.keys(), ...others];
    expect(asked.map((key) => map.get(key))).toEqual(asked.map((key) => model.get(key)));
  });
  fc.assert(property, SEEDED);
});

test("IdLists keep every value in its order", () => {
  const property = fc.property(pairs, id, (entries, other) => {
    const [lists, model] = [new IdLists(), new Map<number, number[]>()];
    for (const [key, value] of entries) {
      lists.add(key, value);
      addTo(model, key, value);
    }
    expect([...lists.lists()]).toEqual([...model.values()]);
    expect(lists.get(other)).toEqual(model.get(other) ?? []);
  });
  fc.assert(property, SEEDED);
});

test("a Column keeps its values across pages", () => {
  const column = new Column();
  const values = Array.from({ length: 10_000 }, (_, at) => at / 7);
  expect(values.map((value) => column.push(value))).toEqual([...values.keys()]);
  column.set(4096, -1);
  expect(values.map((_, at) => column.at(at))).toEqual(values.with(4096, -1));
});

test("logs that share a scratch file give back what they took, however little they hold", () => {
  const entry = fc.record({
    record: fc.record({ text: fc.string({ unit: "binary" }), times: fc.constantFrom(1, 1, 1, 20_000) }),
    lines: fc.array(fc.array(fc.double())),
  });
  const property = fc.property(fc.array(entry), fc.constantFrom(0, 200, 1e6), (entries, heldBytes) => {
    const scratch = new Scratch(heldBytes);
    const [records, lines] = [new JsonLog<{ text: string }>(scratch), new LineLog(scratch)];
    const texts = entries.map(({ record }) => ({ text: `\ud800${record.text.repeat(record.times)}` }));
    for (const [at, each] of entries.entries()) {
      expect([records.add(texts[at]), lines.add(each.lines)]).toEqual([at, at]);
      expect(lines.at(at >> 1)).toEqual(entries[at >> 1].lines);
    }
    expect([...records]).toEqual(texts);
    expect(entries.map((_, at) => lines.at(at))).toEqual(entries.map((each) => each.lines));
    scratch.close();
  });
  fc.assert(property, SEEDED);
});

test("the scratch file is never to be seen, and a missing folder is refused in words", () => {
  const folder = mkdtempSync(join(tmpdir(), "godwit-"));
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, folder);
  const scratch = new Scratch();
  scratch.append(new Uint8Array(10));
  expect(readdirSync(folder)).toEqual([]);
  scratch.close();
  rmSync(folder, { recursive: true });
  const append = () => new Scratch().append(new Uint8Array(10));
  expect(append).toThrow(GodwitError);
  expect(append).toThrow(`The temporary folder ${folder} cannot be written in`);
});

test("a remembering function gives the same answers after it forgets", () => {
  const asked: number[] = [];
  const half = remembering((value: number) => {
    asked.push(value);
    return value % 2 ? undefined : value / 2;
  }, 2);
  expect([1, 2, 1, 2, 4, 1].map(half)).toEqual([undefined, 1, undefined, 1, 2, undefined]);
  expect(asked).toEqual([1, 2, 4, 1]);
});
