import { withRoom } from "./graph/arrays.ts";

export const NO_LABEL = -1;

/** The best known ways of arriving by each arc in each state. Its arrays are kept from search to search. */
export class Labels {
  count = 0;
  arc = new Int32Array(0);
  /** Zero for nearly all; see `Search`. */
  state = new Int32Array(0);
  parent = new Int32Array(0);
  cost = new Float64Array(0);
  seconds = new Float64Array(0);
  /** The priority with which each label waits in the queue, or `NaN` once it has left it. */
  priority = new Float64Array(0);
  /** An entry counts only if its label points back to it, so this never needs clearing. */
  #plain = new Int32Array(0);
  readonly #others = new Map<number, number>();
  /** For each vertex, the least cost of reaching it, and the search that this dates from. */
  #leastCost = new Float64Array(0);
  #reachedIn = new Int32Array(0);
  #search = 0;

  clear(): void {
    this.count = 0;
    this.#others.clear();
    this.#search++;
  }

  /** The least cost at which this search has reached a vertex by public ways. */
  leastCostAt(vertex: number): number {
    const isReached = vertex < this.#reachedIn.length && this.#reachedIn[vertex] === this.#search;
    return isReached ? (this.#leastCost[vertex] as number) : Number.POSITIVE_INFINITY;
  }

  reach(vertex: number, cost: number): void {
    if (cost >= this.leastCostAt(vertex)) return;
    if (vertex >= this.#reachedIn.length) {
      this.#reachedIn = withRoom(this.#reachedIn, vertex + 1);
      this.#leastCost = withRoom(this.#leastCost, vertex + 1);
    }
    this.#reachedIn[vertex] = this.#search;
    this.#leastCost[vertex] = cost;
  }

  /** The label for an arc and a state, made with infinite cost if it is new. */
  of(arc: number, state: number): number {
    if (state !== 0) {
      const key = state * 2 ** 27 + arc;
      if (!this.#others.has(key)) this.#others.set(key, this.add(arc, state));
      return this.#others.get(key) as number;
    }
    if (arc >= this.#plain.length) this.#plain = withRoom(this.#plain, arc + 1);
    const label = this.#plain[arc] as number;
    if (label < this.count && this.arc[label] === arc && this.state[label] === 0) return label;
    this.#plain[arc] = this.count;
    return this.add(arc, state);
  }

  /** A label that `of` will not find. */
  add(arc: number, state: number): number {
    const label = this.count++;
    if (label === this.arc.length) {
      this.arc = withRoom(this.arc, this.count);
      this.state = withRoom(this.state, this.count);
      this.parent = withRoom(this.parent, this.count);
      this.cost = withRoom(this.cost, this.count);
      this.seconds = withRoom(this.seconds, this.count);
      this.priority = withRoom(this.priority, this.count);
    }
    this.arc[label] = arc;
    this.state[label] = state;
    this.cost[label] = this.priority[label] = Number.POSITIVE_INFINITY;
    return label;
  }
}
