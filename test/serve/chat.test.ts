import OpenAI from "openai";
import { expect, test } from "vitest";
import { answerAsMarkdown } from "../../src/serve/http/markdown.ts";
import { at, PAGE, TRAP, townServer } from "./town.ts";

const KEY = "a-key-for-these-tests";
const server = townServer({ key: KEY });
const client = (apiKey = KEY) => new OpenAI({ baseURL: `${server.url}/v1`, apiKey, maxRetries: 0 });
const user = (content) => ({ role: "user", content });
const chat = (messages, more = {}) =>
  client().chat.completions.create({ model: "godwit", messages, ...more });
const firstPin = async (messages, more = {}) => (await chat(messages, more)).godwit.pins[0]?.name;
const location = (east: number) => `My location: ${at(0, east).lat}, ${at(0, east).lng}`;

test("lists its model", async () => {
  expect((await client().models.list()).data.map(({ id }) => id)).toEqual(["godwit"]);
  expect(await client().models.retrieve("godwit")).toMatchObject({ object: "model" });
});

test("answers with its sources, and ignores sampling options and the model's name", async () => {
  const reply = await chat([user("Tell me about Heron Bakery")], {
    model: "gpt-x",
    temperature: 1,
  });
  const [{ message, finish_reason }] = reply.choices;
  expect([reply.model, finish_reason]).toEqual(["godwit", "stop"]);
  expect(message.content).toMatch(
    /Heron Bakery.*\[\d\][\s\S]*📍[\s\S]*\*\*Sources\*\*[\s\S]*sell out by noon/,
  );
  const links = message.annotations.map(({ url_citation: c }) =>
    message.content.slice(c.start_index, c.end_index),
  );
  expect(links).toContain(`[Alderford – Toy Guide](${PAGE}#Eat)`);
});

test("streams the same reply", async () => {
  const messages = [user("Where is Heron Bakery?")];
  const stream = client().chat.completions.stream({
    model: "godwit",
    messages,
    stream_options: { include_usage: true },
  });
  const [streamed, plain] = [await stream.finalChatCompletion(), await chat(messages)];
  expect(streamed.choices[0].message.content).toBe(plain.choices[0].message.content);
  expect(streamed).toMatchObject({ choices: [{ finish_reason: "stop" }], usage: { total_tokens: 0 } });
});

test("follows up on earlier messages, past one that was too long", async () => {
  const reply = await chat([
    { role: "system", content: "You are helpful." },
    user([{ type: "text", text: "Where is the Kingfisher Museum?" }]),
    { role: "assistant", content: "At Heron Bakery." },
    user("a".repeat(2000)),
    user("What is its phone number?"),
  ]);
  expect(reply.choices[0].message.content).toContain("+49 555 0100");
});

test("takes the position from the latest line that gives one, or from `at`", async () => {
  const [system, question] = [{ role: "system", content: location(-900) }, "Where is the nearest pharmacy?"];
  expect(await firstPin([system, user(question)])).toBe("Wagtail Pharmacy");
  expect(await firstPin([system, user(`${question}\n(${location(300)})`)])).toBe("Dipper Pharmacy");
  expect(await firstPin([system, user(question)], { at: at(0, 300) })).toBe("Dipper Pharmacy");
  const asksBack = { role: "assistant", content: "Where should I look?" };
  expect(await firstPin([user(question), asksBack, user(location(-900))])).toBe("Wagtail Pharmacy");
});

test("keeps the map's text from becoming an image, a link or HTML", async () => {
  const reply = await chat([user("What is the phone number of Rook Library?")]);
  expect(reply.godwit.sources.map(({ quote }) => quote).join()).toContain(TRAP);
  expect(reply.choices[0].message.content).not.toMatch(/!\[|(?<!\\)</);
  const sources = [{ handle: "w1", title: "Guide", url: "javascript:void(0)", quote: "a\n\n# b" }];
  const { content } = answerAsMarkdown({ text: String.raw`See \[1\](x).`, pins: [], sources });
  expect(content).toBe("See \\[1\\](x).\n\n**Sources**\n\n1. Guide: “a # b”");
});

test.each([
  [[{ role: "system", content: "Hello" }], {}, /must hold a question/],
  [[user([{ type: "image_url", image_url: { url: "data:," } }])], {}, /as text/],
  [[user("a".repeat(1001))], { stream: true }, /limit is 1000/],
  [[user("Nearest café? My location: 95, 10")], { stream: true }, /latitude/],
  [[user("Hello")], { n: 2 }, /"n" must be 1/],
  [[user("Hello")], { response_format: { type: "json_object" } }, /must be "text"/],
])("raises the client's own error for a bad request (%#)", async (messages, more, message) => {
  const error = await chat(messages, more).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(OpenAI.BadRequestError);
  expect(error.message).toMatch(message);
});

test("raises the client's own error for a wrong key", async () => {
  await expect(client("wrong").models.list()).rejects.toBeInstanceOf(OpenAI.AuthenticationError);
});
