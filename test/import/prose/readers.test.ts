import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { GodwitError } from "../../../src/base/errors.ts";
import { buildPack } from "../../../src/import/build.ts";
import { readDump } from "../../../src/import/guide/read-dump.ts";
import { readProse } from "../../../src/import/prose/read-prose.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { readShelves, scratchFolder } from "../scratch.ts";
import { pageOf, post, rssOf, tarOf, wikipediaDump, zimOf } from "./files.ts";

const file = scratchFolder();
const read = async (path: string) => (await readProse(path)).flatMap(({ articles }) => articles);
const texts = async (path: string) =>
  (await read(path)).flatMap(({ prose }) => prose.map(({ text }) => text));
const ZIM = shippedFile("test/import/prose/zstd.zim");

describe("reading", () => {
  test("Markdown keeps what a reader sees, under its headings", async () => {
    const body = `# Day one

A [link]({{< ref "other.md" >}}) and *stress* &amp; more,
wrapped.<!-- hidden -->

![A caption](a.jpg)

| Left | Right |
|---|---|
| ![](a.jpg) | ![](b.jpg) |

## Food

<script>alert(1)</script>

Try:

- eel
- pike`;
    const [article] = await read(file("2024-03-09-day.md", post("title: Day one\nlat: 47.5\nlng: -9", body)));
    expect(article?.page).toMatchObject({ title: "Day one", edited: "2024-03-09", lat: 47.5, lng: -9 });
    expect(article?.prose).toMatchObject([
      { section: [], text: "A link and stress & more, wrapped." },
      { section: ["Food"], text: "Try:\neel\npike" },
    ]);
  });

  test.each([
    ["a.md", post("title: Café\nauthor: A\nlocation: Vaduz", "One line,\nwrapped.\n\n## Two\n\nMore.")],
    ["a.html", pageOf("<title>Café</title>", "<p>One line,\nwrapped.</p>\n<h2>Two</h2><p>More.</p>")],
    [
      "a.rss",
      rssOf("<title>Site</title>", "<title>Café</title><description>One line,\nwrapped.</description>"),
    ],
    ["a.jsonl", '{"title":"Café","text":"One."}\n{"title":"B","text":"Two."}\n'],
    ["a.wikitext", "'''A''' is a café.\n==See==\n* {{see|name=B\n|content=Two.}}\n"],
  ])("%s is the same when saved on Windows, or compressed", async (name, content) => {
    const clean = await read(file(name, content));
    expect(clean[0]?.prose.length).toBeGreaterThan(0);
    expect(await read(file(name, `\ufeff\r\n${content.replaceAll("\n", "\r\n")}\r\n\r\n`))).toEqual(clean);
    const packed = await read(file(`${name}.gz`, gzipSync(content)));
    expect(JSON.stringify(packed).replaceAll(`${name}.gz`, name)).toBe(JSON.stringify(clean));
  });

  test.each([
    ["2024-03-14T23:30:00-08:00", "2024-03-14"],
    ["2024/3/14", "2024-03-14"],
    ["4.3.2024", "2024-03-04"],
    ["14/03/2024", "2024-03-14"],
    ["03/14/2024", "2024-03-14"],
    ["Thu, 14\u00a0Mar 2024 23:30:00 -0800", "2024-03-14"],
    ["March 14, 2024", "2024-03-14"],
    ["03/04/2024", undefined],
    ["0000-00-00 00:00:00", undefined],
  ])("the date %s is %s", async (date, day) => {
    const [article] = await read(file("dated.jsonl", JSON.stringify({ date, text: "Hi." })));
    expect(article?.page.edited).toBe(day);
  });

  test("a sentence that never ends is still cut into passages, and none of it is lost", async () => {
    const endless = `${"word ".repeat(3000)}${"!".repeat(12_000)}a`;
    const passages = await texts(file("endless.md", endless));
    expect(Math.max(...passages.map(({ length }) => length))).toBeLessThanOrEqual(5000);
    expect(passages.join(" ").match(/word/g)).toHaveLength(3000);
  });

  test("a page loses its menus and comments", async () => {
    const story = "We walked along the river for most of the morning, and then had lunch by the old bridge.";
    const body = `<nav><p>Home, About</p></nav><article><p>${story}</p></article><div id="comments"><p>Great post, buy my watches, they are the best watches.</p></div>`;
    expect(await texts(file("page.html", pageOf("<title>Walk</title>", body)))).toEqual([story]);
  });

  test("drafts, private posts and a site's other files are left out", async () => {
    const item = (text: string, fields: string) =>
      `<title>${text}</title><description>${text}</description>${fields}`;
    mkdirSync(file("blog/_drafts"), { recursive: true });
    file("blog/_drafts/a.md", "Unfinished.");
    file("blog/README.md", "How to build.");
    file("blog/b.md", post("draft: true", "Unfinished."));
    file("blog/photo.jpg", Buffer.of(0xff, 0xd8));
    file("blog/sitemap.xml", "<urlset><url/></urlset>");
    symlinkSync(file("secret.md", "Secret."), file("blog/link.md"));
    file(
      "blog/export.xml",
      rssOf(
        "",
        item("Public", "<wp:status>publish</wp:status>"),
        item("Private", "<wp:status>private</wp:status>"),
        item("Locked", "<wp:post_password>x</wp:post_password>"),
        item("Picture", "<wp:post_type>attachment</wp:post_type>"),
      ),
    );
    expect(await texts(file("blog"))).toEqual(["Public"]);
  });

  test("only a web address is cited as a link, and without its password", async () => {
    const rows = ["javascript:alert(1)", "https://me:secret@a.example/x#y"].map((url) =>
      JSON.stringify({ url, text: "Hi." }),
    );
    const urls = (await read(file("urls.jsonl", rows.join("\n")))).map(({ page }) => page.url);
    expect(urls).toEqual(["urn:godwit:urls.jsonl/1", "https://a.example/x"]);
  });

  test("texts that share an address or a file name are all kept", async () => {
    const row = (title: string, text: string) => JSON.stringify({ url: "https://a.example/", title, text });
    const rows = file(
      "same.jsonl",
      [row("A", "One."), row("A", "Two."), row("A", "Two."), row("B", "Three.")].join("\n"),
    );
    mkdirSync(file("other"));
    await buildPack([rows, file("same.md", "Four."), file("other/same.md", "Five.")], file("same.godwit"));
    const { passages, pages } = readShelves(file("same.godwit"));
    expect(passages.map(({ text }) => text)).toEqual(["One.", "Two.", "Three.", "Four.", "Five."]);
    expect(pages).toHaveLength(4);
  });

  test("a ZIM file is the same under zstd and xz", async () => {
    const articles = await read(ZIM);
    expect(articles[0]?.prose[0]?.text).toBe("The Otter Tower is a ruined watchtower above Vaduz.");
    expect(await read(shippedFile("test/import/prose/xz.zim"))).toEqual(articles);
  });
});

