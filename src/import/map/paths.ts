import simplify from "simplify-js";
import { sortedBy } from "../../base/collections.ts";
import { insideRings } from "../../geo/shape.ts";
import { type Part, type Path, type Rect, rectOf, reversed, signedArea } from "../../pack/map/geometry.ts";

export function ringHolds(ring: Path, x: number, y: number): boolean {
  return insideRings([ring], { lat: x, lng: y });
}

export function rectHolds(rect: Rect, x: number, y: number): boolean {
  return x >= rect[0] && x <= rect[2] && y >= rect[1] && y <= rect[3];
}

/** Those of a list of points that pass a test. */
export function pointsWhere(points: Path, test: (x: number, y: number) => boolean): Path {
  const kept: Path = [];
  for (let i = 0; i < points.length; i += 2) {
    const [x, y] = [points[i] as number, points[i + 1] as number];
    if (test(x, y)) kept.push(x, y);
  }
  return kept;
}

/** A test for lying inside any of the rings. */
export function insideAny(rings: Path[]): (x: number, y: number) => boolean {
  const rects = rings.map(rectOf);
  return (x, y) => rings.some((ring, at) => rectHolds(rects[at] as Rect, x, y) && ringHolds(ring, x, y));
}

export function countInside(rings: Path[], points: Path): number {
  return pointsWhere(points, insideAny(rings)).length / 2;
}

export function endsMeet(path: Path): boolean {
  return path.length >= 8 && path[0] === path.at(-2) && path[1] === path.at(-1);
}

export function append(path: Path, more: Path, from = 0): void {
  for (let i = from; i < more.length; i++) path.push(more[i] as number);
}

type PointKey = string | number;
const SEVERAL = -1;

/**
 * Joins each path to one that starts where it ends, or with `mayTurn` ends there. A loop repeats its first point.
 * `keyOf` tells points apart.
 */
export function stitch(
  paths: Path[],
  mayTurn = false,
  keyOf = (path: Path, at: number): PointKey => `${path[at]},${path[at + 1]}`,
): Path[] {
  if (paths.length < 2) return paths;
  // Run 2n is path n, and run 2n + 1 is the same backwards, so one's start is the other's end.
  const step = mayTurn ? 1 : 2;
  const starts: PointKey[] = [];
  for (const path of paths) starts.push(keyOf(path, 0), keyOf(path, path.length - 2));
  const firstFrom = new Map<PointKey, number>();
  const nextFromSame: number[] = new Array(starts.length).fill(-1);
  const pathTo = new Map<PointKey, number>();
  for (let run = starts.length - step; run >= 0; run -= step) {
    const start = starts[run] as PointKey;
    const end = starts[run ^ 1] as PointKey;
    nextFromSame[run] = firstFrom.get(start) ?? -1;
    firstFrom.set(start, run);
    pathTo.set(end, (pathTo.get(end) ?? run >> 1) === run >> 1 ? run >> 1 : SEVERAL);
  }
  const used: boolean[] = new Array(paths.length).fill(false);
  const joined: Path[] = [];
  // Starting midway would leave a chain in two, so paths that no other leads to go first.
  for (const onlyHeads of [true, false]) {
    for (let first = 0; first < starts.length; first += step) {
      if (used[first >> 1]) continue;
      if (onlyHeads && (pathTo.get(starts[first] as PointKey) ?? first >> 1) !== first >> 1) continue;
      const chain: Path = [];
      for (let run = first; run >= 0; ) {
        used[run >> 1] = true;
        const path = paths[run >> 1] as Path;
        append(chain, run & 1 ? reversed(path) : path, run === first ? 0 : 2);
        run = endsMeet(chain) ? -1 : (firstFrom.get(starts[run ^ 1] as PointKey) ?? -1);
        while (run >= 0 && used[run >> 1]) run = nextFromSame[run] as number;
      }
      joined.push(chain);
    }
  }
  return joined;
}

/** The path with fewer points, none of them moved by more than about `tolerance`. Its ends stay. */
export function thinned(path: Path, tolerance: number): Path {
  if (path.length <= 8) return path;
  const points = [];
  for (let i = 0; i < path.length; i += 2) points.push({ x: path[i] as number, y: path[i + 1] as number });
  const kept: Path = [];
  for (const { x, y } of simplify(points, tolerance)) kept.push(x, y);
  return kept;
}

/** Rings may share corners and edges, so three edges vote. */
function encloses(outer: Path, inner: Path): boolean {
  const votes = [0, 1, 2].filter((third) => {
    const at = 2 * Math.floor((third * inner.length) / 6);
    const middle = (axis: number) =>
      ((inner[at + axis] as number) + (inner[(at + 2 + axis) % inner.length] as number)) / 2;
    return ringHolds(outer, middle(0), middle(1));
  });
  return votes.length >= 2;
}

/** Sorts rings into areas with their holes, by what lies in what. `holes` are dropped if they lie in no area. */
export function nest(rings: Path[], holes: Path[] = []): Part[] {
  if (rings.length === 1 && holes.length === 0) return [rings];
  const onlyHoles = new Set(holes);
  const placed: { ring: Path; rect: Rect; part?: Part }[] = [];
  for (const ring of sortedBy([...rings, ...holes], (each) => -Math.abs(signedArea(each)))) {
    const rect = rectOf(ring);
    const parent = placed.findLast(
      (other) =>
        rectHolds(other.rect, rect[0], rect[1]) &&
        rectHolds(other.rect, rect[2], rect[3]) &&
        encloses(other.ring, ring),
    );
    if (parent?.part) {
      parent.part.push(ring);
      placed.push({ ring, rect });
    } else if (!onlyHoles.has(ring)) placed.push({ ring, rect, part: [ring] });
  }
  return placed.flatMap(({ part }) => (part ? [part] : []));
}
