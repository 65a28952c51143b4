import { describe, expect, test } from "vitest";
import { CENTER, ToyMap, withPacks } from "./toy-town.ts";

const map = new ToyMap();
map.node(0, 0, "place=town|name=Erlenau");
for (const [north, east, tags] of [
  [20, 0, "amenity=cafe|name=Starbucks|brand=Starbucks"],
  [
    150,
    0,
    "amenity=cafe|name=Tasse|opening_hours=Mo-Su 09:00-18:00|phone=+49 555 0101|website=https://tasse.example",
  ],
  [-700, -700, "amenity=cafe|name=Costa Coffee"],
  [0, 30, "shop=supermarket|name=Kaufhalle|opening_hours=Mo-Sa 08:00-20:00"],
  [0, 400, "shop=supermarket|name=Nachtkauf|opening_hours=24/7"],
  [-50, 0, "shop=bakery|name=Krume"],
  [-900, 40, "shop=bakery|name=Kruste"],
  [-880, 0, "tourism=museum|name=Zirkonium"],
  [200, 200, "amenity=restaurant|name=Lotusblatt|cuisine=thai|opening_hours=Tu-Su 12:00-22:00"],
  [60, 60, "amenity=fast_food|name=McDonald's|brand=McDonald's|cuisine=burger"],
  [300, -300, "tourism=hotel|name=Hotel Moorblick"],
  [320, -340, "leisure=swimming_pool|name=Moorbad"],
  [10, 10, "highway=bus_stop|name=Markt"],
  [15, -15, "amenity=bar|name=Zum Kauz"],
  [-20, -20, "railway=station|name=Erlenau Nord"],
  [500, 0, "amenity=car_rental|name=Flitzer"],
  [520, 100, "amenity=veterinary|name=Praxis Pfote"],
  [540, 200, "shop=mobile_phone|name=Funkbude"],
  [560, 300, "shop=florist|name=Blatt und Stiel"],
  [580, 400, "amenity=post_office|name=Poststelle"],
  [-200, 210, "building=yes|name=Eckhaus|addr:street=Eschenstraße|addr:housenumber=42"],
  [-300, 210, "building=yes|name=Torhaus|addr:street=Sparren Road|addr:housenumber=7"],
] as const)
  map.node(north, east, tags);

map.way(
  [
    [140, -50],
    [140, 50],
  ],
  "highway=residential|name=Lindenallee",
);
map.node(100, 100, "place=village|name=Namut");

const ask = withPacks([map]);
const here = { at: CENTER };
const finds = async (question: string, name: string) =>
  expect(await ask(question, here)).toMatchObject({ status: "answered", name });

describe("an address is found", () => {
  test.each([
    ["The wedding is at Eschenstraße 42 and we're late already", "Eckhaus"],
    ["collecting a sofa from 7 sparren rd", "Torhaus"],
    ["I'm due at Eschenstr. 42, where am I going?", "Eckhaus"],
    ["forty two eschenstrasse please", "Eckhaus"],
    ["number seven sparren road", "Torhaus"],
    ["7 sparen road", "Torhaus"],
    ["The street is Sparren Road. House number 7. Where is?", "Torhaus"],
    ["7, Sparren Road, 19370 Erlenau", "Torhaus"],
    ["house number 42 on Eschenstraße", "Eckhaus"],
  ])("%s", finds);

  test("unless it is somewhere to search around", () => finds("bakery near Eschenstraße 42", "Krume"));
});

describe("a place that is only named is located", () => {
  test.each([
    ["Could you kindly point me to the Zirkonium?", "Zirkonium"],
    ["zirkonium show on map", "Zirkonium"],
    ["My cousin's lecture is in the Zirkonium and I'm hopelessly lost", "Zirkonium"],
  ])("%s", finds);

  test.each([
    "I need the wifi password for the Zirkonium",
    "I was wondering who curates the Zirkonium",
    "Zirkonium cloakroom deposit",
  ])("but “%s” asks for more", async (question) => {
    expect(await ask(question, here)).toMatchObject({ status: "unknown", name: "Zirkonium" });
  });
});

