import type { ModelChoice } from "../types.ts";

/** Small things kept between visits. Browsers often keep these when they clear files. */
interface Remembered {
  /** The names of the packs that should be there, by id. */
  packs?: Record<string, string>;
  /** The user has removed or cancelled a pack, so none is installed unasked. */
  chooses?: boolean;
  adviceDismissed?: boolean;
  model?: { choice: ModelChoice; name?: string | undefined };
  endpoint?: string;
  examples?: { about: string; questions: string[] };
}

export class Notes {
  readonly #prefix: string;

  constructor(site: string) {
    this.#prefix = `godwit-engine-1 ${new URL(site).pathname} `;
  }

  get<Name extends keyof Remembered>(name: Name): Remembered[Name] {
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + name) ?? "");
    } catch {
      return undefined;
    }
  }

  set<Name extends keyof Remembered>(name: Name, value: NonNullable<Remembered[Name]>): void {
    try {
      localStorage.setItem(this.#prefix + name, JSON.stringify(value));
    } catch {
      // The app works without its notes.
    }
  }
}
