const SMALL =
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** A pattern for the numbers from one to ninety-nine, in words. */
export const SPELLED = `(?:${TENS.join("|")})(?:[ -](?:${SMALL.slice(0, 9).join("|")}))?|${SMALL.join("|")}`;

/** The sum of the number words in a phrase: 55 for "fifty-five", and 0 when it has none. */
export function spelledNumber(phrase: string): number {
  const worth = (word: string) =>
    TENS.includes(word) ? 10 * (TENS.indexOf(word) + 2) : SMALL.indexOf(word) + 1;
  return phrase
    .toLowerCase()
    .split(/[ -]/)
    .reduce((sum, word) => sum + worth(word), 0);
}
