import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { addTo, sortedBy } from "../../base/collections.ts";
import { type ConvertOptions, checkRequest, convertModel } from "../../node/models/convert.ts";
import type { Precision } from "../../node/models/precisions.ts";
import { compareRuns } from "../compare.ts";
import { digestOf } from "../digest.ts";
import { duration, estimateText, megabytes, whole } from "../formats.ts";
import { aligned, cell, differenceText } from "../report.ts";
import { type Run, summaryOf } from "../run/run.ts";
import type { Paired } from "../statistics.ts";
import type { Result, Scores } from "../summary.ts";

export const DEFAULT_RUNGS: Precision[] = ["bf16", "q8_0", "q6_k", "q4_k_m"];

export interface Rung {
  precision: string;
  bytes: number;
  scores: Scores;
  /** This rung's share of right rows minus the top rung's. */
  change: Paired | null;
}

/** One checkpoint under one protocol, the largest file first. */
export interface Ladder {
  checkpoint: string;
  protocol: string;
  rungs: Rung[];
}

/** Tells a checkpoint from a later one that was saved in the same folder. */
function stampOf(source: string): string {
  if (!statSync(source, { throwIfNoEntry: false })?.isDirectory()) return digestOf(source);
  const files = readdirSync(source)
    .sort()
    .map((name) => ({ name, stats: statSync(join(source, name)) }));
  return digestOf(
    files.filter(({ stats }) => stats.isFile()).map(({ name, stats }) => [name, stats.size, stats.mtimeMs]),
  );
}

/** Makes the checkpoint's file at each precision under `output`, unless it is already there. */
export async function convertRungs(
  source: string,
  precisions: Precision[],
  options: Omit<ConvertOptions, "precision"> & { output: string },
) {
  const checkpoint = basename(resolve(source));
  const rungs = precisions.map((precision) => ({
    ladder: { checkpoint, precision },
    path: join(options.output, "models", stampOf(source), `${checkpoint.toLowerCase()}-${precision}.gguf`),
  }));
  const conversions = rungs
    .filter(({ path }) => !existsSync(path))
    .map(({ ladder, path }) => ({ ...options, precision: ladder.precision, output: path }));
  for (const conversion of conversions) checkRequest(source, conversion);
  for (const conversion of conversions) await convertModel(source, conversion);
  return rungs;
}

export function laddersOf(runs: { run: Run; results: Result[] }[]): Ladder[] {
  const groups = new Map<string, typeof runs>();
  for (const each of runs) {
    const { ladder, answerer } = each.run.record;
    if (ladder) addTo(groups, JSON.stringify([ladder.checkpoint, answerer.protocol]), each);
  }
  return Array.from(groups, ([key, members]) => {
    const [checkpoint, protocol] = JSON.parse(key);
    const steps = members.map(({ run, results }) => ({
      name: run.record.ladder?.precision ?? "",
      bytes: run.record.answerer.model?.bytes ?? 0,
      scores: summaryOf(run, results).overall,
      results,
    }));
    const rungs = sortedBy(steps, ({ bytes }) => -bytes).map((step, index, [top = step]) => ({
      precision: step.name,
      bytes: step.bytes,
      scores: step.scores,
      change: index > 0 ? (compareRuns([step, top])[0]?.correct ?? null) : null,
    }));
    return { checkpoint, protocol, rungs };
  });
}

export function ladderText({ rungs }: Ladder): string {
  return aligned([
    ["precision", "right", "change", "calls", "size", "tokens/s", "median time"],
    ...rungs.map(({ precision, bytes, scores, change }) => [
      precision,
      cell(scores.right),
      differenceText(change),
      scores.calls?.value.toFixed(2) ?? "-",
      megabytes(bytes),
      scores.tokensPerSecond === null ? "-" : whole(scores.tokensPerSecond),
      estimateText(scores.latency, duration),
    ]),
  ]);
}
