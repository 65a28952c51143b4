import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { checkAccess } from "../../src/serve/http/access.ts";
import { createApp } from "../../src/serve/http/app.ts";
import { townServer } from "./town.ts";

const KEY = "a-key-for-these-tests";
const SITE = "http://localhost:3000";
const server = townServer({ origins: [SITE] });

/** Unlike `fetch`, this can set Host. It always connects to the test's own server. */
async function statusWith(headers: Record<string, string>, path = "/api/status"): Promise<number> {
  const [response] = await once(get(server.url + path, { headers }), "response");
  response.resume();
  return response.statusCode;
}

/** The app as it would be on an open address, with nothing listening there. */
function openApp() {
  const app = createApp(server.workforce, {
    host: "0.0.0.0",
    key: KEY,
    hosts: ["Maps.example"],
    origins: [SITE],
  });
  return (path: string, headers = {}, method = "GET") =>
    app.request(path, { method, headers: { host: "192.0.2.7:4639", ...headers } });
}

test.each([
  ["localhost:4639", 200],
  ["127.0.0.1", 200],
  ["[::1]:4639", 200],
  ["other.example", 403],
  ["localhost.other.example", 403],
  ["127.0.0.1.other.example", 403],
  ["192.0.2.7", 403],
])("on loopback, Host %s gets %i", async (host, status) => {
  expect([await statusWith({ host }), await statusWith({ host }, "/")]).toEqual([status, status]);
});

test("only its own pages and allowed sites may call it", async () => {
  const origins = [server.url, SITE, "https://other.example", "http://localhost:3001", "null"];
  expect(await Promise.all(origins.map((origin) => statusWith({ origin })))).toEqual([
    200, 200, 403, 403, 403,
  ]);
});

test("an allowed site passes its preflight without the key, and can read an error", async () => {
  const asking = {
    origin: SITE,
    "access-control-request-method": "POST",
    "access-control-request-headers": "authorization",
  };
  const preflight = await openApp()("/api/ask", asking, "OPTIONS");
  expect([preflight.status, preflight.headers.get("access-control-allow-headers")]).toEqual([
    204,
    "authorization",
  ]);
  const refusal = await openApp()("/api/status", { origin: SITE });
  expect([refusal.status, refusal.headers.get("access-control-allow-origin")]).toEqual([401, SITE]);
});

test("with a key, every documented path needs it", async () => {
  const request = openApp();
  const { paths } = await (await request("/openapi.json")).json();
  expect(Object.keys(paths).length).toBeGreaterThan(10);
  for (const [path, methods] of Object.entries(paths))
    expect((await request(path, {}, Object.keys(methods)[0].toUpperCase())).status, path).toBe(401);
});

test.each([
  [{ authorization: `Bearer ${KEY}` }, 200],
  [{ "x-api-key": KEY }, 200],
  [{ "x-api-key": `${KEY}x` }, 401],
  [{ authorization: KEY }, 401],
  [{ "x-api-key": KEY, host: "maps.example", origin: "https://maps.example" }, 200],
  [{ "x-api-key": KEY, host: "other.example" }, 403],
])("on an open address, %j gets %i", async (headers, status) => {
  expect((await openApp()("/api/status", headers)).status).toBe(status);
});

test("any address but loopback, and any other name, needs a good key", () => {
  for (const host of ["127.0.0.1", "localhost", "::1"]) expect(() => checkAccess({ host })).not.toThrow();
  for (const host of ["0.0.0.0", "::", "", "192.0.2.7", "maps.example"])
    expect(() => checkAccess({ host })).toThrow(/needs a key; set GODWIT_SERVER_KEY/);
  expect(() => checkAccess({ host: "127.0.0.1", hosts: ["maps.example"] })).toThrow(/needs a key/);
  expect(() => checkAccess({ host: "0.0.0.0", key: "short" })).toThrow(/16 or more/);
});
