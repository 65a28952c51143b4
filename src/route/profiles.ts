import { ACCESS, type Access, TIER, type Traveller, type WayFacts } from "./graph/format.ts";
import type { Grade, Mode } from "./route.ts";

// How fast each mode goes on each kind of way, and how much it minds. Packs hold none of this.

/** Speed on the level, and how many seconds' cost a second there is worth. */
export interface Pace {
  kmh: number;
  dislike: number;
  slope?: "legs" | "pedals";
}

export interface Profile {
  traveller: Traveller;
  /** The last tier of tiles that it can use. */
  tier: number;
  /** Nothing costs less than going this fast, which lets a search rule out far corners. */
  topKmh: number;
  maxGrade: Grade;
  /** How far an end may be from a usable way, and the ends from each other, in metres. */
  maxGap: number;
  maxDistance: number;
  /** Seconds lost at a junction, at a right-angled turn there, at signals, at a gate and in turning back. */
  delays: { junction: number; turn: number; signals: number; gate: number; uTurn: number };
  /** Cost, beyond the time lost, of a turn and of going onto steps. */
  penalties: { turn: number; steps: number };
  /** Nothing for a way that is legal but not practicable. */
  pace(way: WayFacts, access: Access): Pace | undefined;
}

const WALK_KMH = 5;
const HIKE_KMH = 4.5;
const BIKE_KMH = 18;
const STEPS_KMH = 3;
const PUSHING_KMH = 4.5;

/** The share of level speed that is left on each grade of mountain path, from none to T6. */
const GRADE_SPEEDS = [1, 1, 0.92, 0.82, 0.65, 0.5, 0.4];

const SURFACES = [
  /^(?:sett|cobblestone|unhewn_cobblestone|compacted|fine_gravel|wood|grass_paver)/,
  /^(?:unpaved|gravel|pebblestone|dirt|earth|ground|woodchips)/,
  /^(?:grass|sand|mud|rock|stones|scree|snow|ice|stepping_stones)/,
];

/** From 0 for smooth paving to 3 for what wheels can barely manage. */
function roughness({ surface, track, road }: WayFacts): number {
  if (surface) return SURFACES.findIndex((pattern) => pattern.test(surface)) + 1;
  if (track) return [0, 0, 1, 2, 2, 3][track] ?? 2;
  return road === "track" || road === "path" || road === "bridleway" ? 2 : 0;
}

/** A link is classed with the road that it serves. */
function classOf({ road }: WayFacts): string {
  return road.replace("_link", "");
}

const WALK_DISLIKES: Record<string, number> = {
  trunk: 1.3,
  primary: 1.08,
  secondary: 1.04,
  cycleway: 1.2,
  corridor: 1.3,
};

function walkPace(way: WayFacts, access: Access): Pace {
  const kmh = way.road === "steps" ? STEPS_KMH : WALK_KMH * (GRADE_SPEEDS[way.grade ?? 0] as number);
  let dislike = way.sidewalk === "yes" ? 1 : (WALK_DISLIKES[classOf(way)] ?? 1);
  if (access === ACCESS.sidepath || way.sidewalk === "separate") dislike *= 1.1;
  // A straight line across a square ignores its stalls, beds and crowds.
  if (way.use === "square") dislike *= 1.25;
  if (way.use === "driveway" || way.use === "drive-through") dislike *= 1.5;
  if (way.structure === "tunnel" && way.car.some(Boolean) && way.sidewalk !== "yes") dislike *= 2;
  return { kmh, dislike, slope: "legs" };
}

const HIKE_DISLIKES: Record<string, number> = { trunk: 2.5, primary: 2, secondary: 1.6, tertiary: 1.3 };

function hikePace(way: WayFacts, access: Access): Pace {
  const { kmh, dislike } = walkPace(way, access);
  const unmarked = 1.35 * (HIKE_DISLIKES[classOf(way)] ?? 1);
  return { kmh: (kmh * HIKE_KMH) / WALK_KMH, dislike: way.trail ? 1 : dislike * unmarked, slope: "legs" };
}

/** How much traffic, or people on foot, weigh on a cyclist. */
const BIKE_STRESS: Record<string, number> = {
  cycleway: 0,
  path: 0.15,
  footway: 0.15,
  pedestrian: 0.2,
  living_street: 0.1,
  track: 0.2,
  residential: 0.3,
  unclassified: 0.35,
  service: 0.5,
  tertiary: 0.45,
  secondary: 0.6,
  primary: 0.8,
  trunk: 1.5,
  motorway: 2,
};
const CYCLEWAY_RELIEF = { track: 0.25, lane: 0.5, shared: 0.9 };

