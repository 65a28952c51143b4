import { mkdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildPack } from "../../../src/import/build.ts";
import { openGodwit } from "../../../src/node/open.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { readShelves, scratchFolder } from "../scratch.ts";
import { pageOf, post, rssOf, tarOf, wikipediaDump } from "./files.ts";

const MAP = shippedFile("test/fixtures/tiny/map.osm");
const file = scratchFolder();
const BY = "https://creativecommons.org/licenses/by/4.0/";

const SOURCES = {
  Markdown: {
    input: () =>
      file(
        "buns.md",
        post(
          "title: Buns\nauthor: Test Author\nlicense: CC0\nurl: https://buns.example/vaduz\nlocation: Vaduz",
          "We began at **Bäckerei Reiher**. Its saffron pretzels are gone by nine.",
        ),
      ),
    question: "Where can I get saffron pretzels in Vaduz?",
    pin: { ref: "N10" },
    cited: { url: "https://buns.example/vaduz", attribution: "Test Author, buns.example, CC0" },
  },
  "a saved page": {
    input: () =>
      file(
        "saved.html",
        pageOf(
          `<title>A wet day in Vaduz</title><link rel="canonical" href="https://wet.example/day"><link rel="license" href="${BY}"><meta name="author" content="Page Author"><meta property="og:site_name" content="Wet Days">`,
          `<nav><a href="/">Home</a></nav><article><h1>A wet day in Vaduz</h1><p>It rained all day in Vaduz, so we hid in the Marmot Museum, which has a room full of cuckoo clocks and barometers.</p></article>`,
        ),
      ),
    question: "Which museum in Vaduz has cuckoo clocks?",
    pin: { name: "Marmot Museum" },
    cited: { url: "https://wet.example/day", attribution: "Page Author, Wet Days, CC BY 4.0" },
  },
  "a WordPress export": {
    input: () =>
      file(
        "site.WordPress.xml",
        rssOf(
          "<title>Slow Roads</title><wp:author><wp:author_login>sr</wp:author_login><wp:author_display_name>Export Author</wp:author_display_name></wp:author>",
          `<title>A night in Vaduz</title><link>https://slow.example/night</link><dc:creator>sr</dc:creator><wp:status>publish</wp:status><wp:post_type>post</wp:post_type>
<content:encoded><![CDATA[[gallery ids="1,2"]We slept at the Chamois Hostel. The hammocks hang in an old hayloft.]]></content:encoded>`,
        ),
      ),
    question: "Where can I sleep in a hammock in a hayloft in Vaduz?",
    pin: { name: "Chamois Hostel" },
    cited: {
      url: "https://slow.example/night",
      attribution: "Export Author, Slow Roads, licence not stated",
    },
  },
  "an Atom feed": {
    input: () =>
      file(
        "feed.atom",
        `<feed xmlns="http://www.w3.org/2005/Atom"><title>Nightcaps</title><rights>CC0</rights><author><name>Feed Author</name></author>
<entry><title>Late</title><link href="https://caps.example/late"/><georss:point>47.141 9.521</georss:point>
<content type="xhtml"><div><p>The Ibex Tavern pours a gentian schnapps while a <em>zither</em> plays.</p></div></content></entry></feed>`,
      ),
    question: "Where in Vaduz can I drink gentian schnapps?",
    pin: { name: "Ibex Tavern" },
    cited: { url: "https://caps.example/late", attribution: "Feed Author, Nightcaps, CC0" },
  },
  "JSON Lines": {
    input: () =>
      file(
        "rows.jsonl.gz",
        gzipSync(
          `${JSON.stringify({ title: "Swimming", url: "https://rows.example/1", lat: 47.14, lon: 9.52, license: "MIT", text: "The Newt Pool is heated by a geothermal borehole." })}\n`,
        ),
      ),
    question: "Is there a pool in Vaduz with geothermal heating?",
    pin: { name: "Newt Pool" },
    cited: { url: "https://rows.example/1", attribution: "rows.example, MIT" },
  },
  wikitext: {
    input: () =>
      file(
        "Vaduz.wikitext",
        "'''Vaduz''' is a capital.\n==Buy==\n* {{buy|name=Lynx Books|lat=47.142|long=9.523|content=Sells antique atlases and globes.}}\n{{geo|47.141|9.521}}",
      ),
    question: "Where can I buy antique atlases in Vaduz?",
    pin: { name: "Lynx Books", lat: 47.142 },
    cited: { url: "urn:godwit:Vaduz.wikitext#Buy" },
  },
  "a folder": {
    input: () => {
      mkdirSync(file("site/content"), { recursive: true });
      file(
        "site/hugo.toml",
        'baseURL = "https://green.example/"\ntitle = "Green Days"\n[params]\nauthor = "Folder Author"',
      );
      file("site/LICENSE", "MIT License\n\nCopyright (c) 2024 Someone Else");
      file(
        "site/content/garden.md",
        '+++\ntitle = "Flowers of Vaduz"\nurl = "/flowers"\n+++\nThe Dormouse Garden grows carnivorous orchids under glass.',
      );
      return file("site");
    },
    question: "Where can I see carnivorous orchids in Vaduz?",
    pin: { name: "Dormouse Garden" },
    cited: { url: "https://green.example/flowers", attribution: "Folder Author, Green Days, MIT" },
  },
  "a tar archive": {
    input: async () =>
      file(
        "posts.tar.gz",
        gzipSync(
          await tarOf({
            "blog/LICENSE.txt": "The MIT License\n\nCopyright (c) 2024 Archive Author",
            "blog/puppets.md": post(
              "title: Vaduz with children",
              "The Badger Theatre stages marionette operas.",
            ),
          }),
        ),
      ),
    question: "Where are marionette operas staged in Vaduz?",
    pin: { name: "Badger Theatre" },
    cited: { url: "urn:godwit:posts.tar.gz/blog/puppets.md", attribution: "Archive Author, MIT" },
  },
  "a Wikipedia dump": {
    input: () =>
      file(
        "enwiki.xml",
        wikipediaDump({
          "Stoat Chapel":
            "{{coord|47|8|38|N|9|31|30|E|display=title}}\nThe '''Stoat Chapel''' is a chapel in [[Vaduz]].\n==Interior==\nIts fresco of a dancing skeleton was painted in 1512.<ref>A book</ref>",
          "Far Abbey": "{{coord|10|20|display=title}}\n'''Far Abbey''' has a fresco of a dancing skeleton.",
          Skeleton: "A '''skeleton''' is made of bones.",
        }),
      ),
    question: "Which chapel in Vaduz has a fresco of a dancing skeleton?",
    pin: { name: "Stoat Chapel", lng: 9.525 },
    cited: {
      url: "https://en.wikipedia.org/wiki/Stoat_Chapel#Interior",
      attribution: "Wikipedia, CC BY-SA 4.0",
    },
  },
  "a Kiwix archive": {
    input: () => shippedFile("test/import/prose/zstd.zim"),
    question: "Where does a peregrine falcon nest in Vaduz?",
    pin: { name: "Otter Tower", lat: 47.1432 },
    cited: { url: "https://en.wikipedia.org/wiki/Otter_Tower#Building", date: "2024-05-06" },
  },
};

