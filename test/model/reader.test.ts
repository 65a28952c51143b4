import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { maxBy } from "../../src/base/collections.ts";
import { loadReader, readerFiles } from "../../src/node/reader.ts";
import { isAboutOther } from "../../src/search/read/passage.ts";
import { proseSnippets } from "../../src/search/read/snippets.ts";

const reader = await loadReader();
const MILL = "Alder Mill, museum, Erlenau.";
const PARTS = [
  "A watermill from 1742, restored by volunteers.",
  "The murals upstairs are by Greta Lindqvist.",
  "Climb 64 steps for the view.",
  "price: €6.",
];

test.each([
  ["who did the paintings at Alder Mill", 1],
  ["how old is alder mill", 0],
  ["how many stairs at the Alder Mill in Erlenau?", 2],
  ["what do we pay to get into Alder Mill", 3],
])("it points at the answer to: %s", async (question, part) => {
  const { answers, parts } = await reader.peruse(question, MILL, PARTS);
  expect(answers).toBeGreaterThan(0);
  expect(maxBy(parts.entries(), ([, { starts }]) => starts)?.[0]).toBe(part);
});

test.each(["is there parking at Alder Mill?", "how many visitors a year does Alder Mill get"])(
  "it finds no answer to: %s",
  async (question) => {
    expect((await reader.peruse(question, MILL, PARTS)).answers).toBeLessThan(0);
  },
);

test("it prefers a paraphrase to shared words", async () => {
  const question = "somewhere in Erlenau with a plant-based menu";
  const meant = await reader.peruse(question, "Sprout, restaurant, Erlenau.", ["All dishes are vegan."]);
  const other = await reader.peruse(question, "Old Plant, museum, Erlenau.", ["Based in a power plant."]);
  expect(meant.fit).toBeGreaterThan(other.fit);
});

test("it takes no text, and more than it has room for", async () => {
  expect((await reader.peruse("", "", [])).answers).toBeLessThan(0);
  const { fit, parts } = await reader.peruse("why ".repeat(250), MILL, ["[SEP] ".repeat(500), "unseen"]);
  expect(fit).not.toBeNaN();
  expect(parts[1]).toEqual({ starts: 0, ends: 0 });
});

test("the model card describes the file that ships, which is within its limit", () => {
  const { folder, network } = readerFiles();
  const bytes = readFileSync(network);
  expect(bytes.length).toBeLessThan(25e6);
  expect(readFileSync(join(folder, "README.md"), "utf8")).toContain(
    createHash("sha256").update(bytes).digest("hex"),
  );
});

test("a post's sentence that does not name a place may be about another", () => {
  const excerpt = { page: "", section: [], text: "We slept by Alder Mill. Heron Bay is good for surfing." };
  const place = { name: "Alder Mill", tags: {}, kinds: [] };
  const doubted = proseSnippets(excerpt, "mention").map((snippet) => isAboutOther(snippet, place));
  expect(doubted).toEqual([false, true]);
});
