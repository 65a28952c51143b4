import { parseTurn } from "../agent/finch/syntax.ts";
import type { Pin } from "../answer/answer.ts";
import type { Rollout } from "./rollout.ts";

/** A tool call and what it returned. */
export interface Exchange {
  type: "call";
  tool: string;
  arguments: unknown;
  result: string;
}

export type Step = Exchange | { type: "message"; role: string; text: string };

const TOOL_RESPONSE = /<tool_response>\s*([\s\S]*?)\s*<\/tool_response>/g;
const ECHO = /^(?:SEARCH RESULTS \(query: "[\s\S]*?", anchor: [^)]*\)|NEAREST PLACES \([^)]*\)):/;
const ERROR = /^(?:[a-z ]+ error:|Unknown tool |(?:Tool|Fetch) budget exhausted)/;
const PLACE_ROW = /^([NWR]-?\d+) \| (.*?) \|.*?(?:\((-?[\d.]+), (-?[\d.]+)\))?\s*$/gm;

export function parsed(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** A rollout's conversation, with each call beside its result, however the harness wrote them. */
export function stepsOf({ messages, trace, answerer }: Rollout): Step[] {
  const steps: Step[] = [];
  let waiting: { id?: string | null | undefined; exchange: Exchange }[] = [];
  const answer = (result: string, id?: string | null) => {
    const [call] = waiting.splice(Math.max(0, id ? waiting.findIndex((each) => each.id === id) : 0), 1);
    if (call) call.exchange.result = result;
    else steps.push({ type: "call", tool: "(unnamed)", arguments: {}, result });
  };
  const expect = (tool: string, values: unknown, id?: string | null) => {
    const exchange: Exchange = { type: "call", tool, arguments: parsed(values), result: "" };
    waiting.push({ id, exchange });
    steps.push(exchange);
  };
  for (const { role, content, tool_calls, tool_call_id } of messages) {
    const responses = role === "user" && waiting.length > 0 ? [...content.matchAll(TOOL_RESPONSE)] : [];
    if (role === "tool") answer(content, tool_call_id);
    else if (responses.length > 0) for (const [, text = ""] of responses) answer(text);
    else if (role !== "assistant" || answerer === "direct")
      steps.push({ type: "message", role, text: content });
    else {
      const { prose, calls } = parseTurn(content);
      waiting = [];
      if (prose) steps.push({ type: "message", role, text: prose });
      for (const call of tool_calls ?? []) expect(call.function.name, call.function.arguments, call.id);
      if (!tool_calls?.length) for (const call of calls) expect(call.name, call.arguments);
    }
  }
  if (messages.length > 0) return steps;
  return trace.map(({ tool, query, head }) => ({ type: "call", tool, arguments: { query }, result: head }));
}

export function exchangesOf(rollout: Rollout): Exchange[] {
  return stepsOf(rollout).filter((step) => step.type === "call");
}

export function isSearch({ tool }: { tool: string }): boolean {
  return ["search_places", "nearest_places", "web_search"].includes(tool);
}

/** What a tool found. Headers and errors repeat the model's own words, and so are no evidence. */
export function foundIn({ result }: Exchange): string {
  return ERROR.test(result) ? "" : result.replace(ECHO, "").trim();
}

/** The rows of a places search. Those of `nearest_places` have no position, and take that of its anchor. */
export function placesIn(exchange: Exchange): Pin[] {
  if (exchange.tool !== "search_places" && exchange.tool !== "nearest_places") return [];
  const anchor = Object(exchange.arguments);
  return Array.from(foundIn(exchange).matchAll(PLACE_ROW), ([, ref = "", name = "", lat, lng]) => ({
    ref,
    name,
    lat: Number(lat ?? anchor.lat) || 0,
    lng: Number(lng ?? anchor.lng) || 0,
    ...(lat === undefined && { approximate: true as const }),
  }));
}

/** The length and time of the route that has a handle. */
export function routeIn(exchanges: Exchange[], handle: string): { meters: number; seconds: number }[] {
  const found = exchanges.find(
    ({ tool, result }) => tool === "calculate_route" && result.startsWith(`[${handle}] `),
  );
  const { distance_meters: meters, duration_seconds: seconds } = Object(
    parsed(found?.result.slice(handle.length + 3)),
  );
  return typeof meters === "number" && typeof seconds === "number" ? [{ meters, seconds }] : [];
}
