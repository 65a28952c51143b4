import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { ModelError } from "../../model/language/language-model.ts";
import { openContext } from "../../node/open.ts";
import { compareJudges } from "../compare.ts";
import { digestOf, sha256Of, slugOf } from "../digest.ts";
import { type Attempt, judge } from "../judge.ts";
import { missesText } from "../report.ts";
import { isBroken } from "../rollout.ts";
import type { ModelSource } from "../run/entrants.ts";
import { appendLine, FILES, mendLines, withLock, writeJson, writeLines, writeWhole } from "../run/folder.ts";
import { byPacks } from "../run/packs.ts";
import { Pool } from "../run/pool.ts";
import { type PackChoice, readRecord } from "../run/record.ts";
import { type Run, readRun, readUnjudged, resultsOf, summaryOf } from "../run/run.ts";
import type { Result } from "../summary.ts";
import { readVerdicts, withoutScore } from "../verdict.ts";
import { attemptOf } from "./attempt.ts";
import { holdsGold } from "./coverage.ts";
import { caseOf, judgeWith } from "./model-judge.ts";
import { quoteChecker } from "./quotes.ts";
import { CORRECTNESS, GROUNDING, SECOND_LOOK } from "./rubrics.ts";

type Case = Result & { attempt: Attempt };

/** `failure` is a backend's last, when it left rows to retry. */
export type Judged = Run & { failure?: string | undefined };

export interface Judging extends PackChoice {
  /** Models that judge as well as the rules. */
  judges?: ModelSource[] | undefined;
  concurrency?: number | undefined;
  /** Asks the models again about cases that they have judged. */
  fresh?: boolean | undefined;
}

/** Judges every rollout by the rules, and writes the verdicts, the summary and the misses. */
async function judgeByRules(run: Run, choice: PackChoice, progress?: Progress): Promise<Case[]> {
  const { folder, rows, rollouts } = run;
  const cases = new Map<unknown, Case>();
  for (const [packs, members] of byPacks(rows, choice)) {
    // The judge reads the packs for itself, and takes nothing on the answerer's word.
    const context = await openContext(packs);
    try {
      const isTrue = quoteChecker(context.library);
      for (const row of members) {
        const rollout = rollouts.get(String(row.id));
        if (!rollout) continue;
        const attempt = attemptOf(row, rollout, context, isTrue);
        const in_packs = packs.length === 0 || holdsGold(row, context.library);
        const scored = { ...judge(row, attempt, rollout.error), in_packs };
        const failure = rollout.error ?? "A tool's backend failed during this rollout.";
        const verdict = isBroken(rollout) ? withoutScore(scored, "backend error", failure) : scored;
        cases.set(row, { row, rollout, verdict, attempt });
        progress?.("Judging", cases.size, rollouts.size);
      }
    } finally {
      context.library.close();
    }
  }
  const results = rows.flatMap((row) => cases.get(row) ?? []);
  writeLines(
    join(folder, FILES.verdicts),
    results.map(({ verdict }) => verdict),
  );
  writeWhole(join(folder, FILES.misses), missesText(results));
  writeJson(join(folder, FILES.summary), summaryOf(run, results));
  return results;
}

/** Asks a model about the cases that it has not judged yet. Returns its last failure, if it had one. */
async function judgeByModel(
  run: Run,
  cases: Case[],
  source: ModelSource,
  options: Judging,
  progress?: Progress,
) {
  const { name } = source.identity;
  const path = join(run.folder, `verdicts-${slugOf(name)}.jsonl`);
  if (options.fresh) rmSync(path, { force: true });
  mendLines(path);
  const verdicts = await readVerdicts(path);
  const save = () =>
    writeLines(
      path,
      resultsOf(run, verdicts).map(({ verdict }) => verdict),
    );
  const digestFor = ({ row, attempt, verdict }: Case) =>
    digestOf([source.identity, CORRECTNESS, GROUNDING, SECOND_LOOK, caseOf(row, attempt, verdict), verdict]);
  const waiting = cases.filter((each) => {
    const earlier = verdicts.get(String(each.row.id));
    return !earlier || earlier.judge_error || earlier.case !== digestFor(each);
  });
  for (const { row } of waiting) verdicts.delete(String(row.id));
  save();

  const model = await source.open();
  const pool = new Pool(options.concurrency ?? source.concurrency);
  const ask = async (each: Case) => {
    const { row, attempt, verdict: rules } = each;
    const given = rules.judge_error
      ? rules
      : await judgeWith(model, row, attempt, rules).catch((error) => {
          if (!(error instanceof ModelError)) throw error;
          return withoutScore(rules, "judge error", error.message);
        });
    const verdict = { ...given, judge: name, case: digestFor(each) };
    appendLine(path, verdict);
    verdicts.set(String(row.id), verdict);
    progress?.(`Judging by ${name}`, verdicts.size, cases.length);
    return verdict.judge_error && !rules.judge_error ? verdict.detail : undefined;
  };
  await pool.run(waiting, ask).finally(() => model.close?.());
  save();
  writeJson(join(run.folder, `summary-${slugOf(name)}.json`), summaryOf(run, resultsOf(run, verdicts)));
  return pool.lastFailure;
}

/** A true quote would look untrue in a pack that has been rebuilt since. */
export async function ownPacks({ record }: Run): Promise<PackChoice> {
  for (const { path, sha256 } of record.packs) {
    if (!existsSync(path) || (await sha256Of(path)) !== sha256)
      throw new GodwitError(
        `The pack that this run used is no longer at ${path}; name the packs to judge by with --pack or --pack-dir.`,
      );
  }
  return record.settings;
}

/** Judges the run in a folder whose lock is held, against its own packs unless others are given. */
export async function judgeHeld(folder: string, options: Judging, progress?: Progress): Promise<Judged> {
  // A killed command may have left half a line.
  const journals = readdirSync(folder).filter((name) => /^verdicts-.+\.jsonl$/.test(name));
  for (const name of [...journals, ...(readRecord(folder)?.finished ? [] : [FILES.rollouts])])
    mendLines(join(folder, name));
  const run = await readUnjudged(folder);
  const choice = options.packs || options.packDir ? options : await ownPacks(run);
  const cases = await judgeByRules(run, choice, progress);
  let failure: string | undefined;
  for (const source of options.judges ?? [])
    failure = (await judgeByModel(run, cases, source, options, progress)) ?? failure;
  const judged = await readRun(folder);
  if (judged.judges.length > 1) writeJson(join(folder, FILES.agreement), compareJudges(judged.judges));
  return { ...judged, failure };
}

export function judgeRun(folder: string, options: Judging, progress?: Progress): Promise<Judged> {
  return withLock(folder, () => judgeHeld(folder, options, progress));
}
