import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Encoder, Perusal } from "../../src/model/encoder.ts";
import { loadReader, readerFiles } from "../../src/node/reader.ts";

const digestOf = (data: string | Buffer) => createHash("sha1").update(data).digest("hex").slice(0, 20);

/** The reader with its results kept in a file: reading is most of a fit's time, so a second fit is quick. */
export async function cachedEncoder(folder: string): Promise<Encoder> {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, `perusals-${digestOf(readFileSync(readerFiles().network))}.jsonl`);
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  const known = new Map<string, Perusal>(
    lines.filter((line) => line.endsWith("]}]")).map((line) => JSON.parse(line)),
  );
  const reader = await loadReader();
  return {
    async peruse(...input) {
      const key = digestOf(JSON.stringify(input));
      let perusal = known.get(key);
      if (!perusal) {
        perusal = await reader.peruse(...input);
        known.set(key, perusal);
        appendFileSync(path, `\n${JSON.stringify([key, perusal])}`);
      }
      return perusal;
    },
  };
}
