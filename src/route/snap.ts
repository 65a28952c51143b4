import type { Point } from "../geo/point.ts";
import type { Costs } from "./costs.ts";
import { unitBoxesAround } from "./graph/atlas.ts";
import { ACCESS, type Traveller, UNITS_PER_DEGREE, type WayFacts } from "./graph/format.ts";
import type { Graph } from "./graph/graph.ts";
import { METERS_PER_UNIT, squeezeAt } from "./graph/units.ts";

/** The place on an edge that is nearest to a position. */
export interface Snap {
  edge: number;
  /** Metres from the edge's start. */
  along: number;
  /** Metres from the position. */
  gap: number;
}

/** A snap this close to a vertex is on it, and so may leave by any of its arcs. */
const ON_VERTEX = 0.5;

const FIRST_RADIUS = 40;

/** How far along one of its edge's two arcs a snap lies. */
export function alongArc(graph: Graph, { along }: Snap, arc: number): number {
  return arc & 1 ? graph.lengthOf(arc) - along : along;
}

function project(graph: Graph, edge: number, { lat, lng }: Point): Snap {
  const { lats, lngs, spans } = graph;
  const y = lat * UNITS_PER_DEGREE;
  const x = lng * UNITS_PER_DEGREE;
  const squeeze = squeezeAt(y);
  let nearest = Number.POSITIVE_INFINITY;
  let along = 0;
  let walked = 0;
  for (let point = graph.firstPoint[edge] as number; point < (graph.lastPoint[edge] as number); point++) {
    const north = (lats[point] as number) - y;
    const east = ((lngs[point] as number) - x) * squeeze;
    const dy = (lats[point + 1] as number) - y - north;
    const dx = ((lngs[point + 1] as number) - x) * squeeze - east;
    const share = Math.min(1, Math.max(0, -(east * dx + north * dy) / (dx * dx + dy * dy || 1)));
    const squared = (east + share * dx) ** 2 + (north + share * dy) ** 2;
    if (squared < nearest) {
      nearest = squared;
      along = walked + share * (spans[point + 1] as number);
    }
    walked += spans[point + 1] as number;
  }
  if (Math.min(along, walked - along) < ON_VERTEX) along = along < walked / 2 ? 0 : walked;
  return { edge, along, gap: Math.sqrt(nearest) * METERS_PER_UNIT };
}

/** The edges within a distance, down to a tier of tiles, that pass a test. */
export function snapsWithin(
  graph: Graph,
  point: Point,
  meters: number,
  tier: number,
  accepts: (edge: number) => boolean,
): Snap[] {
  const snaps: Snap[] = [];
  for (const box of unitBoxesAround(point, meters)) {
    const [south, west, north, east] = box;
    const tiles = graph.atlas
      .tilesIn(box)
      .filter((tile) => (graph.atlas.tiles[tile]?.tier as number) <= tier);
    // All are read before any is looked at, as a newer pack's tile may supersede an older one's edges.
    for (const [start, end] of tiles.map((tile) => graph.edgesOf(tile))) {
      const { boxes } = graph;
      for (let edge = start; edge < end; edge++) {
        if ((boxes[edge * 4] as number) > north || (boxes[edge * 4 + 2] as number) < south) continue;
        if ((boxes[edge * 4 + 1] as number) > east || (boxes[edge * 4 + 3] as number) < west) continue;
        if (!accepts(edge)) continue;
        const snap = project(graph, edge, point);
        if (snap.gap <= meters) snaps.push(snap);
      }
    }
  }
  return snaps;
}

/** Metres added to the gap of a way that one is unlikely to be on, or able to get onto. */
function handicapOf({ road, structure, use, bike }: WayFacts, traveller: Traveller): number {
  // A ride starts where one can ride: the gap is walked, as the footpath would be.
  const pushing = traveller === "bike" && bike.includes(ACCESS.dismount) ? 100 : 0;
  if (structure === "tunnel") return pushing + 60;
  // A square's outline and the lines across it are no more its paths than a street through it is.
  if (use === "square") return pushing + 8;
  return pushing + (road === "motorway" || road === "corridor" ? 20 : 0);
}

/** The usable edges around a position, the likeliest first, looking further only as more are asked for. */
export function* snapsAround(costs: Costs, point: Point): Generator<Snap> {
  const { graph, profile } = costs;
  const rateOf = (edge: number) => costs.rateOf(edge * 2) ?? costs.rateOf(edge * 2 + 1);
  const accepts = (edge: number) => rateOf(edge) !== null && graph.factsOf(edge * 2).road !== "ferry";
  for (let inner = -1, radius = FIRST_RADIUS; inner < profile.maxGap; inner = radius, radius *= 3) {
    const outer = radius < profile.maxGap ? radius : Number.POSITIVE_INFINITY;
    const ring = snapsWithin(graph, point, Math.min(radius, profile.maxGap), profile.tier, accepts)
      .map((snap) => {
        // At a junction, a public way wins the tie.
        const handicap =
          handicapOf(graph.factsOf(snap.edge * 2), profile.traveller) + (rateOf(snap.edge)?.limited ? 1 : 0);
        return { snap, rank: snap.gap + handicap };
      })
      .filter(({ rank }) => rank > inner && rank <= outer)
      .sort((a, b) => a.rank - b.rank);
    for (const { snap } of ring) yield snap;
  }
}
