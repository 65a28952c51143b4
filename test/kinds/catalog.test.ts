import { describe, expect, test } from "vitest";
import {
  kindLabel,
  kindPhrase,
  kindPlural,
  kindsOf,
  kindsOfListing,
  kindWords,
} from "../../src/kinds/catalog.ts";
import { listing, tagsOf } from "./places.ts";

describe("kindsOf", () => {
  test.each([
    [
      "amenity=restaurant, cuisine=thai;sushi, tourism=hotel, building=yes",
      "tourism/hotel amenity/restaurant/thai",
    ],
    ["amenity=bar;cafe", "amenity/bar amenity/cafe"],
    ["amenity=pharmacy, healthcare=pharmacy", "amenity/pharmacy"],
    ["amenity=embassy", "office/diplomatic/embassy"],
    ["amenity=gym", "leisure/fitness_centre"],
    ["amenity=water_point", "amenity/water_point"],
    ["education=school", "amenity/school"],
    ["shop=kite", "shop/kite"],
    ["disused:amenity=bar, building=yes", "amenity/bar"],
    ["disused:amenity=bar, shop=books", "shop/books"],
    ["building=school, name=Old School", "building/school"],
    ["tourism=attraction, natural=peak", "natural/peak tourism/attraction"],
    ["public_transport=platform, bus=yes", "highway/bus_stop"],
    ["railway=station, station=subway", "public_transport/station_subway"],
    [
      "railway=station, public_transport=station, subway=yes, train=yes",
      "railway/station public_transport/station_subway",
    ],
    [
      "amenity=place_of_worship, religion=christian, name=Catedral Nova",
      "amenity/place_of_worship/christian building/cathedral",
    ],
    ["type=route, route=hiking", "type/route/hiking"],
    ["addr:housenumber=4", "address"],
  ])("%s", (tags, kinds) => {
    expect(kindsOf(tagsOf(tags), "point")).toEqual(kinds.split(" "));
  });

  test("an object with no feature has no kind", () => {
    expect(kindsOf({ amenity: "no", source: "survey" }, "point")).toEqual([]);
  });
});

test.each([
  ["amenity/cafe", "café", "cafés", "a café"],
  ["amenity/toilets", "toilets", "toilets", "public toilets"],
  ["amenity/restaurant/italian", "Italian restaurant", "Italian restaurants", "an Italian restaurant"],
  ["amenity/place_of_worship", "place of worship", "places of worship", "a place of worship"],
  ["amenity/university", "university", "universities", "a university"],
  ["shop/bakery", "bakery", "bakeries", "a bakery"],
  ["shop/kite", "kite shop", "kite shops", "a kite shop"],
])("%s has natural nouns", (kind, label, plural, phrase) => {
  expect([kindLabel(kind), kindPlural(kind), kindPhrase(kind)]).toEqual([label, plural, phrase]);
});

test("a kind's words include its other names", () => {
  expect(kindWords("amenity/fuel")).toEqual(expect.arrayContaining(["petrol station", "gas station"]));
});

test.each([
  [{ name: "Musée du Château" }, "tourism/museum"],
  [{ name: "Museum of the Castle" }, "tourism/museum"],
  [{ name: "Marienkirche" }, "amenity/place_of_worship/christian"],
  [{ name: "Wat Heron" }, "amenity/place_of_worship/buddhist"],
  [{ name: "Castle Hill" }, "tourism/attraction"],
  [{ name: "Cathedral Hotel", type: "sleep" }, "tourism/hotel"],
  [{ name: "The Old Library", type: "drink" }, "amenity/bar"],
  [{ type: "sleep", text: "A small hostel with two dorms." }, "tourism/hostel"],
  [{ text: "Walk past the museum." }, "tourism/attraction"],
  [{ section: ["See", "Museums"] }, "tourism/museum"],
  [{ section: ["See", "Parks and museums"] }, "tourism/attraction"],
  [{ type: "go", name: "Heron Shuttle", section: ["Get in", "By train"] }, undefined],
])("the listing %o is %s", (fields, kind) => {
  expect(kindsOfListing(listing(fields))[0]).toBe(kind);
});
