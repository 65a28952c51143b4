import { basename } from "node:path";
import { addTo } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import { distance } from "../geo/point.ts";
import { shippedFile } from "../node/paths.ts";
import { nameKey } from "../text/words.ts";
import { type BankRow, readBank } from "./bank.ts";
import { NAME_METERS } from "./judge.ts";
import { isSampleBank } from "./run/setting.ts";

// Keeps evaluation rows out of training. Whatever trains, or writes what is trained on, asks here first.

const FOR_MEASURING =
  /(?:^|[^a-z])(?:test(?:ing)?|dev|eval(?:uation)?|val(?:id(?:ation)?)?|h[eo]ld[-_ ]?out)(?:[^a-z]|$)/i;

type Asked = Pick<BankRow, "question" | "history" | "anchor" | "gold" | "split">;

const wordingOf = ({ history = [], question }: Asked) => [...history, question].map(nameKey).join(" ");

/** The same words are another question when they are asked elsewhere, or have another answer. */
function isElsewhere(a: Asked, b: Asked): boolean {
  if (a.gold?.refs.some((ref) => b.gold?.refs.includes(ref))) return false;
  const [these = [], those = []] = [a, b].map(({ anchor, gold }) => (anchor ? [anchor] : gold?.points));
  const gaps = these.flatMap((point) => those.map((other) => distance(point, other)));
  return gaps.length > 0 && gaps.every((gap) => gap > NAME_METERS);
}

const sampleOr = (bank: string) => (isSampleBank(bank) ? shippedFile("banks/sample.jsonl") : bank);

/** The rows that must never be trained on: the sample bank's, and those of any banks that the user names. */
export class HeldOut {
  readonly #rows = new Map<string, { row: BankRow; bank: string }[]>();

  static async read(banks: string[] = []): Promise<HeldOut> {
    const heldOut = new HeldOut();
    const add = async (path: string, bank: string) => {
      for (const row of await readBank(path)) addTo(heldOut.#rows, wordingOf(row), { row, bank });
    };
    await add(shippedFile("banks/sample.jsonl"), "the sample bank");
    for (const bank of banks) await add(sampleOr(bank), bank);
    return heldOut;
  }

  /** The held-out bank that has this question, under whatever id. */
  bankWith(asked: Asked): string | undefined {
    return this.#rows.get(wordingOf(asked))?.find(({ row }) => !isElsewhere(row, asked))?.bank;
  }

  /** Throws unless every row of a bank may be trained on. `bank` is its path or its file's name. */
  refuse(rows: BankRow[], bank: string): void {
    if (FOR_MEASURING.test(basename(bank)))
      throw new GodwitError(
        `The name of ${bank} marks it as an evaluation bank, which must not be trained on; write another with "godwit questions --split train".`,
      );
    for (const row of rows) {
      const holder = this.bankWith(row);
      const reason = FOR_MEASURING.test(row.split ?? "")
        ? `is in the ${row.split} split`
        : holder && `is also in ${holder}`;
      if (reason)
        throw new GodwitError(
          `Row ${JSON.stringify(row.id)} of ${bank} ${reason}, and evaluation rows must not be trained on; remove such rows, or write a bank with "godwit questions --split train".`,
        );
    }
  }
}

/** Reads a bank for training, and refuses one that holds any evaluation row. */
export async function readTrainingBank(bank: string, heldOut: string[] = []): Promise<BankRow[]> {
  const rows = await readBank(sampleOr(bank));
  (await HeldOut.read(heldOut)).refuse(rows, bank === "-" ? "standard input" : bank);
  return rows;
}
