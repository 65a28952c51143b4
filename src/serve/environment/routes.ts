import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { PROTOCOLS } from "../../agent/episode.ts";
import { DEFAULT_MAX_TOKENS } from "../../model/language/language-model.ts";
import { toOpenAiMessage, toOpenAiTool } from "../../model/language/openai-format.ts";
import { Fault } from "../faults.ts";
import { addEndpoint } from "../http/endpoint.ts";
import { guardedApp } from "../http/guarded.ts";
import { type Listening, type RunningServer, serveWith } from "../server.ts";
import { Environment, type EnvironmentOptions } from "./environment.ts";
import { type EpisodeState, readToken, writeToken } from "./token.ts";

const ARGUMENTS = z.record(z.string(), z.unknown());

/** Arguments that are no JSON object stay as text: that is the model's mistake, and its tool will say so. */
function argumentsOf(given: unknown): Record<string, unknown> | string {
  const text = typeof given === "string" ? given : JSON.stringify(given ?? {});
  try {
    return ARGUMENTS.parse(JSON.parse(text));
  } catch {
    return text;
  }
}

const RESET = z.object({
  id: z.union([z.string(), z.number()]).transform(String),
  protocol: z.enum(PROTOCOLS),
});
const REWARD = z.object({ episode: z.string() });
const STEP = REWARD.extend({
  text: z.string().nullable(),
  tool_calls: z
    .array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) }))
    .nullish(),
  truncated: z.boolean().nullish(),
});

async function observe(environment: Environment, state: EpisodeState) {
  const { request, graded } = await environment.positionOf(state);
  const { tools, constraint, maxTokens = DEFAULT_MAX_TOKENS } = request;
  const messages = request.messages.map((message) => toOpenAiMessage(message, JSON.stringify));
  const lastTurn = messages.findLastIndex(({ role }) => role === "assistant");
  return {
    episode: writeToken({ ...state, done: !!graded, dropped: graded?.score.dropped ?? undefined }),
    done: !!graded,
    messages,
    added: state.moves.length > 0 ? messages.slice(lastTurn + 1) : [],
    tools: tools?.map(toOpenAiTool) ?? null,
    constraint: constraint ? { gbnf: constraint.gbnf, json_schema: constraint.jsonSchema } : null,
    max_tokens: maxTokens,
  };
}

function step(environment: Environment, { episode, text, tool_calls, truncated }: z.infer<typeof STEP>) {
  const state = readToken(episode);
  if (state.done) throw new Fault("bad_request", "This episode is over; ask /env/reward for its result.");
  const toolCalls = (tool_calls ?? []).map(({ function: { name, arguments: given } }) => ({
    id: "",
    name,
    arguments: argumentsOf(given),
  }));
  state.moves.push({ text: text ?? "", toolCalls, finish: truncated ? "length" : "stop" });
  return observe(environment, state);
}

function createApp(environment: Environment, listening: Listening): OpenAPIHono {
  const app = guardedApp(listening, ["/env"]);
  const route = (name: string, summary: string) => ({
    path: `/env/${name}`,
    operationId: name,
    summary,
    tags: [],
  });
  addEndpoint(app, route("tasks", "The rows that can be played"), () => ({
    harness: environment.harness,
    tasks: Array.from(environment.rows, ([id, { category, question }]) => ({ id, category, question })),
  }));
  addEndpoint(app, { ...route("reset", "Starts an episode"), input: RESET }, ({ id, protocol }) =>
    observe(environment, environment.start(id, protocol)),
  );
  addEndpoint(app, { ...route("step", "Takes a model's turn"), input: STEP }, (move) =>
    step(environment, move),
  );
  addEndpoint(app, { ...route("reward", "Scores an episode"), input: REWARD }, ({ episode }) =>
    environment.resultOf(readToken(episode)),
  );
  app.notFound(() => {
    throw new Fault("not_found", "The paths are /env/tasks, /env/reset, /env/step and /env/reward.");
  });
  return app;
}

export function startEnvironment(
  options: EnvironmentOptions & Listening,
): Promise<RunningServer<Environment>> {
  return serveWith(
    options,
    () => new Environment(options),
    (environment) => createApp(environment, options),
  );
}
