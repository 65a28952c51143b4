import { PROFILES } from "./profiles.ts";
import type { Mode, NoRoute, RouteOptions } from "./route.ts";

const JOURNEYS: Record<Mode, string> = { walk: "walking", hike: "hiking", bike: "cycling", car: "driving" };
const ENDS = { from: "start", to: "destination" };

function qualified({ mode, stepFree }: RouteOptions): string {
  return `${stepFree && mode !== "car" ? "step-free " : ""}${JOURNEYS[mode]}`;
}

function gradeLimit({ mode, maxGrade = PROFILES[mode].maxGrade }: RouteOptions): string {
  return mode === "hike" && maxGrade < 6 ? ` of grade T${maxGrade} or easier` : "";
}

export function noRoute(reason: NoRoute["reason"], options: RouteOptions, end?: "from" | "to"): NoRoute {
  const place = ENDS[end ?? "to"];
  const kind = qualified(options);
  const message = {
    "no-graph": 'No pack holds streets and paths; add a region with "godwit get" or "godwit build".',
    outside: `The ${place} is outside the area that the packs cover; add a pack for its region with "godwit get".`,
    "off-network": `The ${place} is more than ${PROFILES[options.mode].maxGap / 1000} km from any mapped ${kind} route${gradeLimit(options)}.`,
    "not-connected": `No ${kind} route${gradeLimit(options)} on the map joins the start to the destination.`,
    "too-long": `That is too far to work out as one ${kind} route; split it into shorter stages.`,
  }[reason];
  return { found: false, reason, ...(end && { end }), message };
}
