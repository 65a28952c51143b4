import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openGodwit } from "../../../src/node/open.ts";
import { unsupportedFigures } from "../../../src/text/figures.ts";
import { HERE, openTowns } from "./towns.ts";

const { talk, packs } = openTowns();
const NOWHERE = {};

type Case = [questions: string, first: string, says?: string];

function pins(cases: Case[], options?: object) {
  test.each(cases)("%s", async (questions, first, says = "") => {
    const { names, said, status, sources } = await talk(questions, options);
    expect({ first: names[0], status, said }).toEqual({
      first,
      status: "answered",
      said: expect.stringContaining(says),
    });
    expect(unsupportedFigures(said, [questions, ...sources.map(({ quote }) => quote)])).toEqual([]);
  });
}

describe("the place just shown", () => {
  pins([
    ["nearest pharmacy | is it open?", "Plover Pharmacy", "is open"],
    ["nearest pharmacy | what's their number", "Plover Pharmacy", "+423 111 11 11"],
    ["nearest pharmacy | thanks | phone?", "Plover Pharmacy", "+423 111 11 11"],
    ["nearest pharmacy | is it open? | and on Sunday?", "Plover Pharmacy", "closed"],
    ["nearest pharmacy | where is that", "Plover Pharmacy", "50 m east"],
    ["where is the Kingfisher Museum | when does it close | and on Saturday?", "Kingfisher Museum", "15:00"],
    ["where is the Kingfisher Museum | how much", "Kingfisher Museum", "CHF 12"],
    ["where is the Kingfisher Museum | tell me more", "Kingfisher Museum", "painted oars"],
    [
      "where is the Kingfisher Museum | a cafe near there | is the museum open on Monday",
      "Kingfisher Museum",
      "closed",
    ],
  ]);

  test.each(["does it have wifi", "is it open", "phone?", "how much"])(
    "admits that it cannot answer %j",
    async (question) => {
      expect(await talk(`where is Curlew Pharmacy | ${question}`)).toMatchObject({
        status: "unknown",
        names: ["Curlew Pharmacy"],
      });
    },
  );

  test("is where a journey goes", async () => {
    const answer = await talk("where is the Kingfisher Museum | how do I get there");
    expect(answer.names[0]).toBe("Kingfisher Museum");
    expect(answer.said).toMatch(/\b8[0-3]0 m\b/);
  });
});

describe("one of several", () => {
  pins([
    ["cafes near me | the second one", "Café Bittern"],
    ["cafes near me | is the last one open?", "Café Avocet", "is open"],
    ["cafes near me | is the last one open? | and the first?", "Café Wagtail", "closed"],
    ["cafes near me | number 2 | phone?", "Café Bittern", "+423 222 22 22"],
    ["cafes near me | does avocet have wifi", "Café Avocet", "wifi"],
    ["nearest pharmacy | another one | is the other one open on Sunday?", "Plover Pharmacy", "closed"],
    ["cafes near me | the fifth one | the third", "Café Avocet"],
    ["cafes near me | is the other one open | Bittern", "Café Bittern", "is open"],
  ]);

  test("asks which, when the words fit several", async () => {
    expect(await talk("cafes near me | is the other one open")).toMatchObject({ status: "clarify" });
  });
});

