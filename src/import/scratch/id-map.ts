import { withRoom } from "../../route/graph/arrays.ts";

const FULLEST = 0.6;

/** A whole number of 52 bits for a text. Two texts rarely share one, so use it only to narrow a search. */
export function hashOf(text: string): number {
  let low = 0x811c9dc5 | 0;
  let high = text.length;
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ (high >>> 13) ^ text.charCodeAt(i), 0x5bd1e995);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** From ids to 32-bit integers, at about 20 bytes each. A `Map` takes three times that, and holds only 2²⁴. */
export class IdMap {
  size = 0;
  #ids = new Float64Array(0);
  #values = new Int32Array(0);
  /** An open-addressed hash table of entries' numbers plus one. */
  #slots = new Int32Array(256);

  get(id: number): number | undefined {
    const entry = this.#slots[this.#slotOf(id)] as number;
    return entry === 0 ? undefined : this.#values[entry - 1];
  }

  set(id: number, value: number): void {
    const slot = this.#slotOf(id);
    const entry = this.#slots[slot] as number;
    if (entry > 0) {
      this.#values[entry - 1] = value;
      return;
    }
    if (this.size === this.#ids.length) {
      this.#ids = withRoom(this.#ids, this.size + 1);
      this.#values = withRoom(this.#values, this.size + 1);
    }
    this.#ids[this.size] = id;
    this.#values[this.size] = value;
    this.#slots[slot] = ++this.size;
    if (this.size > this.#slots.length * FULLEST) this.#rehash();
  }

  /** In the order in which they were first set. */
  ids(): Float64Array {
    return this.#ids.subarray(0, this.size);
  }

  /** In the order of `ids`. */
  values(): Int32Array {
    return this.#values.subarray(0, this.size);
  }

  #slotOf(id: number): number {
    const mask = this.#slots.length - 1;
    const hash = Math.imul(Math.imul((id / 2 ** 32) | 0, 0x85ebca6b) ^ id, 0x9e3779b1);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const entry = this.#slots[slot] as number;
      if (entry === 0 || this.#ids[entry - 1] === id) return slot;
    }
  }

  #rehash(): void {
    this.#slots = new Int32Array(this.#slots.length * 2);
    for (let entry = 0; entry < this.size; entry++)
      this.#slots[this.#slotOf(this.#ids[entry] as number)] = entry + 1;
  }
}

/** From ids to lists of 32-bit integers, each in the order of adding. */
export class IdLists {
  readonly #lastLinks = new IdMap();
  /** Each link is a value, then where the link before it starts, or -1. */
  #links = new Int32Array(0);
  #end = 0;

  add(id: number, value: number): void {
    this.#links = withRoom(this.#links, this.#end + 2);
    this.#links[this.#end] = value;
    this.#links[this.#end + 1] = this.#lastLinks.get(id) ?? -1;
    this.#lastLinks.set(id, this.#end);
    this.#end += 2;
  }

  get(id: number): number[] {
    return this.#listTo(this.#lastLinks.get(id) ?? -1);
  }

  /** In the order in which they were begun. */
  *lists(): Generator<number[]> {
    for (const last of this.#lastLinks.values()) yield this.#listTo(last);
  }

  #listTo(last: number): number[] {
    const list: number[] = [];
    for (let link = last; link >= 0; link = this.#links[link + 1] as number)
      list.push(this.#links[link] as number);
    return list.reverse();
  }
}
