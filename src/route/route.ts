import type { Point } from "../geo/point.ts";

export const MODES = ["walk", "bike", "car", "hike"] as const;
export type Mode = (typeof MODES)[number];

/** The values of `sac_scale`. A grade is a position in this list counted from 1: T1 to T6. */
export const SAC_SCALE = [
  "hiking",
  "mountain_hiking",
  "demanding_mountain_hiking",
  "alpine_hiking",
  "demanding_alpine_hiking",
  "difficult_alpine_hiking",
] as const;
export type Grade = 1 | 2 | 3 | 4 | 5 | 6;

export interface RouteOptions {
  mode: Mode;
  /** No steps, escalators, stiles, raised kerbs or ways tagged as closed to wheelchairs. */
  stepFree?: boolean;
  /** The hardest `sac_scale` grade to allow: 3 for a hike and otherwise 1, unless given. */
  maxGrade?: Grade;
}

export interface TravelOptions extends RouteOptions {
  /** Targets that take longer are left out. */
  maxSeconds?: number;
  /** Measures from each target to the one point instead. */
  reverse?: boolean;
}

/** A journey along mapped ways. `meters` and `seconds` leave out the two gaps. */
export interface Travel {
  meters: number;
  seconds: number;
  /** Metres in a straight line from the asked start to where the journey joins a way. */
  startGap: number;
  /** Metres in a straight line from where the journey leaves the ways to the asked end. */
  endGap: number;
}

export type Maneuver =
  | "start"
  | "straight"
  | "keep-left"
  | "keep-right"
  | "slight-left"
  | "slight-right"
  | "left"
  | "right"
  | "sharp-left"
  | "sharp-right"
  | "u-turn"
  | "roundabout"
  | "steps"
  | "ferry"
  | "arrive";

/** One instruction, at the position where it applies, and the stretch up to the next. */
export interface Step extends Point {
  maneuver: Maneuver;
  /** A sentence without the stretch's length, such as "Turn left onto Alder Street." */
  text: string;
  /** The name or number of the way taken. */
  name?: string;
  meters: number;
  seconds: number;
}

export interface RoutePoint extends Point {
  /** Metres above sea level, when the route has a `climb`. */
  height?: number;
}

/** Heights along a route, in metres. */
export interface Climb {
  ascent: number;
  descent: number;
  lowest: number;
  highest: number;
  /** At most 200 evenly spaced samples. */
  profile: [along: number, height: number][];
}

export interface Route extends Travel {
  found: true;
  mode: Mode;
  geometry: RoutePoint[];
  steps: Step[];
  /** Present when the packs have elevation for the whole route. */
  climb?: Climb;
  /** The hardest `sac_scale` on the way; absent when none of it is graded. */
  hardestGrade?: Grade;
  /** The share of the length on marked walking trails (cycle routes, for a bicycle), from 0 to 1. */
  trailShare: number;
  usesFerry: boolean;
  usesSteps: boolean;
  /** An end can be reached only by a way or gate that is private or closed to through traffic. */
  usesPrivate: boolean;
  /** Metres on or behind private ways and gates. A street open to anyone with business there is not one. */
  privateMeters: number;
}

/** A shorter private stretch is the courtyard or the drive of the place itself. */
const OWN_GROUNDS = 150;

/** Whether the traveller may need someone's leave to take a route. */
export function needsLeave({ privateMeters }: Route): boolean {
  return privateMeters > OWN_GROUNDS;
}

export interface NoRoute {
  found: false;
  reason: "no-graph" | "outside" | "off-network" | "not-connected" | "too-long";
  /** The end at fault, for `outside` and `off-network`. */
  end?: "from" | "to";
  /** One sentence, fit to show. */
  message: string;
}
