import { describe, expect, test } from "vitest";
import type { AskOptions } from "../../../src/answer/answer.ts";
import { GodwitError } from "../../../src/base/errors.ts";
import { unsupportedFigures } from "../../../src/text/figures.ts";
import { visibleText } from "../../../src/text/markup.ts";
import { at, valley } from "./valley.ts";

const opened = valley();
const QUAY = at(0, 0);
/** A Wednesday, on the valley's clock. */
const wednesday = (time: string) => new Date(`2026-06-10T${time}:00-03:00`);

/** Asks, and holds every answer to the rules on length and figures. */
async function ask(question: string, options: AskOptions = { at: QUAY }) {
  const answer = await opened.godwit.ask(question, { now: wednesday("10:00"), quick: true, ...options });
  const text = visibleText(answer.text);
  expect(text.length).toBeLessThanOrEqual(400);
  expect(unsupportedFigures(text, [question, ...answer.sources.map(({ quote }) => quote)])).toEqual([]);
  return { ...answer, text, names: answer.pins.map(({ name }) => name) };
}

describe("from one place to another", () => {
  test("goes round by the bridge, and pins the destination first", async () => {
    const { status, text, names, route } = await ask(
      "how long to walk from Wagtail Pharmacy to Dipper Pharmacy",
      {},
    );
    expect([status, names[0]]).toEqual(["answered", "Dipper Pharmacy"]);
    expect(route?.meters).toBeCloseTo(2_600, -2);
    expect(text).toMatch(/3\d min on foot \(2\.6 km\)/);
  });

  test("puts the length first when the length is asked", async () => {
    const { text, route } = await ask("Kingfisher Museum to Plover Gallery by bike, how far?", {});
    expect(route?.mode).toBe("bike");
    expect(text).toMatch(/^Plover Gallery is 1\.5 km by bike/);
  });

  test("counts the way back, and a stop between", async () => {
    expect((await ask("how far to Plover Gallery and back")).text).toContain("1.2 km");
    expect((await ask("how far to Plover Gallery via Kingfisher Museum")).text).toContain("2.4 km");
  });

  test("names the streets when the way is asked", async () => {
    expect((await ask("how do I get to Dipper Pharmacy")).text).toContain("South Quay and North Quay");
  });

  test("says that there is no route, and gives no straight line", async () => {
    const { status, text, route, names } = await ask("how long to drive to Osprey Castle");
    expect([status, route, names]).toEqual(["unknown", undefined, ["Osprey Castle"]]);
    expect(text).not.toMatch(/\d/);
  });

  test("goes to a peak rather than its signboard, and owns up to the guess", async () => {
    const { status, text, names } = await ask("how long to hike to Mount Falcon");
    expect([status, names[0]]).toEqual(["partial", "Falcon Peak"]);
    expect(text).toContain("I took you to mean Falcon Peak");
  });

  test("weighs walking against driving", async () => {
    expect((await ask("Plover Gallery, walk or taxi?")).text).toMatch(/on foot.*by car/);
  });

  test("says when the only way has steps", async () => {
    const { status, text } = await ask("step-free route to Heron Chapel");
    expect(status).toBe("unknown");
    expect(text).toMatch(/no route.*With steps/);
  });

  test("says where the road stops short", async () => {
    const { status, text } = await ask("how long to drive to Mirror Lake");
    expect(status).toBe("partial");
    expect(text).toMatch(/stops 1\.0 km short.*The rest is 1\d min on foot/);
  });

  test.each([
    ["can I make it to Plover Gallery in 10 minutes on foot", /^Yes: Plover Gallery .* from here/],
    ["how hard is it to hike up Falcon Peak from Wagtail Pharmacy", /^Falcon Peak .* from Wagtail Pharmacy/],
    ["how long to climb Falcon from Wagtail Pharmacy", /^Falcon Peak .* on foot/],
    ["walk to Kingfisher Museum and then to Plover Gallery, how far?", /^It is 2\.4 km/],
    ["which U-Bahn goes from Kingfisher Museum to Alderford Junction", /no direct metro/],
    ["how far is Jardim do Lago", /^Jardim do Lago is 700 m/],
    ["how far to walk to the cathedral", /^Heron Cathedral .* I took you to mean/],
  ])("finds the ends in “%s”", async (question, said) => {
    expect((await ask(question)).text).toMatch(said);
  });

  test("mentions a long private way, and not a courtyard", async () => {
    expect((await ask("how long to walk to Grebe Lodge")).text).toContain("shows 400 m of it as private");
    expect((await ask("how long to walk to Coot Court")).text).not.toContain("private");
  });

  test("does not drive to an islet by stopping on the shore", async () => {
    const { status, text } = await ask("how long to drive to Tern Islet");
    expect([status, text]).toEqual(["partial", expect.stringContaining("stops 800 m short")]);
  });

  test("pins nothing for an invented destination", async () => {
    expect(await ask("how long to walk to the Velmora Pavilion")).toMatchObject({
      status: "absent",
      pins: [],
    });
  });

  test.each([
    ["how far is Plover Gallery", {}],
    ["how long does the tour of Kingfisher Museum take", { at: QUAY }],
    ["how much is a ticket to Kingfisher Museum", { at: QUAY }],
    ["where can I park if I drive to Plover Gallery", { at: QUAY }],
    ["best way to see Plover Gallery", { at: QUAY }],
    ["closest cafe to Plover Gallery", { at: QUAY }],
  ])("leaves “%s” to other plans", async (question, options) => {
    expect((await ask(question, options)).route).toBeUndefined();
  });
});

