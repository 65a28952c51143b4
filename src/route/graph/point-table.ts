import { withRoom } from "./arrays.ts";

/** Numbers distinct positions from 0, in typed arrays: a `Map` would take several times the memory. */
export class PointTable {
  lats = new Int32Array(0);
  lngs = new Int32Array(0);
  size = 0;
  /** An open-addressed hash table of numbers plus one. */
  #slots = new Int32Array(1024);

  /** The position's number, which is the old `size` if it is new. */
  add(lat: number, lng: number): number {
    const slot = this.#slotOf(lat, lng);
    const known = this.#slots[slot] as number;
    if (known) return known - 1;
    const point = this.size++;
    if (point === this.lats.length) {
      this.lats = withRoom(this.lats, this.size);
      this.lngs = withRoom(this.lngs, this.size);
    }
    this.lats[point] = lat;
    this.lngs[point] = lng;
    this.#slots[slot] = this.size;
    if (this.size > this.#slots.length * 0.6) this.#rehash();
    return point;
  }

  #slotOf(lat: number, lng: number): number {
    const mask = this.#slots.length - 1;
    const hash = Math.imul(Math.imul(lat, 0x9e3779b1) ^ lng, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const point = (this.#slots[slot] as number) - 1;
      if (point < 0 || (this.lats[point] === lat && this.lngs[point] === lng)) return slot;
    }
  }

  #rehash(): void {
    this.#slots = new Int32Array(this.#slots.length * 2);
    for (let point = 0; point < this.size; point++) {
      this.#slots[this.#slotOf(this.lats[point] as number, this.lngs[point] as number)] = point + 1;
    }
  }
}
