import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { AskInput, DetailsInput, GuidesInput, RouteInput, SearchInput } from "../inputs.ts";
import type { Progress } from "../jobs.ts";
import { AnswerResult, DetailsResult, GuidesResult, RouteResult, SearchResult } from "../results.ts";
import { VERSION } from "../version.ts";
import type { Workforce } from "../workforce.ts";
import { addEndpoint, eventStream } from "./endpoint.ts";

const tags = ["Godwit"];

export const Answer = AnswerResult.meta({ id: "Answer" });
const Ask = AskInput.extend({
  direct: z.boolean().optional().describe("Answers without the server's language model, if it has one."),
});

const AskEvent = z.union([
  z
    .looseObject({ tool: z.string(), arguments: z.unknown() })
    .describe("Event `call`: the model uses a tool."),
  z.looseObject({ tool: z.string(), status: z.string(), found: z.int() }).describe("Event `result`."),
  Answer,
]);

const Status = z.looseObject({
  version: z.string(),
  packs: z.array(
    z.looseObject({
      name: z.string(),
      built: z.string(),
      sources: z.array(
        z.looseObject({
          kind: z.string(),
          name: z.string(),
          credit: z.string(),
          license: z.string(),
          date: z.string().optional(),
        }),
      ),
    }),
  ),
  model: z.boolean().describe("Whether a language model answers."),
  waiting: z.int().describe("Requests that wait for a worker."),
});

/** Godwit's own API, under `/api`. */
export function addApi(app: OpenAPIHono, workforce: Workforce): void {
  const { direct: pool, defaults } = workforce;
  addEndpoint(
    app,
    { path: "/api/ask", operationId: "ask", summary: "Answer a question", tags, input: Ask, result: Answer },
    (input, c) => workforce.ask(input, { signal: c.req.raw.signal }),
  );
  addEndpoint(
    app,
    {
      path: "/api/ask/stream",
      operationId: "askStream",
      summary: "Answer a question, with progress",
      description:
        "Any number of `call` and `result` events, then one `answer` or `error`. Skip other events.",
      tags,
      input: Ask,
      events: AskEvent,
    },
    (input, c) =>
      eventStream(c, (send) => {
        const onProgress = ({ type, ...data }: Progress) => send(data, type);
        const answering = workforce.ask(input, { signal: c.req.raw.signal, onProgress });
        return answering.then((answer) => send(answer, "answer"));
      }),
  );
  addEndpoint(
    app,
    {
      path: "/api/search",
      operationId: "search",
      summary: "Find places by name, kind or description",
      tags,
      input: SearchInput,
      result: SearchResult,
    },
    (input, c) => pool.run("search", { at: defaults.at, ...input }, { signal: c.req.raw.signal }),
  );
  addEndpoint(
    app,
    {
      path: "/api/details",
      operationId: "details",
      summary: "All that the packs say about some places",
      tags,
      input: DetailsInput,
      result: DetailsResult,
    },
    (input, c) => pool.run("details", input, { signal: c.req.raw.signal }),
  );
  addEndpoint(
    app,
    {
      path: "/api/guides",
      operationId: "guides",
      summary: "Search the travel guides",
      tags,
      input: GuidesInput,
      result: GuidesResult,
    },
    (input, c) => pool.run("guides", { near: defaults.at, ...input }, { signal: c.req.raw.signal }),
  );
  addEndpoint(
    app,
    {
      path: "/api/route",
      operationId: "route",
      summary: "Find a way on foot, by bicycle or by car",
      tags,
      input: RouteInput,
      result: RouteResult,
    },
    (input, c) => pool.run("route", { at: defaults.at, ...input }, { signal: c.req.raw.signal }),
  );
  addEndpoint(
    app,
    {
      path: "/api/status",
      operationId: "status",
      summary: "The version, packs and load",
      tags,
      result: Status,
    },
    () => ({
      version: VERSION,
      packs: workforce.packs,
      model: workforce.hasModel,
      waiting: workforce.waiting,
    }),
  );
}
