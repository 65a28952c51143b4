import { join } from "node:path";
import { addTo } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { BankRow } from "../bank.ts";
import type { PackChoice } from "./record.ts";

export function packsFor({ id, region }: BankRow, { packs = [], packDir }: PackChoice): string[] {
  if (packDir === undefined) return packs;
  if (region) return [join(packDir, `${region}.godwit`), ...packs];
  if (packs.length > 0) return packs;
  throw new GodwitError(
    `Row ${JSON.stringify(id)} names no region to pick from --pack-dir; add a "region", or give --pack.`,
  );
}

/** Rows by the packs that they are asked against, so that one set need be open at a time. */
export function byPacks(rows: BankRow[], choice: PackChoice): [packs: string[], rows: BankRow[]][] {
  const groups = new Map<string, BankRow[]>();
  for (const row of rows) addTo(groups, JSON.stringify(packsFor(row, choice)), row);
  return Array.from(groups, ([key, members]) => [JSON.parse(key), members]);
}
