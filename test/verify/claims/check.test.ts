import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkClaims } from "../../../src/verify/claims/check.ts";
import { MAX_EVIDENCE_LENGTH, MAX_TEXT_LENGTH } from "../../../src/verify/claims/limits.ts";
import { lexicon } from "./lexicon.ts";

/** Each text passes, unless it marks «the parts» that must be reported. */
function cases(source: string | object, texts: string[]) {
  const sources = [typeof source === "string" ? source : JSON.stringify(source)];
  test.each(texts)("%s", (marked) => {
    const unsupported = Array.from(marked.matchAll(/«(.*?)»/g), (match) => match[1]);
    expect(checkClaims(marked.replace(/[«»]/g, ""), sources, lexicon)).toEqual({
      supported: unsupported.length === 0,
      unsupported,
    });
  });
}

describe("prices", () =>
  cases(
    "Entry is €5, children 2,50 EUR. Tours cost CHF 18.50 and take 90 minutes. Rooms $80-120. There are 7 halls.",
    [
      "Entry costs 5 euros.",
      "It is five euros, or €2.50 for children.",
      "A tour is 18.50 francs, which is about 20 francs.",
      "Rooms are $80 to $120.",
      "Entry costs «€7».",
      "Entry costs «$5».",
      "Entry costs «€50».",
      "A tour is «20 francs».",
      "Rooms cost «€90».",
    ],
  ));

describe("measures and counts", () =>
  cases(
    "The tower is 75.6 m high, with 226 steps and six bells. It lies 1,240 m from the station. The walk takes 1 h 30 min. Summers reach 30 °C.",
    [
      "It is 76 metres tall, or 248 feet.",
      "The station is 1.2 km away, about three quarters of a mile.",
      "It has 6 bells and over 200 steps.",
      "There are two hundred and twenty-six stairs.",
      "Allow 90 minutes, or 1.5 hours.",
      "Expect 86 °F.",
      "It is «85 m» high.",
      "It stands at an altitude of «1,240 m».",
      "It has «226» rooms.",
      "It has «seven» bells.",
      "It has over «300» steps.",
      "The walk takes «226 minutes».",
      "The station is «2 km» away.",
    ],
  ));

describe("hours in OSM's syntax", () =>
  cases("name=Heron; opening_hours=Mo-Sa 09:00-17:00; We 09:00-12:00,14:00-20:30; Su off", [
    "Heron is open from 9 am to 5 pm on Mondays and Tuesdays.",
    "It opens Thursday to Saturday 9-5.",
    "It closes at 5 pm.",
    "On Wednesdays it is open 9am–noon and 2–8:30 pm.",
    "It is open 9 am to 5 pm on Saturday, and Wednesday from 2 pm to 8:30 pm.",
    "It is open daily except Sunday.",
    "It is closed on Sundays.",
    "It is open at 15:00 on Friday.",
    "It is closed at 13:00 on Wednesday.",
    "It is open «9 am to 5 pm on Wednesdays».",
    "It is open «daily from 9 am to 5 pm».",
    "It is open «9 am to 6 pm».",
    "It opens at «5 pm».",
    "It closes at «5 am».",
    "It is «closed on Mondays».",
    "It is open on «weekends».",
    "It is open at «18:00 on Friday».",
    "It is open «24 hours a day».",
    "On «Wednesday it is open 09:00–20:30».",
  ]));

describe("hours in a guide's words", () =>
  cases("Tu-Su 10AM-6PM, Apr-Oct. The bar opens at 19:00 and closes at midnight.", [
    "It is open Tuesday to Sunday, 10:00–18:00, from April to October.",
    "It is closed on Mondays.",
    "The bar is open 7 pm–24:00.",
    "It is open in July.",
    "It is open in «December».",
    "It is open «Monday to Friday 10:00–18:00».",
  ]));

describe("dates", () =>
  cases("Built in 1887, it reopened on 2019-05-03.", [
    "It dates from the 1880s, in the 19th century.",
    "It reopened on 3 May 2019, or May 3rd.",
    "It reopened in 2019. You may go in.",
    "It was built in «1878».",
    "It is from the «18th» century.",
    "It reopened on «5 March 2019».",
  ]));

describe("contacts and addresses", () =>
  cases(
    "name=Heron; phone=+41 44 123 45 67; fax=+41 44 123 45 99; website=https://www.heron.example/; addr:street=Mill Street; addr:housenumber=12; capacity=40",
    [
      "Call 044 123 45 67 or +41441234567.",
      "See www.heron.example.",
      "It is at 12 Mill St, or Mill Street 12.",
      "It seats 40 people.",
      "Call «+41 44 123 45 68».",
      "Call «+41 44 123 45 99».",
      "See «https://heron.example/menu».",
      "It is at «40 Mill Street».",
      "It has «12» rooms.",
    ],
  ));

describe("names and quotations", () =>
  cases(
    "Heron Bakery in Zürich was founded by Anna Keller. Its cardamom buns sell out by noon. The long walk from there ends at the old Otter Museum.",
    [
      "Overall, Heron Bakery is Anna Keller's shop in Zurich.",
      "The guide says “its cardamom buns … by noon”.",
      "It was founded by «Anna Meier».",
      "«Geneva» is its home.",
      "Try the «Heron Museum».",
      "The guide says «“the buns never sell out”».",
    ],
  ));

