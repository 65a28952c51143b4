import { UNITS_PER_DEGREE } from "./graph/format.ts";
import type { Network } from "./graph/network.ts";
import type { RoutePoint } from "./route.ts";

/** The part of an arc that a path takes. */
export interface Piece {
  arc: number;
  /** Metres along the arc. */
  start: number;
  end: number;
  /** Seconds since the path began, at the piece's end. */
  arrival: number;
}

export function lengthOf({ start, end }: Piece): number {
  return end - start;
}

function blend(values: Int32Array | Float32Array, from: number, to: number, share: number): number {
  return (values[from] as number) * (1 - share) + (values[to] as number) * share;
}

/** A position some share of the way from one of the network's points to another. */
function between({ lats, lngs, heights }: Network, from: number, to: number, share: number): RoutePoint {
  const lat = Math.round(blend(lats, from, to, share)) / UNITS_PER_DEGREE;
  const lng = Math.round(blend(lngs, from, to, share)) / UNITS_PER_DEGREE;
  const height = Math.round(blend(heights, from, to, share) * 10) / 10;
  return Number.isNaN(height) ? { lat, lng } : { lat, lng, height };
}

export function pointAlong(network: Network, arc: number, meters: number): RoutePoint {
  for (let i = 1, left = meters; ; i++) {
    const from = network.pointOf(arc, i - 1);
    const to = network.pointOf(arc, i);
    const span = network.spans[Math.max(from, to)] as number;
    if (left <= span || i === network.segmentsOf(arc))
      return between(network, from, to, Math.min(1, left / span || 0));
    left -= span;
  }
}

/** The position some way along a run of pieces, or its end if it is shorter. */
export function pointOnPieces(network: Network, pieces: Piece[], meters: number): RoutePoint {
  let left = meters;
  for (const piece of pieces) {
    if (left <= lengthOf(piece)) return pointAlong(network, piece.arc, piece.start + left);
    left -= lengthOf(piece);
  }
  const last = pieces.at(-1) as Piece;
  return pointAlong(network, last.arc, last.end);
}

/** Every point of a path, and always at least two. */
export function geometryOf(network: Network, pieces: Piece[]): RoutePoint[] {
  const points = [pointOnPieces(network, pieces, 0)];
  for (const { arc, start, end } of pieces) {
    for (let i = 1, along = 0; i < network.segmentsOf(arc); i++) {
      const point = network.pointOf(arc, i);
      along += network.spans[Math.max(point, network.pointOf(arc, i - 1))] as number;
      if (along > start && along < end) points.push(between(network, point, point, 0));
    }
    points.push(pointAlong(network, arc, end));
  }
  return points;
}
