// Files in the origin private file system. `KEY.data` is never changed once `KEY.json` says that it is whole,
// so a crash at any moment leaves every earlier file usable. `KEY.wanted` marks a download to resume.

import type { PackSummary } from "../../../../src/answer/app/shapes.ts";
import type { Offer } from "../../../../src/serve/site/catalogue.ts";

/** Later releases must go on reading this. */
export interface Entry extends Pick<Offer, "id" | "kind" | "name" | "bytes" | "sha256"> {
  version: 1;
  key: string;
  /** Milliseconds. Of two with one id, the later counts. */
  added: number;
  summary?: PackSummary;
}

export interface Wanted {
  key: string;
  offer: Offer;
}

/** `FileSystemSyncAccessHandle`, which the DOM's types lack. */
export interface SyncFile {
  read(into: Uint8Array, options: { at: number }): number;
  write(bytes: Uint8Array, options: { at: number }): number;
  getSize(): number;
  truncate(size: number): void;
  flush(): void;
  close(): void;
}

type Ending = "data" | "json" | "wanted";
type Handle = FileSystemFileHandle & { createSyncAccessHandle(options: { mode: string }): Promise<SyncFile> };

/** A full disk may show only as a short write. */
export function writeAll(file: SyncFile, bytes: Uint8Array, at: number): void {
  if (file.write(bytes, { at }) !== bytes.length) throw new DOMException("Short write", "QuotaExceededError");
}

const handlesInUse = new Set<object>();

/** Chromium never finishes a call whose handle is collected as garbage meanwhile, so this keeps hold of it. */
async function holding<H, T>(found: Promise<H>, work: (handle: H) => Promise<T>): Promise<T> {
  const use = { handle: await found };
  handlesInUse.add(use);
  return work(use.handle).finally(() => handlesInUse.delete(use));
}

export class Store {
  readonly #name: string;

  /** Sites under different paths of one origin keep apart. */
  constructor(site: string) {
    this.#name = `godwit${encodeURIComponent(new URL(site).pathname)}`;
  }

  open(key: string, mode: "readwrite" | "read-only", ending: Ending = "data"): Promise<SyncFile> {
    const handle = this.#handle(`${key}.${ending}`, mode === "readwrite");
    return holding(handle, (file) => file.createSyncAccessHandle({ mode }));
  }

  file(key: string, ending: Ending = "data"): Promise<File> {
    return holding(this.#handle(`${key}.${ending}`), (file) => file.getFile());
  }

  sizeOf(key: string): Promise<number> {
    return this.file(key).then(
      ({ size }) => size,
      () => 0,
    );
  }

  /** The newest entry of each id. */
  async entries(): Promise<Entry[]> {
    const oldestFirst = (await this.#records<Entry>("json")).sort((a, b) => a.added - b.added);
    return [...new Map(oldestFirst.map((entry) => [entry.id, entry])).values()];
  }

  async wanted(): Promise<Wanted[]> {
    // A crash just after a download ended leaves its mark behind.
    const names = await this.#names();
    return (await this.#records<Wanted>("wanted")).filter(({ key }) => !names.includes(`${key}.json`));
  }

  want(wanted: Wanted): Promise<void> {
    return this.#write(wanted, "wanted");
  }

  /** Makes a checked file the one that counts for its id. */
  async commit(entry: Entry): Promise<void> {
    await this.#write(entry, "json");
    await this.#delete(`${entry.key}.wanted`);
    await this.forget(entry.id, entry.key);
  }

  /** Takes an id off the record. Its data goes at the next sweep. */
  async forget(id: string, except?: string): Promise<void> {
    for (const entry of await this.#records<Entry>("json"))
      if (entry.id === id && entry.key !== except) await this.#delete(`${entry.key}.json`);
  }

  /** Deletes a file that never became whole. */
  async discard(key: string): Promise<void> {
    for (const ending of ["wanted", "data"]) await this.#delete(`${key}.${ending}`);
  }

  /** Runs work that no other tab may do at once, and during which no new file is swept away. */
  working<T>(id: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    return navigator.locks
      .request(`${this.#name} ${id}`, { signal }, () =>
        navigator.locks.request(this.#name, { mode: "shared" }, work),
      )
      .finally(() => this.sweep());
  }

  async isWorkedOn(id: string): Promise<boolean> {
    const { held = [] } = await navigator.locks.query();
    return held.some(({ name }) => name === `${this.#name} ${id}`);
  }

  /** Deletes data that nothing records. What another tab has open is left for that tab's sweep. */
  sweep(): Promise<void> {
    // Sweeps take turns, as one under way may have met a file that has been closed since.
    return navigator.locks.request(`${this.#name}#sweep`, () => this.#sweepUnlessWorking());
  }

  /** Work ends with a sweep of its own. Waiting for it would hold up all other work behind a long download. */
  #sweepUnlessWorking(): Promise<void> {
    return navigator.locks.request(this.#name, { ifAvailable: true }, async (lock) => {
      if (!lock) return;
      const names = await this.#names();
      const kept = [...(await this.entries()), ...(await this.wanted())].map(({ key }) => key);
      for (const name of names) {
        const [key = ""] = name.split(".");
        // A record that could not be read this time may be readable the next.
        const isRecorded =
          names.includes(`${key}.json`) &&
          (await this.file(key, "json").then(
            ({ size }) => size,
            () => 1,
          ));
        if (!kept.includes(key) && !isRecorded) await this.#delete(name);
      }
    });
  }

  // The browser may clear its storage at any time, so the folder is looked up for each use.
  #inFolder<T>(work: (folder: FileSystemDirectoryHandle) => Promise<T>): Promise<T> {
    return holding(navigator.storage.getDirectory(), (root) =>
      holding(root.getDirectoryHandle(this.#name, { create: true }), work),
    );
  }

  #handle(name: string, create = false): Promise<Handle> {
    return this.#inFolder((folder) => folder.getFileHandle(name, { create }) as Promise<Handle>);
  }

  #names(): Promise<string[]> {
    return this.#inFolder(async (folder) => {
      const names: string[] = [];
      for await (const name of folder.keys()) names.push(name);
      return names;
    });
  }

  async #records<T>(ending: Ending): Promise<T[]> {
    const read = async (name: string): Promise<T[]> => [
      JSON.parse(await (await this.file(name.slice(0, name.indexOf(".")), ending)).text()),
    ];
    const names = (await this.#names()).filter((name) => name.endsWith(`.${ending}`));
    // A record that is half written is none.
    return (await Promise.all(names.map((name) => read(name).catch(() => [])))).flat();
  }

  async #write(record: { key: string }, ending: Ending): Promise<void> {
    const file = await this.open(record.key, "readwrite", ending);
    try {
      writeAll(file, new TextEncoder().encode(JSON.stringify(record)), 0);
      file.flush();
    } finally {
      file.close();
    }
  }

  #delete(name: string): Promise<void> {
    return this.#inFolder((folder) => folder.removeEntry(name).catch(() => {}));
  }
}