describe("another result", () => {
  pins([
    ["nearest pharmacy | something else", "Dunlin Pharmacy", "Apart from that one"],
    ["nearest pharmacy | another one | any others", "Curlew Pharmacy"],
    ["where is Curlew Pharmacy | anything closer?", "Plover Pharmacy"],
    ["nearest hotel | anything cheaper?", "Hotel Whimbrel", "“CHF 95”"],
    ["nearest hotel | something fancier", "Hotel Goshawk", "“CHF 180”"],
  ]);

  test("never repeats a place, and says when none is left", async () => {
    const asked = ["cafes near me", "any others", "something else"];
    const answers = await Promise.all(asked.map((_, i) => talk(asked.slice(0, i + 1).join(" | "))));
    expect(answers.map(({ names }) => names)).toEqual([
      ["Café Wagtail", "Café Bittern", "Café Avocet"],
      ["Café Lapwing"],
      [],
    ]);
    expect(answers[2]?.status).toBe("absent");
  });

  test("says when nothing is closer", async () => {
    expect(await talk("nearest pharmacy | closer?")).toMatchObject({ status: "absent", pins: [] });
  });

  test.each(["nearest cafe | anything cheaper?", "nearest hotel | anything cheaper? | cheaper still"])(
    "claims nothing without prices to compare: %s",
    async (questions) => {
      expect(await talk(questions)).toMatchObject({
        status: "partial",
        said: expect.stringMatching(/^My data has no prices/),
      });
    },
  );
});

describe("the same request changed", () => {
  pins([
    ["nearest cafe | what about a pharmacy?", "Plover Pharmacy", "nearest"],
    ["nearest cafe | what about near the museum?", "Café Lapwing"],
    ["nearest cafe | what about near the museum? | and a pharmacy?", "Curlew Pharmacy"],
    ["nearest cafe | near the museum | and near me?", "Café Wagtail"],
    ["nearest cafe | with wifi?", "Café Avocet"],
    ["cafes near me | open now?", "Café Bittern"],
    ["cafes near me | open now? | with wifi?", "Café Avocet", "open now"],
    ["nearest pharmacy open now | and tomorrow at 8pm?", "Dunlin Pharmacy"],
    ["nearest italian restaurant | vegan instead", "Sanderling Kitchen"],
    ["museum within 200 m | within 1 km then", "Kingfisher Museum"],
    ["is Plover Pharmacy open on Sunday | what about Dunlin Pharmacy?", "Dunlin Pharmacy", "Sunday"],
  ]);
  pins([["a hotel in Vaduz | and in Springfield, Missouri?", "Ozark Hotel"]], NOWHERE);

  test("declines a town that no pack covers", async () => {
    const answer = await talk("nearest cafe | and in Porto?");
    expect(answer).toMatchObject({ status: "absent", said: expect.stringContaining("Porto") });
  });
});

describe("around an earlier place", () => {
  pins(
    [
      ["where is the Kingfisher Museum | a cafe near there", "Café Lapwing", "of Kingfisher Museum"],
      ["where is the Kingfisher Museum | nearest pharmacy to it", "Curlew Pharmacy"],
      ["where is the Kingfisher Museum | any cafes nearby?", "Café Lapwing"],
      ["I'm staying at Hotel Nightjar | where is Café Wagtail | pharmacy near my hotel", "Curlew Pharmacy"],
      ["where is Hotel Goshawk | pharmacy near my hotel", "Dunlin Pharmacy", "of Hotel Goshawk"],
      ["I'm staying at Hotel Nightjar | where is Hotel Osprey | pharmacy near my hotel", "Curlew Pharmacy"],
      ["I'm at the Kingfisher Museum | pharmacy near me", "Curlew Pharmacy"],
      ["I'm in Springfield, Missouri | where can I find a hotel", "Ozark Hotel"],
    ],
    NOWHERE,
  );
});

describe("the reply to a clarifying question", () => {
  pins(
    [
      ["a hotel in Springfield | the one in Illinois", "Prairie Hotel"],
      ["a hotel in Springfield | Missouri", "Ozark Hotel"],
      ["I'm in Springfield | missouri | a hotel", "Ozark Hotel"],
      ["nearest pharmacy | near the Kingfisher Museum", "Curlew Pharmacy"],
      ["nearest pharmacy | 47.14000, 9.52500", "Dunlin Pharmacy"],
      ["pharmacy near my hotel | Hotel Nightjar", "Curlew Pharmacy"],
      ["pharmacy near my hotel | Hotel Nightjar | a cafe near my hotel", "Café Lapwing"],
      ["is it open on Monday? | the Kingfisher Museum", "Kingfisher Museum", "closed"],
      ["4GRC+26 | Vaduz", "Plover Pharmacy"],
    ],
    NOWHERE,
  );

  test("may count through the choices", async () => {
    const { pins: choices } = await talk("a hotel in Springfield", NOWHERE);
    const { pins: found } = await talk("a hotel in Springfield | the second", NOWHERE);
    expect(found[0]?.lat).toBeCloseTo(choices[1]?.lat as number, 0);
  });
});

