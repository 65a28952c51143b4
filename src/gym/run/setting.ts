import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { shippedFile } from "../../node/paths.ts";
import { type BankRow, readBank } from "../bank.ts";
import { digestOf } from "../digest.ts";
import { packsFor } from "./packs.ts";
import { describeGodwit, describePack, type PackChoice, RUN_FORMAT, type RunRecord } from "./record.ts";

/** Which questions are asked, and of which packs. */
export interface Setting extends PackChoice {
  bank: string;
  /** Only this region's rows are asked. */
  region?: string | undefined;
  /** Only this many rows are asked, from the top. */
  limit?: number | undefined;
  quick?: boolean | undefined;
}

/** Whether a name means the bank that ships. In a checkout it is also the name of a folder. */
export function isSampleBank(bank: string): boolean {
  return bank === "sample" && !statSync(bank, { throwIfNoEntry: false })?.isFile();
}

export async function chooseRows({ bank: path, region, limit }: Setting): Promise<BankRow[]> {
  const bank = await readBank(isSampleBank(path) ? shippedFile("banks/sample.jsonl") : path);
  const rows = bank.filter((row) => region === undefined || row.region === region);
  if (rows.length > 0) return rows.slice(0, limit);
  const regions = unique(bank.flatMap((row) => row.region ?? []));
  const known =
    regions.length > 0 ? `its regions are ${regions.slice(0, 20).join(", ")}` : "it names no regions";
  throw new GodwitError(`The bank has no rows in the region "${region}"; ${known}.`);
}

/** All that a record says of the questions, the packs and Godwit. A missing pack stops the run here. */
export async function describeSetting(settings: Setting, rows: BankRow[]) {
  const { bank, packs, packDir, region, limit, quick } = settings;
  const described: RunRecord["packs"] = [];
  for (const path of unique(rows.flatMap((row) => packsFor(row, settings))))
    described.push(await describePack(path));
  return {
    format: RUN_FORMAT,
    bank: {
      name: bank === "-" ? "standard input" : basename(bank),
      rows: rows.length,
      digest: digestOf(rows),
    },
    settings: {
      packs: packs?.map((path) => resolve(path)),
      packDir: packDir && resolve(packDir),
      region,
      limit,
      quick,
    },
    packs: described,
    godwit: await describeGodwit(),
    started: new Date().toISOString(),
    finished: null,
  };
}
