import { describe, expect, test } from "vitest";
import { at, dumpOf, ToyMap, withPacks } from "../toy-town.ts";

const FAR = { lat: 39.8, lng: -89.65 };

const map = new ToyMap();
map.node(0, 0, "place=town|name=Erlenau");
map.node(100, 50, "tourism=museum|name=Insect Museum|phone=+49 111 222");
map.node(-200, 80, "amenity=theatre|name=Springfield Hall|phone=+49 333 444");
map.node(300, -400, "amenity=pharmacy|name=Erlen Apotheke");

const listing = (type: string, name: string, north: number, content: string) => {
  const { lat, lng } = at(north, 0, FAR);
  return `* {{${type}|name=${name}|lat=${lat}|long=${lng}|phone=+1 217 555 0100|content=${content}}}`;
};
const world = dumpOf({
  Springfield: `'''Springfield''' is the capital of Illinois.
==See==
${listing("see", "Insect Museum", 100, "A famous insect museum with live beetles and a butterfly house.")}
${listing("see", "Zeppelin Archive", 300, "Logbooks and gondolas of the great airships.")}
==Sleep==
${listing("sleep", "Prairie Inn", 200, "Plain rooms by the tracks.")}
{{usablecity}}{{geo|${FAR.lat}|${FAR.lng}}}`,
});

describe("with a world guide beside a regional map", () => {
  const ask = withPacks([map], [world]);

  test.each([
    ["phone number of the insect museum", "+49 111 222"],
    ["phone number of Springfield Hall", "+49 333 444"],
    ["phone number of the insect museum in Springfield", "+1 217 555 0100"],
    ["phone number of the insect museum in town", "+49 111 222"],
    ["phone number of the Zeppelin Archive", "+1 217 555 0100"],
  ])("%s", async (question, phone) => {
    expect((await ask(question)).said).toContain(phone);
  });

  test("someone far from the map is answered where they are", async () => {
    expect((await ask("phone number of the insect museum", { at: FAR })).said).toContain("+1 217");
  });

  test("a conversation stays in the town that it went to", async () => {
    const { said } = await ask("phone number of the insect museum", { history: ["a hotel in Springfield"] });
    expect(said).toContain("+1 217");
  });
});
