import { sortedBy } from "../base/collections.ts";
import type { Point } from "../geo/point.ts";
import type { Costs } from "./costs.ts";
import { islandOf, type Reach, reachOf } from "./reach.ts";
import { type Snap, snapsAround } from "./snap.ts";

/** A way this much further off than the nearest is as good a place to start. */
const AS_NEAR = 30;

/** How much further an end may move to leave a scrap of way that joins nothing. Beyond it may lie water. */
const OFF_A_SCRAP = 200;

/** A network is a scrap only if it has fewer edges than this, and another has several times as many. */
const SCRAP_EDGES = 150;
const SEVERAL = 3;
const LEAST_NETWORK = 20;

const ISLAND_EDGES = 1000;
const MAX_CHOICES = 12;

/**
 * The places where a journey could join the network near a position: the nearest, and then, for as long as
 * those lead nowhere, the nearest that are not already reached from them. Empty if no usable way is near.
 */
export function choicesAt(costs: Costs, point: Point, backward: boolean, size: number): Reach[] {
  const choices: Reach[] = [];
  let mayLeaveFor: ((snap: Snap) => boolean) | undefined;
  for (const snap of snapsAround(costs, point)) {
    const nearest = choices[0];
    if (choices.some(({ edges }) => edges.has(snap.edge))) continue;
    const isFurther = nearest !== undefined && snap.gap > nearest.snap.gap + AS_NEAR;
    if (isFurther) {
      mayLeaveFor ??= leavingRule(costs, nearest);
      if (!mayLeaveFor(snap)) break;
    }
    const reach = reachOf(costs, snap, backward, size);
    choices.push(reach);
    if (reach.open || choices.length === MAX_CHOICES) break;
  }
  return choices.filter(({ snap, open, edges }, index, [nearest]) => {
    if (!nearest || index === 0 || snap.gap <= nearest.snap.gap + AS_NEAR) return true;
    return open || edges.size >= Math.max(LEAST_NETWORK, nearest.edges.size * SEVERAL);
  });
}

function leavingRule(costs: Costs, { snap: nearest, edges }: Reach): (snap: Snap) => boolean {
  if (edges.size >= SCRAP_EDGES) return () => false;
  const isClose = (snap: Snap) => snap.gap <= nearest.gap + OFF_A_SCRAP;
  const island = islandOf(costs.graph, nearest.edge, ISLAND_EDGES);
  const isJoined = (snap: Snap) => island?.has(snap.edge) ?? true;
  // A rider or driver can walk the rest. Someone who needs it step-free cannot: the steps are what is left.
  if (costs.profile.traveller !== "foot") return (snap) => isClose(snap) || isJoined(snap);
  return costs.options.stepFree ? (snap) => isClose(snap) && !isJoined(snap) : isClose;
}

/** The pairs of choices that may be connected, those nearest to the asked positions first. */
export function pairsOf(starts: Reach[], ends: Reach[]): [start: Reach, end: Reach][] {
  const pairs = starts.flatMap((start) => ends.map((end): [Reach, Reach] => [start, end]));
  const mayMeet = (a: Reach, b: Reach) => a.open || a.edges.has(b.snap.edge) || b.edges.has(a.snap.edge);
  return sortedBy(
    pairs.filter(([start, end]) => mayMeet(start, end) && mayMeet(end, start)),
    ([start, end]) => start.snap.gap + end.snap.gap,
  );
}
