import { expect, test } from "vitest";
import { distanceToShape } from "../../../src/geo/shape.ts";
import { likelyBytes } from "../../../src/import/get/estimates.ts";
import { MAP, startServices } from "./services.ts";

async function planner() {
  const services = await startServices();
  const summary = async (line: string, meters?: number) =>
    (await services.plan(line, { meters, guide: false })).map(
      ({ name, recipe }) => `${name} ${recipe.boxes ? "from" : "is"} ${recipe.extracts.sort().join("+")}`,
    );
  return { ...services, summary };
}

test.each([
  ["Portugal", ["portugal is portugal"]],
  ["europe/georgia us/georgia", ["georgia is georgia", "us-georgia is us/georgia"]],
  ["Georgia, USA", ["us-georgia is us/georgia"]],
  ["costa rica portugal Portugal", ["costa-rica is costa-rica", "portugal is portugal"]],
  ["czechia bavaria", ["czech-republic is czech-republic", "bayern is bayern"]],
  ["western norway", ["vestlandet is vestlandet"]],
  ["berlin", ["berlin is berlin"]],
  ["tokyo kyoto", ["tokyo from kanto", "kyoto from kansai"]],
  ["東京", ["tokyo from kanto"]],
  ["springfield, il", ["springfield-il from us"]],
  ["algarve", ["algarve from portugal"]],
  ["vaduz", ["vaduz from liechtenstein+switzerland"]],
  ["47.13,9.51,47.15,9.53", ["around-vaduz from liechtenstein"]],
  ["38.6, -9.4, 38.8, -9.1", ["around-lisbon from portugal"]],
])("%s is %j", async (line, expected) => {
  expect(await (await planner()).summary(line)).toEqual(expected);
});

test.each([
  ["georgia", ["europe/georgia", "us/georgia"]],
  ["new york", ["us/new-york", "New York City, United States"]],
  ["springfield", ["Springfield, Illinois", "Springfield, Massachusetts", "Springfield, Missouri"]],
])("%s lists choices, each of which works", async (name, expected) => {
  const { summary } = await planner();
  const message = await summary(name).catch((error) => error.message);
  const choices = Array.from(message.matchAll(/godwit get "?([^"#]+?)"? +#/g), ([, choice]) => choice);
  expect(choices.sort()).toEqual(expected.sort());
  for (const choice of choices) expect(await summary(choice)).toHaveLength(1);
});

test.each([
  ["portgual", /did you mean europe\/portugal\?/],
  ["../../etc", /No region or town is called/],
  ["47.2,9.5,47.1,9.6", /is not a box/],
  ["47.1,9.5", /is not a box/],
  ["9.5,47.1,9.6,47.2", /in none of the index's regions; give latitudes first/],
  ["nairobi", /Nairobi.* is in none of the index's regions\./],
])("%s is refused", async (line, sentence) => {
  await expect((await planner()).summary(line)).rejects.toThrow(sentence);
});

test("a radius sizes a town's square, and is refused for a country", async () => {
  const { summary, plan } = await planner();
  expect(await summary("vaduz berlin", 1000)).toEqual(["vaduz from liechtenstein", "berlin from berlin"]);
  const [south, , north] = (await plan("kyoto", { meters: 11_120 }))[0].recipe.boxes[0];
  expect(north - south).toBeCloseTo(0.2, 3);
  await expect(summary("portugal", 1000)).rejects.toThrow(/--radius is for towns/);
});

test("a cut covers its box only as far as the extracts reach", async () => {
  const [{ coverage }] = await (await planner()).plan("38.6,-9.4,38.8,-9.1");
  expect(distanceToShape({ lat: 38.7, lng: -9.2 }, coverage)).toBe(0);
  expect(distanceToShape({ lat: 38.7, lng: -9.3 }, coverage)).toBeGreaterThan(4000);
  expect(distanceToShape({ lat: 38.7, lng: -9 }, coverage)).toBeGreaterThan(4000);
});

test("an index without outlines still gives regions, and towns from their countries", async () => {
  const { files, summary } = await planner();
  files.delete("/maps/index-v1.json");
  expect(await summary("czechia kyoto")).toEqual(["czech-republic is czech-republic", "kyoto from japan"]);
});

test("a town's pack is expected to be a small part of its country's", async () => {
  const [whole, part] = (await (await planner()).plan("portugal porto")).map(likelyBytes);
  const bytes = Buffer.byteLength(MAP);
  expect(whole).toEqual([0.87 * bytes, 1.66 * bytes]);
  expect(part[1]).toBeLessThan(whole[0]);
  expect(part[0]).toBeGreaterThan(0);
});
