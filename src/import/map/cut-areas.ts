import { minBy, sumBy } from "../../base/collections.ts";
import { areaOf, type Part, type Path, rectOf } from "../../pack/map/geometry.ts";
import { project } from "../../pack/map/mercator.ts";
import { assembleRings, type Line } from "../osm/rings.ts";
import { Closing } from "./closing.ts";
import { countInside, nest } from "./paths.ts";
import type { Window } from "./window.ts";

/** An outline is not carried on to the edge for more than this share of its own size. */
const LONGEST_GUESS = 0.5;

/**
 * The areas that an outline's ways enclose. Where the extract cuts them, they are closed along the edge of
 * each window, on the side that has fewer of the `dry` points, or else is smaller.
 */
export function areasOf(outer: Line[], inner: Line[], windows: Window[], dry: Path): Part[] {
  const all = assembleRings([...outer, ...inner]);
  const [outers, inners] = [assembleRings(outer), assembleRings(inner)];
  // Roles are often wrong, so they count only when the outline does not close without them.
  if (all.unclosed.length === 0 && inners.unclosed.length + outers.unclosed.length > 0)
    return nest(all.rings.map(project));
  const rings = outers.rings.map(project);
  const pieces = outers.unclosed.filter(({ length }) => length >= 4).map(project);
  const holePieces = inners.unclosed.filter(({ length }) => length >= 4).map(project);
  const holes = inners.rings.map(project);
  const [left, top, right, bottom] = rectOf(pieces.flat());
  for (const window of pieces.length + holePieces.length > 0 ? windows : []) {
    const close = (lines: Path[], evidence: Path, longestGuess: number) => {
      const closing = new Closing(
        window,
        lines.flatMap((line) => window.stretchesOf(line)),
        false,
      );
      if (closing.longestGuess > longestGuess) return [];
      if (!closing.meetsEdge) return closing.rings(0);
      const windowArea = areaOf([window.ring]);
      const doubt = (side: Path[]) =>
        countInside(side, evidence) + sumBy(side, (ring) => areaOf([ring])) / windowArea;
      return minBy([closing.rings(0), closing.rings(1)], doubt) as Path[];
    };
    rings.push(...close(pieces, dry, LONGEST_GUESS * Math.hypot(right - left, bottom - top)));
    holes.push(...(holePieces.length > 0 ? close(holePieces, [], Number.POSITIVE_INFINITY) : []));
  }
  return nest(rings, holes);
}
