import { distance } from "../geo/point.ts";
import type { Climb, RoutePoint } from "./route.ts";

/** A rise or dip smaller than this, in metres, is within the noise that smoothing leaves. */
const LEAST_BUMP = 5;

const MAX_SAMPLES = 200;
const SAMPLE_METERS = 25;

/** Adds up the rises between turning points. Ascent less descent is always the end's height less the start's. */
function ascentOf(heights: number[]): number {
  let ascent = 0;
  let level = heights[0] as number;
  let rising: boolean | undefined;
  for (const height of heights) {
    const change = height - level;
    if (change === 0 || (change > 0 !== rising && Math.abs(change) < LEAST_BUMP)) continue;
    rising = change > 0;
    ascent += Math.max(0, change);
    level = height;
  }
  return ascent + Math.max(0, (heights.at(-1) as number) - level);
}

function profileOf(points: RoutePoint[], heights: number[]): Climb["profile"] {
  const along = [0];
  for (let i = 1; i < points.length; i++) {
    along.push((along[i - 1] as number) + distance(points[i - 1] as RoutePoint, points[i] as RoutePoint));
  }
  const total = along.at(-1) as number;
  const gaps = Math.min(MAX_SAMPLES - 1, Math.ceil(total / SAMPLE_METERS) || 1);
  let next = 1;
  return Array.from({ length: gaps + 1 }, (_, sample) => {
    const at = (total * sample) / gaps;
    while (next < along.length - 1 && (along[next] as number) < at) next++;
    const [before, after] = [along[next - 1] as number, along[next] as number];
    const share = (at - before) / (after - before) || 0;
    const height = (heights[next - 1] as number) * (1 - share) + (heights[next] as number) * share;
    return [Math.round(at), Math.round(height)];
  });
}

/** Nothing unless every point has a height. */
export function climbOf(points: RoutePoint[]): Climb | undefined {
  const heights = points.map(({ height }) => height ?? Number.NaN);
  if (heights.some(Number.isNaN)) return undefined;
  const ascent = ascentOf(heights);
  return {
    ascent: Math.round(ascent),
    descent: Math.abs(Math.round(ascent - ((heights.at(-1) as number) - (heights[0] as number)))),
    lowest: Math.round(heights.reduce((a, b) => Math.min(a, b))),
    highest: Math.round(heights.reduce((a, b) => Math.max(a, b))),
    profile: profileOf(points, heights),
  };
}
