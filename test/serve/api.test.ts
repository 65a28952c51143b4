import { Validator } from "@seriousme/openapi-schema-validator";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { mockServer } from "../node/mock-server.ts";
import { at, CENTER, NOON, PAGE, post, send, townServer } from "./town.ts";

const server = townServer({ workers: 2 });
const document = async () => (await fetch(`${server.url}/openapi.json`)).json();

/** Posts, and holds the reply to what the published document says of it. */
async function call(path: string, input: unknown, init?: RequestInit) {
  const [{ status, body }, { paths, components }] = await Promise.all([
    post(server, path, input, init),
    document(),
  ]);
  const { schema } = paths[path].post.responses[status === 200 ? 200 : "default"].content["application/json"];
  const whole = JSON.stringify({ allOf: [schema], $defs: components.schemas });
  z.fromJSONSchema(JSON.parse(whole.replaceAll("#/components/schemas/", "#/$defs/"))).parse(body);
  return { status, body };
}

describe("Godwit's own API", () => {
  test("has a valid OpenAPI document that lists every promised path", async () => {
    const published = await document();
    expect(await new Validator().validate(published)).toEqual({ valid: true });
    const promised = `/api/ask /api/ask/stream /api/search /api/details /api/guides /api/route /api/status
      /v1/chat/completions /v1/models /places/search /places/nearest /places/details /web/search /web/page`;
    expect(Object.keys(published.paths)).toEqual(expect.arrayContaining(promised.split(/\s+/)));
  });

  test("answers a follow-up at the time given", async () => {
    const input = { question: "Is it open now?", history: ["Where is the Kingfisher Museum?"] };
    const monday = await call("/api/ask", { ...input, now: NOON });
    const tuesday = await call("/api/ask", { ...input, now: "2026-06-02T12:00+02:00" });
    expect(monday.body.pins[0].name).toBe("Kingfisher Museum");
    expect([monday.body.text, tuesday.body.text]).toEqual([
      expect.stringContaining("closed now"),
      expect.stringContaining("open now"),
    ]);
  });

  test("streams the same answer as one event", async () => {
    const input = { question: "How do I walk to Heron Bakery?", at: at(0, -500) };
    const response = await send(server, "/api/ask/stream", input);
    expect(response.headers.get("content-type")).toBe("text/event-stream");
    const [, data] = /^event: answer\ndata: (.*)\n\n$/.exec(await response.text()) ?? [];
    const { body } = await call("/api/ask", input);
    expect(body.route.geometry.length).toBeGreaterThan(1);
    expect(JSON.parse(data)).toEqual({ ...body, ms: expect.any(Number) });
  });

  test("gives the details of a place found, with their sources", async () => {
    const [{ ref }] = (await call("/api/search", { query: "bakery", near: "Alderford" })).body.places;
    const { body } = await call("/api/details", { refs: [ref, "N1"], now: NOON });
    expect(body).toMatchObject({
      places: [{ hours: "Mo-Sa 07:00-15:00", open: { state: "open" } }],
      missing: ["N1"],
    });
    expect(body.places[0].sources.map(({ quote }) => quote)).toEqual([
      expect.stringContaining("opening_hours=Mo-Sa 07:00-15:00"),
      "The cardamom buns sell out by noon.",
    ]);
  });

  test("searches the guides", async () => {
    const { body } = await call("/api/guides", { query: "linen weaving", near: "Alderford" });
    expect(body.passages[0]).toMatchObject({
      url: `${PAGE}#Understand`,
      quote: expect.stringContaining("dyers"),
    });
  });

  test("finds a route, or says why there is none", async () => {
    const { body } = await call("/api/route", { from: "Kingfisher Museum", to: at(5, 100), mode: "bike" });
    expect(body).toMatchObject({
      found: true,
      mode: "bike",
      attribution: expect.stringContaining("OpenStreetMap"),
    });
    expect(body.meters).toBeCloseTo(1000, -1);
    const none = await call("/api/route", { from: CENTER, to: at(20_000, 0) });
    expect(none).toMatchObject({ status: 200, body: { found: false, end: "to" } });
  });

  test("reports its packs", async () => {
    const status = await (await fetch(`${server.url}/api/status`)).json();
    expect(status).toMatchObject({ packs: [{ name: "alderford" }], model: false, waiting: 0 });
  });

  test.each([
    ["/api/ask", {}, '"question" is missing.'],
    ["/api/ask", [], "The body is not valid: expected object"],
    ["/api/ask", { question: " " }, '"question" must not be empty.'],
    ["/api/ask", { question: "a".repeat(1001) }, "1000 characters"],
    ["/api/ask", { question: "Hi", anchor: [1, 2] }, '"anchor"'],
    ["/api/ask", { question: "Hi", at: { lat: 91, lng: 0 } }, '"at.lat"'],
    ["/api/ask", { question: "Hi", now: "2026-02-30T10:00:00Z" }, '"now" must be'],
    ["/api/ask/stream", { question: "Hi", history: [7] }, '"history[0]"'],
    ["/api/route", { from: "Xqzvort", to: "Heron Bakery" }, 'cannot place "Xqzvort"'],
    ["/places/details", { osm_ids: Array(6).fill("N1") }, '"osm_ids"'],
  ])("names the fault in bad input to %s (%#)", async (path, input, message) => {
    const error = { code: "bad_request", message: expect.stringContaining(message) };
    expect(await call(path, input)).toEqual({ status: 400, body: { error } });
  });

  test("refuses what is not a JSON post to a known path", async () => {
    const replies = await Promise.all([
      post(server, "/api/ask", {}, { body: '{"question"' }),
      post(server, "/api/ask", {}, { headers: { "content-type": "text/plain" } }),
      post(server, "/api/ask", {}, { method: "PUT" }),
      post(server, "/api/nothing", {}),
    ]);
    expect(replies.map(({ status, body }) => `${status} ${body.error.code}`)).toEqual([
      "400 bad_request",
      "415 not_json",
      "405 wrong_method",
      "404 not_found",
    ]);
  });

  test("refuses a body over the limit, with or without a stated length", async () => {
    const body = JSON.stringify({ question: "a".repeat(1_000_001) });
    expect((await post(server, "/api/ask", {}, { body })).status).toBe(413);
    expect(
      (await post(server, "/api/ask", {}, { body: new Blob([body]).stream(), duplex: "half" })).status,
    ).toBe(413);
  });
});

