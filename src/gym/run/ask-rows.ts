import { join } from "node:path";
import type { Progress } from "../../base/progress.ts";
import type { Encoder } from "../../model/encoder.ts";
import { openContext } from "../../node/open.ts";
import type { BankRow } from "../bank.ts";
import { isBroken, readRollouts } from "../rollout.ts";
import type { Entrant } from "./entrants.ts";
import { appendLine, FILES, mendLines, writeLines } from "./folder.ts";
import { byPacks } from "./packs.ts";
import { Pool } from "./pool.ts";
import type { RunRecord } from "./record.ts";
import { rolloutOf } from "./rollout-row.ts";

export interface Asking {
  folder: string;
  record: RunRecord;
  entrant: Entrant;
  rows: BankRow[];
  encoder: Encoder | undefined;
}

/** Asks the rows that have no answer yet, saving each as it comes. Returns the backend's last failure, if any. */
export async function askRows(
  { folder, record, entrant, rows, encoder }: Asking,
  progress?: Progress,
): Promise<string | undefined> {
  const path = join(folder, FILES.rollouts);
  mendLines(path);
  const rollouts = await readRollouts(path);
  const resumed = rollouts.size > 0;
  const save = () =>
    writeLines(
      path,
      rows.flatMap(({ id }) => rollouts.get(String(id)) ?? []),
    );
  for (const [id, rollout] of rollouts) if (isBroken(rollout)) rollouts.delete(id);
  save();

  const waiting = rows.filter(({ id }) => !rollouts.has(String(id)));
  const pool = new Pool(record.settings.concurrency ?? 1);
  const tell = () => progress?.(`Asking ${record.name}`, rollouts.size, rows.length);
  tell();
  const player = await entrant.open();
  try {
    for (const [packs, members] of byPacks(waiting, record.settings)) {
      const context = { ...(await openContext(packs)), encoder };
      const ask = async (row: BankRow) => {
        const { question, anchor, now, history } = row;
        const started = performance.now();
        const played = await player.play({ question, anchor, now, history }, context);
        const rollout = rolloutOf(row, played, performance.now() - started, resumed);
        appendLine(path, rollout);
        rollouts.set(String(row.id), rollout);
        tell();
        return isBroken(rollout) ? rollout.error : undefined;
      };
      await pool.run(members, ask).finally(() => context.library.close());
    }
  } finally {
    await player.close?.();
  }
  save();
  return pool.lastFailure;
}
