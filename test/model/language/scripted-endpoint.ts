import { connectEndpoint, type EndpointOptions } from "../../../src/model/language/endpoint/endpoint.ts";
import type { ChatRequest } from "../../../src/model/language/language-model.ts";
import { type Handler, mockServer } from "../../node/mock-server.ts";

export const HELLO: ChatRequest = { messages: [{ role: "user", content: "Hello" }] };
export const SSE = { "content-type": "text/event-stream" };
export const TOOL = { name: "search", description: "Finds places.", parameters: { type: "object" } };

export const event = (chunk: object) => `data: ${JSON.stringify(chunk)}\n\n`;
export const delta = (piece: object) => event({ choices: [{ delta: piece }] });
export const words = (...pieces: string[]) => pieces.map((content) => delta({ content })).join("");
export const finish = (reason = "stop") => event({ choices: [{ delta: {}, finish_reason: reason }] });

export function streams(...events: string[]): Handler {
  return (response) => response.writeHead(200, SSE).end(`${events.join("")}data: [DONE]\n\n`);
}

export function fails(status: number, message = "", headers = {}): Handler {
  return (response) => response.writeHead(status, headers).end(JSON.stringify({ error: { message } }));
}

/** A server that takes each chat request with the next handler, and stays on the last. */
export async function scriptedServer(turns: Handler[], models: object[] = [{ id: "small" }]) {
  let turn = 0;
  const server = await mockServer((response, request) =>
    request.method === "GET"
      ? response.end(JSON.stringify({ data: models }))
      : turns[Math.min(turn++, turns.length - 1)]?.(response, request),
  );
  const bodies = () => server.requests.filter(({ body }) => body).map(({ body }) => JSON.parse(body));
  return { ...server, bodies };
}

export async function scriptedEndpoint(turns: Handler[], options: EndpointOptions = {}) {
  const server = await scriptedServer(turns);
  return { ...server, model: await connectEndpoint(server.url, { backoffMs: 1, ...options }) };
}
