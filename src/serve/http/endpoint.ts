import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { Context } from "hono";
import { type SSEMessage, streamSSE } from "hono/streaming";
import { z } from "zod";
import { clipped } from "../../answer/wording/phrases.ts";
import { Fault, faultOf, STATUSES } from "../faults.ts";

const ErrorReply = z
  .looseObject({
    error: z.looseObject({
      code: z.enum(Object.keys(STATUSES)),
      message: z.string().describe("One sentence, fit to show."),
    }),
  })
  .meta({ id: "Error" });

export interface Endpoint<Input> {
  path: string;
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  /** The JSON body. An endpoint with one is a POST, and any other a GET. */
  input?: z.ZodType<Input>;
  result?: z.ZodType;
  /** What the data of its server-sent events looks like. */
  events?: z.ZodType;
}

const KEEP_ALIVE_MS = 15_000;
const JSON_TYPE = "application/json";

function explain({ issues: [issue] }: z.ZodError): Fault {
  const field = issue?.path.length ? `"${z.core.toDotPath(issue.path)}"` : "The body";
  const message = issue?.message ?? "";
  const reason = message.replace(/^(?:Invalid|Too) \w+: /, "").replace(/^./, (first) => first.toLowerCase());
  const fault = message.endsWith("received undefined") ? "is missing" : `is not valid: ${reason}`;
  const sentence = `${field} ${reason.startsWith("must") ? reason : fault}`;
  return new Fault("bad_request", `${clipped(sentence, 300)}.`);
}

/** Adds a route whose schemas both validate its requests and describe it in the OpenAPI document. */
export function addEndpoint<Input>(
  app: OpenAPIHono,
  { input, result, events, ...about }: Endpoint<Input>,
  handle: (input: Input, c: Context) => object | Promise<object>,
): void {
  const content = {
    ...(result && { [JSON_TYPE]: { schema: result } }),
    ...(events && { "text/event-stream": { schema: events } }),
  };
  const method = input ? "post" : "get";
  const route: RouteConfig = {
    ...about,
    method,
    ...(input && { request: { body: { required: true, content: { [JSON_TYPE]: { schema: input } } } } }),
    responses: {
      200: { description: about.summary, content },
      default: { description: "Why there is no result.", content: { [JSON_TYPE]: { schema: ErrorReply } } },
    },
  };
  app.openAPIRegistry.registerPath(route);
  app.on(method, about.path, async (c) => {
    const reply = await handle((input && (await readBody(input, c))) as Input, c);
    return reply instanceof Response ? reply : c.json(reply);
  });
  app.all(about.path, (c) => {
    c.header("Allow", method.toUpperCase());
    throw new Fault("wrong_method", `${about.path} takes ${method.toUpperCase()} requests.`);
  });
}

async function readBody<Input>(schema: z.ZodType<Input>, c: Context): Promise<Input> {
  if (!c.req.header("content-type")?.toLowerCase().startsWith(JSON_TYPE))
    throw new Fault("not_json", `Send the body as JSON, with "Content-Type: ${JSON_TYPE}".`);
  const body = await c.req.json().catch(() => {
    throw new Fault("bad_request", "The body is not valid JSON.");
  });
  const { data, error } = schema.safeParse(body);
  if (error) throw explain(error);
  return data;
}

export type Send = (data: object | string, event?: string) => void;

/**
 * Replies with server-sent events. `work` starts first, so that what it throws at once is a plain error reply.
 * A later failure is the last event.
 */
export function eventStream(c: Context, work: (send: Send) => Promise<void>): Response {
  const early: SSEMessage[] = [];
  let write = (message: SSEMessage): unknown => early.push(message);
  const send: Send = (data, event) =>
    write({ data: typeof data === "string" ? data : JSON.stringify(data), event });
  const done = work(send).catch((error) => send({ error: faultOf(error) }, "error"));
  return streamSSE(c, async (stream) => {
    let written = Promise.resolve();
    write = (message) => {
      written = written.then(() => stream.writeSSE(message));
    };
    for (const message of early) write(message);
    // A model can be silent for longer than proxies and clients wait.
    const timer = setInterval(() => stream.write(": working\n\n"), KEEP_ALIVE_MS);
    await done;
    clearInterval(timer);
    await written;
  });
}
