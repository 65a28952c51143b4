import { Column } from "./column.ts";
import type { Scratch } from "./scratch.ts";

const FIRST_BYTES = 2 ** 16;

/** Numbered runs of bytes. The newest are in memory, and the rest in the scratch file. */
class ByteLog {
  readonly #scratch: Scratch;
  readonly #starts = new Column();
  readonly #sizes = new Column();
  /** The number of the first entry that is still in memory. */
  #firstHeld = 0;
  #held = Buffer.allocUnsafeSlow(FIRST_BYTES);
  #used = 0;
  #fetched = Buffer.allocUnsafeSlow(FIRST_BYTES);

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  get length(): number {
    return this.#starts.length;
  }

  /** `write` puts up to `most` bytes at `start`, and says how many. Returns the entry's number. */
  add(most: number, write: (bytes: Buffer, start: number) => number): number {
    if (this.#used > this.#scratch.heldBytes) this.#spill();
    if (this.#used + most > this.#held.length) {
      const larger = Buffer.allocUnsafeSlow(2 * (this.#used + most));
      this.#held.copy(larger, 0, 0, this.#used);
      this.#held = larger;
    }
    const size = write(this.#held, this.#used);
    this.#starts.push(this.#used);
    this.#used += size;
    return this.#sizes.push(size);
  }

  /** The bytes that `read` is shown last only until the next call. */
  at<T>(entry: number, read: (bytes: Buffer, start: number, end: number) => T): T {
    const start = this.#starts.at(entry);
    const size = this.#sizes.at(entry);
    if (entry >= this.#firstHeld) return read(this.#held, start, start + size);
    if (size > this.#fetched.length) this.#fetched = Buffer.allocUnsafeSlow(2 * size);
    this.#scratch.read(this.#fetched, start, size);
    return read(this.#fetched, 0, size);
  }

  #spill(): void {
    const offset = this.#scratch.append(this.#held.subarray(0, this.#used));
    for (; this.#firstHeld < this.length; this.#firstHeld++)
      this.#starts.set(this.#firstHeld, offset + this.#starts.at(this.#firstHeld));
    this.#used = 0;
  }
}

const readText = (bytes: Buffer, start: number, end: number) => bytes.toString("utf8", start, end);

/** Numbered texts. */
export class TextLog {
  readonly #bytes: ByteLog;

  constructor(scratch: Scratch) {
    this.#bytes = new ByteLog(scratch);
  }

  get length(): number {
    return this.#bytes.length;
  }

  add(text: string): number {
    return this.#bytes.add(3 * text.length, (bytes, start) => bytes.write(text, start));
  }

  at(entry: number): string {
    return this.#bytes.at(entry, readText);
  }
}

/** Numbered records that JSON can hold. Each reading gives a fresh copy. */
export class JsonLog<T extends object> {
  readonly #texts: TextLog;

  constructor(scratch: Scratch) {
    this.#texts = new TextLog(scratch);
  }

  get length(): number {
    return this.#texts.length;
  }

  add(record: T): number {
    return this.#texts.add(JSON.stringify(record));
  }

  at(entry: number): T {
    return JSON.parse(this.#texts.at(entry));
  }

  *[Symbol.iterator](): Generator<T> {
    for (let entry = 0; entry < this.length; entry++) yield this.at(entry);
  }
}

const WIDTH = Float64Array.BYTES_PER_ELEMENT;

function readLines(bytes: Buffer, start: number, end: number): number[][] {
  const values = new Float64Array(bytes.buffer, start, (end - start) / WIDTH);
  const lines: number[][] = [];
  for (let at = 0; at < values.length; ) {
    const line: number[] = [];
    for (let left = values[at++] as number; left > 0; left--) line.push(values[at++] as number);
    lines.push(line);
  }
  return lines;
}

/** Numbered lists of lines, such as an outline's rings. Writing their decimals as JSON would be slow. */
export class LineLog {
  readonly #bytes: ByteLog;

  constructor(scratch: Scratch) {
    this.#bytes = new ByteLog(scratch);
  }

  get length(): number {
    return this.#bytes.length;
  }

  add(lines: number[][]): number {
    let count = lines.length;
    for (const line of lines) count += line.length;
    return this.#bytes.add(count * WIDTH, (bytes, start) => {
      const values = new Float64Array(bytes.buffer, start, count);
      let at = 0;
      for (const line of lines) {
        values[at++] = line.length;
        for (let i = 0; i < line.length; i++) values[at++] = line[i] as number;
      }
      return count * WIDTH;
    });
  }

  at(entry: number): number[][] {
    return this.#bytes.at(entry, readLines);
  }
}
