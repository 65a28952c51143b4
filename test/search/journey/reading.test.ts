import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { openContext } from "../../../src/node/open.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import type { Context } from "../../../src/search/context.ts";
import { isAboutTravel } from "../../../src/search/journey/about-travel.ts";
import { readDayWish } from "../../../src/search/journey/day-wish.ts";
import { readHikeWish } from "../../../src/search/journey/hike-wish.ts";
import { readTrip } from "../../../src/search/journey/trip.ts";
import { understand } from "../../../src/search/question/request.ts";
import type { Span } from "../../../src/text/words.ts";

let context: Context;
beforeAll(async () => {
  context = await openContext([shippedFile("test/fixtures/packs/format-1.godwit")]);
  return () => context.library.close();
});

const read = (text: string) => understand(text, { anchor: undefined, now: new Date(0) }, context);
const cut = (text: string, span: Span | undefined) => span && text.slice(span.start, span.end);

test.each([
  ["how long to walk from Alder Hall to the Walk of Fame", "Alder Hall", "the Walk of Fame", "walk", "time"],
  ["hw long to wlak frm alder hall to the old mill", "alder hall", "the old mill", "walk", "time"],
  ["Alder Hall to Marine Drive by bike, how far?", "Alder Hall", "Marine Drive", "bike", "distance"],
  ["driving distance alder hall to the old mill", "alder hall", "the old mill", "car", "distance"],
  ["We're at Alder Hall, can we walk to Reed Pier?", "Alder Hall", "Reed Pier", "walk", "whether"],
  ["how far is Reed Pier from here on foot", "here", "Reed Pier", "walk", "distance"],
  ["how many minutes from Alder Hall is Reed Pier", "Alder Hall", "Reed Pier", undefined, "time"],
  ["distance between Alder Hall and Reed Pier", "Alder Hall", "Reed Pier", undefined, "distance"],
  ["I want to know how to get to Reed Pier please", undefined, "Reed Pier", undefined, "way"],
  ["Reed Pier - how long on foot?", undefined, "Reed Pier", "walk", "time"],
  ["HOW FAR TO REED PIER", undefined, "REED PIER", undefined, "distance"],
  ["how do I get there", undefined, "there", undefined, "way"],
  ["from 47.141, 9.521 to 47.15, 9.51 by car", "47.141, 9.521", "47.15, 9.51", "car", undefined],
  ["which tram goes from Alder Hall to Reed Pier", "Alder Hall", "Reed Pier", "transit", undefined],
  ["alder hall to reed pier drive time", "alder hall", "reed pier", "car", "time"],
  ["What subway gets me to Reed Pier?", undefined, "Reed Pier", "transit", undefined],
  ["Alder Hall to Reed Pier, walk or taxi?", "Alder Hall", "Reed Pier", "walk", "time"],
  ["Alder Hall - Reed Pier distance", "Alder Hall", "Reed Pier", undefined, "distance"],
  ["how far's Reed Pier", undefined, "Reed Pier", undefined, "distance"],
  ["time needed to reach Reed Pier by taxi", undefined, "Reed Pier", "car", "time"],
  ["how do I get to Reed Pier without a car", undefined, "Reed Pier", "transit", "way"],
  ["how hard is the walk up to Reed Hut", undefined, "Reed Hut", "hike", "difficulty"],
])("reads the trip in “%s”", (text, ...expected) => {
  const trip = readTrip(read(text));
  expect([cut(text, trip?.from), cut(text, trip?.to), trip?.mode, trip?.asks]).toEqual(expected);
});

test.each([
  [
    "an easy hike under two hours with a lake",
    { sights: ["lake"], effort: "easy", seconds: { least: 0, most: 7_200 } },
  ],
  ["a gentle hike, 3 hours tops, to a lake", { sights: ["lake"], seconds: { least: 0, most: 10_800 } }],
  ["a 2-3 hour hike to a mountain hut", { sights: ["hut"], seconds: { least: 7_200, most: 10_800 } }],
  [
    "nothing too steep, a circular walk of at least 5 km",
    { effort: "easy", loop: true, meters: { least: 5_000 } },
  ],
])("reads the wish in “%s”", (text, expected) => {
  expect(readHikeWish(read(text))).toMatchObject(expected);
});

test.each([
  "a viewpoint within ten minutes' walk",
  "where can I buy hiking boots",
  "a hike past old silver mines",
])("finds no wish for a hike in “%s”", (text) => expect(readHikeWish(read(text))).toBeUndefined());

test("reads a day's list apart from its start, time and means", () => {
  const text = "plan my afternoon by bike from Alder Hall at 2pm: Reed Pier, the old mill and lunch";
  const wish = readDayWish(read(text));
  expect(wish?.items.map((item) => cut(text, item))).toEqual(["Reed Pier", "the old mill", "lunch"]);
  expect([cut(text, wish?.start), wish?.mode]).toEqual(["Alder Hall", "bike"]);
});

test("leaves chatter and the time available out of a day's list", () => {
  const text = "I've got 3 hours. Reed Pier, Alder Hall, coffee - which first?";
  const wish = readDayWish(read(text));
  expect(wish?.items.map((item) => cut(text, item))).toEqual(["Reed Pier", "Alder Hall", "coffee"]);
  expect(wish?.minutes).toBe(180);
  expect(readDayWish(read("I need to plan my visit to Alder Hall. When does it open?"))).toBeUndefined();
});

test.each([
  ["We're walking to Reed Pier. Any pub along the way?", true],
  ["a slice of pizza while walking to Reed Pier", true],
  ["is there a bus from Alder Hall to Reed Pier", true],
  ["We're driving from Alder to Reed. Is there a campsite with showers?", false],
  ["Passing through Birch on the way from Alder to Reed. Is there a planetarium?", false],
  ["How much is the bus from Alder to Reed?", false],
  ["nearest supermarket on foot", false],
  ["a hotel a few minutes from the airport", false],
])("whether “%s” is about travel: %s", (text, expected) => {
  const request = read(text);
  const trip = readTrip(request);
  expect(!!trip && isAboutTravel(trip, request)).toBe(expected);
});

test("a trip's ends never overlap, whatever the order of the words", () => {
  const words =
    "how long far to from walk is the Alder Pier here there , and between via by bike at plan my day hike -> 2 hours";
  const question = fc.array(fc.constantFrom(...words.split(" ")), { minLength: 1, maxLength: 12 });
  const property = fc.property(question, (parts) => {
    const request = read(parts.join(" "));
    readDayWish(request);
    readHikeWish(request);
    const { from, to } = readTrip(request) ?? {};
    return !from || !to || from.end <= to.start || to.end <= from.start;
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
