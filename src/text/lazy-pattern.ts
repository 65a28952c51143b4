/**
 * A pattern that is compiled only for a text that may match it. One with Unicode classes takes milliseconds to
 * compile, which a command that answers one question would notice.
 */
export class LazyPattern {
  readonly #source: string;
  readonly #flags: string;
  readonly #sign: RegExp;
  #whole: RegExp | undefined;

  /** `sign` is a cheaper pattern, found in every text in which `source` is. The flags must include `g`. */
  constructor(source: string, flags: string, sign: RegExp) {
    this.#source = source;
    this.#flags = flags;
    this.#sign = sign;
  }

  matchesIn(text: string): RegExpExecArray[] {
    if (!this.#sign.test(text)) return [];
    this.#whole ??= new RegExp(this.#source, this.#flags);
    return [...text.matchAll(this.#whole)];
  }
}
