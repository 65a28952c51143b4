import { addTo } from "../base/collections.ts";
import { distance, type Point } from "../geo/point.ts";
import type { Costs } from "./costs.ts";
import { choicesAt, pairsOf } from "./ends.ts";
import { unitBoxesAround } from "./graph/atlas.ts";
import { TIER } from "./graph/format.ts";
import type { Labels } from "./labels.ts";
import type { Reach } from "./reach.ts";
import { type Arrival, Search, type SearchOptions } from "./search.ts";
import type { Snap } from "./snap.ts";

/** A path from the one shared point to a target, with where it joins and leaves the network. */
export interface Journey extends Arrival {
  start: Snap;
  end: Snap;
}

export type Failure = "not-connected" | "too-long";

/**
 * How large a network an end must reach to be trusted, and how far the search may then spread. Nearly every
 * journey is found at the first try. The second tells a large island from the mainland before searching all of it.
 */
const TRIES = [
  { size: 80, maxLabels: 300_000 },
  { size: 6000, maxLabels: 4_000_000 },
];

/** In the middle of a drive whose ends are further apart than this, side streets are left unread. */
const LONG_DRIVE = 15_000;

/** They are used within the first of these distances from the ends that takes in this many tiles of them. */
const SIDE_STREET_RADII = [2500, 5000, 10_000, 20_000];
const SIDE_STREET_TILES = 8;

/** Ends further apart than this make a long journey, which skips the first try. */
const FAR_APART = 50_000;

/** A banned turn can part two snaps that looked connected; then the next pair has its turn. */
const MAX_PAIRS = 3;

type SideStreets = SearchOptions["sideStreetsWithin"];

interface Plan {
  index: number;
  pairs: [start: Reach, end: Reach][];
}

/** Short in a city, and long in the country, where the nearest main road may be far off. */
function sideStreetRadii({ graph: { atlas }, options }: Costs, from: Point, targets: Point[]): SideStreets {
  if (options.mode !== "car" || targets.every((target) => distance(from, target) <= LONG_DRIVE))
    return undefined;
  const tilesAround = (point: Point, meters: number) =>
    unitBoxesAround(point, meters)
      .flatMap((box) => atlas.tilesIn(box))
      .filter((tile) => atlas.tiles[tile]?.tier === TIER.minor);
  const radiusAt = (ends: Point[]) =>
    SIDE_STREET_RADII.find((meters) =>
      ends.every((end) => tilesAround(end, meters).length >= SIDE_STREET_TILES),
    ) ?? Math.max(...SIDE_STREET_RADII);
  return { start: radiusAt([from]), ends: radiusAt(targets) };
}

/** Chooses the ends of journeys from one point to many, or from many to one, and searches between them. */
export function findJourneys(
  costs: Costs,
  labels: Labels,
  from: Point,
  targets: Point[],
  { backward = false, maxSeconds = Number.POSITIVE_INFINITY },
): (Journey | Failure)[] {
  const isFar = targets.some((target) => distance(from, target) > FAR_APART);
  const results: (Journey | Failure)[] = targets.map(() => "not-connected");

  /** Searches for each plan's first pair, and returns the plans that a wider look might still serve. */
  const searchFor = (start: Reach, plans: Plan[], maxLabels: number): Plan[] => {
    const ends = plans.map(({ pairs }) => pairs[0]?.[1] as Reach);
    const pocket = new Set([start, ...ends].flatMap((reach) => reach.pocket));
    const snaps = ends.map(({ snap }) => snap);
    const run = (sideStreetsWithin: SideStreets) => {
      const options = { backward, pocket, maxSeconds, maxLabels, sideStreetsWithin };
      const search = new Search(costs, labels, start.snap, snaps, options);
      return { arrivals: search.run(), cut: search.cutShortBy };
    };
    let { arrivals, cut } = run(sideStreetRadii(costs, from, targets));
    if (cut.mainRoads && !cut.labels && !cut.seconds && arrivals.includes(undefined)) {
      ({ arrivals, cut } = run(undefined));
    }
    return plans.filter(({ index }, i) => {
      const arrival = arrivals[i];
      const failure = cut.labels || cut.seconds ? "too-long" : "not-connected";
      results[index] = arrival ? { ...arrival, start: start.snap, end: snaps[i] as Snap } : failure;
      return !arrival && (cut.labels || !cut.seconds);
    });
  };

  let waiting = [...targets.keys()];

  for (const { size, maxLabels } of TRIES.slice(isFar ? 1 : 0)) {
    if (waiting.length === 0) break;
    const starts = choicesAt(costs, from, backward, size);
    let plans = waiting.map((index) => {
      results[index] = "not-connected";
      const ends = choicesAt(costs, targets[index] as Point, !backward, size);
      return { index, pairs: pairsOf(starts, ends).slice(0, MAX_PAIRS) };
    });
    const unserved = new Set<number>();
    while (plans.length > 0) {
      const byStart = new Map<Reach, Plan[]>();
      for (const plan of plans) if (plan.pairs[0]) addTo(byStart, plan.pairs[0][0], plan);
      const failed = [...byStart].flatMap(([start, group]) => searchFor(start, group, maxLabels));
      for (const { index } of failed) unserved.add(index);
      plans = failed
        .filter(({ index }) => results[index] === "not-connected")
        .map(({ index, pairs }) => ({ index, pairs: pairs.slice(1) }));
    }
    waiting = [...unserved].filter((index) => typeof results[index] === "string");
  }
  return results;
}
