import type { Box } from "../../geo/point.ts";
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

/**
 * An open map file of any format, as blocks that are decoded when called.
 * A way's `lats` and `lngs` are empty unless the file stores positions with its ways.
 */
export interface MapFile {
  box?: Box;
  /** When the file says that its data was current, in seconds since 1970. */
  timestamp?: number;
  relations: (() => MapRelation[])[];
  nodes: (() => NodeBatch)[];
  ways: (() => MapWay[])[];
  close(): void;
}
