import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { type EvalSettings, evaluate } from "../../src/gym/evaluate.ts";
import { type Entrant, type ModelSource, modelEntrant } from "../../src/gym/run/entrants.ts";
import { summaryOf } from "../../src/gym/run/run.ts";
import { chooseRows } from "../../src/gym/run/setting.ts";
import type { ChatRequest } from "../../src/model/language/language-model.ts";
import { SAMPLE_PACK, shippedFile } from "../../src/node/paths.ts";
import { call, final, scriptedModel, type Turn } from "../agent/scripted-model.ts";
import { mockServer } from "../node/mock-server.ts";

const place = (name: string, ref: string, lat: number, lng: number) => ({
  id: name.toLowerCase(),
  category: "name",
  question: `Where is ${name}?`,
  gold: { name, refs: [ref], lat, lng },
});
export const ATENEUM = place("Ateneum", "W8033120", 60.17002, 24.94407);
export const KIASMA = place("Kiasma", "W8042215", 60.17204, 24.93658);
export const ZETOR = place("Zetor", "N1369465701", 60.16926, 24.94082);
export const LOUVRE = place("Louvre", "R7515426", 48.8611, 2.338);

export const jsonLines = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
export const linesIn = (path: string) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The name that a "Where is…?" asks for. */
export const nameAsked = ({ messages }: Pick<ChatRequest, "messages">) =>
  /Where is (\w+)/.exec(messages.findLast(({ role }) => role === "user")?.content ?? "")?.[1] ?? "";

/** Searches for the name asked, and says `words` of the result at `rank`. */
export function finder(words = (name: string) => `That is ${name}.`, rank = 1) {
  return (request: Pick<ChatRequest, "messages">): string => {
    const result = request.messages.find(({ role }) => role === "tool");
    if (!result) return call("search_places", { query: nameAsked(request), lat: 60.17, lng: 24.94 });
    const [ref, name] = result.content.split("\n")[rank]?.split(" | ") ?? [];
    return name ? final(words(name), ref) : final("I could not find that place.");
  };
}

/** A model that takes every turn the same way. */
export function sourceOf(name: string, turn: Turn): ModelSource & { requests: ChatRequest[] } {
  const model = { ...scriptedModel(...Array(500).fill(turn)), name };
  return { identity: { name }, concurrency: 2, open: async () => model, requests: model.requests };
}

export function entrantOf(source: ModelSource, settings: Parameters<typeof modelEntrant>[1] = {}): Entrant {
  return modelEntrant(source, { protocol: "finch", assist: false, ...settings });
}

/** Evaluates on the sample pack, and gives each run with its summary and verdicts by the rules. */
export async function evaluated(entrants: Entrant[], given: EvalSettings, notice?: (text: string) => void) {
  const settings = { packs: [SAMPLE_PACK], quick: true, ...given };
  const runs = await evaluate(await chooseRows(settings), entrants, settings, { notice });
  return runs.map((run) => {
    const results = run.judges[0]?.results ?? [];
    return { ...run, summary: summaryOf(run, results), verdicts: results.map(({ verdict }) => verdict) };
  });
}

/** Starts the command. It is never waited for in step, since a test's server runs in the same process. */
export function godwit(...args: string[]) {
  const child = spawn(process.execPath, ["--import", "tsx", shippedFile("src/cli/main.ts"), ...args]);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return Object.assign(
    ended.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })),
    { child },
  );
}

/** An OpenAI-compatible server. A reply of undefined leaves the request hanging. */
export function served(reply: (body: ChatRequest & { model: string }) => string | undefined) {
  return mockServer((response, { method, body }) => {
    if (method === "GET") return response.end(JSON.stringify({ data: [{ id: "small" }, { id: "referee" }] }));
    const content = reply(JSON.parse(body));
    const usage = { prompt_tokens: 1000, completion_tokens: 50 };
    if (content !== undefined)
      response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }], usage }));
  });
}
