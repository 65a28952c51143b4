import { existsSync } from "node:fs";
import { join } from "node:path";
import { pinOf } from "../../src/answer/direct.ts";
import { type BankRow, readBank } from "../../src/gym/bank.ts";
import { isGold } from "../../src/gym/judge.ts";
import { openContext } from "../../src/node/open.ts";
import type { Place } from "../../src/pack/records.ts";
import type { Context } from "../../src/search/context.ts";
import { refsOf } from "../../src/search/merge.ts";

/** A training row, with the packs that it is asked against and its right place as they hold it. */
export interface Example {
  row: BankRow;
  context: Context;
  gold: Place | undefined;
}

/** Rows that a search by kind answers teach the ranker nothing. */
const MEASURED = /^(?:nearest|constraints)$/;

export function isRightPlace(place: Place, row: BankRow): boolean {
  const names = [place.name, ...(place.listings ?? []).map(({ name }) => name)].filter(
    (name) => name !== undefined,
  );
  const pin = pinOf(place);
  return (
    refsOf(place).some((ref) => isGold({ ...pin, ref }, row)) ||
    names.some((name) => isGold({ ...pin, name }, row))
  );
}

function goldOf(row: BankRow, { library }: Context): Place | undefined {
  const byRef = row.gold?.refs.map((ref) => library.place(ref)) ?? [];
  const nearby = (row.gold?.points ?? []).flatMap((point) =>
    library
      .shelves("places")
      .flatMap((shelf) => Array.from(shelf.nearest(point, 400), ({ record }) => record)),
  );
  return byRef.find(Boolean) ?? nearby.find((place) => isRightPlace(place, row));
}

/** Reads banks against a folder of packs: `<region>.godwit`, or `world.godwit` for rows with no region. */
export async function loadExamples(banks: string[], packFolder: string): Promise<Example[]> {
  const contexts = new Map<string, Context>();
  const examples: Example[] = [];
  for (const bank of banks) {
    for (const row of await readBank(bank)) {
      const path = join(packFolder, `${row.region ?? "world"}.godwit`);
      if (MEASURED.test(row.category) || !existsSync(path)) continue;
      const context = contexts.get(path) ?? (await openContext([path]));
      contexts.set(path, context);
      examples.push({ row, context, gold: goldOf(row, context) });
    }
  }
  return examples;
}
