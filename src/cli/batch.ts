import { once } from "node:events";
import { GodwitError } from "../base/errors.ts";
import { readJsonLines } from "../node/json-lines.ts";

const PROGRESS_EVERY_MS = 5_000;

function idOf(row: unknown): { id?: unknown } {
  return typeof row === "object" && row !== null && "id" in row ? { id: row.id } : {};
}

/** Writes one JSON line for each line read, in order. A bad row costs only its own line. */
export async function runBatch(
  path: string,
  handle: (row: unknown) => Promise<object> | object,
): Promise<void> {
  let [done, reported] = [0, Date.now()];
  for await (const entry of readJsonLines(path)) {
    let result: object;
    if ("error" in entry) result = { id: null, error: entry.error };
    else {
      try {
        result = { ...idOf(entry.value), ...(await handle(entry.value)) };
      } catch (error) {
        const reason =
          error instanceof GodwitError ? error.message : `Godwit failed on this row: ${String(error)}`;
        result = { id: null, ...idOf(entry.value), error: `Line ${entry.line}: ${reason}` };
      }
    }
    if (!process.stdout.write(`${JSON.stringify(result)}\n`)) await once(process.stdout, "drain");
    done++;
    if (Date.now() - reported < PROGRESS_EVERY_MS) continue;
    console.error(`${done} rows done`);
    reported = Date.now();
  }
  if (done === 0) console.error(`There are no rows in ${path === "-" ? "standard input" : path}.`);
}
