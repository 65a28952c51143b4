import { inspect } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectEndpoint } from "../../../src/model/language/endpoint/endpoint.ts";
import { PassingFailure } from "../../../src/model/language/endpoint/failures.ts";
import { DEFAULT_PATIENCE, withRetries } from "../../../src/model/language/endpoint/retry.ts";
import { ModelError } from "../../../src/model/language/language-model.ts";
import { cutAfter, type Handler, mockServer } from "../../node/mock-server.ts";
import {
  delta,
  event,
  fails,
  finish,
  HELLO,
  SSE,
  scriptedEndpoint,
  scriptedServer,
  streams,
  words,
} from "./scripted-endpoint.ts";

const WHOLE = streams(words("Try ", "Heron ", "Bakery."), finish());
const KEY = "sk-made/up+0123456789";
const cut: Handler = (response) => cutAfter(response.writeHead(200, SSE), words("Try ", "Her"));
const hangs: Handler = (response) => response.writeHead(200, SSE).write(words("Try "));

test.each<[string, Handler]>([
  ["429", fails(429, "Slow down", { "retry-after": "0" })],
  ["503", fails(503, "Loading model")],
  ["a connection dropped at once", (response) => response.destroy()],
  ["a connection cut mid-reply", cut],
  ["a stream that just ends", (response) => response.writeHead(200, SSE).end(words("Try "))],
  [
    "an error inside the stream",
    streams(words("Try "), event({ error: { message: "Upstream", code: 502 } })),
  ],
])("retries after %s without doubling text", async (_name, failure) => {
  const { model, bodies } = await scriptedEndpoint([failure, failure, WHOLE]);
  let heard = "";
  const { text } = await model.chat({ ...HELLO, onText: (piece) => (heard += piece) });
  expect([text, heard, bodies().length]).toEqual(["Try Heron Bakery.", "Try Heron Bakery.", 3]);
});

test("a retry in other words is returned whole, and never spliced onto the first", async () => {
  const { model } = await scriptedEndpoint([cut, streams(words("Go to ", "the park."), finish())]);
  let heard = "";
  const { text } = await model.chat({ ...HELLO, onText: (piece) => (heard += piece) });
  expect([text, heard]).toEqual(["Go to the park.", "Try Her"]);
});

test("waits as long as the server asks, and otherwise longer each time", async () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const times: number[] = [];
  const attempt = async () => {
    if (times.push(Date.now()) < 4) throw new PassingFailure("Busy.", times.length === 1 ? 7000 : undefined);
  };
  await Promise.all([withRetries(attempt, DEFAULT_PATIENCE), vi.runAllTimersAsync()]);
  const [asked, second = 0, third = 0] = times.slice(1).map((time, i) => time - (times[i] ?? 0));
  expect([asked, second >= 1000, third > second]).toEqual([7000, true, true]);
});

test.each<[string, Handler, string, number]>([
  ["endless 500s", fails(500), "unavailable", 5],
  ["an hour's Retry-After", fails(429, "", { "retry-after": "3600" }), "unavailable", 1],
  [
    "Retry-After as a far date",
    fails(429, "", { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }),
    "unavailable",
    1,
  ],
  ["a stream with no reply in it", streams(), "unavailable", 5],
  ["a bad key", fails(401), "refused", 1],
  ["an unknown model", fails(404), "refused", 1],
  ["a filtered reply", streams(finish("content_filter")), "refused", 1],
  ["a long prompt", fails(400, "This model's maximum context length is 2048 tokens"), "context", 1],
  ["a web page", (response) => response.end("<html>Log in</html>"), "bad-reply", 1],
  ["a garbled event", streams(words("Try"), "data: {\n\n", finish()), "bad-reply", 1],
  ["nothing but thinking", streams(delta({ reasoning_content: "Hmm" }), finish("length")), "bad-reply", 1],
])("%s is a typed error, not an empty answer", async (_name, handler, fault, requests) => {
  const { model, bodies } = await scriptedEndpoint([handler]);
  const error = await model.chat(HELLO).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ModelError);
  expect([error.fault, bodies().length]).toEqual([fault, requests]);
});

