import { once } from "node:events";
import { createParser } from "eventsource-parser";
import OpenAI from "openai";
import { expect, onTestFinished, test, vi } from "vitest";
import { call, final } from "../agent/scripted-model.ts";
import { fails, finish, scriptedServer, streams, words } from "../model/language/scripted-endpoint.ts";
import type { Handler } from "../node/mock-server.ts";
import { CENTER, post, send, serveTown, townPack } from "./town.ts";

const pack = townPack();
const QUESTION = { question: "Where is Heron Bakery?", at: CENTER };
const says = (text: string) => streams(words(text), finish());

// One test, since the endpoint lasts for one and the workers are slow to start.
test("a model answers through the server", { timeout: 240_000 }, async () => {
  const script: Handler[] = [];
  const endpoint = await scriptedServer([(response, request) => script.shift()?.(response, request)]);
  const server = await serveTown(pack, { model: { spec: endpoint.url } });
  onTestFinished(() => server.close(0));
  const openai = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: "none", maxRetries: 0 });
  const messages = [{ role: "user" as const, content: QUESTION.question }];
  const [{ ref }] = (await post(server, "/api/search", { query: "Heron Bakery" })).body.places;
  const answers = (prose: string) =>
    script.push(says(call("search_places", { query: "Heron Bakery", ...CENTER })), says(final(prose, ref)));
  const stream = async () => {
    const events: object[] = [];
    const parser = createParser({
      onEvent: ({ event, data }) => events.push({ event, ...JSON.parse(data) }),
    });
    parser.feed(await (await send(server, "/api/ask/stream", QUESTION)).text());
    return events;
  };

  // Its calls are streamed, and then its checked answer.
  answers("Heron Bakery is a bakery in Alderford.");
  expect(await stream()).toMatchObject([
    { event: "call", tool: "search_places", arguments: { query: "Heron Bakery" } },
    { event: "result", tool: "search_places", status: "ok" },
    { event: "answer", text: expect.stringContaining("is a bakery in Alderford"), agent: { verified: true } },
  ]);

  // What it makes up is in no event.
  answers("Heron Bakery sells buns for €987.");
  const events = await stream();
  expect(events.at(-1)).toMatchObject({
    event: "answer",
    agent: { verified: false },
    notice: expect.any(String),
  });
  expect(JSON.stringify(events)).not.toContain("€987");

  // While it thinks, other requests are served. It is stopped when its client leaves.
  let abandoned: Promise<unknown> | undefined;
  script.push((response) => {
    abandoned = once(response, "close");
  });
  const leaving = new AbortController();
  const left = post(server, "/api/ask", QUESTION, { signal: leaving.signal }).catch(() => {});
  await vi.waitUntil(() => script.length === 0, { timeout: 30_000 });
  const direct = await openai.chat.completions.create({ model: "godwit-direct", messages });
  expect(direct.choices[0].message.content).toContain("Heron Bakery");
  leaving.abort();
  await Promise.all([left, abandoned]);

  // Its failure is the server's fault, on every path.
  script.push(...Array(3).fill(fails(401, "No such key")));
  expect(await post(server, "/api/ask", QUESTION)).toMatchObject({
    status: 502,
    body: { error: { code: "model_failed" } },
  });
  expect(await stream()).toMatchObject([{ event: "error", error: { code: "model_failed" } }]);
  const failing = openai.chat.completions.stream({ model: "godwit", messages });
  await expect(failing.finalChatCompletion()).rejects.toMatchObject({ code: "model_failed" });

  expect((await openai.models.list()).data.map(({ id }) => id)).toEqual(["godwit", "godwit-direct"]);
});