describe("topoloop's API", () => {
  const init = { headers: { "X-API-Key": "anything" } };

  test("leads from a search to details, as the harness goes", async () => {
    const { body } = await call(
      "/places/search",
      { query: "Heron Bakery", ...CENTER, limit: 6, radius: 300 },
      init,
    );
    const [row] = body.results;
    expect(row).toMatchObject({
      osm_type: "node",
      name: "Heron Bakery",
      locality: "Alderford",
      distance_meters: 100,
    });
    const ref = `N${row.osm_id}`;
    expect((await call("/places/details", { osm_ids: [ref, "W999"] }, init)).body).toEqual({
      [ref]: {
        name: "Heron Bakery",
        formatted_address: expect.stringContaining("Mill Lane"),
        opening_hours: "Mo-Sa 07:00-15:00",
        blog_references: { blog_count: 1 },
      },
    });
  });

  test("takes the radius in kilometres, and null as missing", async () => {
    const names = async (radius: number | null) => {
      const { body } = await call("/places/search", {
        query: "pharmacy",
        ...CENTER,
        limit: null,
        radius,
        lang: "en",
      });
      return body.results.map(({ name }) => name);
    };
    expect(await names(0.5)).toEqual(["Dipper Pharmacy"]);
    expect(await names(null)).toEqual(["Dipper Pharmacy", "Wagtail Pharmacy"]);
  });

  test("lists the nearest places", async () => {
    const { body } = await call("/places/nearest", { ...at(10, -880), limit: 2 }, init);
    expect(body.results.map(({ name }) => name)).toEqual(["Kingfisher Museum", "Wagtail Pharmacy"]);
  });

  test("leads from a web search to its page", async () => {
    const [hit] = (await call("/web/search", { query: "cardamom buns Alderford", limit: 5 }, init)).body
      .results;
    expect(hit).toMatchObject({ page_url: PAGE, content: expect.stringContaining("cardamom") });
    expect((await call("/web/page", { url: hit.page_url }, init)).body.content).toMatch(
      /weaving[\s\S]*cardamom/,
    );
  });

  test("never fetches a page", async () => {
    const site = await mockServer((response) => response.end("Hello"));
    expect((await call("/web/page", { url: site.url }, init)).status).toBe(404);
    expect(site.requests).toEqual([]);
  });
});

test("gives each of 50 clients at once its own answers", async () => {
  const names = ["Kingfisher Museum", "Heron Bakery", "Wagtail Pharmacy", "Dipper Pharmacy", "Café Curlew"];
  const client = async (_: unknown, index: number) => {
    const [name, from] = [names[index % names.length], at(10, 1000 + index * 10)];
    const asked = await post(server, "/api/ask", { question: `Where is ${name}?` });
    const streamed = await send(server, "/api/ask/stream", { question: `Where is ${name}?` });
    const nearest = await post(server, "/places/nearest", { ...from, limit: 1 });
    expect(asked.body.pins[0].name).toBe(name);
    expect(await streamed.text()).toContain(`"name":"${name}"`);
    expect(nearest.body.results[0].distance_meters).toBe(100 + index * 10);
  };
  await Promise.all(Array.from({ length: 50 }, client));
});
