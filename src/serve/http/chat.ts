import { randomUUID } from "node:crypto";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import type { Answer } from "../../answer/answer.ts";
import { situation } from "../inputs.ts";
import type { Workforce } from "../workforce.ts";
import { Answer as AnswerSchema } from "./api.ts";
import { ChatMessage, readMessages } from "./chat-messages.ts";
import { addEndpoint, eventStream } from "./endpoint.ts";
import { answerAsMarkdown } from "./markdown.ts";

// OpenAI's chat API, so that a chat client can use Godwit as its model.

const tags = ["OpenAI-compatible"];
const MODEL = "godwit";
const DIRECT_MODEL = "godwit-direct";

const ChatInput = z.looseObject({
  model: z
    .string()
    .nullish()
    .describe(`\`${DIRECT_MODEL}\` uses no language model. Any other name is \`${MODEL}\`.`),
  messages: z.array(ChatMessage).min(1),
  stream: z.boolean().nullish(),
  stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.literal(1, "must be 1, as a question has one answer").nullish(),
  response_format: z
    .looseObject({ type: z.literal("text", 'must be "text"; /api/ask gives JSON') })
    .nullish(),
  ...situation,
});
type ChatInput = z.infer<typeof ChatInput>;

const Message = z.looseObject({
  role: z.literal("assistant"),
  content: z.string().describe("Markdown, ending with the sources."),
  annotations: z.array(
    z.looseObject({
      type: z.literal("url_citation"),
      url_citation: z.looseObject({
        url: z.string(),
        title: z.string(),
        start_index: z.int(),
        end_index: z.int(),
      }),
    }),
  ),
});
const Usage = z.looseObject({ prompt_tokens: z.int(), completion_tokens: z.int(), total_tokens: z.int() });
const heading = { id: z.string(), created: z.int(), model: z.string() };

const Completion = z.looseObject({
  ...heading,
  object: z.literal("chat.completion"),
  choices: z.array(z.looseObject({ index: z.int(), message: Message, finish_reason: z.literal("stop") })),
  usage: Usage,
  godwit: AnswerSchema,
});

const Chunk = z.looseObject({
  ...heading,
  object: z.literal("chat.completion.chunk"),
  choices: z.array(
    z.looseObject({ index: z.int(), delta: Message.partial(), finish_reason: z.string().nullable() }),
  ),
  usage: Usage.optional(),
  godwit: AnswerSchema.optional(),
});

const Model = z.looseObject({
  id: z.string(),
  object: z.literal("model"),
  created: z.int(),
  owned_by: z.string(),
});

const unixTime = () => Math.floor(Date.now() / 1000);

function messageOf(answer: Answer) {
  const { content, citations } = answerAsMarkdown(answer);
  return { content, annotations: citations.map((url_citation) => ({ type: "url_citation", url_citation })) };
}

function usageOf({ agent }: Answer): z.infer<typeof Usage> {
  const { prompt = 0, completion = 0 } = agent?.tokens ?? {};
  return { prompt_tokens: prompt, completion_tokens: completion, total_tokens: prompt + completion };
}

async function complete(input: ChatInput, c: Context, workforce: Workforce): Promise<object> {
  const direct = input.model === DIRECT_MODEL;
  const asked = readMessages(input.messages);
  const ask = () =>
    workforce.ask(
      { ...asked, at: input.at ?? asked.at, now: input.now, direct },
      { signal: c.req.raw.signal },
    );
  const head = { id: `chatcmpl-${randomUUID()}`, created: unixTime(), model: direct ? DIRECT_MODEL : MODEL };
  if (!input.stream) {
    const answer = await ask();
    const message = { role: "assistant", ...messageOf(answer), refusal: null };
    const choices = [{ index: 0, message, logprobs: null, finish_reason: "stop" }];
    return { ...head, object: "chat.completion", choices, usage: usageOf(answer), godwit: answer };
  }
  const chunk = (delta: object, finish_reason: "stop" | null = null) => ({
    ...head,
    object: "chat.completion.chunk",
    choices: [{ index: 0, delta, logprobs: null, finish_reason }],
  });
  return eventStream(c, (send) => {
    send(chunk({ role: "assistant", content: "" }));
    // The text comes in one piece, because none of it may be shown before all of it is checked.
    return ask().then((answer) => {
      send(chunk(messageOf(answer)));
      send({ ...chunk({}, "stop"), godwit: answer });
      if (input.stream_options?.include_usage) send({ ...chunk({}), choices: [], usage: usageOf(answer) });
      send("[DONE]");
    });
  });
}

export function addChat(app: OpenAPIHono, workforce: Workforce): void {
  const created = unixTime();
  const models = [MODEL, DIRECT_MODEL].map((id) => ({ id, object: "model", created, owned_by: "godwit" }));
  addEndpoint(
    app,
    {
      path: "/v1/chat/completions",
      operationId: "createChatCompletion",
      summary: "Answer the last user message",
      description: "Sampling options, token limits and tools are ignored.",
      tags,
      input: ChatInput,
      result: Completion,
      events: Chunk,
    },
    (input, c) => complete(input, c, workforce),
  );
  addEndpoint(
    app,
    {
      path: "/v1/models",
      operationId: "listModels",
      summary: "The names to chat with",
      tags,
      result: z.looseObject({ object: z.literal("list"), data: z.array(Model) }),
    },
    // With no language model the two are the same, and a client's menu needs only one.
    () => ({ object: "list", data: workforce.hasModel ? models : models.slice(0, 1) }),
  );
  for (const model of models) {
    const about = { path: `/v1/models/${model.id}`, summary: `About ${model.id}`, tags, result: Model };
    addEndpoint(app, { ...about, operationId: `retrieve-${model.id}` }, () => model);
  }
}