function bikePace(way: WayFacts, access: Access): Pace | undefined {
  if (way.use === "escalator" || (way.mtb ?? 0) > 1) return undefined;
  if (way.road === "steps") return { kmh: 1.5, dislike: 6, slope: "legs" };
  if (access === ACCESS.dismount) return { kmh: PUSHING_KMH, dislike: 4, slope: "legs" };
  const rough = roughness(way);
  let stress = (BIKE_STRESS[classOf(way)] ?? 0.4) * (way.cycleway ? CYCLEWAY_RELIEF[way.cycleway] : 1);
  if ((way.speed ?? 0) > 60) stress *= 1.3;
  if (way.cycleRoute) stress *= 0.8;
  if (access === ACCESS.sidepath) stress += 0.5;
  if (way.structure === "tunnel" && way.car.some(Boolean)) stress += 0.5;
  const kmh = BIKE_KMH * ([1, 0.8, 0.6, 0.35][rough] as number);
  return { kmh, dislike: 1 + stress + rough * 0.15, slope: "pedals" };
}

/** For each class: the usual speed where no limit is mapped, the most that a high limit allows, and dislike. */
const CAR_ROADS: Record<string, [usual: number, most: number, dislike: number]> = {
  motorway: [100, 115, 1],
  trunk: [75, 95, 1],
  primary: [55, 80, 1],
  secondary: [48, 70, 1],
  tertiary: [40, 60, 1.05],
  unclassified: [32, 50, 1.1],
  residential: [26, 35, 1.15],
  living_street: [10, 15, 1.3],
  service: [16, 25, 1.5],
  track: [14, 20, 3],
};

/** Bends and other traffic keep the average under the limit. */
const SHARE_OF_LIMIT = 0.88;

function carPace(way: WayFacts): Pace | undefined {
  if (way.road === "steps") return undefined;
  const [usual, most, dislike] = CAR_ROADS[classOf(way)] ?? [10, 20, 2];
  let kmh = way.speed ? Math.min(most, way.speed * SHARE_OF_LIMIT) : usual;
  if (way.road.endsWith("_link")) kmh = Math.min(kmh, Math.max(30, usual * 0.6));
  if (way.roundabout) kmh = Math.min(kmh, 30);
  kmh = Math.min(kmh, [kmh, 35, 22, 10][roughness(way)] as number);
  return { kmh, dislike: way.use && way.road === "service" ? dislike * 1.5 : dislike };
}

const ON_FOOT = {
  traveller: "foot",
  tier: TIER.carFree,
  maxDistance: 150_000,
  delays: { junction: 0, turn: 0, signals: 0, gate: 5, uTurn: 0 },
  penalties: { turn: 2, steps: 20 },
} as const;

export const PROFILES: Record<Mode, Profile> = {
  walk: { ...ON_FOOT, topKmh: WALK_KMH, maxGrade: 1, maxGap: 1500, pace: walkPace },
  hike: { ...ON_FOOT, topKmh: HIKE_KMH, maxGrade: 3, maxGap: 1500, pace: hikePace },
  bike: {
    traveller: "bike",
    tier: TIER.carFree,
    topKmh: BIKE_KMH,
    maxGrade: 1,
    maxGap: 2000,
    maxDistance: 300_000,
    delays: { junction: 0.5, turn: 3, signals: 8, gate: 15, uTurn: 8 },
    penalties: { turn: 6, steps: 120 },
    pace: bikePace,
  },
  car: {
    traveller: "car",
    tier: TIER.minor,
    topKmh: 115,
    maxGrade: 1,
    maxGap: 3000,
    maxDistance: 3_000_000,
    delays: { junction: 1, turn: 6, signals: 8, gate: 20, uTurn: 25 },
    penalties: { turn: 4, steps: 0 },
    pace: carPace,
  },
};

/** The share of level speed on a gradient, which is rise over run. */
export function speedOnSlope(kind: "legs" | "pedals", gradient: number): number {
  const slope = Math.max(-0.6, Math.min(0.6, gradient));
  // Tobler's hiking function, scaled to 1 on the level, without its full optimism about gentle descents.
  if (kind === "legs") return Math.min(1.05, Math.exp(-3.5 * (Math.abs(slope + 0.05) - 0.05)));
  return slope > 0 ? Math.max(0.2, 1 / (1 + 16 * slope)) : Math.min(1.7, 1 - 12 * slope);
}

/** Ways that a wheelchair or a pram cannot take. */
export function hasSteps({ road, wheelchair, grade = 1 }: WayFacts): boolean {
  return wheelchair === undefined
    ? road === "steps" || road === "ladder" || grade > 1
    : !wheelchair || road === "steps";
}
