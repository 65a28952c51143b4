const PAGE_BITS = 12;
const IN_PAGE = 2 ** PAGE_BITS - 1;

/** A growing list of numbers outside the heap. It is kept in pages, so growing copies nothing. */
export class Column {
  length = 0;
  readonly #pages: Float64Array[] = [];

  /** Returns the value's index. */
  push(value: number): number {
    this.set(this.length, value);
    return this.length - 1;
  }

  at(index: number): number {
    return (this.#pages[index >>> PAGE_BITS] as Float64Array)[index & IN_PAGE] as number;
  }

  /** `index` may be that of the next value. */
  set(index: number, value: number): void {
    if (index === this.length && (this.length++ & IN_PAGE) === 0)
      this.#pages.push(new Float64Array(IN_PAGE + 1));
    (this.#pages[index >>> PAGE_BITS] as Float64Array)[index & IN_PAGE] = value;
  }
}