describe("searches by real travel time", () => {
  test("the nearest is on this bank", async () => {
    const { names, text } = await ask("nearest pharmacy");
    expect(names[0]).toBe("Wagtail Pharmacy");
    expect(text).toContain("Dipper Pharmacy is nearer in a straight line");
  });

  test("the straight line holds when it is asked for, or no barrier lies between", async () => {
    expect((await ask("nearest pharmacy as the crow flies")).names[0]).toBe("Dipper Pharmacy");
    expect((await ask("nearest pharmacy", { at: at(-400, 100) })).names[0]).toBe("Dipper Pharmacy");
  });

  test("a limit on time is met, just missed or out of reach", async () => {
    expect(await ask("a pharmacy within ten minutes' walk")).toMatchObject({
      status: "answered",
      names: ["Wagtail Pharmacy"],
    });
    const over = await ask("a pharmacy within 5 minutes walk");
    expect(over).toMatchObject({ status: "partial", names: ["Wagtail Pharmacy"] });
    expect(over.text).toContain("6 min on foot");
    expect(await ask("a pharmacy within 2 minutes walk")).toMatchObject({ status: "absent", pins: [] });
  });

  test("a count leaves out what lies across the river", async () => {
    expect((await ask("how many pharmacies within 10 minutes walk")).text).toContain("I count 1 ");
  });
});

describe("on the way", () => {
  test("takes the least detour, not the nearest", async () => {
    const { names, legs } = await ask("coffee on the way to the station");
    expect(names).toEqual(["Café Curlew", "Alderford Junction"]);
    expect(legs?.map(({ meters }) => Math.round(meters / 100))).toEqual([8, 6]);
  });

  test("passes over a place that will have closed by the time it is reached", async () => {
    const { names } = await ask("coffee on the way to the station", { at: QUAY, now: wednesday("11:55") });
    expect(names[0]).toBe("Café Bittern");
  });
});

