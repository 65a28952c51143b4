import { sumBy } from "../base/collections.ts";
import type { Point } from "../geo/point.ts";
import { climbOf } from "./climb.ts";
import type { Costs } from "./costs.ts";
import { directionsOf } from "./directions.ts";
import { ACCESS } from "./graph/format.ts";
import type { Journey } from "./journeys.ts";
import { geometryOf, lengthOf, type Piece } from "./path.ts";
import type { Grade, Route, Travel } from "./route.ts";

export function travelOf({ pieces, seconds, start, end }: Journey, backward = false): Travel {
  return {
    meters: Math.round(sumBy(pieces, lengthOf)),
    seconds: Math.round(seconds),
    startGap: Math.round((backward ? end : start).gap),
    endGap: Math.round((backward ? start : end).gap),
  };
}

function endsAtGate({ graph, limitedFlags }: Costs, arc: number): boolean {
  return ((graph.flags[graph.head[arc] as number] as number) & limitedFlags) !== 0;
}

/** Private ways lie only in a run at each end, so each private spot shuts off the way to its nearer end. */
function privateLength(costs: Costs, moves: Piece[]): number {
  const total = sumBy(moves, lengthOf);
  let [along, atStart, atEnd] = [0, 0, 0];
  const shut = (from: number, to: number) => {
    if (to < total - from) atStart = Math.max(atStart, to);
    else atEnd = Math.max(atEnd, total - from);
  };
  for (const [i, piece] of moves.entries()) {
    const { arc } = piece;
    const next = along + lengthOf(piece);
    if (costs.graph.factsOf(arc)[costs.profile.traveller][arc & 1] === ACCESS.private) shut(along, next);
    if (i < moves.length - 1 && endsAtGate(costs, arc)) shut(next, next);
    along = next;
  }
  return Math.round(atStart + atEnd);
}

/** Everything that a traveller is told of a journey that was searched forwards. */
export function routeOf(costs: Costs, journey: Journey, from: Point, to: Point): Route {
  const { graph, options } = costs;
  const { pieces } = journey;
  const moves = pieces.filter((piece) => lengthOf(piece) > 0);
  const ways = moves.map(({ arc }) => graph.factsOf(arc));
  const marked = moves.filter((_, i) => ways[i]?.[options.mode === "bike" ? "cycleRoute" : "trail"]);
  const grade = ways.reduce((hardest, way) => Math.max(hardest, way.grade ?? 0), 0);
  const points = geometryOf(graph, pieces);
  const climb = climbOf(points);
  return {
    found: true,
    mode: options.mode,
    ...travelOf(journey),
    geometry: climb ? points : points.map(({ lat, lng }) => ({ lat, lng })),
    steps: directionsOf(costs, pieces, from, to),
    ...(climb && { climb }),
    ...(grade > 0 && { hardestGrade: grade as Grade }),
    trailShare: Math.round((100 * sumBy(marked, lengthOf)) / sumBy(moves, lengthOf) || 0) / 100,
    usesFerry: ways.some(({ road }) => road === "ferry"),
    usesSteps: ways.some(({ road }) => road === "steps"),
    usesPrivate: moves.some(
      ({ arc }, i) => costs.rateOf(arc)?.limited || (i < moves.length - 1 && endsAtGate(costs, arc)),
    ),
    privateMeters: privateLength(costs, moves),
  };
}
