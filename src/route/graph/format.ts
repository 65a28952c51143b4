import type { Grade } from "../route.ts";

// What the graph layer stores. docs/routing.md specifies the same; fields may be added but never changed.

/** Positions are whole numbers of these parts of a degree. No two nodes of a graph share one. */
export const UNITS_PER_DEGREE = 1e6;

/** Heights are whole numbers of these parts of a metre. */
export const UNITS_PER_METER = 10;

/** The directory holds this many 32-bit integers a tile: tier, south, west, north, east. */
export const TILE_STRIDE = 5;

export const WAYS_PER_BLOCK = 256;

/** A tile holds one tier, so that a drive never reads footpaths and a long drive skips side streets. */
export const TIER = { main: 0, minor: 1, carFree: 2 } as const;

export const ACCESS = {
  closed: 0,
  open: 1,
  /** For reaching a place on it, such as `access=destination`. */
  destination: 2,
  private: 3,
  /** A bicycle must be pushed. */
  dismount: 4,
  /** A separately mapped path beside it is meant to be used. */
  sidepath: 5,
} as const;
export type Access = (typeof ACCESS)[keyof typeof ACCESS];

export type Traveller = "foot" | "bike" | "car";

/** What is known of a way, apart from its names. Many ways share one record. */
export interface WayFacts extends Record<Traveller, [forward: Access, backward: Access]> {
  /** The `highway` tag, or `ferry`. */
  road: string;
  /** `sidewalk`, `crossing`, `square`, `escalator`, `driveway`, `parking_aisle`, `alley` or `drive-through`. */
  use?: string;
  structure?: "bridge" | "tunnel";
  roundabout?: true;
  surface?: string;
  /** `tracktype`, from 1 to 5. */
  track?: number;
  grade?: Grade;
  /** `mtb:scale`, from 0 to 6. */
  mtb?: number;
  /** The limit in km/h; for a ferry, its speed by the timetable. */
  speed?: number;
  cycleway?: "track" | "lane" | "shared";
  sidewalk?: "yes" | "no" | "separate";
  wheelchair?: boolean;
  toll?: true;
  /** Part of a marked walking route. */
  trail?: true;
  cycleRoute?: true;
}

export interface WayNames {
  name?: string;
  /** `name:en`, where it differs. */
  english?: string;
  /** The road's number. */
  ref?: string;
  /** What the signs on a one-way road point to. */
  towards?: string;
  /** The walking route that it is part of. */
  trail?: string;
}

/** Bits that describe a vertex. */
export const VERTEX = {
  /** Three or more arms of any kind meet. */
  junction: 1,
  /** Two or more of the arms are open to cars. */
  throughRoad: 2,
  /** Three or more of the arms are open to cars. */
  roadJunction: 4,
  signals: 8,
  /** Something to open or stop at. */
  gate: 16,
  /** A stile, a turnstile, a raised kerb or the like. */
  step: 32,
  closed: { foot: 64, bike: 128, car: 256 },
  private: { foot: 512, bike: 1024, car: 2048 },
} as const;

/**
 * A sequence of neighbouring nodes that may not be followed from first to last, as `lat, lng, lat, lng…`.
 * The second and the last but one are vertices.
 */
export interface Ban {
  travellers: Traveller[];
  points: number[];
}

/** Where a way leaves an extract that lacks its next node. A neighbouring pack may hold the other half. */
export interface Cut {
  /** The OSM ids of the last node here and of the missing one. */
  ids: [present: number, missing: number];
  at: [lat: number, lng: number];
  /** The missing node comes later in the way. */
  forward: boolean;
  way: number;
  names: WayNames;
  height?: number;
}
