import { describe, expect, it } from "vitest";
import { METERS_PER_DEGREE } from "../../../src/geo/point.ts";
import { discShape } from "../../../src/geo/shape.ts";
import type { Article } from "../../../src/import/guide/article.ts";
import { parseArticle } from "../../../src/import/guide/parse-article.ts";
import { readDump } from "../../../src/import/guide/read-dump.ts";
import { linkGuide } from "../../../src/import/link/link.ts";
import { readMap } from "../../../src/import/osm/read-map.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import type { Place, Tags } from "../../../src/pack/records.ts";
import { isSamePlace } from "../../../src/pack/same-place.ts";

const north = (meters: number) => ({ lat: 40 + meters / METERS_PER_DEGREE, lng: 8 });
let lastId = 0;

function mapped(name: string, kind: string, meters = 0, tags: Tags = {}): Place {
  return { ref: `N${++lastId}`, name, kinds: [kind], tags: { name, ...tags }, fame: 0.1, ...north(meters) };
}

function listing(type: string, name: string, meters?: number, more = ""): string {
  return `* {{${type}|name=${name}|${meters === undefined ? "" : `lat=${north(meters).lat}|long=8`}|${more}}}\n`;
}

function article(wikitext: string, title = "Alder", meters = 0): Article {
  const header = { url: `https://guide.example/${title}`, title, site: "Guide", license: "CC0" };
  return parseArticle(`[[File:A.jpg]]\n${wikitext}\n{{geo|${north(meters).lat}|8}}`, header)
    ?.article as Article;
}

function linkedRefs(places: Place[], wikitext: string): string[] {
  return linkGuide(places, [article(wikitext)])
    .places.filter(({ ref, listings }) => listings && ref[0] !== "G")
    .map(({ ref }) => ref);
}

describe("linking listings", () => {
  it.each([
    ["see", "Heron Museum", "Museu do Heron", "tourism/museum", 200],
    ["see", "St Peter's Church", "Peterskirche", "amenity/place_of_worship/christian", 40],
    ["see", "Alder Cathedral", "Sé de Alder", "amenity/place_of_worship/christian", 40],
    ["sleep", "Kingfisher Hotel Alder", "Hotel Kingfischer", "tourism/hotel", 60],
    [
      "listing",
      "City of Alder Tourist Information Office",
      "Alder Tourist Information",
      "tourism/information/office",
      15,
    ],
    ["eat", "Blue Heron", "Restaurante Blue Heron", "amenity/restaurant", 20],
  ])("links %s %s to %s", (type, name, mapName, kind, meters) => {
    const place = mapped(mapName, kind, meters);
    expect(linkedRefs([place], listing(type, name, 0))).toEqual([place.ref]);
  });

  it.each([
    ["sleep", "Heron Hotel", "Heron Hotel", "highway/bus_stop", 5],
    ["sleep", "Heron", "Heron", "highway/residential", 5],
    ["sleep", "Hotel Alder", "Café Alder", "amenity/cafe", 5],
    ["see", "Heron Museum", "Heron Park", "leisure/park", 5],
    ["see", "Heronbrunnen", "Heronbrunnen", "amenity/restaurant", 5],
    ["see", "Kiosk at Heron", "Parque Heron", "leisure/park", 5],
    ["see", "Villa Heron", "Rua Villa Heron", "highway/residential", 50],
    ["eat", "Blue Heron", "Blue Lagoon", "amenity/restaurant", 5],
    ["eat", "Blue Heron", "Blue Heron", "amenity/restaurant", 3000],
  ])("keeps %s %s apart from %s (%s)", (type, name, mapName, kind, meters) => {
    expect(linkedRefs([mapped(mapName, kind, meters)], listing(type, name, 0))).toEqual([]);
  });

  it("links by Wikidata first, and leaves its input unchanged", () => {
    const places = [
      mapped("Old Mill", "tourism/museum"),
      mapped("Mylly", "tourism/museum", 90, { wikidata: "Q5" }),
    ];
    const before = structuredClone(places);
    const result = linkGuide(places, [article(listing("see", "Old Mill", 0, "wikidata=Q5"))]);
    expect(result.report).toEqual({ listings: 1, byWikidata: 1, byName: 0, mentions: 0 });
    expect(result.places[1]).toMatchObject({ name: "Mylly", aliases: [expect.stringMatching(/^G\d+$/)] });
    expect(result.places[1]?.fame).toBeGreaterThan(0.1);
    expect(places).toEqual(before);
  });

  it("lets a hotel that is listed under Eat be found as a restaurant", () => {
    const { places } = linkGuide(
      [mapped("Blue Heron", "tourism/hotel")],
      [article(listing("eat", "Blue Heron", 0))],
    );
    expect(places.map(({ kinds }) => kinds)).toEqual([["tourism/hotel", "amenity/restaurant"]]);
  });

  it("links by a name in another script", () => {
    const place = mapped("วัดนกยาง", "amenity/place_of_worship/buddhist", 30, { "name:en": "Wat Nok Yang" });
    expect(linkedRefs([place], listing("see", "Wat Nokyang", 0))).toEqual([place.ref]);
  });

  it("links a listing without coordinates only when there is no doubt", () => {
    const [one, other] = [900, 2500].map((meters) => mapped("Blue Heron", "amenity/restaurant", meters)) as [
      Place,
      Place,
    ];
    expect(linkedRefs([one], listing("eat", "Blue Heron"))).toEqual([one.ref]);
    expect(linkedRefs([one, other], listing("eat", "Blue Heron"))).toEqual([]);
  });
});

