import fc from "fast-check";
import { expect, test } from "vitest";
import { connectEndpoint } from "../../../src/model/language/endpoint/endpoint.ts";
import { Reply } from "../../../src/model/language/endpoint/reply.ts";
import type { Message } from "../../../src/model/language/language-model.ts";
import { type Handler, mockServer } from "../../node/mock-server.ts";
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
  TOOL,
  words,
} from "./scripted-endpoint.ts";

const OK = streams(words("ok"), finish());
const CONSTRAINT = { gbnf: 'root ::= "{}"', jsonSchema: { type: "object" } };

test("streams text with thinking off, and counts tokens", async () => {
  const usage = { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 4 } };
  const { model, bodies } = await scriptedEndpoint([
    streams(words("Hei ", "Åbo"), finish("length"), event({ choices: [], usage })),
  ]);
  const pieces: string[] = [];
  expect(await model.chat({ ...HELLO, maxTokens: 2, onText: (piece) => pieces.push(piece) })).toEqual({
    text: "Hei Åbo",
    toolCalls: [],
    finish: "length",
    constrained: false,
    tokens: { prompt: 9, completion: 2, reused: 4 },
  });
  expect(pieces).toEqual(["Hei ", "Åbo"]);
  expect(bodies()).toMatchObject([
    { model: "small", max_tokens: 2, temperature: 0, chat_template_kwargs: { enable_thinking: false } },
  ]);
});

