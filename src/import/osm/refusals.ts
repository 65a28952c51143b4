import { GodwitError } from "../../base/errors.ts";
import { OverLimit } from "./limits.ts";

/** The sentence for whatever stopped a reader. Anything unforeseen is `otherwise`. */
export function refusalOf(path: string, error: unknown, otherwise = damagedFile): GodwitError {
  if (error instanceof GodwitError) return error;
  if (!(error instanceof OverLimit)) return otherwise(path);
  return new GodwitError(`${path} has ${error.message}, which is the limit.`);
}

export function damagedFile(path: string): GodwitError {
  return new GodwitError(`${path} is cut short or damaged; download it again.`);
}

export function notAMap(path: string): GodwitError {
  return new GodwitError(`${path} is not an OpenStreetMap extract; give an .osm.pbf or .osm file.`);
}

export function historyFile(path: string): GodwitError {
  return new GodwitError(
    `${path} holds edit history; keep its latest state with "osmium time-filter FILE -o map.osm.pbf".`,
  );
}

/** `what` completes "the file uses…". */
export function unreadableFormat(path: string, what: string): GodwitError {
  return new GodwitError(
    `${path} uses ${what}, which Godwit cannot read; convert it with "osmium cat FILE -o map.osm.pbf".`,
  );
}
