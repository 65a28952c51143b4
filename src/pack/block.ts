import { strFromU8 } from "fflate";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN = 0x7b;
const CLOSE = 0x7d;

/** Where each object of a JSON array starts and ends, in turn. No byte of a longer UTF-8 character is ASCII. */
function boundsOf(json: Uint8Array): number[] {
  const bounds: number[] = [];
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      for (at++; at < json.length && json[at] !== QUOTE; at++) if (json[at] === BACKSLASH) at++;
    } else if (byte === OPEN) {
      if (depth++ === 0) bounds.push(at);
    } else if (byte === CLOSE && --depth === 0) bounds.push(at + 1);
  }
  return bounds;
}

/** A JSON array of records, each parsed when it is first wanted: a search of a wide area takes one from each block. */
export class Block<T> {
  readonly #json: Uint8Array;
  readonly #bounds: number[];
  readonly #records: (T | undefined)[];

  constructor(json: Uint8Array) {
    this.#json = json;
    this.#bounds = boundsOf(json);
    this.#records = new Array(this.#bounds.length >> 1);
  }

  /** Throws when the block lacks the record, or it is not JSON. */
  record(index: number): T {
    if (index >= this.#records.length) throw new RangeError(`The block has no record ${index}.`);
    this.#records[index] ??= JSON.parse(
      strFromU8(this.#json.subarray(this.#bounds[2 * index], this.#bounds[2 * index + 1])),
    );
    return this.#records[index] as T;
  }
}
