import FlatQueue from "flatqueue";
import { addTo } from "../base/collections.ts";
import { BANNED, BanTracker, CLEAR } from "./bans.ts";
import type { Costs } from "./costs.ts";
import { TIER } from "./graph/format.ts";
import type { Graph } from "./graph/graph.ts";
import { NO_ARC } from "./graph/network.ts";
import { type Labels, NO_LABEL } from "./labels.ts";
import { type Piece, pointAlong } from "./path.ts";
import { alongArc, type Snap } from "./snap.ts";
import { Target } from "./target.ts";

export interface SearchOptions {
  /** Follows arcs against the direction of travel, from the journeys' common end. */
  backward: boolean;
  /** Public edges that count as private. */
  pocket: Set<number>;
  maxSeconds: number;
  maxLabels: number;
  /** Further than these many metres from the start and from the ends, only main roads are used. */
  sideStreetsWithin?: { start: number; ends: number };
}

/** The best path to one target, in the search's direction. */
export interface Arrival {
  cost: number;
  seconds: number;
  pieces: Piece[];
}

/** A state's lowest bit: the path has been on private ways ever since it began. The rest is the ban state. */
const LEADING = 1;

/** The state of a label that starts on the vertex that its arc leads to, and so has made no move yet. */
const STANDING = -1;

const SIEVE = 4096;
const NEVER = Number.POSITIVE_INFINITY;

/**
 * A* over arcs, from one snap to any number of others. A path may be private, then public, then private again,
 * but never returns to public ways: that is what keeps private ones for the ends.
 */
export class Search {
  /** What, if anything, kept it from looking everywhere. */
  readonly cutShortBy = { seconds: false, labels: false, mainRoads: false };
  readonly #costs: Costs;
  readonly #graph: Graph;
  readonly #labels: Labels;
  readonly #start: Snap;
  readonly #ends: Snap[];
  readonly #options: SearchOptions;
  readonly #flip: number;
  readonly #bans: BanTracker;
  readonly #origin: Target;
  readonly #target: Target;
  /** Holds labels, and `~index` for an end that has been reached. */
  readonly #queue = new FlatQueue<number>();
  readonly #endsOnEdge = new Map<number, number[]>();
  /** Spares nearly every arc a look in the map. */
  readonly #mayHaveEnds = new Uint8Array(SIEVE);
  readonly #best: ({ cost: number; seconds: number; parent: number; arc: number } | undefined)[];

