import { sortedBy } from "../base/collections.ts";
import { digestOf } from "./digest.ts";

/** A number from 0 up to 1 that depends only on the value. */
export function fractionOf(value: unknown): number {
  return Number.parseInt(digestOf(value).slice(0, 12), 16) / 2 ** 48;
}

/** Random choices that the same seed repeats on any device. */
export class Dice {
  readonly #seed: unknown[];
  #throws = 0;

  constructor(...seed: unknown[]) {
    this.#seed = seed;
  }

  next(): number {
    return fractionOf([this.#seed, this.#throws++]);
  }

  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  chance(share: number): boolean {
    return this.next() < share;
  }

  /** One item of a list that is not empty. */
  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)] as T;
  }

  shuffled<T>(items: Iterable<T>): T[] {
    return sortedBy(items, () => this.next());
  }
}
