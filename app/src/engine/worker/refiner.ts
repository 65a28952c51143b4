import { wrap } from "comlink";
import type { Encoder } from "../../../../src/model/encoder.ts";
import { ENCODER, TOKENIZER } from "../../../../src/serve/site/ids.ts";
import { runtime } from "../offline/runtimes.ts";
import type { EncoderCalls } from "./encoder-worker.ts";
import type { OpenPacks } from "./open-packs.ts";
import { ENCODER_RUNTIME } from "./runtime-urls.ts";
import type { Store } from "./store.ts";

/** Loads the encoder when a question first needs it. */
export class Refiner {
  readonly #site: string;
  readonly #store: Store;
  readonly #packs: OpenPacks;
  #encoder: Promise<Encoder | undefined> | undefined;
  #failed = false;

  constructor(site: string, store: Store, packs: OpenPacks) {
    [this.#site, this.#store, this.#packs] = [site, store, packs];
  }

  get isAvailable(): boolean {
    return !this.#failed && [ENCODER, TOKENIZER].every((id) => this.#packs.entries.has(id));
  }

  /** Undefined when there is none or it does not load. Aborting stops it between two texts. */
  async encoder(signal: AbortSignal): Promise<Encoder | undefined> {
    if (!this.isAvailable) return undefined;
    this.#encoder ??= this.#load();
    const encoder = await this.#encoder;
    return (
      encoder && {
        compare(question, text) {
          signal.throwIfAborted();
          return encoder.compare(question, text);
        },
      }
    );
  }

  async #load(): Promise<Encoder | undefined> {
    const worker = new Worker(new URL("./encoder-worker.ts", import.meta.url), { type: "module" });
    const remote = wrap<EncoderCalls>(worker);
    const crashed = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
    const stored = (id: string) => this.#store.file(this.#packs.entries.get(id)?.key ?? "");
    try {
      const files = Promise.all([runtime(this.#site, ENCODER_RUNTIME), stored(ENCODER), stored(TOKENIZER)]);
      await Promise.race([files.then((blobs) => remote.load(...blobs)), crashed]);
      return { compare: (question, text) => remote.compare(question, text) };
    } catch (error) {
      console.warn("Answering without the encoder, which did not load:", error);
      worker.terminate();
      this.#failed = true;
      return undefined;
    }
  }
}
