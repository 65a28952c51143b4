import type { Ban, Traveller } from "./graph/format.ts";
import type { Graph } from "./graph/graph.ts";

/** Following no ban. */
export const CLEAR = 0;
export const BANNED = -1;

/** A ban that has been followed as far as one of its points. */
type Match = [ban: Ban, point: number];

/** Follows a search along banned sequences. A state numbers the set of bans that a path is partway through. */
export class BanTracker {
  readonly #graph: Graph;
  readonly #bans: Map<number, Ban[]>;
  readonly #traveller: Traveller;
  readonly #states: Match[][] = [[]];
  readonly #stateNumbers = new Map<string, number>();

  constructor(graph: Graph, traveller: Traveller, backward: boolean) {
    this.#graph = graph;
    this.#bans = backward ? graph.bans.backward : graph.bans.forward;
    this.#traveller = traveller;
  }

  /** The state after going from one arc onto the next, or `BANNED`. */
  after(state: number, arc: number, next: number): number {
    const graph = this.#graph;
    const starting = this.#bans.get(graph.head[arc] as number);
    if (!starting && state === CLEAR) return CLEAR;
    const matches = (this.#states[state] as Match[]).slice();
    for (const ban of starting ?? []) {
      if (ban.travellers.includes(this.#traveller) && this.#leadsTo(arc ^ 1, ban, 0)) matches.push([ban, 1]);
    }
    const remaining: Match[] = [];
    for (const [ban, point] of matches) {
      if (!this.#leadsTo(next, ban, point + 1)) continue;
      const last = ban.points.length / 2 - 1;
      if (point + 1 === last) return BANNED;
      if (point + graph.segmentsOf(next) < last) remaining.push([ban, point + graph.segmentsOf(next)]);
    }
    if (remaining.length === 0) return CLEAR;
    const key = remaining.map(([ban, point]) => `${point}:${ban.points}`).join();
    if (!this.#stateNumbers.has(key)) this.#stateNumbers.set(key, this.#states.push(remaining) - 1);
    return this.#stateNumbers.get(key) as number;
  }

  /** Whether an arc's first segment ends on one of a ban's points. */
  #leadsTo(arc: number, { points }: Ban, index: number): boolean {
    const point = this.#graph.pointOf(arc, 1);
    return this.#graph.lats[point] === points[index * 2] && this.#graph.lngs[point] === points[index * 2 + 1];
  }
}