describe("a search by kind", () => {
  test.each([
    ["Closest coffee shop. Anything but Starbucks though.", "Tasse"],
    ["closest cafe that isn't a Costa, a Pret or a Starbucks", "Tasse"],
    ["Had my fill of rabbit stew. Nearest Thai?", "Lotusblatt"],
    ["When I come out of the Zirkonium, where's the closest bakery?", "Kruste"],
    ["closest supermarket I can get milk from at 9 on Sunday morning", "Nachtkauf"],
    ["We'll be at the Zirkonium all morning. Closest bakery to it?", "Kruste"],
    ["Five days of sausage and potato from the butcher. Something Thai close by?", "Lotusblatt"],
    ["supermarket I can use on Sunday at 11am", "Nachtkauf"],
    ["Sorry, find me a Thai restaurant within 800 m of here.", "Lotusblatt"],
    ["which maccas is closest", "McDonald's"],
    ["where is the most near bakery", "Krume"],
    ["zirkonium nearest bakery", "Kruste"],
    ["From the Zirkonium, what's the closest bakery?", "Kruste"],
    ["a Thai restaurant which is open on Sunday", "Lotusblatt"],
    ["nearest pad thai", "Lotusblatt"],
    ["closest takeaway", "McDonald's"],
    ["nearest post office, I have a parcel for Poland", "Poststelle"],
  ])("%s", finds);

  test("takes a stated time as the present", async () => {
    const now = new Date("2026-06-17T03:00:00+02:00");
    const answer = await ask("It's 3 in the morning. Any supermarket open?", { ...here, now });
    expect(answer.name).toBe("Nachtkauf");
  });
});

describe("a need", () => {
  test.each([
    ["I dropped my phone and the screen is shattered", "Funkbude"],
    ["Our dog swallowed a bar of soap, who's the closest that can see him?", "Praxis Pfote"],
    ["sick of these buses, closest place to hire a car", "Flitzer"],
    ["want a bouquet for my wife before my train leaves, nearest?", "Blatt und Stiel"],
  ])("%s", async (question, name) => {
    expect((await ask(question, here)).name).toBe(name);
  });

  test("that is guessed is owned up to", async () => {
    const answer = await ask("he keeps limping and yelping when I touch his paw", here);
    expect(answer).toMatchObject({
      status: "partial",
      said: expect.stringMatching(/^I took this to be about/),
    });
  });

  test("does not overrule a kind that is asked for", () =>
    finds("Our dog is ill and I'm sick with worry. Where's the nearest bakery?", "Krume"));
});

test.each([
  ["Tasse till when today", "18:00"],
  ["how long have I got at Tasse before they close?", "18:00"],
  ["I'm running late for Tasse, what do I dial", "+49 555 0101"],
  ["I'd like to read up on Tasse first. Have they got a page online?", "tasse.example"],
  ["Number for Tasse please, I want to book a table", "+49 555 0101"],
  ["send me the link to Tasse's site", "tasse.example"],
])("%s gives %s", async (question, fact) => {
  expect((await ask(question, here)).said).toContain(fact);
});

test.each(["where is Tasse on Lindenallee", "phone number of Tasse in Namut"])(
  "%s is about Tasse",
  async (question) => {
    expect((await ask(question)).name).toBe("Tasse");
  },
);

test("a town that no pack covers is not mended into a name that one has", async () => {
  expect((await ask("a cafe in Mosta")).said).toMatch(/^None of your packs covers/);
});

test("a wish at a named place asks about that place", async () => {
  expect(await ask("vegan dishes at Lotusblatt yes or no", here)).toMatchObject({
    status: "unknown",
    name: "Lotusblatt",
  });
});

test.each([
  "Hotel Quellmoos has swimming pool?",
  "hotel quellmoos adress",
  "where do i find cafe quellmoos",
  "where is the painted heron bar",
  "show me quellmoos bakery on the map",
])("%s is absent", async (question) => {
  expect((await ask(question, here)).status).toBe("absent");
});
