import fc from "fast-check";
import { expect, test } from "vitest";
import { Block } from "../../src/pack/block.ts";

const blockOf = (json: string) => new Block(new TextEncoder().encode(json));
const awkward = fc.string({ unit: fc.constantFrom(...'{}[],"\\ a東😀') });
const record = fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue()));

test("each record is what parsing the whole array gives, however it is spaced", () => {
  fc.assert(
    fc.property(fc.array(record), fc.nat(2), (records, indent) => {
      const json = JSON.stringify(records, null, indent);
      const block = blockOf(json);
      expect(records.map((_, index) => block.record(index))).toEqual(JSON.parse(json));
    }),
    { seed: 3 },
  );
});

test("a record is parsed once", () => {
  const block = blockOf('[{"a":1}]');
  expect(block.record(0)).toBe(block.record(0));
});

test.each(['[{"a":1}]', '[{"a":1},{"b":"}]', '[{"a":1},{b}]'])("%s has no second record", (json) => {
  expect(() => blockOf(json).record(1)).toThrow();
});
