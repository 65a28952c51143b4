import type { Point } from "../geo/point.ts";
import type { Pack } from "../pack/pack.ts";
import type { NoRoute, Route, RouteOptions, Travel, TravelOptions } from "./route.ts";

/** Finds routes over the graphs of any number of packs. Only the signatures exist so far. */
export class Router {
  readonly packs: Pack[];

  constructor(packs: Pack[]) {
    this.packs = packs;
  }

  covers(_point: Point): boolean {
    return false;
  }

  route(_from: Point, _to: Point, _options: RouteOptions): Route | NoRoute {
    return { found: false, reason: "no-graph", message: "No pack holds streets and paths to route on." };
  }

  travelTimes(_from: Point, targets: Point[], _options: TravelOptions): (Travel | undefined)[] {
    return targets.map(() => undefined);
  }
}