describe("places from the guide alone", () => {
  it("gives namesakes their own refs, which do not depend on coverage", () => {
    const articles = [article(listing("eat", "Heron", 5000) + listing("eat", "Heron", 0))];
    const all = linkGuide([], articles).places;
    // Stored packs rely on these exact values.
    expect(all.map(({ ref }) => ref)).toEqual(["G10588615031703", "G13363455367704"]);
    expect(linkGuide([], articles, { coverage: discShape(north(0), 1000) }).places).toEqual([all[1]]);
  });

  it("merges one airport from several articles, the nearest first", () => {
    const { places } = linkGuide(
      [],
      [
        article(listing("go", "Alder Airport", 9000, "alt={{IATA|ALD}}"), "Birch", 60_000),
        article(listing("go", "Ann Heron Field", 9500, "alt={{IATA|ALD}}")),
      ],
    );
    expect(places).toMatchObject([
      { name: "Ann Heron Field", listings: [{}, { name: "Alder Airport" }], aliases: [expect.any(String)] },
    ]);
  });

  it("pins a listing without coordinates at its article, if that has a position", () => {
    const located = article(listing("eat", "Heron"));
    expect(linkGuide([], [located]).places).toMatchObject([{ ...north(0), approximate: true, tags: {} }]);
    expect(linkGuide([], [{ ...located, page: { ...located.page, unlocated: true } }]).places).toEqual([]);
  });
});

