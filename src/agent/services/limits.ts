import { GodwitError } from "../../base/errors.ts";
import { isOnEarth, type Point } from "../../geo/point.ts";

const LONGEST_QUERY = 1_000;
const MOST_RESULTS = 50;

export function checkQuery(query: string): void {
  if (query.length > LONGEST_QUERY)
    throw new GodwitError(`The query has ${query.length} characters, and the limit is ${LONGEST_QUERY}.`);
}

export function checkPoint(point: Point): void {
  if (!isOnEarth(point))
    throw new GodwitError("A position needs a latitude within ±90 and a longitude within ±180.");
}

export function checkLimit(limit: number): void {
  if (!Number.isInteger(limit) || limit < 1 || limit > MOST_RESULTS)
    throw new GodwitError(`The limit must be a whole number from 1 to ${MOST_RESULTS}.`);
}
