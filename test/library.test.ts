import { afterAll, describe, expect, test } from "vitest";
import * as core from "../src/core.ts";
import * as node from "../src/index.ts";
import { shippedFile } from "../src/node/paths.ts";

const SAMPLE = shippedFile("dist/sample.godwit");
const godwit = await node.openGodwit({ packs: [SAMPLE] });
afterAll(() => godwit.close());

test("what has been released is still exported", () => {
  const shared = ["openGodwit", "GodwitError", "toGeoJson", "toGpx", "visibleText"];
  expect(Object.keys(core)).toEqual(expect.arrayContaining(shared));
  expect(Object.keys(node)).toEqual(expect.arrayContaining([...shared, "buildPack"]));
});

test("search lists the places that fit, best first", async () => {
  expect((await godwit.search("Ateneum"))[0]).toMatchObject({ name: "Ateneum" });
});

test("closed packs refuse questions", async () => {
  const other = await node.openGodwit({ packs: [SAMPLE] });
  other.close();
  await expect(other.ask("cafe")).rejects.toThrow(node.GodwitError);
});

describe("with the reader", () => {
  test.each([
    ["phone number of the Ateneum", "answered", "Ateneum"],
    ["who cleans the windows of the Ateneum?", "unknown", "Ateneum"],
    ["where is the Velvet Heron Tearoom", "absent", undefined],
  ])("%s is %s", async (question, status, name) => {
    const answer = await godwit.ask(question);
    expect([answer.status, answer.pins[0]?.name]).toEqual([status, name]);
  });
});
