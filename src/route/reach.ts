import { maxBy } from "../base/collections.ts";
import { BANNED, BanTracker, CLEAR } from "./bans.ts";
import type { Costs } from "./costs.ts";
import { TIER } from "./graph/format.ts";
import type { Graph } from "./graph/graph.ts";
import { NO_ARC } from "./graph/network.ts";
import { alongArc, type Snap } from "./snap.ts";

/** What can be reached from a snap, or what can reach it, as far as was looked. */
export interface Reach {
  snap: Snap;
  /** It leads to a network of the size asked for, so it is no island or trap. */
  open: boolean;
  edges: Set<number>;
  /** Public edges on the way there that lie behind a private way or gate. They count as private too. */
  pocket: number[];
}

/** Private ways are followed this many times further than the size asked for. */
const PRIVATE_ALLOWANCE = 10;

/** Floods outwards one stretch of public ways at a time, until one of them has `size` edges. */
export function reachOf(costs: Costs, snap: Snap, backward: boolean, size: number): Reach {
  const { graph } = costs;
  const flip = backward ? 1 : 0;
  const own = [snap.edge * 2, snap.edge * 2 + 1].filter(
    (arc) => costs.rateOf(arc ^ flip) || alongArc(graph, snap, arc) === graph.lengthOf(arc),
  );
  const isLimited = (arc: number) => costs.rateOf(arc ^ flip)?.limited ?? false;
  const seeds = own.some(isLimited) ? own.map((arc) => [arc]) : [own];
  const bans = new BanTracker(graph, costs.profile.traveller, backward);
  const edges = new Set<number>();
  const passed = new Set<number>();
  const stretches: number[][] = [];
  let open = false;
  for (const queue of seeds) {
    const stretch: number[] = [];
    stretches.push(stretch);
    for (let i = 0; i < queue.length && !open; i++) {
      const arc = queue[i] as number;
      if (!edges.has(arc >> 1) && !isLimited(arc)) stretch.push(arc >> 1);
      edges.add(arc >> 1);
      open = stretch.length >= size || edges.size >= size * PRIVATE_ALLOWANCE;
      const vertex = graph.head[arc] as number;
      graph.complete(vertex, costs.profile.tier);
      // Where turns are banned, it matters which way one came.
      const hasBan = ((graph.flags[vertex] as number) & costs.banFlag) !== 0;
      const visit = hasBan ? ~arc : vertex;
      if (passed.has(visit)) continue;
      passed.add(visit);
      const isStart = own.includes(arc) && alongArc(graph, snap, arc) === graph.lengthOf(arc);
      const flags = isStart ? 0 : (graph.flags[vertex] as number);
      if (flags & costs.closedFlags) continue;
      for (
        let next = graph.firstArc[vertex] as number;
        next !== NO_ARC;
        next = graph.nextArc[next] as number
      ) {
        const rate = costs.rateOf(next ^ flip);
        if (!rate || (flags & costs.banFlag && bans.after(CLEAR, arc, next) === BANNED)) continue;
        if (rate.limited || flags & costs.limitedFlags) seeds.push([next]);
        else queue.push(next);
      }
    }
    if (open) break;
  }
  const mainland = maxBy(stretches, ({ length }) => length);
  return { snap, open, edges, pocket: stretches.filter((stretch) => stretch !== mainland).flat() };
}

/** The edges joined to one by ways of any kind, in any direction; nothing if there are more than `size`. */
export function islandOf(graph: Graph, edge: number, size: number): Set<number> | undefined {
  const edges = new Set([edge]);
  for (const each of edges) {
    if (edges.size > size) return undefined;
    for (const vertex of [graph.head[each * 2], graph.head[each * 2 + 1]] as number[]) {
      graph.complete(vertex, TIER.carFree);
      for (const arc of graph.arcsFrom(vertex)) edges.add(arc >> 1);
    }
  }
  return edges;
}
