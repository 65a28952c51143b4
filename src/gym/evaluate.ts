import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { GodwitError } from "../base/errors.ts";
import type { Progress } from "../base/progress.ts";
import { loadEncoder } from "../node/open.ts";
import { defaultPackPaths } from "../node/packs.ts";
import { SAMPLE_PACK } from "../node/paths.ts";
import { type BankRow, bankLine } from "./bank.ts";
import { distinctNames, slugOf } from "./digest.ts";
import { judgeByRules } from "./judges/judge-run.ts";
import { type Prices, priceOf } from "./prices.ts";
import { askRows } from "./run/ask-rows.ts";
import type { Entrant } from "./run/entrants.ts";
import { FILES, setAside, withLock, writeJson, writeLines } from "./run/folder.ts";
import { differences, type RunRecord, readRecord } from "./run/record.ts";
import { type Run, readRun, readUnjudged } from "./run/run.ts";
import { describeSetting, isSampleBank, type Setting } from "./run/setting.ts";

export interface EvalSettings extends Setting {
  /** The folder for the run's files. With several entrants, each gets a folder inside it. */
  output: string;
  concurrency?: number | undefined;
  /** Sets an unfinished run aside instead of going on with it. */
  fresh?: boolean | undefined;
  prices?: Prices | undefined;
}

export interface Listeners {
  progress?: Progress | undefined;
  notice?: ((text: string) => void) | undefined;
}

/** `failure` is the backend's last, when it left rows to retry. */
export type Evaluated = Run & { failure?: string | undefined };

/** The unfinished run to go on with. Answers given under other conditions are never mixed with new ones. */
function resumable(folder: string, record: RunRecord, notice: Listeners["notice"]): RunRecord | undefined {
  const earlier = readRecord(folder);
  if (
    !earlier ||
    earlier.finished ||
    !statSync(join(folder, FILES.rollouts), { throwIfNoEntry: false })?.size
  )
    return undefined;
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

/** Has each entrant answer a bank, and judges it by the rules. A killed evaluation goes on where it stopped. */
export async function evaluate(
  rows: BankRow[],
  entrants: Entrant[],
  given: EvalSettings,
  { progress, notice }: Listeners = {},
): Promise<Evaluated[]> {
  const settings =
    given.packs?.length || given.packDir !== undefined
      ? given
      : { ...given, packs: isSampleBank(given.bank) ? [SAMPLE_PACK] : defaultPackPaths() };
  const setting = await describeSetting(settings, rows);
  const encoder = settings.quick ? undefined : await loadEncoder(notice);
  const names = distinctNames(entrants.map(({ name }) => name));
  const plans = entrants.map((entrant, index) => {
    const name = names[index] as string;
    const record: RunRecord = {
      name,
      answerer: { ...entrant.answerer, encoder: encoder !== undefined },
      ladder: entrant.ladder,
      ...setting,
      settings: { ...setting.settings, concurrency: settings.concurrency ?? entrant.concurrency },
    };
    record.price = priceOf(record, settings.prices ?? new Map());
    const folder = entrants.length > 1 ? join(settings.output, slugOf(name)) : settings.output;
    return { entrant, record, folder, rows, encoder };
  });
  const isDone = ({ folder, record }: (typeof plans)[number]) => {
    const earlier = readRecord(folder);
    return !!earlier?.finished && differences(earlier, record).length === 0;
  };
  if (!settings.fresh) for (const { folder, record } of plans) resumable(folder, record, undefined);

  return withLock(settings.output, async () => {
    // When all had finished, the user wants new answers; otherwise, the rest of them.
    if (settings.fresh || plans.every(isDone))
      for (const { folder } of plans.filter(({ folder }) => readRecord(folder))) setAside(folder);
    const runs: Evaluated[] = [];
    for (const plan of plans) {
      const { folder, record } = plan;
      const work = async (): Promise<Evaluated> => {
        if (isDone(plan)) {
          notice?.(`Keeping the finished run of ${record.name}; --fresh would ask again.`);
          return readRun(folder);
        }
        const earlier = resumable(folder, record, notice);
        if (earlier) notice?.(`Going on with the unfinished run in ${folder}.`);
        else setAside(folder);
        record.started = earlier?.started ?? new Date().toISOString();
        for (const name of [FILES.verdicts, FILES.summary, FILES.misses])
          rmSync(join(folder, name), { force: true });
        writeLines(join(folder, FILES.asked), rows.map(bankLine));
        writeJson(join(folder, FILES.record), record);
        const failure = await askRows(plan, progress);
        await judgeByRules(await readUnjudged(folder), record.settings, progress);
        if (!failure)
          writeJson(join(folder, FILES.record), { ...record, finished: new Date().toISOString() });
        return { ...(await readRun(folder)), failure };
      };
      runs.push(await (folder === settings.output ? work() : withLock(folder, work)));
    }
    return runs;
  });
}
