import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { GodwitError } from "../../../src/base/errors.ts";
import { WorldGazetteer } from "../../../src/import/gazetteer/world-gazetteer.ts";
import type { Guide } from "../../../src/import/guide/article.ts";
import { readDump } from "../../../src/import/guide/read-dump.ts";
import { linkGuide } from "../../../src/import/link/link.ts";
import { placeProse } from "../../../src/import/prose/place/place-prose.ts";
import { readProse } from "../../../src/import/prose/read-prose.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { scratchFolder } from "../scratch.ts";
import { kiwixPage, pageOf, post, rssOf, tarOf, wikipediaDump, zimOf } from "./files.ts";

// Whatever the bytes, a reader gives sound articles or one clear sentence. FUZZ_RUNS asks for a longer search.

const options = { seed: 9, numRuns: Number(process.env.FUZZ_RUNS ?? 120) };
const file = scratchFolder();
const world = new WorldGazetteer();
afterAll(() => world.close());

const STORY = "In Vaduz we saw the Otter Tower, a ruin. It was shut.";
const WIKITEXT = `'''Vaduz''' is a [[town|capital]].<ref>x</ref>{{coord|47|8|N|9|31|E|display=title}}
==See==
* {{see|name=Otter Tower|lat=47.1|long=9.5|price={{EUR|5}}|content={{convert|3|km}} away}}
{|\n! a !! b\n|-\n| 1 || 2\n|}
{{climate|janhigh=3}}{{geo|47.1|9.5}}`;
const MARKDOWN = post(
  "title: Vaduz\nlocation: [47.1, 9.5]\ndate: 2024-01-02\ntags: [a]",
  `## Day\n\n${STORY}`,
);
const SEEDS: Record<string, string | Buffer> = {
  "plain.zim": zimOf({ A: kiwixPage("Otter Tower", "47.1; 9.5", `<p>${STORY}</p>`), B: "<p>B</p>" }),
  "zstd.zim": readFileSync(shippedFile("test/import/prose/zstd.zim")),
  "xz.zim": readFileSync(shippedFile("test/import/prose/xz.zim")),
  "a.tar": await tarOf({ "a/LICENSE": "MIT License", "a/b.md": MARKDOWN }),
  "a.wikitext": WIKITEXT,
  "wikipedia.xml": wikipediaDump({ Vaduz: WIKITEXT }),
  "a.md": MARKDOWN,
  "a.html": pageOf('<title>Vaduz</title><meta name="geo.position" content="47;9">', `<p>${STORY}</p>`),
  "a.rss": rssOf("<title>A</title>", `<link>https://a.example/</link><description>${STORY}</description>`),
  "a.jsonl": JSON.stringify({
    title: "Vaduz",
    url: "https://en.wikipedia.org/wiki/Vaduz",
    lat: 47,
    lon: 9,
    text: STORY,
  }),
};
const MARKS = [
  ..."{{ }} [[ ]] {| |} | = == ''' <ref> <!-- <nowiki> <p> </p> <table> <br> & &#0; &#xD800; * : --- \" , [ {".split(
    " ",
  ),
  ...["\n", "\n\n", "\0", "-1", "1e999", "__proto__", "constructor", "{{see|name=", "{{convert|", "{{coord|"],
];

const edit = fc.record({
  at: fc.nat(),
  dropped: fc.oneof(fc.constant(undefined), fc.nat(12), fc.constantFrom(0, 0, 1e6)),
  added: fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 4 }),
    fc.constantFrom(Buffer.alloc(4, 0xff), Buffer.alloc(4)),
    fc.constantFrom(...MARKS).map((mark) => Buffer.from(mark)),
    fc.constantFrom(...MARKS).map((mark) => Buffer.from(mark)),
  ),
});

/** Reads a file, and returns what it holds unless it was refused. */
async function survive(name: string, content: string | Buffer) {
  const path = file(name, content);
  let guides: Guide[];
  try {
    guides = name.endsWith(".xml") ? [await readDump(path)] : await readProse(path);
  } catch (error) {
    if (!(error instanceof GodwitError)) throw error;
    expect(error.message).toMatch(/^[^\n]+\.$/);
    return [];
  }
  const articles = guides.flatMap((guide) => guide.articles);
  for (const { page, prose } of articles) {
    expect(page.url).toMatch(/^(?:https?|urn):/);
    expect(Math.abs(page.lat) <= 90 && Math.abs(page.lng) <= 180).toBe(true);
    for (const { text } of prose) expect(text).toMatch(/^[^\0\uFDD0-\uFDD3]+$/);
  }
  return articles;
}

test.each(Object.entries(SEEDS))("a damaged %s", async (name, seed) => {
  expect((await survive(name, seed)).length).toBeGreaterThan(0);
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
    let bytes = Buffer.from(seed);
    for (const { at, added, dropped = added.length } of edits) {
      const start = at % (bytes.length + 1);
      bytes = Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(start + dropped)]);
    }
    await survive(name, bytes);
  });
  await fc.assert(property, options);
  // A decompressor is shared between files.
  expect((await survive(name, seed)).length).toBeGreaterThan(0);
});

test("any jumble of names is placed and linked, and quoted exactly", async () => {
  const pieces = [
    "Vaduz",
    "Lagos",
    "Peru",
    "Otter Tower",
    "Zorzal",
    "St.",
    "The",
    "&",
    "of",
    "in",
    "to",
    "from",
  ];
  const phrase = fc.array(fc.constantFrom(...pieces, ", a bar", "’s", ".", "\n\n", "\n\n## "), {
    size: "medium",
  });
  const row = fc.record({ title: phrase, location: phrase, text: phrase });
  const rows = fc
    .sample(row, options)
    .map((each) =>
      JSON.stringify(Object.fromEntries(Object.entries(each).map(([key, all]) => [key, all.join(" ")]))),
    );
  const articles = await survive("jumble.jsonl", rows.join("\n"));
  placeProse(articles, world);
  const { places, passages } = linkGuide([], articles);
  expect(passages).toHaveLength(articles.flatMap(({ prose }) => prose).length);
  expect(places.length).toBeGreaterThan(0);
  for (const { page, text } of places.flatMap(({ listings = [] }) => listings))
    expect(passages.some((passage) => passage.page === page && passage.text.includes(text))).toBe(true);
});
