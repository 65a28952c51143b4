import QuickLRU from "quick-lru";

/** Insertions, deletions, changes and swaps between two words; anything past `limit` is `limit + 1`. */
export function editDistance(a: string, b: string, limit: number): number {
  // Trying each slip at the first difference is far quicker than a table while the limit is small.
  const from = (i: number, j: number, left: number): number => {
    while (i < a.length && a.charCodeAt(i) === b.charCodeAt(j)) [i, j] = [i + 1, j + 1];
    const gap = Math.abs(a.length - i - (b.length - j));
    if (i === a.length || j === b.length) return gap;
    if (left === 0 || gap > left) return left + 1;
    const isSwap = a[i] === b[j + 1] && a[i + 1] === b[j];
    const rest = Math.min(from(i + 1, j + 1, left - 1), from(i + 1, j, left - 1), from(i, j + 1, left - 1));
    return 1 + (isSwap ? Math.min(rest, from(i + 2, j + 2, left - 1)) : rest);
  };
  return Math.min(limit + 1, from(0, 0, limit));
}

/** How many slips a word of this length can hold and still be recognised. */
export function allowedEdits(word: string): number {
  if (word.length < 4 || /\d/.test(word)) return 0;
  return word.length < 8 ? 1 : 2;
}

/** Every spelling one slip away from a folded word, or only those whose slip is among its first letters. */
export function oneEditAway(word: string, within = word.length + 1): string[] {
  const variants = new Set<string>();
  for (let i = 0; i < within; i++) {
    const [head, tail] = [word.slice(0, i), word.slice(i)];
    if (tail) variants.add(head + tail.slice(1));
    if (tail.length > 1) variants.add(head + tail[1] + tail[0] + tail.slice(2));
    for (const letter of "abcdefghijklmnopqrstuvwxyz") {
      variants.add(head + letter + tail);
      if (tail) variants.add(head + letter + tail.slice(1));
    }
  }
  variants.delete(word);
  return [...variants];
}

/** Merging packs compares the same few names in every pairing. */
const soundKeys = new QuickLRU<string, string>({ maxSize: 5_000 });

/** Evens out what romanisations disagree on: Pratan Pon and Prathan Phon, fuenf and fünf, lus and luz. */
export function soundKey(word: string): string {
  let key = soundKeys.get(word);
  if (key !== undefined) return key;
  key = word
    .replace(/([aou])e/g, "$1")
    .replace(/(?<=[^aeiouh])h/g, "")
    .replace(/ck|[cq]/g, "k")
    .replace(/z/g, "s")
    .replace(/[yj]/g, "i")
    .replace(/w/g, "v")
    .replace(/(\D)\1+/g, "$1");
  soundKeys.set(word, key);
  return key;
}
