import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GodwitError } from "../../base/errors.ts";

const HELD_BYTES = 8e6;

/** A temporary file for what outgrows memory. It has no name, so it goes however the process ends. */
export class Scratch {
  /** How much each of its users keeps in memory before writing here. */
  readonly heldBytes: number;
  #file: number | undefined;
  #size = 0;

  constructor(heldBytes = HELD_BYTES) {
    this.heldBytes = heldBytes;
  }

  /** Returns where the bytes start. */
  append(bytes: Uint8Array): number {
    const start = this.#size;
    try {
      this.#file ??= openNameless();
      for (let done = 0; done < bytes.length; )
        done += writeSync(this.#file, bytes, done, bytes.length - done, start + done);
    } catch (cause) {
      const remedy = "check that it exists and has free space, or name another in TMPDIR";
      throw new GodwitError(`The temporary folder ${tmpdir()} cannot be written in; ${remedy}.`, { cause });
    }
    this.#size += bytes.length;
    return start;
  }

  read(into: Uint8Array, start: number, length: number): void {
    if (readSync(this.#file as number, into, 0, length, start) < length)
      throw new RangeError("A read runs past the scratch file");
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }
}

function openNameless(): number {
  const path = join(tmpdir(), `godwit-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return file;
}