describe("hikes", () => {
  test("an easy one goes to the lake and back", async () => {
    const { status, names, text } = await ask("an easy hike under two hours with a lake");
    expect([status, names[0]]).toEqual(["answered", "Mirror Lake"]);
    expect(text).toMatch(/3\.8 km there and back.*T1/);
  });

  test("a steep, graded way is not passed off as easy", async () => {
    const { status, text } = await ask("an easy hike to a peak");
    expect(status).toBe("partial");
    expect(text).toMatch(/none that is easy.*T3.*steep/);
  });

  test("how hard gives the climb and the grade", async () => {
    const { text } = await ask("how hard is the walk up to Falcon Peak");
    expect(text).toMatch(/4[3-6]0 m up.*T3 \(demanding mountain hiking\)/);
  });

  test("a trail has its measured length", async () => {
    expect((await ask("how long is the Falcon Trail")).text).toMatch(/^Falcon Trail is 3\.4 km long/);
  });
});

describe("day plans", () => {
  test("stops are ordered by travel time", async () => {
    const { names } = await ask("plan my morning: Plover Gallery, Kingfisher Museum", { at: at(-700, 0) });
    expect(names).toEqual(["Kingfisher Museum", "Plover Gallery"]);
  });

  test("a stop that closes early goes first, and stays are stated", async () => {
    const { status, names, text } = await ask(
      "plan my afternoon: Kingfisher Museum, Plover Gallery and lunch",
      { at: at(-700, 0), now: wednesday("12:30") },
    );
    expect([status, names]).toEqual(["answered", ["Plover Gallery", "The Teal", "Kingfisher Museum"]]);
    expect(text).toMatch(/lunch at The Teal.*I assumed/);
  });

  test("an afternoon planned in the morning begins in the afternoon", async () => {
    expect((await ask("plan my afternoon: Plover Gallery, Kingfisher Museum")).text).toMatch(/^Today: 13:/);
  });

  test("words that say when, or that any will do, are no place's name", async () => {
    const { names } = await ask("I have 3 hours before my train. Can I fit in Plover Gallery and a wagtail?");
    expect(names).toEqual(["Plover Gallery"]);
  });

  test("closed and unfound stops are named", async () => {
    const { status, text } = await ask(
      "plan my Monday morning: Kingfisher Museum, Plover Gallery, Velmora Pavilion",
    );
    expect(status).toBe("partial");
    expect(text).toMatch(/could not find “Velmora Pavilion”.*Closed then: Kingfisher Museum/);
  });
});

test("public transport gives the line that runs the right way, and no times", async () => {
  const out = await ask("which bus goes from Kingfisher Museum to Alderford Junction");
  expect(out.text).toMatch(/bus 7 from Museum Gate.*Station Yard.*Timetables are not in my data/);
  const back = await ask("when is the next bus from Alderford Junction to Kingfisher Museum");
  expect(back.status).toBe("partial");
  expect(back.text).toMatch(/^Timetables are not in my data.*bus 9 from Station Yard/);
});

test("a line mapped in the other direction only is given with a warning", async () => {
  const { status, text } = await ask("which bus goes from Mirror Lake to Kingfisher Museum");
  expect(status).toBe("partial");
  expect(text).toMatch(/bus 12 between Lake Turn.*Museum Gate.*only in the other direction/);
});

describe("the library's route", () => {
  test("takes points and names alike", async () => {
    const result = await opened.godwit.route(QUAY, "Plover Gallery");
    expect(result).toMatchObject({ found: true, mode: "walk", to: { name: "Plover Gallery" } });
    expect(result.found && result.meters).toBeCloseTo(600, -1);
  });

  test("keeps to the grade allowed", async () => {
    const gapAt = async (maxGrade: 1 | 3) => {
      const result = await opened.godwit.route("here", "Falcon Peak", { mode: "hike", maxGrade, at: QUAY });
      return result.found ? result.endGap : Number.POSITIVE_INFINITY;
    };
    expect(await gapAt(3)).toBeLessThan(10);
    expect(await gapAt(1)).toBeGreaterThan(1_000);
  });

  test.each(["Velmora Pavilion", "", "here", "95, 10", { lat: 95, lng: 0 }])("refuses %j", async (end) => {
    await expect(opened.godwit.route(QUAY, end)).rejects.toThrow(GodwitError);
  });
});
