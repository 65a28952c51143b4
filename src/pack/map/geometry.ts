import type { Look } from "./format.ts";

/** `x, y, x, y…`, with y growing southwards. A ring's last point joins its first. */
export type Path = number[];
/** A point or a line as one path, or an area as its outer ring and then its holes. */
export type Part = Path[];
export type Rect = [left: number, top: number, right: number, bottom: number];
type Form = Look["form"];

/** Positive for a ring that runs clockwise on the map. */
export function signedArea(ring: Path): number {
  const [x, y] = [ring[0] as number, ring[1] as number];
  let twice = 0;
  for (let i = 4; i < ring.length; i += 2) {
    twice +=
      ((ring[i - 2] as number) - x) * ((ring[i + 1] as number) - y) -
      ((ring[i] as number) - x) * ((ring[i - 1] as number) - y);
  }
  return twice / 2;
}

export function areaOf(part: Part): number {
  let area = 0;
  for (let i = 0; i < part.length; i++) area += Math.abs(signedArea(part[i] as Path)) * (i === 0 ? 1 : -1);
  return area;
}

export function reversed(path: Path): Path {
  return path.map((_, i) => path[path.length - 2 - i + 2 * (i % 2)] as number);
}

export function rectOf(path: Path): Rect {
  let left = Number.POSITIVE_INFINITY;
  let top = left;
  let right = -left;
  let bottom = -left;
  for (let i = 0; i < path.length; i += 2) {
    left = Math.min(left, path[i] as number);
    right = Math.max(right, path[i] as number);
    top = Math.min(top, path[i + 1] as number);
    bottom = Math.max(bottom, path[i + 1] as number);
  }
  return [left, top, right, bottom];
}

/** The stretches of a path between two values of x (axis 0) or y. A ring stays one, running along the cuts. */
function clipPath(path: Path, isRing: boolean, axis: 0 | 1, low: number, high: number): Path[] {
  const stretches: Path[] = [];
  let kept: Path = [];
  const cross = (from: number, to: number, at: number) => {
    const [a, b] = [path[from + 1 - axis] as number, path[to + 1 - axis] as number];
    const start = path[from + axis] as number;
    const other = a + ((b - a) * (at - start)) / ((path[to + axis] as number) - start);
    if (axis === 0) kept.push(at, other);
    else kept.push(other, at);
  };
  for (let from = 0; from < path.length; from += 2) {
    const a = path[from + axis] as number;
    if (a >= low && a <= high) kept.push(path[from] as number, path[from + 1] as number);
    const to = (from + 2) % path.length;
    if (to === 0 && !isRing) break;
    const b = path[to + axis] as number;
    if (a < low && b > low) cross(from, to, low);
    else if (a > high && b < high) cross(from, to, high);
    if (b >= low && b <= high) continue;
    if (b < low && a > low) cross(from, to, low);
    else if (b > high && a < high) cross(from, to, high);
    if (isRing || kept.length === 0) continue;
    stretches.push(kept);
    kept = [];
  }
  stretches.push(kept);
  return stretches.filter(({ length }) => length >= (isRing ? 6 : 4));
}

/** What lies of lines or areas between two values of x (axis 0) or y. */
export function clipBand(parts: Part[], form: Form, axis: 0 | 1, low: number, high: number): Part[] {
  const clipped: Part[] = [];
  for (const part of parts) {
    const first = part[0] as Path;
    let [least, most] = [first[axis] as number, first[axis] as number];
    for (let i = axis + 2; i < first.length; i += 2) {
      least = Math.min(least, first[i] as number);
      most = Math.max(most, first[i] as number);
    }
    if (most < low || least > high) continue;
    if (least >= low && most <= high) clipped.push(part);
    else if (form === "line")
      for (const path of clipPath(first, false, axis, low, high)) clipped.push([path]);
    else {
      const [outer] = clipPath(first, true, axis, low, high);
      const rings = outer && [
        outer,
        ...part.slice(1).flatMap((hole) => clipPath(hole, true, axis, low, high)),
      ];
      // A band that lies wholly in a hole, or in a bend of the outline, is left with rings around nothing.
      if (rings && areaOf(rings) > 0.1) clipped.push(rings);
    }
  }
  return clipped;
}

export function clipRect(parts: Part[], form: Form, [left, top, right, bottom]: Rect): Part[] {
  return clipBand(clipBand(parts, form, 0, left, right), form, 1, top, bottom);
}

/**
 * Moves parts to a tile's grid of whole numbers, dropping what shrinks to nothing.
 * Outer rings come out clockwise and holes anticlockwise, which is how vector tiles tell them apart.
 */
export function toGrid(parts: Part[], form: Form, left: number, top: number, scale: number): Part[] {
  const snapped: Part[] = [];
  for (const part of parts) {
    const paths: Part = [];
    for (const path of part) {
      const points: Path = [];
      for (let i = 0; i < path.length; i += 2) {
        const x = Math.round(((path[i] as number) - left) * scale);
        const y = Math.round(((path[i + 1] as number) - top) * scale);
        if (i === 0 || x !== points[points.length - 2] || y !== points[points.length - 1]) points.push(x, y);
      }
      const area = form === "area" ? signedArea(points) : 0;
      if (area !== 0) paths.push(area > 0 === (paths.length === 0) ? points : reversed(points));
      else if (form === "point" || (form === "line" && points.length >= 4)) paths.push(points);
      else if (paths.length === 0) break;
    }
    if (paths.length > 0) snapped.push(paths);
  }
  return snapped;
}