describe("a map with every kind of writing", () => {
  let [all, bare]: Awaited<ReturnType<typeof openGodwit>>[] = [];
  beforeAll(async () => {
    const inputs = await Promise.all(Object.values(SOURCES).map(({ input }) => input()));
    await buildPack([MAP, ...inputs], file("all.godwit"));
    await buildPack([MAP], file("bare.godwit"));
    [all, bare] = await Promise.all(
      ["all", "bare"].map((name) => openGodwit({ packs: [file(`${name}.godwit`)] })),
    );
  });
  afterAll(() => Promise.all([all?.close(), bare?.close()]));

  test.each(Object.entries(SOURCES))("answers what only %s knows", async (_, { question, pin, cited }) => {
    const answer = await all.ask(question, { quick: true });
    expect(answer.pins[0], answer.text).toMatchObject(pin);
    expect(answer.sources).toContainEqual(expect.objectContaining(cited));
    expect((await bare.ask(question, { quick: true })).pins).not.toContainEqual(expect.objectContaining(pin));
  });

  test("keeps only the encyclopedia's articles that are on the map", () => {
    const { pages } = readShelves(file("all.godwit"));
    const titles = pages.filter(({ site }) => site === "Wikipedia").map(({ title }) => title);
    expect(titles.sort()).toEqual(["Otter Tower", "Stoat Chapel"]);
  });

  test("holds its town once, with the posts that are set there", () => {
    const towns = readShelves(file("all.godwit")).gazetteer.filter(({ name }) => name === "Vaduz");
    expect(towns).toMatchObject([
      { ref: "R30", texts: expect.arrayContaining(["https://buns.example/vaduz"]) },
    ]);
  });
});

test("a pack of posts answers together with a pack of the map, at the map's pin", async () => {
  const { input, question } = SOURCES.Markdown;
  await buildPack([input()], file("posts.godwit"));
  await buildPack([MAP], file("map.godwit"));
  const godwit = await openGodwit({ packs: [file("posts.godwit"), file("map.godwit")] });
  const answer = await godwit.ask(question, { quick: true });
  await godwit.close();
  expect(answer.text).toContain("saffron pretzels");
  expect(answer.pins[0]?.ref).toBe("N10");
});