describe("refusing", () => {
  const nested = (open: string) => open.repeat(5000);
  /** A zstd frame that claims a cluster of 2 GB, and has blocks of zeros to fill it. */
  const zstdBomb = () =>
    Buffer.from(`0528b52ffd00584000000800000000000080${"02001000".repeat(16_000)}`, "hex");
  const deepFolder = () => {
    mkdirSync(file(`deep${"/a".repeat(40)}`), { recursive: true });
    return file("deep");
  };

  test.each<[string, () => string | Promise<string>, RegExp]>([
    ["a long text", () => file("long.md", "word ".repeat(1_700_000)), /more than 8 MB/],
    [
      "a long item",
      () => file("long.rss", rssOf("", `<title>${"a".repeat(8_100_000)}</title>`)),
      /more than 8 MB/,
    ],
    ["long front matter", () => file("front.md", post(`a: ${"b".repeat(70_000)}`, "")), /64,000 characters/],
    ["nested front matter", () => file("nest.md", post(`a: ${nested("[")}`, "")), /YAML that cannot be read/],
    ["nested HTML", () => file("deep.html", nested("<div>")), /more than 200 deep/],
    ["nested XML", () => file("deep.rss", rssOf("", nested("<a>"))), /more than 200 deep/],
    ["many elements", () => file("wide.html", "<i>a</i>".repeat(200_001)), /200,000 HTML elements/],
    ["nested folders", deepFolder, /more than 32 deep/],
    [
      "a gzip bomb",
      async () => file("bomb.tgz", gzipSync(await tarOf({ "a.jpg": Buffer.alloc(12e6) }))),
      /200 times its size/,
    ],
    ["a zstd bomb", () => file("bomb.zim", zimOf({ a: "" }, zstdBomb)), /cluster of more than 64 MB/],
    [
      "an archive in an archive",
      async () => file("in.tar", await tarOf({ "b.tar": "" })),
      /unpack the outer/,
    ],
    [
      "a cut archive",
      async () => file("cut.tar", (await tarOf({ "a.md": nested("a") })).subarray(0, 900)),
      /cut short/,
    ],
    ["a cut ZIM file", () => file("cut.zim", readFileSync(ZIM).subarray(0, 300)), /cut short/],
    ["a page named as a ZIM file", () => file("page.zim", pageOf("", "Not found")), /is not a ZIM file/],
    ["open front matter", () => file("open.md", "---\ntitle: A\n\nText"), /never closes its front matter/],
    ["another encoding", () => file("latin.md", Buffer.from("Café au lait", "latin1")), /save it as UTF-8/],
    ["a bad row", () => file("bad.jsonl", '{"text":"a"}\n{"text":'), /Line 2/],
    ["a row without text", () => file("bank.jsonl", '{"question":"a"}'), /Line 1 has no "text"/],
    ["only drafts", () => file("draft.md", post("draft: true", "Text")), /no published writing/],
  ])("%s", async (_, make, message) => {
    const error = await readProse(await make()).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(GodwitError);
    expect(error.message).toMatch(message);
  });

  test("a dump whose pages would be cited by something other than a web address", async () => {
    const dump = wikipediaDump({ A: "Text." }).replace("https:", "javascript:");
    await expect(readDump(file("base.xml", dump))).rejects.toThrow(/cannot be cited/);
  });

  test("a dump with a long page, or nested elements", async () => {
    const long = file("long.xml", wikipediaDump({ A: "a".repeat(8_200_000) }));
    await expect(readDump(long)).rejects.toThrow(/more than 8 MB/);
    await expect(readDump(file("deep.xml", `<mediawiki>${nested("<a>")}`))).rejects.toThrow(/200 deep/);
  });
});

const REAL = shippedFile("../shared/data/formats/text");

describe.skipIf(!existsSync(REAL))("real files", () => {
  test.each([
    ["small_noTitleListingV0.zim", 1, "Test ZIM file"],
    ["wikibooks_be_nons.zim", 66, "Індыйская кухня"],
    ["wikibooks_be_withns.zim", 66, "Індыйская кухня"],
    ["wikipedia_en_ray_charles_maxi_2019-08.zim", 125, "Hit the Road Jack"],
    ["wikivoyage-London-2023.html", 1, "London"],
    ["Boston.wikitext", 1, "Boston"],
    ["Tokyo_Roppongi.wikitext", 1, "Roppongi"],
    ["Bangkok_Rattanakosin_2013.wikitext", 1, "Rattanakosin"],
  ])("%s", async (name, count, title) => {
    const articles = await read(`${REAL}/${name}`);
    expect(articles).toHaveLength(count);
    expect(articles.map(({ page }) => page.title)).toContain(title);
    expect(articles.flatMap(({ prose }) => prose).filter(({ text }) => /\{\{|<\/\w+>/.test(text))).toEqual(
      [],
    );
  });
});
