import Flatbush from "flatbush";
import { addTo, minBy, sumBy } from "../../base/collections.ts";
import type { Point } from "../../geo/point.ts";
import { distanceToShape, insideRings, type Ring } from "../../geo/shape.ts";
import type { Area } from "../../pack/records.ts";
import { clustersOf } from "./clusters.ts";
import type { Footprint } from "./feature.ts";
import { boxOfLines, ringArea } from "./measure.ts";

/** Parts of one street are never further apart than this, though namesakes in the next village may be. */
const MAX_GAP_METERS = 600;
/** A street along a town's edge, or a few steps over it, is still one street. */
const EDGE_METERS = 100;

/** Tells a street from its namesakes, by distance and by town boundaries. */
export class Localities {
  readonly #towns: { rings: Ring[]; size: number }[];
  readonly #tree: Flatbush | undefined;

  constructor(areas: Area[]) {
    this.#towns = areas.flatMap(({ kind, shape: { rings } }) =>
      kind === "town" && rings ? [{ rings, size: sumBy(rings, ringArea) }] : [],
    );
    if (this.#towns.length === 0) return;
    this.#tree = new Flatbush(this.#towns.length);
    for (const { rings } of this.#towns) this.#tree.add(...boxOfLines(rings));
    this.#tree.finish();
  }

  /** Divides the pieces or houses that share a street's name into one group for each real street. */
  split<T extends Pick<Footprint, "lat" | "lng" | "box">>(items: T[]): T[][] {
    return clustersOf(items, MAX_GAP_METERS).flatMap((cluster) => {
      if (cluster.length < 2 || !this.#tree) return [cluster];
      const byTown = new Map<Ring[] | undefined, T[]>();
      for (const item of cluster) addTo(byTown, this.#townAt(item), item);
      if (byTown.size === 1) return [cluster];
      const [main, ...others] = [...byTown].sort((a, b) => b[1].length - a[1].length);
      const [mainTown, mainItems] = main as [Ring[] | undefined, T[]];
      const apart = others.filter(([town, members]) => {
        const edge = (mainTown ?? town) as Ring[];
        // With every ring twice the shape has no inside, so this is the distance to its edge.
        const outline = { rings: [...edge, ...edge] };
        return members.some((member) => distanceToShape(member, outline) > EDGE_METERS);
      });
      const strays = others.filter((group) => !apart.includes(group)).flatMap(([, members]) => members);
      return [[...mainItems, ...strays], ...apart.map(([, members]) => members)];
    });
  }

  #townAt(point: Point): Ring[] | undefined {
    const near = this.#tree?.search(point.lat, point.lng, point.lat, point.lng) ?? [];
    const around = near
      .flatMap((index) => this.#towns[index] ?? [])
      .filter(({ rings }) => insideRings(rings, point));
    return minBy(around, ({ size }) => size)?.rings;
  }
}
