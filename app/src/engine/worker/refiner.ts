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
  /** The key of a network that did not load. A newer one gets its own try. */
  #failed: string | undefined;

  constructor(site: string, store: Store, packs: OpenPacks) {
    [this.#site, this.#store, this.#packs] = [site, store, packs];
  }

  get isAvailable(): boolean {
    const network = this.#packs.entries.get(ENCODER);
    return !!network && network.key !== this.#failed && this.#packs.entries.has(TOKENIZER);
  }

  /** Undefined when there is none or it does not load. Aborting stops it between two texts. */
  async encoder(signal: AbortSignal): Promise<Encoder | undefined> {
    if (!this.isAvailable) return undefined;
    this.#encoder ??= this.#load();
    const encoder = await this.#encoder;
    return (
      encoder && {
        peruse(...input) {
          signal.throwIfAborted();
          return encoder.peruse(...input);
        },
      }
    );
  }

  async #load(): Promise<Encoder | undefined> {
    const key = this.#packs.entries.get(ENCODER)?.key;
    const worker = new Worker(new URL("./encoder-worker.ts", import.meta.url), { type: "module" });
    const remote = wrap<EncoderCalls>(worker);
    const crashed = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
    const stored = (id: string) => this.#store.file(this.#packs.entries.get(id)?.key ?? "");
    try {
      const files = Promise.all([runtime(this.#site, ENCODER_RUNTIME), stored(ENCODER), stored(TOKENIZER)]);
      await Promise.race([files.then((blobs) => remote.load(...blobs)), crashed]);
      return { peruse: (...input) => remote.peruse(...input) };
    } catch (error) {
      console.warn("Answering without the encoder, which did not load:", error);
      worker.terminate();
      [this.#failed, this.#encoder] = [key, undefined];
      return undefined;
    }
  }
}