test("says so when the server has stopped", async () => {
  const { url, close } = await scriptedServer([]);
  await close();
  await expect(connectEndpoint(url)).rejects.toThrow(/Could not reach .* server is running/);
});

test("keep-alives do not put off the first token's time-out", async () => {
  const idles: Handler = (response) => {
    response.writeHead(200, SSE);
    const timer = setInterval(() => response.write(`: ping\n\n${delta({ role: "assistant" })}`), 10);
    response.on("close", () => clearInterval(timer));
  };
  const { model } = await scriptedEndpoint([idles], { model: "small", firstTokenMs: 200 });
  await expect(model.chat(HELLO)).rejects.toThrow(/wrote nothing for 0.2 s/);
});

test("silence mid-reply is a time-out, but not once the reply is finished", async () => {
  const lingers: Handler = (response) => response.writeHead(200, SSE).write(words("ok") + finish());
  const { model } = await scriptedEndpoint([hangs, lingers], { silenceMs: 100 });
  await expect(model.chat(HELLO)).rejects.toMatchObject({ fault: "timeout" });
  expect((await model.chat(HELLO)).text).toBe("ok");
});

test("an abort, or a fault in the listener, ends the call with its own reason and no retry", async () => {
  const { model, bodies } = await scriptedEndpoint([hangs]);
  const [stop, reason] = [new AbortController(), new Error("Enough")];
  await expect(model.chat({ ...HELLO, signal: stop.signal, onText: () => stop.abort(reason) })).rejects.toBe(
    reason,
  );
  const onText = () => {
    throw reason;
  };
  await expect(model.chat({ ...HELLO, onText })).rejects.toBe(reason);
  expect(bodies()).toHaveLength(2);
});

test("the question does not follow a redirect", async () => {
  const elsewhere = await mockServer(WHOLE);
  const { model } = await scriptedEndpoint([fails(307, "", { location: elsewhere.url })], { apiKey: KEY });
  await expect(model.chat(HELLO)).rejects.toThrow(/307; give the address that it redirects to/);
  expect(elsewhere.requests).toEqual([]);
});

test.each([
  ["given as an option", (url: string) => url, KEY, `Bearer ${KEY}`],
  [
    "as a password",
    (url: string) => url.replace("//", `//me:${encodeURIComponent(KEY)}@`),
    undefined,
    `Basic ${btoa(`me:${KEY}`)}`,
  ],
  ["in the query", (url: string) => `${url}/v1?key=${encodeURIComponent(KEY)}`, undefined, undefined],
])("a key %s is sent, and hidden when the server repeats it", async (_name, address, apiKey, header) => {
  const echo: Handler = (response, request) =>
    fails(401, `${KEY} ${request.path} ${request.headers.authorization}`)(response, request);
  const call = delta({
    tool_calls: [{ id: KEY, function: { name: "search", arguments: `{"q":"${KEY}"}` } }],
  });
  const says = streams(words("Your key is ", ...KEY, "!"), call, finish());
  const { url, requests } = await scriptedServer([echo, says], [{ id: `tuned-${KEY}` }]);
  const model = await connectEndpoint(address(url), { apiKey });
  const error = await model.chat(HELLO).catch((thrown) => thrown);
  let heard = "";
  const result = await model.chat({ ...HELLO, onText: (piece) => (heard += piece) });
  expect(requests.at(-1)?.headers.authorization).toBe(header);
  expect([error.fault, heard]).toEqual(["refused", "Your key is [hidden]!"]);
  expect(inspect([model, error, result], { depth: null })).not.toMatch(/0123456789|Basic \w/);
});

test("a malformed key or address is refused without being repeated", async () => {
  const { url } = await scriptedServer([]);
  await expect(connectEndpoint(url, { apiKey: `${KEY}\nmore` })).rejects.toThrow(
    /^The API key holds characters that no key has\.$/,
  );
  await expect(connectEndpoint("http://me:0123456789@")).rejects.toThrow(
    /^The model's address is not valid[^@]*$/,
  );
});