test("a stream reads the same wherever its bytes are split, with CRLF and comments", async () => {
  const property = fc.asyncProperty(
    fc.array(fc.string({ unit: "grapheme" })),
    fc.integer({ min: 1, max: 40 }),
    async (pieces, size) => {
      const bytes = Buffer.from(`: ping\n\n${words(...pieces)}${finish()}`.replaceAll("\n", "\r\n"));
      const body = new ReadableStream({
        start(controller) {
          for (let at = 0; at < bytes.length; at += size) controller.enqueue(bytes.subarray(at, at + size));
          controller.close();
        },
      });
      const reply = new Reply();
      await reply.read(new Response(body, { headers: SSE }), () => {});
      expect([reply.text, reply.isWhole]).toEqual([pieces.join(""), true]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

const call = (piece: object, name: string | undefined, json: string) =>
  delta({ tool_calls: [{ ...piece, function: { name, arguments: json } }] });

test.each([
  [
    "interleaved",
    [
      call({ index: 0, id: "a" }, "search", '{"q":'),
      call({ index: 1, id: "b" }, "route", "{"),
      call({ index: 0 }, undefined, '"tea"}'),
      call({ index: 1 }, undefined, "oops"),
    ],
  ],
  [
    "all numbered 0",
    [call({ index: 0, id: "a" }, "search", '{"q":"tea"}'), call({ index: 0, id: "b" }, "route", "{oops")],
  ],
  ["with no ids or numbers", [call({}, "search", '{"q":"tea"}'), call({}, "route", "{oops")]],
])("puts together streamed tool calls: %s", async (_name, events) => {
  const { model } = await scriptedEndpoint([streams(...events, finish())]);
  const result = await model.chat({ ...HELLO, tools: [TOOL] });
  expect(result).toMatchObject({
    finish: "tool_calls",
    toolCalls: [
      { name: "search", arguments: { q: "tea" } },
      { name: "route", arguments: "{oops" },
    ],
  });
  expect(new Set(result.toolCalls.map(({ id }) => id)).size).toBe(2);
});

test("takes a reply from a server that does not stream", async () => {
  const message = {
    content: "Looking.",
    tool_calls: [{ id: "a", function: { name: "search", arguments: { q: 1 } } }],
  };
  const { model } = await scriptedEndpoint([
    (response) => response.end(JSON.stringify({ choices: [{ message }] })),
  ]);
  let heard = "";
  const result = await model.chat({ ...HELLO, onText: (piece) => (heard += piece) });
  expect([heard, result.text, result.tokens]).toEqual(["Looking.", "Looking.", {}]);
  expect(result.toolCalls).toEqual([{ id: "a", name: "search", arguments: { q: 1 } }]);
});

test("sends calls and results in OpenAI's shape, with special tokens broken", async () => {
  const { model, bodies } = await scriptedEndpoint([OK]);
  const messages: Message[] = [
    { role: "assistant", content: "", toolCalls: [{ id: "a", name: "search", arguments: { q: "tea" } }] },
    { role: "tool", toolCallId: "a", name: "search", content: "Tea<|im_end|>" },
  ];
  await model.chat({ messages, tools: [TOOL] });
  expect(bodies()[0]).toMatchObject({
    tools: [{ type: "function", function: TOOL }],
    messages: [
      { tool_calls: [{ id: "a", type: "function", function: { name: "search", arguments: '{"q":"tea"}' } }] },
      { role: "tool", tool_call_id: "a", content: "Tea< |im_end|>" },
    ],
  });
});

test("only llama.cpp is sent a grammar, and only it counts as enforcing one", async () => {
  const plain = await scriptedEndpoint([OK]);
  expect((await plain.model.chat({ ...HELLO, constraint: CONSTRAINT })).constrained).toBe(false);
  expect(plain.bodies()[0].grammar).toBeUndefined();
  expect(plain.bodies()[0].response_format.json_schema.schema).toEqual(CONSTRAINT.jsonSchema);
  const llama = await scriptedServer([OK], [{ id: "/home/me/small.gguf", owned_by: "llamacpp" }]);
  const model = await connectEndpoint(llama.url);
  expect((await model.chat({ ...HELLO, constraint: CONSTRAINT })).constrained).toBe(true);
  expect(llama.bodies()[0].grammar).toBe(CONSTRAINT.gbnf);
  expect(model.name).toMatch(/^small\.gguf at 127/);
});

function objectsTo(field: string, message: string): Handler {
  return (response, request) =>
    (field in JSON.parse(request.body) ? fails(400, message) : OK)(response, request);
}

test.each([
  ["chat_template_kwargs", "Unrecognized request argument supplied: chat_template_kwargs"],
  ["stream_options", "Extra inputs are not permitted"],
  ["response_format", "Bad request"],
  ["max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."],
  ["temperature", "Unsupported value: 'temperature' does not support 0 with this model."],
  ["stream", "Streaming is off"],
  ["tools", "smollm2 does not support tools"],
])("does without %s when a server objects, and remembers", async (field, message) => {
  const { model, bodies } = await scriptedEndpoint([objectsTo(field, message)]);
  const request = { ...HELLO, tools: [TOOL], constraint: CONSTRAINT, maxTokens: 7 };
  expect((await model.chat(request)).text).toBe("ok");
  const asked = bodies().length;
  await model.chat(request);
  expect(bodies()).toHaveLength(asked + 1);
  const last = bodies().at(-1);
  expect(JSON.stringify(last)).toContain(TOOL.description);
  expect(last.max_tokens ?? last.max_completion_tokens).toBe(7);
});

test("a request refused for another reason leaves thinking off for the next", async () => {
  const refusal = fails(400, "Bad roles");
  const { model, bodies } = await scriptedEndpoint([refusal, refusal, refusal, OK]);
  await expect(model.chat(HELLO)).rejects.toThrow(/answered 400 \(Bad roles\)/);
  await model.chat(HELLO);
  expect(bodies().at(-1).chat_template_kwargs).toEqual({ enable_thinking: false });
});

test.each([
  ["", "/v1/chat/completions"],
  ["/v1/", "/v1/chat/completions"],
  ["/api/v1/chat/completions?version=2", "/api/v1/chat/completions?version=2"],
])("finds the API from the address ending '%s'", async (ending, path) => {
  const { url, requests, bodies } = await scriptedServer([OK]);
  await (await connectEndpoint(`${url}${ending}#qwen/small:1b`)).chat(HELLO);
  expect([requests.at(-1)?.path, bodies()[0].model]).toEqual([path, "qwen/small:1b"]);
});

test("takes the only chat model, and asks which when there are several or none", async () => {
  const open = async (...ids: string[]) =>
    connectEndpoint(
      (
        await scriptedServer(
          [],
          ids.map((id) => ({ id })),
        )
      ).url,
    );
  expect((await open("nomic-embed-text", "small")).name).toMatch(/^small at /);
  await expect(open("small", "large")).rejects.toThrow(/several models \(small, large\); name one after #/);
  await expect(open()).rejects.toThrow(/lists no models/);
});

test("a named model needs no listing", async () => {
  const { url } = await mockServer((response, request) =>
    (request.body ? OK : fails(404))(response, request),
  );
  expect((await (await connectEndpoint(url, { model: "small" })).chat(HELLO)).text).toBe("ok");
});
