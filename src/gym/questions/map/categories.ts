import type { Category } from "../category.ts";
import { byDescription } from "./descriptions.ts";
import { aboutNamed, knownFact, missingFact, openingTime, toldFact } from "./facts.ts";
import { aboutIt, andInstead, wayThere } from "./follow-ups.ts";
import { hike, route, trailLength } from "./journeys.ts";
import { branchOnStreet, byName, inventedName, namesakeOfKind } from "./names.ts";
import { constrained, missingKind, nearest, nearestToLandmark, openNow, partlyMet } from "./nearby.ts";

/** The questions whose gold is computed, and which need no model. */
export const COMPUTED: Category[] = [
  { name: "nearest", weight: 10, writers: [nearest, nearestToLandmark], needsMap: true },
  { name: "constraints", weight: 8, writers: [constrained], needsMap: true },
  { name: "hours", weight: 10, writers: [openNow, aboutNamed(openingTime)], needsMap: true },
  { name: "route", weight: 7, writers: [route], needsMap: true },
  { name: "hike", weight: 4, writers: [hike, trailLength], needsMap: true },
  { name: "name", weight: 4, writers: [byName] },
  { name: "namesake", weight: 5, writers: [branchOnStreet, namesakeOfKind], needsMap: true },
  { name: "description", weight: 8, writers: [byDescription] },
  {
    name: "attribute",
    weight: 11,
    writers: [aboutNamed(knownFact), aboutNamed(knownFact), aboutNamed(toldFact)],
  },
  { name: "unknown", weight: 8, writers: [aboutNamed(missingFact)] },
  { name: "absent", weight: 11, writers: [inventedName, inventedName, missingKind], isCapped: true },
  { name: "partial", weight: 5, writers: [partlyMet], needsMap: true },
  { name: "follow-up", weight: 9, writers: [aboutIt, aboutIt, wayThere, andInstead] },
];
