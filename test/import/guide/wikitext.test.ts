import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Article } from "../../../src/import/guide/article.ts";
import { parseArticle } from "../../../src/import/guide/parse-article.ts";

const HEADER = { url: "https://guide.example/wiki/Alder", title: "Alder", site: "Guide", license: "CC0" };
const parse = (wikitext: string) => parseArticle(wikitext, HEADER)?.article as Article;
const prose = (wikitext: string) => parse(`[[File:A.jpg]]\n${wikitext}`).prose.map(({ text }) => text);
const listings = (wikitext: string) => parse(wikitext).listings.map(({ listing }) => listing);

describe("rendering", () => {
  it.each([
    ["{{EUR|5}}, {{JPY|650}}, {{THB|20-30}} or {{GEL|4}}", "€5, ¥650, 20-30 baht or GEL 4"],
    ["{{km|76}}", "76 km (47 mi)"],
    ["{{m|2351}}", "2,351 m (7,713 ft)"],
    ["{{mi|2.5}}", "2.5 mi (4.0 km)"],
    ["{{C|15-25}}", "15–25 °C (59–77 °F)"],
    ["{{F|-4}}", "−4 °F (−20 °C)"],
    ["{{convert|122|ha}}", "122 hectares (300 acres)"],
    ["{{convert|3|to|5|km|mi|0|abbr=on}}", "3 to 5 km (2 to 3 mi)"],
    ["{{convert|7|furlong}}", "7 furlong"],
    ["{{IATA|OPO}} {{phone|+1 555 0100}}", "OPO IATA ☏ +1 555 0100"],
    ["{{lang|ja|京都}}, {{station|Aliados|D}}", "京都, Aliados (D)"],
    ["a {{never heard of|kept|size=2}} word", "a kept word"],
    ["'''[[Porto (city)|Porto]]''''s [[tram]]s", "Porto's trams"],
    ["[https://a.example The site]{{dead link|date=May 2020}} says", "The site says"],
    ["A[[File:B.jpg|thumb|[[C]] by [https://d.example D]]] b", "A b"],
    ["a<ref>note</ref><!-- {{x --> 5&nbsp;m<sup>2</sup> &mdash; <9AM", "a 5 m² — <9AM"],
    ["<nowiki>[[as typed]]</nowiki>", "[[as typed]]"],
    ["one\r\nline", "one line"],
    ["open {{ brace and [[Porto]]", "open brace and Porto"],
  ])("shows %j as %j", (wikitext, shown) => {
    expect(prose(wikitext)).toEqual([shown]);
  });

  it("keeps boxes and tables, and drops banners and route boxes", () => {
    expect(
      prose(`{{pagebanner|A.jpg|caption=Dusk}}{{quickbar|emergencies=112|electricity=230 V}}
{{infobox|Tides|They are fast.}}{{warningbox|Do not swim.}}
{| class="wikitable"
! Zone !! Fare
|-
| style="color:red" | A || {{EUR|2}}
|}
{{routebox|majorl1=[[Birch]]}}`),
    ).toEqual([
      "Electricity: 230 V\nEmergencies: 112",
      "Tides\nThey are fast.",
      "WARNING: Do not swim.",
      "Zone | Fare\nA | €2",
    ]);
  });

  it("keeps a list with its introduction, under its headings", () => {
    const { prose } = parse(
      "==Get in==\n===By bus===\nTwo lines:\n* Red\n* Blue\n\nBoth are slow.\n==See==\nLittle.",
    );
    expect(prose.map(({ section, text }) => [section.join(">"), text])).toEqual([
      ["Get in>By bus", "Two lines:\nRed\nBlue"],
      ["Get in>By bus", "Both are slow."],
      ["See", "Little."],
    ]);
  });

  it("cuts a long paragraph between sentences and loses nothing", () => {
    const paragraph = Array.from({ length: 200 }, (_, i) => `Sentence ${i} ends here.`).join(" ");
    const pieces = prose(paragraph);
    expect(pieces.join(" ")).toBe(paragraph);
    expect(pieces.every((piece) => piece.length <= 1200 && piece.endsWith("here."))).toBe(true);
  });

  it("takes the lead from the first real sentences", () => {
    const { page } = parse(
      "{{warningbox|Alder is flooded.}}\n'''Alder''' is a town. It has a mill. It is old.",
    );
    expect(page.lead).toBe("Alder is a town. It has a mill.");
  });

  it("reads any jumble of markup without failing or leaking its own marks", () => {
    const marks =
      "{{ }} [[ ]] [ ] | = == \n \n* \n: \n{| \n|} ''' <!-- --> <ref> <br> &#xFDD2; see marker convert km 1 name= content= A ☏";
    const jumble = fc.array(fc.constantFrom(...marks.split(" "), " ", "{{see|name=A|", "{{marker|name="), {
      maxLength: 60,
    });
    fc.assert(
      fc.property(
        jumble,
        (parts) => !/[\uFDD0-\uFDD3]|undefined/.test(JSON.stringify(parse(parts.join("")))),
      ),
      { seed: 1, numRuns: 2000 },
    );
  });

  it("reads on past very deep nesting", () => {
    const deep = `${"{{see|name=A|content=".repeat(20_000)}${"}}".repeat(20_000)}`;
    expect(prose(`${deep}\n\nStill here.`).at(-1)).toBe("Still here.");
  });
});