describe("a question that stands alone", () => {
  test.each([
    "is the Kingfisher Museum open on Monday",
    "nearest pharmacy",
    "how many hotels are there in Vaduz",
    "it's late and I need a pharmacy, which is nearest",
    "how much does it cost to get into the Kingfisher Museum",
    "a hotel in Springfield, Illinois",
    "is it raining",
    "I need an ambulance",
  ])("is not bent by the history: %s", async (question) => {
    const { text } = await talk(question);
    for (const history of ["cafes near me | with wifi?", "is it open?", "cafe near my hotel"])
      expect((await talk(`${history} | ${question}`)).text).toBe(text);
  });
});

describe("a question that points at nothing", () => {
  test.each([
    "is it open?",
    "phone?",
    "the second one",
    "a cafe near there",
    "anything cheaper?",
    "nearest cafe | nearest zoo | is it open?",
  ])("is asked back: %s", async (questions) => {
    expect(await talk(questions)).toMatchObject({ status: "clarify", pins: [] });
  });
});

describe("the history", () => {
  const filler = (count: number) => " | thanks".repeat(count);

  test("is recalled for twenty questions, and no more", async () => {
    expect((await talk(`nearest pharmacy${filler(19)} | phone?`)).status).toBe("answered");
    expect((await talk(`nearest pharmacy${filler(20)} | phone?`)).status).toBe("clarify");
  });

  test("is answered again for another position", async () => {
    await talk("nearest pharmacy");
    const { names } = await talk("nearest pharmacy | where is that", { at: { ...HERE, lng: 9.532 } });
    expect(names).toEqual(["Curlew Pharmacy"]);
  });

  test.each([
    [["nearest cafe", " "], "Entry 2 of the history is empty."],
    [[7], "Entry 1 of the history is not text."],
    [["a".repeat(1_001)], "Entry 1 of the history has 1001 characters, and the limit is 1000."],
    ["nearest cafe", "The history must be a list of the earlier questions."],
  ])("is refused when it is not usable (%#)", async (history, message) => {
    await expect(talk("phone?", { history: history as string[] })).rejects.toThrow(message);
  });

  test("gives the same answer whether it was lived through or handed over", async () => {
    const turns =
      `cafes near me|nearest hotel|is it open?|the second one|anything cheaper?|closer?|something else
      |with wifi?|what about a pharmacy?|near the museum|a cafe near there|I'm in Vaduz|tell me more|and in Springfield?
      |Illinois|cafe near my hotel|Hotel Osprey|how far is it|?|and`.split(/\s*\|/);
    const conversations = fc.array(fc.constantFrom(...turns), { minLength: 2, maxLength: 6 });
    const property = fc.asyncProperty(conversations, fc.boolean(), async (questions, isPlaced) => {
      const options = isPlaced ? { at: HERE } : NOWHERE;
      let lived = "";
      for (const i of questions.keys())
        lived = (await talk(questions.slice(0, i + 1).join(" | "), options)).text;
      const fresh = await openGodwit({ packs });
      const { text, status, pins } = await talk(questions.join(" | "), options, fresh);
      fresh.close();
      expect(text).toBe(lived);
      expect(status === "absent" && pins.length > 0).toBe(false);
    });
    await fc.assert(property, { seed: 34, numRuns: 25 });
  });
});
