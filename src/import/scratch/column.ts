import { withRoom } from "../../route/graph/arrays.ts";

/** A growing list of numbers, outside the heap. */
export class Column {
  length = 0;
  #values = new Float64Array(0);

  /** Returns the value's index. */
  push(value: number): number {
    if (this.length === this.#values.length) this.#values = withRoom(this.#values, this.length + 1);
    this.#values[this.length] = value;
    return this.length++;
  }

  at(index: number): number {
    return this.#values[index] as number;
  }

  /** `index` may be that of the next value. */
  set(index: number, value: number): void {
    if (index === this.length) this.push(value);
    else this.#values[index] = value;
  }
}