describe("listings", () => {
  it("keeps every field", () => {
    const { listings } = parse(`==Sleep==
* {{sleep | name=Heron Inn | alt=Reiher | url=https://heron.example/?a=1 | email=a@heron.example
| address=1 Quay | lat=47.1 | long=8.5 | directions=by the [[mill]] | phone=+41 1 | tollfree=0800 2
| hours=Daily | price={{EUR|80}} | checkin=15:00 | checkout=11:00 | wikidata=Q7 | lastedit=2020-3-9
| content=Quiet. }} Ask for the attic.
:No lift.`);
    expect(listings).toEqual([
      {
        position: { lat: 47.1, lng: 8.5 },
        listing: {
          page: HEADER.url,
          section: ["Sleep"],
          type: "sleep",
          name: "Heron Inn",
          alt: "Reiher",
          website: "https://heron.example/?a=1",
          email: "a@heron.example",
          address: "1 Quay",
          directions: "by the mill",
          phone: "+41 1, 0800 2",
          hours: "Daily",
          price: "€80",
          checkin: "15:00",
          checkout: "11:00",
          wikidata: "Q7",
          edited: "2020-03-09",
          text: "Quiet. Ask for the attic.\nNo lift.",
        },
      },
    ]);
  });

  it("describes a marker by its sentence, which stays in the prose", () => {
    const article = parse(
      "Trains are rare. Use {{marker|type=go|name=Alder Halt}} by day. It has no lights. Buses are better.",
    );
    expect(article.listings[0]?.listing).toMatchObject({
      type: "go",
      text: "Use Alder Halt by day. It has no lights.",
    });
    expect(article.prose[0]?.text).toContain("Use Alder Halt by day.");
  });

  it("makes no place of a pointer to another destination", () => {
    const article = parse(
      "==Cities==\n* {{marker|type=city|name=[[Birch]]|lat=1|long=2}} — a port\n==Go next==\n* {{listing|name=[[Cedar]]|content=Hilly.}}",
    );
    expect(article.listings).toEqual([]);
    expect(article.prose.map(({ text }) => text)).toEqual(["Birch — a port", "Cedar. Hilly."]);
  });

  it("reads a listing written without a template, but not any bold bullet", () => {
    expect(
      listings(
        "==Eat==\n* '''Heron Grill''', 2 Quay St (by the mill), ☏ +41 44 555 0100. Good trout.\n* '''Trout''' is the local dish.",
      ),
    ).toMatchObject([
      {
        type: "eat",
        name: "Heron Grill",
        address: "2 Quay St",
        directions: "by the mill",
        phone: "+41 44 555 0100",
        text: "Good trout.",
      },
    ]);
  });
});

describe("positions", () => {
  it.each([
    ["0|long=0", undefined],
    ["8.51|long=47.11", { lat: 47.11, lng: 8.51 }],
    ["47.11|long=-8.51", { lat: 47.11, lng: 8.51 }],
    ["41|long=12", undefined],
    ["north|long=8.5", undefined],
  ])("checks lat=%s against its town", (written, position) => {
    expect(parse(`* {{eat|name=A|lat=${written}}}\n{{geo|47.1|8.5}}`).listings[0]?.position).toEqual(
      position,
    );
  });

  it("trusts a distant listing in a country", () => {
    const article = parse("* {{see|name=A|lat=41|long=12}}\n{{geo|47.1|8.5}}{{outlinecountry}}");
    expect(article).toMatchObject({ areaKind: "country", listings: [{ position: { lat: 41, lng: 12 } }] });
  });

  it("places an article amid its listings, or nowhere", () => {
    const article = parse([1.1, 1.2, 50].map((lat) => `* {{see|name=A|lat=${lat}|long=2}}`).join("\n"));
    expect(article).toMatchObject({ areaKind: "town", page: { lat: 1.2, lng: 2 } });
    expect(parse("Pack light.").page.unlocated).toBe(true);
    expect(parse("Pack light.").areaKind).toBeUndefined();
  });
});

const REAL = new URL("../../../../shared/data/formats/text/", import.meta.url);

describe.skipIf(!existsSync(REAL))("real articles", () => {
  it.each(["Boston", "Tokyo_Roppongi", "Bangkok_Rattanakosin_2013"])(
    "reads %s whole, leaving no markup",
    (name) => {
      const wikitext = readFileSync(new URL(`${name}.wikitext`, REAL), "utf8");
      const article = parse(wikitext);
      const written =
        wikitext.match(/\{\{(?:see|do|buy|eat|drink|sleep|go|listing)\s*\|\s*name=\s*[^\s|{]/gi) ?? [];
      expect(written.length).toBeGreaterThan(20);
      expect(article.listings.length).toBeGreaterThanOrEqual(written.length);
      const texts = [...article.prose, ...article.listings.map(({ listing }) => listing)].map(
        ({ text }) => text,
      );
      expect(texts.filter((text) => /\{\{|\}\}|\[\[|\]\]|'''|&\w+;|<\/?[a-z]/.test(text))).toEqual([]);
    },
  );
});
