import { minBy, sumBy } from "../../base/collections.ts";
import type { Category } from "./category.ts";

/** How many times its own part of a bank a capped category may take. */
const CAP = 2;
/** A category is given up in a pack after this many tries in a row fail, and sooner if they cost a model's time. */
const PATIENCE = { free: 400, costly: 25 };

/** Keeps a bank's categories in proportion, as far as each pack allows. */
export class Mix {
  readonly #categories: Category[];
  readonly #count: number;
  readonly #made = new Map<Category, number>();
  /** The categories that the present pack has not run out of, each with its failures in a row. */
  #failures = new Map<Category, typeof PATIENCE>();

  constructor(categories: Category[], count: number) {
    this.#categories = categories;
    this.#count = count;
  }

  startPack(hasMap: boolean): void {
    const possible = this.#categories.filter(({ needsMap }) => hasMap || !needsMap);
    this.#failures = new Map(possible.map((category) => [category, { free: 0, costly: 0 }]));
  }

  /** The category that is furthest behind. */
  next(): Category | undefined {
    const made = (category: Category) => this.#made.get(category) ?? 0;
    const perWeight = this.#count / sumBy(this.#categories, ({ weight }) => weight);
    const open = [...this.#failures].flatMap(([category, { free, costly }]) => {
      const isFull = category.isCapped && made(category) >= CAP * perWeight * category.weight;
      return isFull || free >= PATIENCE.free || costly >= PATIENCE.costly ? [] : category;
    });
    return minBy(open, (category) => (made(category) + 0.5) / category.weight);
  }

  succeeded(category: Category): void {
    this.#made.set(category, (this.#made.get(category) ?? 0) + 1);
    this.#failures.set(category, { free: 0, costly: 0 });
  }

  failed(category: Category, cost: keyof typeof PATIENCE): void {
    const failures = this.#failures.get(category);
    if (failures) failures[cost]++;
  }
}
