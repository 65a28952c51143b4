import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { GodwitError } from "../base/errors.ts";
import type { Progress } from "../base/progress.ts";
import { loadEncoder } from "../node/open.ts";
import { defaultPackPaths } from "../node/packs.ts";
import { SAMPLE_PACK } from "../node/paths.ts";
import { type BankRow, bankLine } from "./bank.ts";
import { distinctNames, slugOf } from "./digest.ts";
import { type Judged, type Judging, judgeHeld } from "./judges/judge-run.ts";
import { type Prices, priceOf } from "./prices.ts";
import { type Asking, askRows } from "./run/ask-rows.ts";
import type { Entrant } from "./run/entrants.ts";
import { FILES, setAside, withLock, writeJson, writeLines } from "./run/folder.ts";
import { differences, type RunRecord, readRecord } from "./run/record.ts";
import { describeSetting, isSampleBank, type Setting } from "./run/setting.ts";

export interface EvalSettings extends Setting, Pick<Judging, "judges" | "concurrency"> {
  /** The folder for the run's files. With several entrants, each gets a folder inside it. */
  output: string;
  /** Sets an unfinished run aside instead of going on with it. */
  fresh?: boolean | undefined;
  prices?: Prices | undefined;
}

interface Listeners {
  progress?: Progress | undefined;
  notice?: ((text: string) => void) | undefined;
}

/** The unfinished run to go on with. Answers given under other conditions are never mixed with new ones. */
function resumable({ folder, record }: Asking, notice?: Listeners["notice"]): RunRecord | undefined {
  const earlier = readRecord(folder);
  const hasAnswers = statSync(join(folder, FILES.rollouts), { throwIfNoEntry: false })?.size;
  if (!earlier || earlier.finished || !hasAnswers) return undefined;
  const changes = differences(earlier, record).join(" and ");
  if (!changes) return earlier;
  // A model's answers cost time or money, so only the user gives them up.
  if (earlier.answerer.model)
    throw new GodwitError(
      `${folder} holds an unfinished run with ${changes}; repeat that run's command, use another folder, or add --fresh to start again.`,
    );
  notice?.(`Starting again, since the unfinished run in ${folder} had ${changes}.`);
  return undefined;
}

function isDone({ folder, record }: Asking): boolean {
  const earlier = readRecord(folder);
  return !!earlier?.finished && differences(earlier, record).length === 0;
}

/** Brings one entrant's run to its end, from wherever it stands. */
async function complete(
  plan: Asking,
  { judges, concurrency }: EvalSettings,
  { progress, notice }: Listeners,
): Promise<Judged> {
  const { folder, rows } = plan;
  const judging = { ...plan.record.settings, judges, concurrency };
  if (isDone(plan)) {
    notice?.(`Keeping the finished run of ${plan.record.name}; --fresh would ask again.`);
    return judgeHeld(folder, judging, progress);
  }
  const earlier = resumable(plan, notice);
  if (earlier) notice?.(`Going on with the unfinished run in ${folder}.`);
  else setAside(folder);
  const record = { ...plan.record, started: earlier?.started ?? new Date().toISOString() };
  for (const name of [FILES.verdicts, FILES.summary, FILES.misses])
    rmSync(join(folder, name), { force: true });
  writeLines(join(folder, FILES.asked), rows.map(bankLine));
  writeJson(join(folder, FILES.record), record);
  const askingFailure = await askRows(plan, progress);
  const judged = await judgeHeld(folder, judging, progress);
  const failure = askingFailure ?? judged.failure;
  if (!failure) record.finished = new Date().toISOString();
  writeJson(join(folder, FILES.record), record);
  return { ...judged, record, failure };
}

/** Has each entrant answer the rows, and judges its answers. A killed evaluation goes on where it stopped. */
export async function evaluate(
  rows: BankRow[],
  entrants: Entrant[],
  given: EvalSettings,
  listeners: Listeners = {},
): Promise<Judged[]> {
  const { output, fresh, prices = new Map() } = given;
  const isChosen = given.packs?.length || given.packDir !== undefined;
  const settings = isChosen
    ? given
    : { ...given, packs: isSampleBank(given.bank) ? [SAMPLE_PACK] : defaultPackPaths() };
  const setting = await describeSetting(settings, rows);
  const encoder = settings.quick ? undefined : await loadEncoder(listeners.notice);
  const names = distinctNames(entrants.map(({ name }) => name));
  const plans = entrants.map((entrant, index): Asking => {
    const name = names[index] as string;
    const record: RunRecord = {
      name,
      answerer: { ...entrant.answerer, encoder: encoder !== undefined },
      ladder: entrant.ladder,
      ...setting,
      settings: { ...setting.settings, concurrency: settings.concurrency ?? entrant.concurrency },
    };
    const folder = entrants.length > 1 ? join(output, slugOf(name)) : output;
    return { entrant, record: { ...record, price: priceOf(record, prices) }, folder, rows, encoder };
  });
  const holding = <T>({ folder }: Asking, work: () => Promise<T>) =>
    folder === output ? work() : withLock(folder, work);

  return withLock(output, async () => {
    // When all had finished, the user wants new answers; otherwise, the rest of them.
    const isAfresh = fresh || plans.every(isDone);
    for (const plan of plans) {
      if (isAfresh) await holding(plan, async () => setAside(plan.folder));
      // A refusal should come now, not after eight other models have run.
      else resumable(plan);
    }
    const runs: Judged[] = [];
    for (const plan of plans) runs.push(await holding(plan, () => complete(plan, settings, listeners)));
    return runs;
  });
}
