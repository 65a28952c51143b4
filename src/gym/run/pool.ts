import pLimit from "p-limit";

const MOST_IN_A_ROW = 5;

/** Runs tasks a few at a time, and starts no more once the backend has failed several times in a row. */
export class Pool {
  lastFailure: string | undefined;
  readonly #limit: ReturnType<typeof pLimit>;
  #inARow = 0;

  constructor(concurrency: number) {
    this.#limit = pLimit(concurrency);
  }

  get gaveUp(): boolean {
    return this.#inARow >= MOST_IN_A_ROW;
  }

  /** A task returns the backend's failure, if it met one. What a task throws is thrown once the others end. */
  async run<T>(items: T[], task: (item: T) => Promise<string | undefined>): Promise<void> {
    const thrown: unknown[] = [];
    await this.#limit.map(items, async (item) => {
      if (this.gaveUp || thrown.length > 0) return;
      const failure = await task(item).catch((error) => void thrown.push(error));
      this.#inARow = failure === undefined ? 0 : this.#inARow + 1;
      this.lastFailure = failure ?? this.lastFailure;
      // Lets progress be drawn and an interrupt be heard.
      await new Promise(setImmediate);
    });
    if (thrown.length > 0) throw thrown[0];
  }
}
