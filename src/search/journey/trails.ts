import type { Place } from "../../pack/records.ts";
import { type Grade, SAC_SCALE } from "../../route/route.ts";

/** What the map says of a marked route, and the time that follows from it. */
export interface TrailFigures {
  meters: number;
  /** The length is the mapper's `distance`, not a measure of the line. */
  isTagged: boolean;
  ascent: number | undefined;
  /** A lower bound when the ascent is not known. */
  seconds: number;
  grade: Grade | undefined;
  isLoop: boolean;
}

export const TRAIL_KINDS = ["type/route/hiking", "type/route/foot"];

// The rule of thumb on Alpine signposts (DIN 33466): the longer of the level and the vertical time, plus half the other.
const METERS_PER_HOUR = { level: 4_000, up: 300, down: 500 };

export function isTrail({ kinds }: Place): boolean {
  return kinds.some((kind) => TRAIL_KINDS.includes(kind) || kind === "highway/path");
}

function tagMeters(value: string | undefined, usualUnit: "m" | "km"): number | undefined {
  const [, figure, unit = usualUnit] = /^(\d+(?:[.,]\d+)?) ?(km|mi|m)?$/.exec(value ?? "") ?? [];
  if (!figure) return undefined;
  return Number(figure.replace(",", ".")) * (unit === "m" ? 1 : unit === "mi" ? 1_609 : 1_000);
}

/** Undefined when the route's length is not known, as when part of it lies outside the pack. */
export function trailFigures({ tags, length }: Place): TrailFigures | undefined {
  const tagged = tagMeters(tags.distance, "km");
  const meters = tagged ?? length;
  if (!meters) return undefined;
  const isLoop = tags.roundtrip === "yes";
  const ascent = tagMeters(tags.ascent, "m");
  const descent = tagMeters(tags.descent, "m") ?? (isLoop ? ascent : 0);
  const level = meters / METERS_PER_HOUR.level;
  const vertical = (ascent ?? 0) / METERS_PER_HOUR.up + (descent ?? 0) / METERS_PER_HOUR.down;
  const grade = (SAC_SCALE as readonly string[]).indexOf(tags.sac_scale ?? "") + 1;
  return {
    meters,
    isTagged: tagged !== undefined,
    ascent,
    seconds: 3_600 * (Math.max(level, vertical) + Math.min(level, vertical) / 2),
    grade: grade > 0 ? (grade as Grade) : undefined,
    isLoop,
  };
}
