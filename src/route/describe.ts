import { sumBy } from "../base/collections.ts";
import type { Point } from "../geo/point.ts";
import { climbOf } from "./climb.ts";
import type { Costs } from "./costs.ts";
import { directionsOf } from "./directions.ts";
import type { Journey } from "./journeys.ts";
import { geometryOf, lengthOf } from "./path.ts";
import type { Grade, Route, Travel } from "./route.ts";

export function travelOf({ pieces, seconds, start, end }: Journey, backward = false): Travel {
  return {
    meters: Math.round(sumBy(pieces, lengthOf)),
    seconds: Math.round(seconds),
    startGap: Math.round((backward ? end : start).gap),
    endGap: Math.round((backward ? start : end).gap),
  };
}

/** Everything that a traveller is told of a journey that was searched forwards. */
export function routeOf(costs: Costs, journey: Journey, from: Point, to: Point): Route {
  const { graph, options } = costs;
  const { pieces } = journey;
  const moves = pieces.filter((piece) => lengthOf(piece) > 0);
  const ways = moves.map(({ arc }) => graph.factsOf(arc));
  const marked = moves.filter((_, i) => ways[i]?.[options.mode === "bike" ? "cycleRoute" : "trail"]);
  const grade = ways.reduce((hardest, way) => Math.max(hardest, way.grade ?? 0), 0);
  const isGated = (arc: number) => (graph.flags[graph.head[arc] as number] as number) & costs.limitedFlags;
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
      ({ arc }, i) => costs.rateOf(arc)?.limited || (i < moves.length - 1 && isGated(arc)),
    ),
  };
}
