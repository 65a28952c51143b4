import { spawnSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";
import { at, NOON, PAGE, townPack } from "./town.ts";

const pack = townPack();
const COMMAND = ["--import", "tsx", shippedFile("src/cli/main.ts"), "mcp", "--quick", "--pack", pack];
const client = new Client({ name: "test", version: "1" });
/** Anything but the protocol on standard output lands here. */
const faults: Error[] = [];

beforeAll(async () => {
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command: process.execPath, args: COMMAND }));
  // From here on the client holds each result to its tool's output schema.
  await client.listTools();
});
afterEach(() => expect(faults).toEqual([]));
afterAll(() => client.close());

async function use(name: string, input: Record<string, unknown>) {
  const { structuredContent, content, isError } = await client.callTool({ name, arguments: input });
  expect(isError, content[0].text).toBeFalsy();
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  return structuredContent;
}

test("offers five read-only tools with schemas, and says which packs it has", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "ask",
    "search_places",
    "place_details",
    "search_guides",
    "find_route",
  ]);
  for (const { inputSchema, outputSchema, annotations } of tools) {
    expect(inputSchema.required?.length).toBeGreaterThan(0);
    // Some assistants cannot follow a reference.
    expect(JSON.stringify(inputSchema)).not.toContain("$ref");
    expect(outputSchema?.required?.length).toBeGreaterThan(0);
    expect(annotations).toMatchObject({ readOnlyHint: true, openWorldHint: false });
  }
  expect(client.getInstructions()).toContain('"alderford"');
});

test("answers a follow-up with directions but no line", async () => {
  const input = { question: "How do I walk there?", history: ["Where is Heron Bakery?"], at: at(0, -500) };
  const answer = await use("ask", input);
  expect(answer).toMatchObject({
    status: "answered",
    pins: [{ name: "Heron Bakery" }],
    route: { mode: "walk" },
  });
  expect(answer.route).not.toHaveProperty("geometry");
});

test("goes from a search with constraints to details and a route", async () => {
  const wanted = {
    query: "cafe",
    near: "Heron Bakery",
    needs: ["wheelchair accessible", "open now"],
    now: NOON,
  };
  const [cafe] = (await use("search_places", wanted)).places;
  expect(cafe).toMatchObject({
    name: "Café Curlew",
    meters: 700,
    checks: [{ verdict: "met" }, { verdict: "met" }],
  });
  const { places } = await use("place_details", { refs: [cafe.ref], now: NOON });
  expect(places).toMatchObject([{ wheelchair: "yes", open: { state: "open" } }]);
  const route = await use("find_route", { from: "Heron Bakery", to: { lat: cafe.lat, lng: cafe.lng } });
  expect(route.meters).toBeCloseTo(700, -1);
  expect(route.steps[0].text).toContain("Mill Lane");
  expect(await use("find_route", { from: "Heron Bakery", to: at(20_000, 0) })).toMatchObject({
    found: false,
  });
});

test("searches the guides", async () => {
  const { passages } = await use("search_guides", { query: "cardamom buns in Alderford" });
  expect(passages[0]).toMatchObject({ url: `${PAGE}#Eat`, place: { name: "Heron Bakery" } });
});

test.each([
  ["ask", { question: "" }, /question/],
  ["search_places", { query: "cafe", near: "Xqzvort" }, /^The packs cannot place "Xqzvort"/],
  ["search_places", { query: "cafe", vegan: true }, /vegan/],
  ["place_details", { refs: ["Heron Bakery"] }, /must be a ref/],
])("tells the assistant what was wrong with a call of %s", async (name, input, message) => {
  const result = await client.callTool({ name, arguments: input });
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(message) }] });
});

test("ends when its client does", () => {
  const { status, stdout } = spawnSync(process.execPath, COMMAND, {
    input: "",
    encoding: "utf8",
    timeout: 50_000,
  });
  expect([status, stdout]).toEqual([0, ""]);
});
