import QuickLRU from "quick-lru";
import { GodwitError } from "../base/errors.ts";
import { distance, isOnEarth, type Point } from "../geo/point.ts";
import type { Pack } from "../pack/pack.ts";
import { Costs } from "./costs.ts";
import { routeOf, travelOf } from "./describe.ts";
import { Atlas } from "./graph/atlas.ts";
import { Graph } from "./graph/graph.ts";
import { type Failure, findJourneys, type Journey } from "./journeys.ts";
import { Labels } from "./labels.ts";
import { noRoute } from "./no-route.ts";
import {
  MODES,
  type NoRoute,
  type Route,
  type RouteOptions,
  SAC_SCALE,
  type Travel,
  type TravelOptions,
} from "./route.ts";
import { snapsAround } from "./snap.ts";

/** A position this near to a way can be routed from, even if the way runs beyond its pack's area. */
const ON_THE_WAY = 50;

/** Nothing that is routed on goes faster, in metres a second. */
const TOP_SPEED = 35;

/** About 60 MB: the streets and paths of a very large city. */
const CACHED_EDGES = 300_000;

/** The tiles read so far, and what has been worked out from them. */
interface Cache {
  graph: Graph;
  labels: Labels;
  costs: QuickLRU<string, Costs>;
}

function check(points: Point[], { mode, maxGrade, maxSeconds }: TravelOptions): void {
  if (!MODES.includes(mode)) throw new GodwitError(`The mode must be one of ${MODES.join(", ")}.`);
  if (maxGrade !== undefined && !SAC_SCALE[maxGrade - 1]) {
    throw new GodwitError("The hardest grade must be a whole number from 1 to 6.");
  }
  if (maxSeconds !== undefined && !(maxSeconds >= 0))
    throw new GodwitError("The time limit must be zero or more seconds.");
  const stray = points.find((point) => !isOnEarth(point));
  if (stray) {
    throw new GodwitError(
      `${stray.lat}, ${stray.lng} is not a position; latitude runs to ±90 and longitude to ±180.`,
    );
  }
}

/** Finds routes over the graphs of any number of packs. It reads nothing until it is asked something. */
export class Router {
  readonly #packs: Pack[];
  readonly #cachedEdges: number;
  #atlas: Atlas | undefined;
  #cache: Cache | undefined;

  /** `cachedEdges` bounds what is kept in memory between calls. */
  constructor(packs: Pack[], { cachedEdges = CACHED_EDGES } = {}) {
    this.#packs = packs.filter((pack) => pack.layer("graph"));
    this.#cachedEdges = cachedEdges;
  }

  /** Whether a position is in the area of a pack that has a graph. */
  covers(point: Point): boolean {
    return this.#packs.length > 0 && isOnEarth(point) && this.#readAtlas().covers(point);
  }

  route(from: Point, to: Point, options: RouteOptions): Route | NoRoute {
    check([from, to], options);
    if (this.#packs.length === 0) return noRoute("no-graph", options);
    return this.#withCosts(options, (costs, labels) => {
      for (const [end, point] of [
        ["from", from],
        ["to", to],
      ] as const) {
        const fault = this.#faultAt(costs, point);
        if (fault) return noRoute(fault, options, end);
      }
      if (distance(from, to) > costs.profile.maxDistance) return noRoute("too-long", options);
      const journey = findJourneys(costs, labels, from, [to], {})[0] as Journey | Failure;
      return typeof journey === "string" ? noRoute(journey, options) : routeOf(costs, journey, from, to);
    });
  }

  /** What `route` would measure to each target, from one search; nothing where it would find no route. */
  travelTimes(from: Point, targets: Point[], options: TravelOptions): (Travel | undefined)[] {
    check([from, ...targets], options);
    const travels: (Travel | undefined)[] = targets.map(() => undefined);
    if (this.#packs.length === 0) return travels;
    const { reverse: backward, maxSeconds = Number.POSITIVE_INFINITY } = options;
    return this.#withCosts(options, (costs, labels) => {
      if (this.#faultAt(costs, from)) return travels;
      const { maxDistance, maxGap } = costs.profile;
      const furthest = Math.min(maxDistance, maxSeconds * TOP_SPEED + 2 * maxGap);
      const wanted = [...targets.entries()].filter(
        ([, to]) => distance(from, to) <= furthest && (this.covers(to) || !this.#faultAt(costs, to)),
      );
      const points = wanted.map(([, to]) => to);
      const journeys = findJourneys(costs, labels, from, points, { backward, maxSeconds });
      for (const [i, [index]] of wanted.entries()) {
        const journey = journeys[i];
        if (typeof journey === "object") travels[index] = travelOf(journey, backward);
      }
      return travels;
    });
  }

  #faultAt(costs: Costs, point: Point): "outside" | "off-network" | undefined {
    const [nearest] = snapsAround(costs, point);
    if (nearest && nearest.gap <= ON_THE_WAY) return undefined;
    if (!this.covers(point)) return "outside";
    return nearest ? undefined : "off-network";
  }

  #readAtlas(): Atlas {
    this.#atlas ??= new Atlas(this.#packs);
    return this.#atlas;
  }

  #withCosts<T>({ mode, stepFree, maxGrade }: RouteOptions, work: (costs: Costs, labels: Labels) => T): T {
    const cache = this.#cache ?? {
      graph: new Graph(this.#readAtlas()),
      labels: new Labels(),
      costs: new QuickLRU<string, Costs>({ maxSize: 4 }),
    };
    const key = `${mode} ${stepFree} ${maxGrade}`;
    const costs = cache.costs.get(key) ?? new Costs(cache.graph, { mode, stepFree, maxGrade });
    cache.costs.set(key, costs);
    const result = work(costs, cache.labels);
    // Arcs are numbered across tiles, so the cache is dropped whole rather than a tile at a time.
    this.#cache = cache.graph.edgeCount <= this.#cachedEdges ? cache : undefined;
    return result;
  }
}
