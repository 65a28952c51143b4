import type { Protocol } from "../../src/agent/episode.ts";
import type { BankRow } from "../../src/gym/bank.ts";
import type { Environment } from "../../src/serve/environment/environment.ts";

export interface Observation {
  episode: string;
  done: boolean;
  messages: { role: string; content: string }[];
}

export type Result = Awaited<ReturnType<Environment["resultOf"]>>;

/** A scripted model's next turn. `results` are the harness's messages since the system prompt and any history. */
export type Policy = (row: BankRow, results: string[]) => string;

async function ask<Reply>(url: string, route: string, body: object): Promise<Reply> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${url}/env/${route}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
  return response.json();
}

/** Plays one episode over HTTP, as a trainer would. */
export async function play(url: string, row: BankRow, protocol: Protocol, policy: Policy): Promise<Result> {
  let seen = await ask<Observation>(url, "reset", { id: row.id, protocol });
  const question = seen.messages.length - 1;
  while (!seen.done) {
    const told = seen.messages.slice(question).filter(({ role }) => role !== "assistant");
    const text = policy(
      row,
      told.map(({ content }) => content),
    );
    seen = await ask<Observation>(url, "step", { episode: seen.episode, text });
  }
  return ask<Result>(url, "reward", { episode: seen.episode });
}
