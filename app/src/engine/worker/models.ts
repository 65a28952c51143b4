import { GodwitError } from "../../../../src/base/errors.ts";
import type { LanguageModel } from "../../../../src/model/language/language-model.ts";
import { MODEL } from "../../../../src/serve/site/ids.ts";
import type { Report } from "../messages.ts";
import { runtime } from "../offline/runtimes.ts";
import type { ModelChoice } from "../types.ts";
import type { OpenPacks } from "./open-packs.ts";
import { MODEL_RUNTIME } from "./runtime-urls.ts";
import type { Store } from "./store.ts";

/** Keeps at most one model open: the one last asked for. */
export class Models {
  readonly #site: string;
  readonly #store: Store;
  readonly #packs: OpenPacks;
  readonly #report: Report;
  #held: { identity: string; model: Promise<LanguageModel | undefined> } | undefined;

  constructor(site: string, store: Store, packs: OpenPacks, report: Report) {
    [this.#site, this.#store, this.#packs, this.#report] = [site, store, packs, report];
  }

  get(choice: ModelChoice): Promise<LanguageModel | undefined> {
    const identity = JSON.stringify([choice, this.#packs.entries.get(MODEL)?.key]);
    if (this.#held?.identity === identity) return this.#held.model;
    const closing = this.#held?.model.then((model) => model?.close?.());
    const model = Promise.allSettled([closing]).then(() => this.#open(choice));
    this.#held = { identity, model };
    // A failure is not remembered, since the signal may come back.
    model.catch(() => {
      if (this.#held?.model === model) this.#held = undefined;
    });
    return model;
  }

  async #open(choice: ModelChoice): Promise<LanguageModel | undefined> {
    if (choice === "none") return undefined;
    if (choice !== "device") {
      const { connectEndpoint } = await import("../../../../src/model/language/endpoint/endpoint.ts");
      return connectEndpoint(choice.endpoint.trim(), { apiKey: choice.apiKey, retries: 1 });
    }
    const stored = this.#packs.entries.get(MODEL);
    if (!stored) throw new GodwitError("There is no model on this device; install one first.");
    this.#report({ loadingModel: true });
    try {
      const { loadDeviceModel } = await import("./device-model.ts");
      const file = await this.#store.file(stored.key);
      return await loadDeviceModel(stored.name, file, await runtime(this.#site, MODEL_RUNTIME));
    } finally {
      this.#report({ loadingModel: false });
    }
  }
}
