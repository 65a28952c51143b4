import { sortedBy } from "../../base/collections.ts";
import { type Path, reversed } from "../../pack/map/geometry.ts";
import { append } from "./paths.ts";
import type { EdgePoint, Stretch, Window } from "./window.ts";

/** One end of a stretch. Ends `2n` and `2n + 1` are the start and finish of stretch `n`. */
interface End {
  number: number;
  x: number;
  y: number;
  /** Where it meets the window's edge, or would if it went straight there. */
  edge: EdgePoint;
  /** How far short of the edge it stops. */
  short: number;
}

/** From an end to the one where the outline goes on, and the points passed on the way. */
type Links = Map<number, { to: number; via: Path }>;

const isFinish = ({ number }: End) => number % 2 === 1;

/** The pieces of an outline in a window, to be closed across their gaps and along the window's edge. */
export class Closing {
  readonly #window: Window;
  readonly #stretches: Stretch[];
  readonly #bridges: Links = new Map();
  /** The ends that no other end is near, in order along the edge. */
  readonly #loose: End[];

  /** When `isDirected`, the inside is on the left of each stretch, and a finish can only join a start. */
  constructor(window: Window, stretches: Stretch[], isDirected: boolean) {
    this.#window = window;
    this.#stretches = stretches;
    const ends = stretches.flatMap(({ path, start, end }, index) =>
      [start, end].map((crossing, side): End => {
        const [x, y] = (side === 0 ? path : path.slice(-2)) as [number, number];
        const edge = crossing ? { ...crossing, distance: 0 } : window.nearest(x, y);
        return { number: 2 * index + side, x, y, edge, short: edge.distance };
      }),
    );
    this.#bridgeGaps(ends, isDirected);
    this.#loose = sortedBy(
      ends.filter(({ number }) => !this.#bridges.has(number)),
      ({ edge }) => edge.along,
    );
  }

  get meetsEdge(): boolean {
    return this.#loose.length > 0;
  }

  /** The longest line that must be made up to reach the edge. */
  get longestGuess(): number {
    return this.#loose.reduce((longest, { short }) => Math.max(longest, short), 0);
  }

  /** The rings around what lies on the left. */
  leftRings(): Path[] {
    const links = new Map(this.#bridges);
    for (const [index, end] of this.#loose.entries()) {
      if (!isFinish(end)) continue;
      const next = [...this.#loose.slice(index), ...this.#loose].find((other) => !isFinish(other)) as End;
      links.set(end.number, { to: next.number, via: this.#window.walk(end.edge, next.edge) });
    }
    return this.#trace(links);
  }

  /** The rings around one side of the stretches (0) or around the other (1). */
  rings(side: 0 | 1): Path[] {
    const links = new Map(this.#bridges);
    for (let index = side; index < this.#loose.length; index += 2) {
      const [from, to] = [this.#loose[index], this.#loose[(index + 1) % this.#loose.length]] as [End, End];
      const via = this.#window.walk(from.edge, to.edge);
      links.set(from.number, { to: to.number, via });
      links.set(to.number, { to: from.number, via: reversed(via) });
    }
    return this.#trace(links);
  }

  /** Joins ends that are nearer to each other than to the edge, the nearest first. */
  #bridgeGaps(ends: End[], isDirected: boolean): void {
    const stopped = ends.filter(({ short }) => short > 0);
    const gaps: { from: End; to: End; width: number }[] = [];
    for (const from of stopped) {
      for (const to of stopped) {
        if (isDirected ? !isFinish(from) || isFinish(to) : from.number >= to.number) continue;
        const width = Math.hypot(from.x - to.x, from.y - to.y);
        if (width < Math.max(from.short, to.short)) gaps.push({ from, to, width });
      }
    }
    for (const { from, to } of sortedBy(gaps, ({ width }) => width)) {
      if (this.#bridges.has(from.number) || this.#bridges.has(to.number)) continue;
      this.#bridges.set(from.number, { to: to.number, via: [] });
      this.#bridges.set(to.number, { to: from.number, via: [] });
    }
  }

  #trace(links: Links): Path[] {
    const rings: Path[] = [];
    const done = new Set<number>();
    for (const first of this.#stretches.keys()) {
      const ring: Path = [];
      for (let end = 2 * first; !done.has(end >> 1); ) {
        done.add(end >> 1);
        const { path } = this.#stretches[end >> 1] as Stretch;
        const { to, via } = links.get(end ^ 1) as { to: number; via: Path };
        append(ring, end % 2 ? reversed(path) : path);
        append(ring, via);
        end = to;
      }
      if (ring.length >= 6) rings.push(ring);
    }
    return rings;
  }
}