describe("mentions", () => {
  const notable = { wikidata: "Q1" };
  const mentions = (places: Place[], wikitext: string) =>
    linkGuide(places, [article(wikitext)]).places.flatMap(
      (place) => place.mentions?.map(({ text }) => text) ?? [],
    );

  it("quotes the sentence and its continuation, the most telling first", () => {
    const park = mapped("Bryant Park", "leisure/park", 500);
    const text =
      "Buses pass Bryant Park at night. Taxis are rare.\n\nBryant Park is a lawn. It has a rink. Shops are near.";
    const { places, passages } = linkGuide([park], [article(text)]);
    expect(places[0]?.mentions?.map(({ text }) => text)).toEqual([
      "Bryant Park is a lawn. It has a rink.",
      "Buses pass Bryant Park at night.",
    ]);
    expect(passages).toMatchObject([{ places: [park.ref], ...north(0) }, { places: [park.ref] }]);
  });

  it("takes a heading as the subject of its paragraph", () => {
    const church = mapped("Frauenkirche", "amenity/place_of_worship/christian", 0, notable);
    expect(mentions([church], "==See==\n===Frauenkirche===\nTwin towers mark the skyline.")).toEqual([
      "Twin towers mark the skyline.",
    ]);
  });

  it("keeps at most six", () => {
    const text = Array.from({ length: 9 }, (_, i) => `Bus ${i} passes Bryant Park.`).join(" ");
    expect(mentions([mapped("Bryant Park", "leisure/park")], text)).toHaveLength(6);
  });

  it.each([
    ["a town's name", [mapped("Alder", "shop/clothes", 0, notable)], "Alder is small."],
    ["a country's name", [mapped("Portugal", "tourism/artwork", 0, notable)], "Trains go to Portugal."],
    ["a generic name", [mapped("Museum", "tourism/museum", 0, notable)], "The Museum is shut."],
    [
      "part of a longer name",
      [mapped("Madison Square", "leisure/park", 0, notable)],
      "Go to Madison Square Garden.",
    ],
    [
      "a station named after it",
      [mapped("Heron Street", "highway/residential")],
      "Go to the station Heron Street.",
    ],
    [
      "a person",
      [mapped("Saint Lawrence", "amenity/place_of_worship", 0, notable)],
      "See the statue of St Lawrence.",
    ],
    ["the article's own town", [mapped("Alder", "place/town", 0, notable)], "Alder's mill is old."],
    ["a distant place", [mapped("Bryant Park", "leisure/park", 90_000, notable)], "Bryant Park is a lawn."],
    ["a chain", [mapped("Heron Coffee", "amenity/cafe", 0, { brand: "Heron" })], "Try Heron Coffee today."],
    [
      "namesakes",
      [mapped("Bryant Park", "leisure/park"), mapped("Bryant Park", "leisure/park", 3000)],
      "Bryant Park is a lawn.",
    ],
  ])("ignores %s", (_, places, text) => {
    expect(mentions(places, text)).toEqual([]);
  });
});

describe("the sample", () => {
  it("links the Ateneum, and keeps the airport only without coverage", async () => {
    const { places, coverage } = await readMap([shippedFile("sample/helsinki.osm.pbf")]);
    const { articles } = await readDump(shippedFile("sample/helsinki-guide.xml"));
    const refsOf = (name: string, options = {}) =>
      linkGuide(places, articles, options)
        .places.filter(({ listings }) => listings?.[0]?.name === name)
        .map(({ ref }) => ref);
    expect(refsOf("Ateneum", { coverage })).toEqual(["W8033120"]);
    expect(refsOf("Helsinki Airport")).toEqual([expect.stringMatching(/^G/)]);
    expect(refsOf("Helsinki Airport", { coverage })).toEqual([]);
  }, 30_000);
});

describe("isSamePlace", () => {
  const [listed] = linkGuide([], [article(listing("sleep", "Heron Hotel", 0))]).places as [Place];

  it.each([
    [mapped("Hotel Heron", "tourism/hotel", 40), true],
    [{ ...mapped("Reiher", "tourism/hotel", 40), aliases: [listed.ref] }, true],
    [mapped("Heron Hotel", "highway/bus_stop", 10), false],
    [mapped("Heron Hotel", "tourism/hotel", 700), false],
  ])("compares a listing with a map place either way round (%#)", (place, expected) => {
    expect([isSamePlace(listed, place), isSamePlace(place, listed)]).toEqual([expected, expected]);
  });

  it("keeps two map objects apart", () => {
    expect(isSamePlace(mapped("Heron", "amenity/cafe"), mapped("Heron", "amenity/cafe", 30))).toBe(false);
  });
});
