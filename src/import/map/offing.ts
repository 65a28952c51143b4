import Flatbush from "flatbush";
import { METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import { type Disc, insideRings, type Ring, type Shape } from "../../geo/shape.ts";
import type { Path, Rect } from "../../pack/map/geometry.ts";
import { project, unitsPerMeter, unproject } from "../../pack/map/mercator.ts";
import { boxOfLines, diagonalOf, simplified } from "../osm/measure.ts";
import { Raster } from "../osm/raster.ts";
import { endsMeet, ringHolds, thinned } from "./paths.ts";
import { Window } from "./window.ts";

/** The sea is drawn out to this share of the map's size from its shores, within these bounds. */
const REACH = { share: 1 / 5, leastMeters: 1000, mostMeters: 12_000 };
const RASTER_SIDE = 200;
const DISC_CORNERS = 32;

function ringOf([lat, lng, meters]: Disc): Ring {
  const height = meters / METERS_PER_DEGREE;
  return Array.from({ length: DISC_CORNERS }, (_, corner) => (2 * Math.PI * corner) / DISC_CORNERS).flatMap(
    (angle) => [lat + height * Math.sin(angle), lng + (height * Math.cos(angle)) / Math.cos(lat * RADIANS)],
  );
}

/**
 * The patches in which the map is drawn: its coverage, and the sea off the shores that it covers.
 * That sea stops short of `frontiers`, since an extract lacks the neighbour's islands.
 */
export function windowsOf({ rings = [], discs = [] }: Shape, coasts: Path[], frontiers: Path[]): Window[] {
  // Where a box cuts through a coast, the far shore may lie just outside it.
  const isBox = discs.length === 0 && rings.length === 1 && rings[0]?.length === 8 && !coasts.every(endsMeet);
  const covered = [...rings, ...discs.map(ringOf)];
  const drawn = isBox || coasts.length === 0 ? covered : withOffing(covered, coasts, frontiers);
  return drawn.map((ring) => new Window(project(ring)));
}

function withOffing(covered: Ring[], coasts: Path[], frontiers: Path[]): Ring[] {
  const box = boxOfLines(covered);
  const span = diagonalOf(box);
  const reach = Math.min(REACH.mostMeters, Math.max(REACH.leastMeters, span * REACH.share));
  const cell = Math.min(span / RASTER_SIDE, Math.max(reach / 4, span / RASTER_SIDE / 8)) + reach / 50;
  const scale = unitsPerMeter((box[0] + box[2]) / 2);
  const shores = new Shores(coasts, frontiers, cell * scale, (point) => insideRings(covered, point));
  const raster = new Raster(box, cell, Math.ceil((2 * reach) / cell) + 4);
  for (const ring of covered) raster.paint([ring]);
  raster.markWhere((point) => {
    const units = unitsPerMeter(point.lat);
    return shores.isOff(point, reach * units, 1.5 * cell * units);
  });
  raster.spread(1, 2);
  raster.fillHoles();
  raster.spread(0, 2);
  return simplified(raster.outline(), cell * 0.8);
}

/** The line with corners added until none is more than a step from the next. */
function cornersAlong(line: Path, step: number): Path {
  const corners = line.slice(0, 2);
  for (let i = 2; i < line.length; i += 2) {
    const [ax, ay, bx, by] = line.slice(i - 2, i + 2) as Rect;
    const count = Math.ceil(Math.hypot(bx - ax, by - ay) / step) || 1;
    for (let n = 1; n <= count; n++) corners.push(ax + ((bx - ax) * n) / count, ay + ((by - ay) * n) / count);
  }
  return corners;
}

interface Corner {
  /** The corner before, this one and the one after. */
  bend: Path;
  /** The whole shore, when it closes. */
  island?: Path;
  /** Whether the map is complete here, so that the sea beyond may be trusted. */
  isKnown(): boolean;
}

/** Finds the coast that is nearest to a point, and the side of it that the point is on. */
class Shores {
  readonly #corners: Corner[] = [];
  readonly #index: Flatbush;

  constructor(coasts: Path[], frontiers: Path[], step: number, isCovered: (point: Point) => boolean) {
    for (const coast of coasts) {
      const isIsland = endsMeet(coast);
      const outline = thinned(coast, step / 4);
      const path = cornersAlong(outline, step).slice(0, isIsland ? -2 : undefined);
      const at = (i: number) => path[(i + path.length) % path.length] as number;
      for (let i = 0; i < path.length; i += 2) {
        const isEnd = !isIsland && (i === 0 || i === path.length - 2);
        this.#corners.push({
          bend: [at(i - 2), at(i - 1), at(i), at(i + 1), at(i + 2), at(i + 3)],
          island: isIsland ? outline : undefined,
          isKnown: () => isIsland || (!isEnd && isCovered(unproject(at(i), at(i + 1)))),
        });
      }
    }
    const posts = frontiers.flatMap((frontier) => cornersAlong(frontier, step));
    this.#index = new Flatbush(this.#corners.length + posts.length / 2);
    for (const { bend } of this.#corners) this.#index.add(bend[2] as number, bend[3] as number);
    for (let i = 0; i < posts.length; i += 2) this.#index.add(posts[i] as number, posts[i + 1] as number);
    this.#index.finish();
  }

  /** Whether a point is at sea within `reach` of a known shore, or on either side within `near`. */
  isOff({ lat, lng }: Point, reach: number, near: number): boolean {
    const [x, y] = project([lat, lng]) as [number, number];
    const corner = this.#corners[this.#index.neighbors(x, y, 1, reach)[0] ?? -1];
    // Nothing is in reach, or a frontier is nearer than any shore.
    if (!corner) return false;
    const [ax, ay, bx, by, cx, cy] = corner.bend as [number, number, number, number, number, number];
    const rightOfFirst = (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0;
    const rightOfSecond = (cx - bx) * (y - by) - (cy - by) * (x - bx) > 0;
    const isHeadland = (bx - ax) * (cy - by) - (by - ay) * (cx - bx) < 0;
    const isOnRight = isHeadland ? rightOfFirst || rightOfSecond : rightOfFirst && rightOfSecond;
    // Thinning can twist a pier or a rock, so an island's whole outline has the last word.
    const isAtSea = isOnRight || (corner.island !== undefined && !ringHolds(corner.island, x, y));
    return (isAtSea || Math.hypot(x - bx, y - by) < near) && corner.isKnown();
  }
}
