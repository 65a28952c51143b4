import { type Box, isOnEarth } from "../../geo/point.ts";
import type { MapNode, MapRelation, MapWay } from "./elements.ts";

/** OSM positions are whole numbers of these parts of a degree. */
export const UNITS_PER_DEGREE = 1e7;

/** A few thousand nodes: every position, and the whole of those that have tags. */
export interface NodeBatch {
  ids: Float64Array;
  /** `lat, lng, lat, lng…` in `UNITS_PER_DEGREE`. */
  positions: Int32Array;
  tagged: MapNode[];
}

export function batchOf(nodes: MapNode[]): NodeBatch {
  const placed = nodes.filter(isOnEarth);
  const positions = new Int32Array(placed.length * 2);
  for (const [index, { lat, lng }] of placed.entries()) {
    positions[2 * index] = Math.round(lat * UNITS_PER_DEGREE);
    positions[2 * index + 1] = Math.round(lng * UNITS_PER_DEGREE);
  }
  return { ids: Float64Array.from(placed, ({ id }) => id), positions, tagged: placed.filter(hasTags) };
}

export function hasTags({ tags }: Pick<MapNode, "tags">): boolean {
  return Object.keys(tags).length > 0;
}

/** A part of a file, decoded when called. */
export type Block<T> = () => Iterable<T>;

/**
 * An open map file of any format.
 * A way's `lats` and `lngs` are empty unless the file stores positions with its ways.
 */
export interface MapFile {
  box?: Box;
  /** When the file says that its data was current, in seconds since 1970. */
  timestamp?: number;
  relations: Block<MapRelation>[];
  nodes: Block<NodeBatch>[];
  ways: Block<MapWay>[];
  close(): void;
}
