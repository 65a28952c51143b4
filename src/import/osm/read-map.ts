import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { Shape } from "../../geo/shape.ts";
import type { Area, PackSource, Place, StreetNumbers } from "../../pack/records.ts";
import type { MapVisitor } from "./elements.ts";

/** What a map holds. Places have no town, district, country or time zone yet: those come from `areas`. */
export interface MapData {
  places: Place[];
  addresses: StreetNumbers[];
  areas: Area[];
  /** Where the data is complete. Undefined for a map with nothing in it. */
  coverage: Shape | undefined;
  source: PackSource;
  /** How often each flaw was met, by a phrase such as "ways with missing nodes". */
  problems: Record<string, number>;
}

/** Reads OSM files as one map. `visitors` hear the same scan. */
export async function readMap(
  _paths: string[],
  _options: { progress?: Progress; visitors?: MapVisitor[] } = {},
): Promise<MapData> {
  throw new GodwitError("Reading places from a map is not written yet.");
}
