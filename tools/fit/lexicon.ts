// Makes models/lexicon.bin: word statistics from a guide pack, and MiniLM's vector for each word alone.
// Usage: tsx tools/fit/lexicon.ts WORLD_PACK

import { writeFileSync } from "node:fs";
import { sortedBy } from "../../src/base/collections.ts";
import { withProgress } from "../../src/cli/progress.ts";
import { MAX_RARITY, VECTOR_LENGTH } from "../../src/model/lexicon.ts";
import { addScaled, dot, normalized } from "../../src/model/vectors.ts";
import { LEXICON } from "../../src/node/paths.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import { sentences } from "../../src/text/sentences.ts";
import { stem, tokenize } from "../../src/text/words.ts";
import { loadMiniLm } from "./minilm.ts";

const WORDS = 36_000;
const DIMENSIONS = 160;

function* textsOf(path: string): Generator<string> {
  const pack = openPackFile(path);
  for (const place of pack.shelf("places") ?? []) yield* (place.listings ?? []).map(({ text }) => text);
  for (const passage of pack.shelf("passages") ?? []) yield passage.text;
}

function countWords(texts: Iterable<string>) {
  const uses = new Map<string, { inside: number; capitalised: number }>();
  const textsWithStem = new Map<string, number>();
  let total = 0;
  for (const text of texts) {
    total++;
    const stems = new Set<string>();
    for (const sentence of sentences(text)) {
      for (const [position, { word, start }] of tokenize(sentence).entries()) {
        stems.add(stem(word));
        if (position === 0) continue;
        const use = uses.get(word) ?? { inside: 0, capitalised: 0 };
        use.inside++;
        if (/\p{Lu}/u.test(sentence.charAt(start))) use.capitalised++;
        uses.set(word, use);
      }
    }
    for (const each of stems) textsWithStem.set(each, (textsWithStem.get(each) ?? 0) + 1);
  }
  const rarity = (word: string) =>
    Math.min(MAX_RARITY, Math.log(total / (textsWithStem.get(stem(word)) ?? 1)));
  return { uses, rarity };
}

/** An orthonormal basis for the directions in which centred vectors vary most, by subspace iteration. */
function principalAxes(vectors: Float32Array[]): Float32Array[] {
  const width = vectors[0]?.length ?? 0;
  const covariance = Array.from({ length: width }, () => new Float32Array(width));
  for (const vector of vectors) {
    for (const [i, row] of covariance.entries()) addScaled(row, vector, vector[i] as number);
  }
  let axes: Float32Array[] = covariance.slice(0, DIMENSIONS);
  for (let round = 0; round < 40; round++) {
    const next: Float32Array[] = [];
    for (const axis of axes) {
      const stretched = Float32Array.from(covariance, (row) => dot(row, axis));
      for (const earlier of next) addScaled(stretched, earlier, -dot(stretched, earlier));
      next.push(normalized(stretched));
    }
    axes = next;
  }
  return axes;
}

const { uses, rarity } = countWords(textsOf(process.argv[2] as string));
const miniLm = await loadMiniLm();
// MiniLM's own whole words include spoken ones that guides lack.
const spoken = new Set(miniLm.pieces.filter((piece) => /^[a-z]{2,}$/.test(piece)));
const usefulness = (word: string) => {
  const { inside = 0, capitalised = 0 } = uses.get(word) ?? {};
  // Names are matched by spelling, so only the common ones earn a vector.
  return inside - 0.9 * capitalised + (spoken.has(word) && capitalised <= inside / 2 ? 10 : 0);
};
const candidates = new Set([...uses.keys(), ...spoken].filter((word) => /^(?:[a-z]+|\d{1,2})$/.test(word)));
const words = sortedBy(candidates, (word) => -usefulness(word)).slice(0, WORDS);

const vectors: Float32Array[] = [];
await withProgress(async (progress) => {
  for (const word of words) {
    progress("Encoding words", vectors.push(await miniLm.vectorOf(word)), words.length);
  }
});
const mean = new Float32Array(vectors[0]?.length ?? 0);
for (const vector of vectors) addScaled(mean, vector, 1 / vectors.length);
for (const vector of vectors) addScaled(vector, mean, -1);
const axes = principalAxes(vectors);

const rows = words.map((word, i) => {
  const { inside = 0, capitalised = 0 } = uses.get(word) ?? {};
  const reduced = normalized(Float32Array.from(axes, (axis) => dot(axis, vectors[i] as Float32Array)));
  const bytes = [
    rarity(word) * 10,
    (100 * capitalised) / (inside || 1),
    ...reduced.map((x) => x * VECTOR_LENGTH),
  ];
  return Buffer.from(
    Int8Array.from(bytes, (value) => Math.max(-127, Math.min(127, Math.round(value)))).buffer,
  );
});
const header = Buffer.from(JSON.stringify({ words, dimensions: DIMENSIONS }));
const headerLength = Buffer.alloc(4);
headerLength.writeUInt32LE(header.length);
writeFileSync(LEXICON, Buffer.concat([headerLength, header, ...rows]));