describe("attributes in JSON", () =>
  cases(
    {
      name: "Heron",
      cuisine: "sushi",
      wifi: null,
      outdoorSeating: true,
      takes_reservations: false,
      parking: { street: true, valet: false, garage: null },
      has_sauna: false,
      notes: ["A cosy room, and the oldest bar in town."],
    },
    [
      "You can sit outside, but it does not take reservations.",
      "Reservations are not accepted, and outdoor seating is available.",
      "The data does not say whether it has wifi or a sauna.",
      "Wifi is not mentioned.",
      "It has street parking but no valet parking.",
      "It is a cozy Japanese restaurant, the oldest in town.",
      "It has «wifi».",
      "It has no «Wi-Fi».",
      "It takes «reservations».",
      "It has no «outdoor seating».",
      "It has no «parking».",
      "It has a parking «garage».",
      "It has a «sauna».",
      "It serves «Thai» food.",
      "It is «romantic».",
      "It is the «largest» in town.",
      "It serves «tacos» and sushi.",
      "I am not sure of the hours, but it has «wifi».",
    ],
  ));

describe("attributes in tags and prose", () =>
  cases(
    "name=Heron; wheelchair=limited; internet_access=wlan; internet_access:fee=yes; fee=no\nDogs are not allowed. No smoking. Cash only.",
    [
      "It is only partly wheelchair accessible.",
      "It has wifi, and entry is free.",
      "It does not allow dogs and is non-smoking.",
      "It does not take credit cards.",
      "It is «wheelchair accessible».",
      "It has «free wifi».",
      "It «charges a fee».",
      "It is «dog-friendly».",
      "It accepts «credit cards».",
    ],
  ));

describe("wording", () =>
  cases("The bakery sells bread and cakes, and the queue is long.", [
    "It is a popular spot with a good selection, so expect to wait.",
    "1. Get bread.\n2. Get cakes.",
    "«Smugglers once hid gunpowder and brandy beneath its flagstones during the blockade».",
  ]));

test("a fact far into a long source counts", () => {
  const source = `${"The lane is pleasant in spring. ".repeat(400)}Entry is €4.`;
  expect(checkClaims("Entry is €4.", [source], lexicon).supported).toBe(true);
});

test("with no sources every specific fails", () => {
  expect(checkClaims("Entry is €4.", [], lexicon).unsupported).toEqual(["€4"]);
});

test("input past the limits is refused", () => {
  expect(() => checkClaims("a".repeat(MAX_TEXT_LENGTH + 1), [], lexicon)).toThrow(/20,000 characters/);
  expect(() => checkClaims("a", ["b".repeat(MAX_EVIDENCE_LENGTH), "c"], lexicon)).toThrow(
    /500,000 characters/,
  );
});

const PARTS = `Heron|Mill Street|is|not|no|open|closed|on|from|to|and|,|.|Monday|Sa|daily|except|9 am|17:00|5|€5|1,200|m|km|six|rooms|wifi|free|parking|“|”|May|2019|+41 44 123 45 67|(|)|-|東京|😀`;
const texts = fc
  .array(fc.constantFrom(...PARTS.split("|")), { maxLength: 14 })
  .map((parts) => parts.join(" "));

test("whatever is reported is an exact part of the text", () => {
  fc.assert(
    fc.property(
      fc.oneof(texts, fc.string({ unit: "grapheme" })),
      fc.oneof(texts, fc.json()),
      (text, source) => {
        const { supported, unsupported } = checkClaims(text, [source], lexicon);
        expect(supported).toBe(unsupported.length === 0);
        for (const part of unsupported) expect(part !== "" && text.includes(part)).toBe(true);
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});

test.each([
  ["Children under 18 with parents stay free.", "Kids under 18 stay free.", "Kids under 16 stay free."],
  ["It has a free heated pool.", "The pool is free.", "Breakfast is free."],
  [
    "Su-Th 12:00-22:00, F Sa 12:00-23:00",
    "It is open until 22:00, or 23:00 on Fridays.",
    "It is open until 23:00, or 22:00 on Fridays.",
  ],
  ["It is essential to book.", "Booking is essential.", "Booking is not needed."],
  ['{"phone": "223199257"}', "Its number is 223199257.", "Its number is 223199258."],
  ["Open 09ː00-17ː00.", "It is open 9am to 5pm.", "It is open 9am to 6pm."],
  [
    "Talks every M W F afternoon, 17:00-19:00.",
    "Talks are on Friday at 5 pm.",
    "Talks are on Friday at 3 pm.",
  ],
  ["It holds more than 700,000 gallons.", "It holds 700,000+ gallons.", "It holds 900,000+ gallons."],
])("%s supports %s and not %s", (source, right, wrong) => {
  expect(checkClaims(right, [source], lexicon).unsupported).toEqual([]);
  expect(checkClaims(wrong, [source], lexicon).supported).toBe(false);
});
