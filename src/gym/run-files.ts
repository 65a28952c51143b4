import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isGold } from "./judge.ts";
import { missesText } from "./report.ts";
import type { Result, Summary } from "./summary.ts";

// Rows keep Finch's shapes, so that its tools read them. What only an agent has stays empty.

const MAX_FINAL_CHARACTERS = 4000;
const JUDGE_VERSION = "rules-1";

function rolloutRow({ row, rollout, verdict }: Result) {
  const { answer, ms } = rollout;
  const sources = answer?.sources ?? [];
  const cited = sources.flatMap(({ handle, url, title }) =>
    url ? [[handle, { url, title, site: URL.parse(url)?.hostname ?? "" }]] : [],
  );
  const goldPinned = answer?.pins.some((pin) => isGold(pin, row)) ?? false;
  return {
    id: row.id,
    category: row.category,
    difficulty: row.difficulty ?? null,
    final: answer?.text.slice(0, MAX_FINAL_CHARACTERS) ?? "",
    messages: [
      ...[...(row.history ?? []), row.question].map((content) => ({ role: "user", content })),
      ...(answer ? [{ role: "assistant", content: answer.text }] : []),
    ],
    n_tools: 0,
    tools: [],
    asks: answer?.status === "clarify" ? 1 : 0,
    protocol: answer ? "ok" : "no_answer",
    capped: false,
    map_nudged: false,
    contract: null,
    turn2: null,
    resumed: false,
    infra_errors: answer ? 0 : 1,
    compute_handles: sources.filter(({ url }) => url === null).map(({ handle }) => handle),
    correct: null,
    judge_reason: null,
    usage: { prompt: 0, completion: 0 },
    handles: Object.fromEntries(cited),
    trace: [],
    mech: {
      anchor_first_km: null,
      anchor_min_km: null,
      gold_surfaced: goldPinned || verdict.goldRank !== undefined,
      gold_detailed: goldPinned,
      gold_named: goldPinned,
      q_repeat: null,
      query_at_gold: null,
    },
    ms,
    ...(answer ? { answer } : { error: rollout.error }),
  };
}

function verdictRow({ row, rollout: { answer }, verdict }: Result) {
  return {
    id: row.id,
    pass: 0,
    correct: verdict.right,
    reason: verdict.cause ?? "right",
    votes: verdict.right ? "1/1" : "0/1",
    judge_version: JUDGE_VERSION,
    ...(answer && {
      judge_error: false,
      gradable: true,
      primary_ref: answer.pins[0]?.ref ?? null,
      unsupported: verdict.unsupported,
    }),
    mech: {
      refs_ok: null,
      bad_refs: [],
      cites_gold: answer?.pins.some((pin) => isGold(pin, row)) ?? false,
      distances: [],
      flagged: !verdict.grounded,
      prose_before_first_call_chars: 0,
      compile_fail: false,
      memory_first: false,
      spatial: null,
    },
    first_pin: verdict.firstPin,
    gold_rank: verdict.goldRank ?? null,
    grounded: verdict.grounded,
    untrue_quotes: verdict.untrueQuotes,
  };
}

/** Writes a finished run into a folder that exists. `run` records what was run, and how. */
export function writeRunFiles(folder: string, run: object, results: Result[], summary: Summary): void {
  const lines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  const pretty = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  const files = {
    "rollouts.jsonl": lines(results.map(rolloutRow)),
    "verdicts.jsonl": lines(results.map(verdictRow)),
    "misses.md": missesText(results),
    "summary.json": pretty(summary),
    "run.json": pretty(run),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}