  constructor(costs: Costs, labels: Labels, start: Snap, ends: Snap[], options: SearchOptions) {
    this.#costs = costs;
    this.#graph = costs.graph;
    this.#labels = labels;
    this.#start = start;
    this.#ends = ends;
    this.#options = options;
    this.#flip = options.backward ? 1 : 0;
    this.#bans = new BanTracker(costs.graph, costs.profile.traveller, options.backward);
    const [from, ...to] = [start, ...ends].map(({ edge, along }) => pointAlong(costs.graph, edge * 2, along));
    this.#origin = new Target([from as (typeof to)[0]], to);
    this.#target = new Target(to, [from as (typeof to)[0]]);
    this.#best = ends.map(() => undefined);
    for (const [index, { edge }] of ends.entries()) {
      addTo(this.#endsOnEdge, edge, index);
      this.#mayHaveEnds[edge % SIEVE] = 1;
    }
  }

  run(): (Arrival | undefined)[] {
    const labels = this.#labels;
    const queue = this.#queue;
    labels.clear();
    this.#setOut(this.#start.edge * 2);
    this.#setOut(this.#start.edge * 2 + 1);
    const settled = new Set<number>();
    while (queue.length > 0 && settled.size < this.#ends.length) {
      const priority = queue.peekValue();
      const label = queue.pop() as number;
      if (label < 0) settled.add(~label);
      else if (labels.priority[label] === priority && !this.#isOutdone(label)) this.#expand(label);
      if (labels.count > this.#options.maxLabels) {
        this.cutShortBy.labels = true;
        break;
      }
    }
    return this.#ends.map((_, index) => (settled.has(index) ? this.#arrivalAt(index) : undefined));
  }

  #setOut(arc: number): void {
    const along = alongArc(this.#graph, this.#start, arc);
    const length = this.#graph.lengthOf(arc);
    this.#arriveBy(arc, along, NO_LABEL, 0, 0);
    const cost = this.#costOfPart(arc, along, length);
    const state = along === length ? STANDING : this.#isPrivate(arc) ? LEADING : 0;
    const label = along === length ? this.#labels.add(arc, state) : this.#labels.of(arc, state);
    this.#improve(label, NO_LABEL, cost, this.#costs.seconds);
  }

  #expand(label: number): void {
    const graph = this.#graph;
    const costs = this.#costs;
    const labels = this.#labels;
    const flip = this.#flip;
    const arc = labels.arc[label] as number;
    const state = labels.state[label] as number;
    const vertex = graph.head[arc] as number;
    const tier = this.#tierAt(vertex);
    labels.priority[label] = Number.NaN;
    graph.complete(vertex, tier);

    const standing = state === STANDING;
    const flags = standing ? 0 : (graph.flags[vertex] as number);
    const wasPrivate = this.#isPrivate(arc);
    const leading = standing ? wasPrivate : (state & LEADING) !== 0;
    const trailing = !leading && (wasPrivate || (flags & costs.limitedFlags) !== 0);
    const banState = standing ? CLEAR : state >> 1;
    const costSoFar = labels.cost[label] as number;
    const secondsSoFar = labels.seconds[label] as number;

    for (let next = graph.firstArc[vertex] as number; next !== NO_ARC; next = graph.nextArc[next] as number) {
      const hasEnds = this.#mayHaveEnds[(next >> 1) % SIEVE] === 1;
      // An end on this very vertex needs no turn, and no right to go any further.
      if (hasEnds && (leading || !wasPrivate || this.#isPrivate(next))) {
        this.#arriveBy(next, 0, label, costSoFar, secondsSoFar, 0);
      }
      if (next === (arc ^ 1) ? !costs.mayTurnBack(arc) && !standing : flags & costs.closedFlags) continue;
      const rate = costs.rateOf(next ^ flip);
      if (!rate) continue;
      if (tier < costs.profile.tier && graph.tierOf(next) > tier) continue;
      const isPrivate =
        rate.limited || (this.#options.pocket.size > 0 && this.#options.pocket.has(next >> 1));
      if (trailing && !isPrivate) continue;
      const nextBans =
        flags & costs.banFlag || banState !== CLEAR ? this.#bans.after(banState, arc, next) : CLEAR;
      if (nextBans === BANNED) continue;

      // Turning costs something or nothing, so most arcs can be dropped before the turn is priced.
      const arcCost = costs.ofArc(next ^ flip, rate);
      const arcSeconds = costs.seconds;
      const isComparable = !isPrivate && !rate.boarded && nextBans === CLEAR && this.#isClearOfBans(next);
      const head = graph.head[next] as number;
      const limit = isComparable ? labels.leastCostAt(head) + costs.mostSavedByTurning : NEVER;
      if (!hasEnds && costSoFar + arcCost > limit) continue;
      const nextLabel = labels.of(next, nextBans * 2 + (leading && isPrivate ? LEADING : 0));
      if (!hasEnds && costSoFar + arcCost >= (labels.cost[nextLabel] as number)) continue;

      let cost = costSoFar;
      let seconds = secondsSoFar;
      if (!standing) {
        cost += flip ? costs.ofTurn(next ^ 1, arc ^ 1) : costs.ofTurn(arc, next);
        seconds += costs.seconds;
      }
      if (hasEnds) this.#arriveBy(next, 0, label, cost, seconds);
      cost += arcCost;
      if (cost > limit) continue;
      if (isComparable) labels.reach(head, cost);
      this.#improve(nextLabel, label, cost, seconds + arcSeconds);
    }
  }

  #improve(label: number, parent: number, cost: number, seconds: number): void {
    const labels = this.#labels;
    if (cost >= (labels.cost[label] as number) || this.#isTooLate(seconds)) return;
    const toGo = this.#metersTo(this.#target, this.#graph.head[labels.arc[label] as number] as number);
    const priority = cost + toGo * this.#costs.leastPerMeter;
    labels.parent[label] = parent;
    labels.cost[label] = cost;
    labels.seconds[label] = seconds;
    labels.priority[label] = priority;
    this.#queue.push(label, priority);
  }

  #isClearOfBans(arc: number): boolean {
    const { head, flags } = this.#graph;
    return !(
      ((flags[head[arc] as number] as number) | (flags[head[arc ^ 1] as number] as number)) &
      this.#costs.banFlag
    );
  }

  /** Whether another public path has since reached its end so much more cheaply that no turn could make up for it. */
  #isOutdone(label: number): boolean {
    const labels = this.#labels;
    const arc = labels.arc[label] as number;
    const least = labels.leastCostAt(this.#graph.head[arc] as number);
    if ((labels.cost[label] as number) <= least + this.#costs.mostSavedByTurning) return false;
    const isPlain = labels.state[label] === 0 && this.#costs.rateOf(arc ^ this.#flip)?.boarded === false;
    return isPlain && !this.#isPrivate(arc) && this.#isClearOfBans(arc);
  }

  /** Offers a path to each end that lies on an arc between two distances along it. */
  #arriveBy(
    arc: number,
    from: number,
    parent: number,
    costSoFar: number,
    secondsSoFar: number,
    upTo = Number.POSITIVE_INFINITY,
  ): void {
    for (const index of this.#endsOnEdge.get(arc >> 1) ?? []) {
      const along = alongArc(this.#graph, this.#ends[index] as Snap, arc);
      if (along < from || along > upTo) continue;
      const cost = costSoFar + this.#costOfPart(arc, from, along);
      const seconds = secondsSoFar + this.#costs.seconds;
      if (cost >= (this.#best[index]?.cost ?? Number.POSITIVE_INFINITY) || this.#isTooLate(seconds)) continue;
      this.#best[index] = { cost, seconds, parent, arc };
      this.#queue.push(~index, cost);
    }
  }

  #arrivalAt(index: number): Arrival | undefined {
    const best = this.#best[index];
    if (!best) return undefined;
    const labels = this.#labels;
    const end = alongArc(this.#graph, this.#ends[index] as Snap, best.arc);
    const pieces: Piece[] = [{ arc: best.arc, start: 0, end, arrival: best.seconds }];
    for (let label = best.parent; label !== NO_LABEL; label = labels.parent[label] as number) {
      const arc = labels.arc[label] as number;
      pieces.push({
        arc,
        start: 0,
        end: this.#graph.lengthOf(arc),
        arrival: labels.seconds[label] as number,
      });
    }
    const first = pieces.at(-1) as Piece;
    first.start = alongArc(this.#graph, this.#start, first.arc);
    const moves = pieces.reverse().filter((piece) => piece.end > piece.start);
    return { cost: best.cost, seconds: best.seconds, pieces: moves.length > 0 ? moves : [first] };
  }

  #costOfPart(arc: number, start: number, end: number): number {
    const length = this.#graph.lengthOf(arc);
    return this.#flip
      ? this.#costs.ofPart(arc ^ 1, length - end, length - start)
      : this.#costs.ofPart(arc, start, end);
  }

  #isPrivate(arc: number): boolean {
    const rate = this.#costs.rateOf(arc ^ this.#flip) ?? this.#costs.rateOf(arc ^ this.#flip ^ 1);
    return rate?.limited === true || (this.#options.pocket.size > 0 && this.#options.pocket.has(arc >> 1));
  }

  #isTooLate(seconds: number): boolean {
    if (seconds <= this.#options.maxSeconds) return false;
    this.cutShortBy.seconds = true;
    return true;
  }

  #tierAt(vertex: number): number {
    const { sideStreetsWithin: limit } = this.#options;
    const isFar =
      limit !== undefined &&
      this.#metersTo(this.#origin, vertex) > limit.start &&
      this.#metersTo(this.#target, vertex) > limit.ends;
    if (isFar) this.cutShortBy.mainRoads = true;
    return isFar ? TIER.main : this.#costs.profile.tier;
  }

  #metersTo(target: Target, vertex: number): number {
    const { lats, lngs } = this.#graph.vertices;
    return target.metersFrom(lats[vertex] as number, lngs[vertex] as number);
  }
}
