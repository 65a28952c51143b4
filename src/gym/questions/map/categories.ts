import type { Category } from "../category.ts";
import { aboutNamed, knownFact, missingFact, openingTime } from "./facts.ts";
import { aboutIt, andInstead, wayThere } from "./follow-ups.ts";
import { hike, route, trailLength } from "./journeys.ts";
import { byDescription, byName, inventedName } from "./names.ts";
import { constrained, missingKind, nearest, nearestToLandmark, openNow, partlyMet } from "./nearby.ts";

/** The questions whose gold is computed, and which need no model. */
export const COMPUTED: Category[] = [
  { name: "nearest", weight: 10, writers: [nearest, nearestToLandmark] },
  { name: "constraints", weight: 8, writers: [constrained] },
  { name: "hours", weight: 10, writers: [openNow, aboutNamed(openingTime)] },
  { name: "route", weight: 7, writers: [route] },
  { name: "hike", weight: 4, writers: [hike, trailLength] },
  { name: "name", weight: 5, writers: [byName] },
  { name: "description", weight: 10, writers: [byDescription] },
  { name: "attribute", weight: 13, writers: [aboutNamed(knownFact)] },
  { name: "unknown", weight: 8, writers: [aboutNamed(missingFact)] },
  { name: "absent", weight: 11, writers: [inventedName, inventedName, missingKind] },
  { name: "partial", weight: 5, writers: [partlyMet] },
  { name: "follow-up", weight: 9, writers: [aboutIt, aboutIt, wayThere, andInstead] },
];
