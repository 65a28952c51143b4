import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MOST_QUESTIONS, merged, NOTHING_SAVED, parseSaved } from "../../app/src/saved/format.ts";

/** Never change this file: it stands for what users have on their phones. */
const VERSION_1 = readFileSync(join(import.meta.dirname, "../fixtures/saved/version-1.json"), "utf8");
const json = JSON.parse(VERSION_1);

test("version 1 opens with nothing lost, also as Windows saves it", () => {
  expect(parseSaved(VERSION_1)).toEqual(json);
  expect(parseSaved(`\uFEFF${VERSION_1.replaceAll("\n", "\r\n")}\r\n`)).toEqual(json);
  expect(merged(NOTHING_SAVED, parseSaved(VERSION_1))).toEqual(json);
});

test("fields from a later release pass through", () => {
  const later = { ...json, lists: ["Tea"], places: [{ ...json.places[0], note: "Try the oolong" }] };
  expect(merged(parseSaved(JSON.stringify(later)), {})).toEqual(later);
});

test("importing twice adds nothing, and leaves what is kept as it is", () => {
  const renamed = { ...json, places: json.places.map((place) => ({ ...place, name: "Other" })) };
  expect(merged(json, renamed)).toEqual(json);
});

test("a question asked again moves to the top, and the oldest are dropped", () => {
  const again = { ...json.history[1], asked: "2026-07-01T00:00:00Z" };
  expect(merged(json, { history: [again] }).history).toEqual([again, json.history[0]]);
  const many = Array.from({ length: MOST_QUESTIONS }, (_, index) => ({ ...again, question: `Q${index}` }));
  expect(merged(json, { history: many }).history).toEqual(many);
});

test.each([
  [VERSION_1.slice(0, 200), "cut short"],
  ["[]", "not a file of saved places"],
  [JSON.stringify({ ...json, version: 2 }), "newer Godwit"],
  [VERSION_1.replace("53.201,", "530,"), 'entry 2 of "places" has no usable "lat"'],
  [JSON.stringify({ ...json, history: null }), 'no list of "history"'],
])("a bad file is refused with its cause (%#)", (source, cause) => {
  expect(() => parseSaved(source)).toThrow(cause);
});
