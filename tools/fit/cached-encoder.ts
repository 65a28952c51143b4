import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { BiEncoder } from "../../src/model/bi-encoder.ts";
import type { Encoder, Likeness } from "../../src/model/encoder.ts";
import { encoderFolder } from "../../src/node/encoder-files.ts";
import { loadMiniLm } from "../../src/node/minilm.ts";

/** The encoder with its results kept in a file: encoding is most of a fit's time, so a second fit is quick. */
export async function cachedEncoder(path: string): Promise<Encoder> {
  mkdirSync(dirname(path), { recursive: true });
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  const known = new Map<string, Likeness>(
    lines.filter((line) => line.endsWith("}]")).map((line) => JSON.parse(line)),
  );
  const encoder = new BiEncoder(await loadMiniLm(encoderFolder()));
  return {
    async compare(question, text) {
      const key = createHash("sha1").update(`${question}\n${text}`).digest("base64").slice(0, 16);
      let likeness = known.get(key);
      if (!likeness) {
        likeness = await encoder.compare(question, text);
        known.set(key, likeness);
        appendFileSync(path, `\n${JSON.stringify([key, likeness])}`);
      }
      return likeness;
    },
  };
}
