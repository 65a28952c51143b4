import { GodwitError } from "../../../../src/base/errors.ts";
import { Pack } from "../../../../src/pack/pack.ts";
import { GAZETTEER, MODEL } from "../../../../src/serve/site/ids.ts";
import type { Holdings, Report } from "../messages.ts";
import type { InstalledPack } from "../types.ts";
import { openReader } from "./reader.ts";
import type { OpenDatabase } from "./sqlite.ts";
import type { Entry, Store } from "./store.ts";

/** The packs that are open, which follow what the store holds. */
export class OpenPacks {
  /** The usable files, by id. */
  entries = new Map<string, Entry>();
  /** A new object whenever the packs change. */
  current: { packs: Pack[]; gazetteer?: Pack | undefined } = { packs: [] };
  readonly #store: Store;
  readonly #openDatabase: Promise<OpenDatabase>;
  readonly #report: Report;
  readonly #readers = new Set<Promise<unknown>>();
  #open = new Map<string, Pack>();
  #shown: string | undefined;
  #refreshing = Promise.resolve();

  constructor(store: Store, openDatabase: Promise<OpenDatabase>, report: Report) {
    this.#store = store;
    this.#openDatabase = openDatabase;
    this.#report = report;
  }

  async openFile(key: string, label: string): Promise<Pack> {
    const database = (await this.#openDatabase)(await openReader(this.#store, key), label);
    try {
      return new Pack(database);
    } catch (error) {
      database.close();
      throw error;
    }
  }

  /** Keeps the present packs open until the work ends, even if they are replaced meanwhile. */
  reading<T>(work: () => T | Promise<T>): Promise<T> {
    const running = (async () => work())();
    this.#readers.add(running);
    return running.finally(() => this.#readers.delete(running));
  }

  refresh(): Promise<void> {
    this.#refreshing = this.#refreshing.catch(() => {}).then(() => this.#reopen());
    return this.#refreshing;
  }

  async #reopen(): Promise<void> {
    const [open, entries] = [new Map<string, Pack>(), new Map<string, Entry>()];
    const broken: Holdings["broken"] = [];
    // By name, as in Node, since the order settles ties.
    for (const entry of (await this.#store.entries()).sort((a, b) => (a.id < b.id ? -1 : 1))) {
      const { id, key, kind, name, bytes } = entry;
      try {
        if ((await this.#store.sizeOf(key)) !== bytes) throw new Error("The file has gone.");
        if (kind === "pack" || kind === "gazetteer")
          open.set(key, this.#open.get(key) ?? (await this.openFile(key, name)));
        entries.set(id, entry);
      } catch (error) {
        const message =
          error instanceof GodwitError ? error.message : `The browser has cleared ${name}; install it again.`;
        if (kind === "pack") broken.push({ id, name, message });
      }
    }
    const stale = [...this.#open].filter(([key]) => !open.has(key)).map(([, pack]) => pack);
    [this.#open, this.entries] = [open, entries];
    const model = entries.get(MODEL);
    this.#report({
      ...this.#changedPacks(),
      broken,
      storedModel: model && { name: model.name, bytes: model.bytes },
    });
    void Promise.allSettled(stale.length > 0 ? this.#readers : []).then(() => {
      for (const pack of stale) pack.close();
      return this.#store.sweep();
    });
  }

  #changedPacks(): { packs?: InstalledPack[] } {
    const entries = [...this.entries.values()].filter(({ kind }) => kind === "pack");
    const packs = entries.map(({ key }) => this.#open.get(key) as Pack);
    const gazetteer = this.#open.get(this.entries.get(GAZETTEER)?.key ?? "");
    const keys = entries.map(({ key }) => key).join();
    if (keys !== this.#shown || gazetteer !== this.current.gazetteer) this.current = { packs, gazetteer };
    if (keys === this.#shown) return {};
    this.#shown = keys;
    return {
      packs: entries.flatMap(({ id, name, bytes, summary }) =>
        summary ? { ...summary, id, name, bytes } : [],
      ),
    };
  }
}
