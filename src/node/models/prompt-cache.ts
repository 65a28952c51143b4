import type { LlamaSequence } from "./llama-types.ts";

/** Each is about 20 MB for a 0.8B model. */
export const MAX_CHECKPOINTS = 12;

/** Tokens read between checks for an abort. */
const STEP = 256;

/**
 * Keeps what the model has read of one prompt for the next. Plain attention can forget back to any token;
 * a model with recurrent layers, such as Qwen3.5, only to where its state was saved.
 */
export class PromptCache {
  readonly #sequence: LlamaSequence;
  #checkpoints: number[] = [];

  constructor(sequence: LlamaSequence) {
    this.#sequence = sequence;
  }

  /**
   * Brings the model to the end of `tokens`, and returns how many it did not have to read.
   * `forks` are the lengths, ascending, at which later prompts are likely to differ.
   */
  async load(tokens: number[], forks: number[], signal?: AbortSignal): Promise<number> {
    const sequence = this.#sequence;
    const readBefore = sequence.tokenMeter.usedInputTokens;
    await this.#rewindTo(sequence.compareContextTokens(tokens).firstDifferentIndex);
    for (const fork of forks.filter(
      (length) => length > sequence.nextTokenIndex && length <= tokens.length,
    )) {
      await this.#readUpTo(tokens, fork, signal);
      // One more would push out the first, which every question shares.
      if (this.#checkpoints.length === MAX_CHECKPOINTS) break;
      await sequence.takeCheckpoint();
      this.#checkpoints.push(fork);
    }
    await this.#readUpTo(tokens, tokens.length, signal);
    return Math.max(0, tokens.length - (sequence.tokenMeter.usedInputTokens - readBefore));
  }

  async #rewindTo(shared: number): Promise<void> {
    const end = this.#sequence.nextTokenIndex;
    if (shared === end) return;
    this.#checkpoints = this.#checkpoints.filter((length) => length <= shared);
    const start = this.#sequence.needsCheckpoints ? (this.#checkpoints.at(-1) ?? 0) : shared;
    await this.#sequence.eraseContextTokenRanges([{ start, end }]);
  }

  async #readUpTo(tokens: number[], end: number, signal?: AbortSignal): Promise<void> {
    for (let start = this.#sequence.nextTokenIndex; start < end; start += STEP) {
      signal?.throwIfAborted();
      await this.#sequence.evaluateWithoutGeneratingNewTokens(
        tokens.slice(start, Math.min(end, start + STEP)),
      );
    }
  }
}
