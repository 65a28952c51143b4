import { expect, test } from "vitest";
import { CENTER, ToyMap, withPacks } from "./toy-town.ts";

const map = new ToyMap();
map.node(0, 0, "place=town|name=Erlenau|population=20000");
for (const [north, east, tags] of [
  [100, 0, "man_made=tower|tourism=attraction|name=Pulverturm|height=42|start_date=1390|charge=3 EUR"],
  [600, 0, "man_made=tower|tourism=attraction|name=Wasserturm|height=55 m|start_date=1904|charge=5 EUR"],
  [0, 200, "amenity=cafe|name=Morgenrot|opening_hours=Mo-Su 07:00-15:00"],
  [0, 400, "amenity=cafe|name=Nachteule|opening_hours=Mo-Su 11:00-23:00"],
  [900, 900, "natural=peak|name=Krähenberg|ele=112"],
  [-900, 900, "natural=peak|name=Fuchsberg|ele=98"],
  [-900, -900, "natural=peak|name=Galgenberg|ele=131"],
  [50, -300, "amenity=place_of_worship|religion=christian|name=St Gertrud|start_date=1910"],
  [80, -500, "amenity=place_of_worship|religion=christian|name=St Jobst"],
] as const)
  map.node(north, east, tags);
const ask = withPacks([map]);

test.each([
  ["which is taller, Pulverturm or Wasserturm?", "Wasserturm is taller: it is 55 m high"],
  ["Is the Wasserturm older than the Pulverturm", "Pulverturm is older: it dates from 1390"],
  ["wasserturm or pulverturm, which is cheaper", "Pulverturm is cheaper: it charges “3 EUR”"],
  ["which is closer to me: Wasserturm or Nachteule", "Nachteule is closer: it is 400 m east of you"],
  ["which closes later, Morgenrot or Nachteule?", "Morgenrot closes at 15:00"],
  ["what's the highest peak in Erlenau", "Galgenberg, in Erlenau, is the highest: it is at 131 m"],
  ["lowest peak around here", "Fuchsberg, in Erlenau, 1.3 km south-east of you, is the lowest"],
])("%s", async (question, opening) => {
  const { status, said } = await ask(question, { at: /in Erlenau/.test(question) ? undefined : CENTER });
  expect([status, said.slice(0, opening.length)]).toEqual(["answered", opening]);
});

test("a figure that one place lacks settles nothing", async () => {
  const { status, said, pins } = await ask("which is older, St Gertrud or St Jobst?");
  expect([status, pins.length]).toEqual(["unknown", 2]);
  expect(said).toMatch(/^My data does not settle.*St Gertrud dates from 1910/);
});

test("a superlative that cannot be measured is not vouched for", async () => {
  for (const question of ["oldest church in Erlenau", "biggest cafe near me"])
    expect((await ask(question, { at: CENTER })).status).not.toBe("answered");
});

test("a place that is not there is named as missing", async () => {
  expect(await ask("which is taller, Pulverturm or the Quastenflosser Spire?")).toMatchObject({
    status: "absent",
    said: expect.stringContaining("Quastenflosser Spire"),
  });
});

test("a choice of kinds is no comparison", async () => {
  expect((await ask("where is the nearest cafe or church", { at: CENTER })).said).toMatch(
    /^The nearest café or church is Morgenrot/,
  );
});
