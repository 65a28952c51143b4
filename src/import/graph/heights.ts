import { withRoom } from "../../route/graph/arrays.ts";
import type { WayFacts } from "../../route/graph/format.ts";
import { metersBetween } from "../../route/graph/units.ts";
import { Springs } from "../elevation/springs.ts";
import type { Terrain } from "../elevation/terrain.ts";
import type { Edges, WayStore } from "./way-store.ts";

/** Bumps shorter than about this many metres are taken for noise. Roads are graded; paths follow the ground. */
const ROAD_SMOOTHING = 150;
const PATH_SMOOTHING = 25;

const ROUGH = new Set(["path", "footway", "steps", "track", "bridleway", "via_ferrata", "ladder"]);

/** Keeps the springs of very short segments from being so stiff that solving crawls. */
const SHORTEST_SEGMENT = 2;

/**
 * One edge as a chain of springs: each node is pulled to the ground and to its neighbours. Folding away the
 * inner nodes leaves one link and two anchors, so only the vertices need solving together.
 */
class Chain {
  link = 0;
  readonly start = { stiffness: 0, pull: 0 };
  readonly end = { stiffness: 0, pull: 0 };
  /** For each inner node, its height as a share of the start's, a share of the next node's and a constant. */
  #shares = new Float64Array(0);
  readonly #store: WayStore;
  readonly #ground: Float32Array;

  constructor(store: WayStore, ground: Float32Array) {
    this.#store = store;
    this.#ground = ground;
  }

  fold(first: number, last: number, { road, structure, use }: WayFacts): void {
    const { refs, nodes } = this.#store;
    const { start, end } = this;
    const reach = ROUGH.has(road) && use === undefined ? PATH_SMOOTHING : ROAD_SMOOTHING;
    this.#shares = withRoom(this.#shares, (last - first) * 3);
    for (let ref = first; ref < last; ref++) {
      const a = refs[ref] as number;
      const b = refs[ref + 1] as number;
      const meters = Math.max(
        SHORTEST_SEGMENT,
        metersBetween(
          nodes.lats[a] as number,
          nodes.lngs[a] as number,
          nodes.lats[b] as number,
          nodes.lngs[b] as number,
        ),
      );
      // The ground says nothing of a bridge, a tunnel or a boat.
      const weight = structure || road === "ferry" ? 0 : meters / 2;
      const ahead = (reach * reach) / meters;
      if (ref === first) {
        start.stiffness = start.pull = 0;
        this.#pullToGround(start, a, weight);
        this.link = ahead;
      } else {
        this.#pullToGround(end, a, weight);
        const total = this.link + ahead + end.stiffness;
        const at = (ref - first) * 3;
        this.#shares[at] = this.link / total;
        this.#shares[at + 1] = ahead / total;
        this.#shares[at + 2] = end.pull / total;
        start.stiffness += (this.link * end.stiffness) / total;
        start.pull += (this.link * end.pull) / total;
        this.link *= ahead / total;
      }
      const carried = ref === first ? 0 : (this.#shares[(ref - first) * 3 + 1] as number);
      end.stiffness *= carried;
      end.pull *= carried;
      this.#pullToGround(end, b, weight);
    }
  }

  /** Fills in the inner nodes of the edge that was last folded, given its ends. */
  unfold(first: number, last: number, heights: Float32Array): void {
    const { refs } = this.#store;
    const atStart = heights[refs[first] as number] as number;
    for (let ref = last - 1; ref > first; ref--) {
      const at = (ref - first) * 3;
      heights[refs[ref] as number] =
        (this.#shares[at] as number) * atStart +
        (this.#shares[at + 1] as number) * (heights[refs[ref + 1] as number] as number) +
        (this.#shares[at + 2] as number);
    }
  }

  #pullToGround(anchor: Chain["start"], node: number, weight: number): void {
    const height = this.#ground[node] as number;
    if (Number.isNaN(height)) return;
    anchor.stiffness += weight;
    anchor.pull += weight * height;
  }
}

/** Each node's height on its way: smoothed, and running evenly over bridges and through tunnels and voids. */
export function wayHeights(
  store: WayStore,
  edges: Edges,
  { heights: ground, covered }: Terrain,
): Float32Array {
  const vertexOf = new Int32Array(store.nodes.size);
  let vertices = 0;
  for (let node = 0; node < vertexOf.length; node++) vertexOf[node] = store.flags[node] ? vertices++ : -1;
  const chain = new Chain(store, ground);
  const foldEach = (then: (first: number, last: number) => void) => {
    for (let edge = 0; edge < edges.count; edge++) {
      const [first, last] = [edges.first[edge] as number, edges.last[edge] as number];
      chain.fold(first, last, store.factsOfLine(edges.line[edge] as number));
      then(first, last);
    }
  };

  const springs = new Springs(vertices, edges.count);
  foldEach((first, last) => {
    const from = vertexOf[store.refs[first] as number] as number;
    const to = vertexOf[store.refs[last] as number] as number;
    springs.anchor(from, chain.start.stiffness, chain.start.pull);
    springs.anchor(to, chain.end.stiffness, chain.end.pull);
    springs.link(from, to, chain.link);
  });
  const settled = new Float64Array(vertices);
  vertexOf.forEach((vertex, node) => {
    if (vertex >= 0) settled[vertex] = ground[node] as number;
  });
  springs.settle(settled);

  const heights = ground.map((_, node) => settled[vertexOf[node] as number] ?? Number.NaN);
  foldEach((first, last) => chain.unfold(first, last, heights));
  for (let node = 0; node < heights.length; node++) if (!covered[node]) heights[node] = Number.NaN;
  return heights;
}
