import { Command, InvalidArgumentError, Option } from "commander";
import { isOnEarth, type Point } from "../geo/point.ts";

/** Takes "-25.43,-49.27" for a position, where Commander would see an unknown option. */
export class PositionsCommand extends Command {
  override parseOptions(args: string[]) {
    return super.parseOptions(args.map((arg) => (/^-\d+(?:\.\d+)?°?[,; ]/.test(arg) ? ` ${arg}` : arg)));
  }
}

/** The repeatable `--pack FILE`. Its value is a list of paths, or undefined when it was never given. */
export function packOption(): Option {
  const description = "a pack to use; repeat for several (default: the installed packs, else the sample)";
  return new Option("--pack <file>", description).argParser((path: string, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    path,
  ]);
}

const POSITION = /^\s*([+-]?\d+(?:\.\d+)?)\s*,\s*([+-]?\d+(?:\.\d+)?)\s*$/;

/** Reads `--at LAT,LNG`. */
export function parsePosition(text: string): Point {
  const [, lat, lng] = POSITION.exec(text) ?? [];
  const point = { lat: Number(lat), lng: Number(lng) };
  if (isOnEarth(point)) return point;
  throw new InvalidArgumentError("Give a latitude within ±90 and a longitude within ±180, as 60.17,24.94.");
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?$/;

/** Reads `--now ISO`. As everywhere in JavaScript, a time without an offset is on this device's clock. */
export function parseTime(text: string): Date {
  const day = ISO_TIME.exec(text)?.[1];
  const time = new Date(text);
  // Date would read 30 February as a day in March.
  if (day && time.toJSON() && new Date(day).toJSON().startsWith(day)) return time;
  throw new InvalidArgumentError("Give an ISO 8601 time, as 2026-06-01T18:30:00+03:00.");
}
