import { basename, dirname, extname, join, resolve } from "node:path";
import { GodwitError } from "../../base/errors.ts";
import { bankLine } from "../bank.ts";
import { digestOf } from "../digest.ts";
import { readRollouts } from "../rollout.ts";
import { FILES, setAside, withLock, writeJson, writeLines } from "./folder.ts";
import { type RunRecord, readRecord } from "./record.ts";
import { chooseRows, describeSetting, type Setting } from "./setting.ts";

/** Makes a run's folder from rollouts that another harness wrote. Their file is left as it is. */
export async function importRun(
  path: string,
  settings: Setting & { output: string; name?: string | undefined },
): Promise<void> {
  const { output, bank } = settings;
  if (resolve(path) === resolve(output, FILES.rollouts))
    throw new GodwitError(`Judging into ${output} would replace ${path}; give -o another folder.`);
  const rollouts = await readRollouts(path);
  if (rollouts.size === 0) throw new GodwitError(`There are no rollouts in ${path}.`);
  const rows = await chooseRows(settings);
  const ids = new Set(rows.map(({ id }) => String(id)));
  const stray = [...rollouts.keys()].find((id) => !ids.has(id));
  if (stray !== undefined)
    throw new GodwitError(
      `${bank} has no row with the id ${JSON.stringify(stray)}; give the bank that ${path} was made from.`,
    );
  const asked = rows.filter(({ id }) => rollouts.has(String(id)));
  const stem = basename(path, extname(path));
  const name =
    settings.name ??
    (["rollouts", "-"].includes(stem) ? basename(stem === "-" ? output : dirname(resolve(path))) : stem);
  const [first] = rollouts.values();
  const setting = await describeSetting(settings, asked);
  const record: RunRecord = {
    name,
    answerer: { protocol: first?.answerer ?? "finch" },
    imported: digestOf([setting.bank.digest, ...rollouts.values()]),
    ...setting,
    finished: setting.started,
  };
  await withLock(output, async () => {
    // Importing the same again keeps what a model judge has done so far.
    if (readRecord(output)?.imported !== record.imported) setAside(output);
    writeLines(join(output, FILES.asked), asked.map(bankLine));
    writeLines(join(output, FILES.rollouts), [...rollouts.values()]);
    writeJson(join(output, FILES.record), record);
  });
}
