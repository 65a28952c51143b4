import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sumBy } from "../../base/collections.ts";
import type { Progress } from "../../base/progress.ts";
import {
  bytesToResume,
  digestIn,
  isDownloaded,
  type RemoteFile,
  WrongContents,
} from "../../node/download.ts";
import { userFolder } from "../../node/paths.ts";
import type { Service } from "./service.ts";

// The downloads that are kept, so that another town or an update needs only what is new.

const FOLDERS = ["maps", "wikivoyage", "elevation"] as const;

export function stockFolder(name: (typeof FOLDERS)[number]): string {
  return join(userFolder("downloads"), name);
}

/** A file that a pack is built from, and where it is kept. */
export class Supply {
  readonly label: string;
  readonly path: string;
  readonly #service: Service;
  #file: RemoteFile;
  #isHere: boolean | undefined;
  readonly #lookAgain: (() => Promise<RemoteFile>) | undefined;

  /** `lookAgain` describes the file anew, for one that may be replaced on the server at any time. */
  constructor(
    label: string,
    service: Service,
    file: RemoteFile,
    path: string,
    lookAgain?: () => Promise<RemoteFile>,
  ) {
    this.label = label;
    this.path = path;
    this.#service = service;
    this.#file = file;
    this.#lookAgain = lookAgain;
  }

  /** Undefined when the server does not say. */
  get bytes(): number | undefined {
    return this.#file.bytes;
  }

  get digest(): string | undefined {
    return digestIn(this.#file);
  }

  async isHere(): Promise<boolean> {
    this.#isHere ??= await isDownloaded(this.#file, this.path);
    return this.#isHere;
  }

  async bytesLeft(): Promise<number> {
    return (await this.isHere()) ? 0 : Math.max(0, (this.bytes ?? 0) - bytesToResume(this.#file, this.path));
  }

  async fetch(progress?: Progress): Promise<void> {
    if (await this.isHere()) return;
    const attempt = () =>
      this.#service.download(this.#file, this.path, (done) =>
        progress?.(`Downloading ${this.label}`, done, this.bytes ?? 0),
      );
    try {
      await attempt();
    } catch (error) {
      const now = error instanceof WrongContents ? await this.#lookAgain?.() : undefined;
      if (!now || digestIn(now) === this.digest) throw error;
      this.#file = now;
      await attempt();
    }
    this.#isHere = true;
  }
}

export function filesIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })
    ? readdirSync(folder).map((name) => join(folder, name))
    : [];
}

export function stockBytes(): number {
  const files = FOLDERS.map(stockFolder).flatMap(filesIn);
  return sumBy(files, (path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0);
}

export function clearStock(): void {
  for (const name of FOLDERS) rmSync(stockFolder(name), { recursive: true, force: true });
}
