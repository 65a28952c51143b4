import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it } from "vitest";
import { GodwitError } from "../../../src/base/errors.ts";
import { readDump } from "../../../src/import/guide/read-dump.ts";
import { shippedFile } from "../../../src/node/paths.ts";

const folder = mkdtempSync(join(tmpdir(), "godwit-dump-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const revision = (text: string, day = "2024-05-01") =>
  `<revision><timestamp>${day}T10:00:00Z</timestamp><text>${text}</text></revision>`;
const page = (title: string, revisions: string, ns = 0) =>
  `<page><title>${title}</title><ns>${ns}</ns>${revisions}</page>`;
const WIKI = "https://en.wikivoyage.org/wiki/";
const DUMP = `<mediawiki>
<siteinfo><sitename>Wikivoyage</sitename><base>${WIKI}Main_Page</base></siteinfo>
${page("Alder", revision("New text.\n{{geo|1|2}}{{isPartOf|old_Shire}}", "2025-02-03") + revision("Old text."))}
${page("Alder/Old Town", revision("Narrow lanes.{{geo|1|2}}"))}
${page("São Shire", revision("Hills.{{usableregion}}{{geo|1|2}}"))}
${page("Old Shire", revision("#REDIRECT [[São Shire#Understand]]"))}
${page("Loop", revision("#REDIRECT [[Loop]]"))}
${page("Springfield", revision("Several towns.{{disamb}}"))}
${page("Talk:Alder", revision("Chatter."), 1)}
</mediawiki>`;
const MULTISTREAM = readFileSync(new URL("multistream.xml.bz2", import.meta.url));

describe("readDump", () => {
  it("reads the latest revision of each article, with its hierarchy and source", async () => {
    const { articles, source } = await readDump(saved("a.xml", DUMP));
    expect(articles).toMatchObject([
      {
        areaKind: "town",
        page: { lead: "New text.", edited: "2025-02-03", parent: `${WIKI}S%C3%A3o_Shire` },
      },
      { areaKind: "district", page: { url: `${WIKI}Alder/Old_Town`, parent: `${WIKI}Alder` } },
      { areaKind: "region", page: { url: `${WIKI}S%C3%A3o_Shire`, redirects: ["Old Shire"] } },
    ]);
    expect(source).toMatchObject({ name: "Wikivoyage", license: "CC BY-SA 4.0", date: "2025-02-03" });
  });

  it("gives the same result gzipped, or with a BOM and CRLF", async () => {
    const clean = await readDump(saved("a.xml", DUMP));
    expect(await readDump(saved("a.xml.gz", gzipSync(DUMP)))).toEqual(clean);
    expect(await readDump(saved("b.xml", `\uFEFF${DUMP.replaceAll("\n", "\r\n")}`))).toEqual(clean);
  });

  it("reads every stream of a bzip2 file, and reports progress to the end", async () => {
    let share = 0;
    const { articles, source } = await readDump(saved("a.xml.bz2", MULTISTREAM), (_, done, total) => {
      share = done / total;
    });
    expect(articles.map(({ page }) => page.title)).toEqual(["Alder", "Évora"]);
    expect(source.license).toBe("licence not stated");
    expect(share).toBe(1);
  });

  it.each([
    ["cut.xml", DUMP.slice(0, 400), /cut short/],
    ["cut.xml.gz", gzipSync(DUMP).subarray(0, 200), /cut short/],
    ["cut.xml.bz2", MULTISTREAM.subarray(0, 300), /cut short/],
    ["plain.xml.bz2", DUMP, /damaged/],
    ["map.xml", "<osm></osm>", /not a MediaWiki/],
    ["notes.xml", "Just notes.", /not a MediaWiki/],
    ["empty.xml", "", /not a MediaWiki/],
    ["nameless.xml", "<mediawiki></mediawiki>", /cannot be cited/],
  ])("refuses %s in one sentence", async (name, content, message) => {
    const error = await readDump(saved(name, content)).catch((error) => error);
    expect(error).toBeInstanceOf(GodwitError);
    expect(error.message).toMatch(message);
  });

  it("refuses a missing file", async () => {
    await expect(readDump(join(folder, "none.xml"))).rejects.toThrow(/no file at/);
  });

  it("labels the sample guide as model-written, and never as Wikivoyage", async () => {
    const guide = await readDump(shippedFile("sample/helsinki-guide.xml"));
    expect(guide.source).toMatchObject({
      credit: expect.stringContaining("model-written"),
      license: "Apache-2.0",
    });
    expect(guide.articles.map(({ page }) => page.site)).toEqual([guide.source.name, guide.source.name]);
    expect(JSON.stringify(guide)).not.toMatch(/wikivoyage/i);
  });
});
