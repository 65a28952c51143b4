import { existsSync } from "node:fs";
import { type Box, boxesOverlap, type Point } from "../../geo/point.ts";
import { openPackFile } from "../../node/sqlite.ts";
import type { Pack } from "../../pack/pack.ts";
import { Atlas } from "../../route/graph/atlas.ts";
import { TIER, UNITS_PER_DEGREE } from "../../route/graph/format.ts";
import { Graph } from "../../route/graph/graph.ts";

export interface Street {
  points: Point[];
  tier: keyof typeof TIER;
}

const TIERS = Object.keys(TIER) as (keyof typeof TIER)[];

/** The ways behind a trace's map. A report needs no packs, so one that has gone leaves the background blank. */
export class Streets {
  readonly #packs: Pack[];
  readonly #atlas: Atlas | undefined;

  constructor(paths: string[]) {
    this.#packs = paths.filter(existsSync).map(openPackFile);
    const routable = this.#packs.filter((pack) => pack.layer("graph"));
    this.#atlas = routable.length > 0 ? new Atlas(routable) : undefined;
  }

  /** Leaves out pavements, crossings, tunnels and the like, which would only blur a small map. */
  within(boxes: Box[]): Street[] {
    if (!this.#atlas) return [];
    const graph = new Graph(this.#atlas);
    const wanted = boxes.map((box) => box.map((degrees) => degrees * UNITS_PER_DEGREE) as Box);
    const streets: Street[] = [];
    for (const tile of new Set(wanted.flatMap((box) => graph.atlas.tilesIn(box)))) {
      const [start, end] = graph.edgesOf(tile);
      for (let edge = start; edge < end; edge++) {
        const arc = edge * 2;
        const { use, structure } = graph.factsOf(arc);
        const bounds = [...graph.boxes.subarray(edge * 4, edge * 4 + 4)] as Box;
        if (use || structure === "tunnel" || !wanted.some((box) => boxesOverlap(box, bounds))) continue;
        const points = Array.from({ length: graph.segmentsOf(arc) + 1 }, (_, segments) => {
          const point = graph.pointOf(arc, segments);
          return {
            lat: (graph.lats[point] as number) / UNITS_PER_DEGREE,
            lng: (graph.lngs[point] as number) / UNITS_PER_DEGREE,
          };
        });
        streets.push({ points, tier: TIERS[graph.tierOf(arc)] ?? "carFree" });
      }
    }
    return streets;
  }

  close(): void {
    for (const pack of this.#packs) pack.close();
  }
}
