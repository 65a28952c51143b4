import type { Span } from "../../../text/words.ts";
import { matchesOf, spanOf } from "../claim.ts";

export interface Numeral extends Span {
  /** Its readings, the likeliest first: 1.200 may be 1.2 or 1200. */
  values: number[];
  /** The size of its last significant digit: 0.1 for 2.5, and 100 for 1,200. */
  step: number;
  spelled?: boolean;
  ordinal?: boolean;
}

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES: Record<string, number> = { dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 };
const FRACTIONS: Record<string, number> = {
  "½": 0.5,
  "¼": 0.25,
  "¾": 0.75,
  "1/2": 0.5,
  "1/4": 0.25,
  "3/4": 0.75,
};
const ORDINALS =
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split(
    " ",
  );

const SCALE = Object.keys(SCALES).join("|");
const BELOW_100 = String.raw`(?:(?:${TENS.join("|")})(?:[ -](?:${SMALL.slice(1, 10).join("|")}))?|${SMALL.join("|")})\b`;
const FRACTION = String.raw`(?:[½¼¾]|\b(?:1/[24]|3/4)\b)`;
const NUMERAL = new RegExp(
  [
    String.raw`(?:(?<whole>\d{1,3}) ?)?(?<fraction>${FRACTION})`,
    String.raw`(?<digits>\d{1,3}(?:[ \u00a0\u202f]\d{3}){1,4}(?![\d.,]\d|\d)(?<=000|[\u00a0\u202f]\d{3})|\d+(?:,\d{3})*(?:\.\d{3}(?=[.,]\d{2}))*(?:[.,]\d+)?)(?:(?<ordinal>st|nd|rd|th)\b| (?<scale>${SCALE})\b)?`,
    String.raw`\b(?<quarters>a|three)[ -]quarters?(?: of an?)?(?= (?:hour|mile|kilomet))`,
    String.raw`\b(?<words>(?:${BELOW_100}|a(?= (?:${SCALE})))(?: (?:${SCALE})\b(?: (?:and )?${BELOW_100})?){0,3}(?: and a half)?)`,
    String.raw`\b(?<half>half(?: an?)?)(?=[ -](?:hour|mile|kilomet))`,
    String.raw`\b(?<one>an)(?= hour\b)(?<![\d\p{Sc}]\S* an|(?:miles|km|euros|dollars|times|once|twice) an)`,
    String.raw`\b(?<rank>${ORDINALS.join("|")})(?=[ -](?:century|floor))`,
  ].join("|"),
  "giu",
);

function spelledValue(text: string): number {
  let [total, group] = [0, 0];
  for (const word of text.toLowerCase().replace(" and a half", " half").split(/[ -]/)) {
    const scale = SCALES[word];
    if (scale && scale < 1000) group *= scale;
    else if (scale) [total, group] = [total + group * scale, 0];
    else if (TENS.includes(word)) group += TENS.indexOf(word) * 10 + 20;
    else group += word === "a" ? 1 : word === "half" ? 0.5 : Math.max(0, SMALL.indexOf(word));
  }
  return total + group;
}

function writtenValues(digits: string): number[] {
  const plain = digits.replace(/\s/g, "");
  const whole = Number(plain.replace(/[.,]/g, ""));
  const decimal = Number(plain.replace(/[.,](?=.*[.,])/g, "").replace(",", "."));
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(plain)) return plain.endsWith("00") ? [whole, decimal] : [decimal, whole];
  return /^[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+)$/.test(plain) ? [whole] : [decimal];
}

function stepOf(value: number): number {
  const [whole = "", decimals = ""] = String(value).split(".");
  return decimals ? 10 ** -decimals.length : 10 ** (/(?<=.)0*$/.exec(whole)?.[0].length ?? 0);
}

export function readNumerals(text: string): Numeral[] {
  return matchesOf(text, NUMERAL).map((match): Numeral => {
    const { whole, fraction, digits, ordinal, scale, words, half, quarters, rank } = match.groups ?? {};
    const span = spanOf(match);
    if (fraction) return { ...span, values: [Number(whole ?? 0) + (FRACTIONS[fraction] ?? 0)], step: 0.25 };
    if (quarters) return { ...span, values: [spelledValue(quarters) / 4], step: 0.25, spelled: true };
    if (rank) return { ...span, values: [ORDINALS.indexOf(rank.toLowerCase()) + 1], step: 1, ordinal: true };
    if (!digits) {
      const value = words ? spelledValue(words) : half ? 0.5 : 1;
      return { ...span, values: [value], step: stepOf(value), spelled: true };
    }
    const size = SCALES[scale?.toLowerCase() ?? ""] ?? 1;
    const written = writtenValues(digits);
    const step = /[.,]\d?0$/.test(digits) ? 0.1 : stepOf(written[0] ?? 0);
    return { ...span, values: written.map((value) => value * size), step: step * size, ordinal: !!ordinal };
  });
}
