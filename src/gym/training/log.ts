import { createReadStream, existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { addTo } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { parseJsonLines } from "../../node/json-lines.ts";

export const LOGS = { rounds: "rounds.jsonl", episodes: "episodes.jsonl" };
const FORMAT = 1;
const NEWLINE = 10;

const name = z.union([z.string(), z.number()]).transform(String);
const ROUND = z.object({ round: name, eval: z.string(), change: z.string().nullish() });
const EPISODE = z.object({
  round: name,
  step: z.int().nonnegative(),
  slot: z.int().nonnegative(),
  id: name,
  reward: z.number().min(0).max(1).nullable(),
  shape: z.string().nullish(),
  gates: z.array(z.string()).nullish(),
  capped: z.boolean().nullish(),
  harness: z.string().nullish(),
});

export type LoggedEpisode = z.infer<typeof EPISODE>;

export interface LoggedStep {
  round: string;
  step: number;
  episodes: LoggedEpisode[];
}

/** A training folder, read. Each round's `eval` is a whole path. */
export interface TrainingLog {
  name: string;
  rounds: z.infer<typeof ROUND>[];
  /** In the order in which they were trained. */
  steps: LoggedStep[];
}

/** The latest line for each key. A bad line with no end is one that the trainer is still writing. */
async function readLog<Line>(path: string, schema: z.ZodType<Line>, keyOf: (line: Line) => unknown) {
  const lines = new Map<string, Line>();
  let ended = 0;
  async function* bytes() {
    for await (const chunk of existsSync(path) ? createReadStream(path) : []) {
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) ended++;
      yield chunk;
    }
  }
  for await (const entry of parseJsonLines(bytes(), path)) {
    if ("error" in entry && entry.line > ended && ended > 0) break;
    if ("error" in entry) throw new GodwitError(`In ${path}: ${entry.error}`);
    if (Object(entry.value).format > FORMAT)
      throw new GodwitError(`${path} has a format that is newer than this Godwit; update it.`);
    const { data, error } = schema.safeParse(entry.value);
    if (error) {
      const field = error.issues[0]?.path[0]?.toString();
      const fault = field ? `has a missing or bad "${field}"` : "is not a JSON object";
      throw new GodwitError(`Line ${entry.line} of ${path} ${fault}.`);
    }
    lines.set(JSON.stringify(keyOf(data)), data);
  }
  return [...lines.values()];
}

function stepsOf(episodes: LoggedEpisode[]): LoggedStep[] {
  const rounds = new Map<string, Map<number, LoggedEpisode[]>>();
  for (const episode of episodes) {
    const steps = rounds.get(episode.round) ?? new Map();
    addTo(steps, episode.step, episode);
    rounds.set(episode.round, steps);
  }
  return [...rounds].flatMap(([round, steps]) =>
    Array.from(steps, ([step, episodes]) => ({ round, step, episodes })).sort((a, b) => a.step - b.step),
  );
}

export async function readTrainingLog(folder: string): Promise<TrainingLog> {
  const rounds = await readLog(join(folder, LOGS.rounds), ROUND, ({ round }) => round);
  const episodes = await readLog(join(folder, LOGS.episodes), EPISODE, (each) => [
    each.round,
    each.step,
    each.slot,
  ]);
  if (rounds.length + episodes.length === 0)
    throw new GodwitError(`${folder} has no rounds or episodes yet; wait for the trainer's first.`);
  return {
    name: basename(folder),
    rounds: rounds.map((round) => ({ ...round, eval: resolve(folder, round.eval) })),
    steps: stepsOf(episodes),
  };
}
