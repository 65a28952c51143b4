import { sumBy } from "../base/collections.ts";

export type Interval = [low: number, high: number];

/** `count` of `of` rows, with a 95% Wilson interval. With no rows there is no share. */
export interface Share {
  count: number;
  of: number;
  share: number | null;
  interval: Interval | null;
}

/** A mean or a median, with a 95% interval when there are enough values for one. */
export interface Estimate {
  value: number;
  interval: Interval | null;
}

/** Two systems on the same rows. `difference` is the first's share minus the second's. */
export interface Paired {
  rows: number;
  onlyFirst: number;
  onlySecond: number;
  difference: number;
  interval: Interval;
  p: number;
}

export interface Agreement extends Share {
  /** Cohen's kappa; null when both judges always say the same one thing. */
  kappa: number | null;
}

const Z = 1.959964;
const rounded = (value: number) => Math.round(value * 10_000) / 10_000;

function around(middle: number, margin: number, least: number, most: number): Interval {
  return [rounded(Math.max(least, middle - margin)), rounded(Math.min(most, middle + margin))];
}

export function shareOf(count: number, of: number): Share {
  if (of === 0) return { count, of, share: null, interval: null };
  const middle = (count + Z ** 2 / 2) / (of + Z ** 2);
  const margin = (Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)) / (of + Z ** 2);
  return { count, of, share: count / of, interval: around(middle, margin, 0, 1) };
}

/** The mean of values that cannot be negative, with a normal interval. */
export function meanOf(values: number[]): Estimate | null {
  const { length } = values;
  if (length === 0) return null;
  const mean = sumBy(values, (value) => value) / length;
  const error = Math.sqrt(sumBy(values, (value) => (value - mean) ** 2) / (length - 1) / length);
  return { value: mean, interval: length > 1 ? around(mean, Z * error, 0, Number.POSITIVE_INFINITY) : null };
}

/** The chance of at most `count` heads in some fair tosses. Logarithms keep large banks from underflowing. */
function atMostHeads(count: number, tosses: number): number {
  let [logChance, total] = [-tosses * Math.LN2, 0];
  for (let heads = 0; heads <= count; heads++) {
    total += Math.exp(logChance);
    logChance += Math.log((tosses - heads) / (heads + 1));
  }
  return total;
}

/** The median, with an interval between two order statistics, which assumes no distribution. */
export function medianOf(values: number[]): Estimate | null {
  const sorted = values.toSorted((a, b) => a - b);
  const { length } = sorted;
  if (length === 0) return null;
  const at = (index: number) => sorted[index] as number;
  let rank = Math.floor(length / 2);
  while (rank > 0 && atMostHeads(rank - 1, length) > 0.025) rank--;
  return {
    value: rounded((at(Math.floor((length - 1) / 2)) + at(Math.floor(length / 2))) / 2),
    interval: rank > 0 ? [at(rank - 1), at(length - rank)] : null,
  };
}

/** Agresti and Min's interval for the difference, and McNemar's exact test. */
export function paired(pairs: [boolean, boolean][]): Paired | null {
  const rows = pairs.length;
  if (rows === 0) return null;
  const onlyFirst = pairs.filter(([first, second]) => first && !second).length;
  const onlySecond = pairs.filter(([first, second]) => second && !first).length;
  const [lead, discordant, padded] = [onlyFirst - onlySecond, onlyFirst + onlySecond, rows + 2];
  const margin = (Z * Math.sqrt(discordant + 1 - lead ** 2 / padded)) / padded;
  const p = Math.min(1, 2 * atMostHeads(Math.min(onlyFirst, onlySecond), discordant));
  return {
    rows,
    onlyFirst,
    onlySecond,
    difference: lead / rows,
    interval: around(lead / padded, margin, -1, 1),
    p,
  };
}

/** Holm's correction of p-values for being one of many, in the order given. */
export function holm(ps: number[]): number[] {
  const sorted = ps.toSorted((a, b) => a - b);
  const scaled = sorted.map((p, index) => Math.min(1, p * (ps.length - index)));
  return ps.map((p) => Math.max(...scaled.slice(0, sorted.indexOf(p) + 1)));
}

export function agreementOf(pairs: [boolean, boolean][]): Agreement {
  const share = shareOf(pairs.filter(([first, second]) => first === second).length, pairs.length);
  const rate = (side: 0 | 1) => pairs.filter((pair) => pair[side]).length / pairs.length;
  const chance = rate(0) * rate(1) + (1 - rate(0)) * (1 - rate(1));
  const kappa = share.share === null || chance === 1 ? null : rounded((share.share - chance) / (1 - chance));
  return { ...share, kappa };
}

/** Every two of some items, once. */
export function pairsOf<T>(items: T[]): [T, T][] {
  return items.flatMap((first, index) => items.slice(index + 1).map((second): [T, T] => [first, second]));
}
