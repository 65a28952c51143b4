/** Collects each record's terms in flat arrays, which hold millions of postings in little memory. */
export class TermIndex {
  readonly #termIds = new Map<string, number>();
  readonly #counts: number[] = [];
  readonly #lastRecords: number[] = [];
  readonly #recordEnds: number[] = [];
  #log = new Uint32Array(1 << 16);
  #logged = 0;

  /** Adds the next record. */
  add(terms: string[]): void {
    const record = this.#recordEnds.length;
    for (const term of terms) {
      let termId = this.#termIds.get(term);
      if (termId === undefined) {
        termId = this.#counts.push(0) - 1;
        this.#termIds.set(term, termId);
      } else if (this.#lastRecords[termId] === record) continue;
      this.#lastRecords[termId] = record;
      (this.#counts[termId] as number)++;
      if (this.#logged === this.#log.length) {
        const grown = new Uint32Array(this.#logged * 2);
        grown.set(this.#log);
        this.#log = grown;
      }
      this.#log[this.#logged++] = termId;
    }
    this.#recordEnds.push(this.#logged);
  }

  /** Each term in sorted order, with the ascending ids of its records. */
  *entries(): Generator<[term: string, ids: Uint32Array]> {
    const cursors = new Uint32Array(this.#counts.length);
    for (let termId = 1; termId < cursors.length; termId++) {
      cursors[termId] = (cursors[termId - 1] as number) + (this.#counts[termId - 1] as number);
    }
    const ids = new Uint32Array(this.#logged);
    let position = 0;
    this.#recordEnds.forEach((end, record) => {
      for (; position < end; position++) ids[(cursors[this.#log[position] as number] as number)++] = record;
    });
    for (const term of [...this.#termIds.keys()].sort()) {
      const termId = this.#termIds.get(term) as number;
      const end = cursors[termId] as number;
      yield [term, ids.subarray(end - (this.#counts[termId] as number), end)];
    }
  }
}
