import { maxBy, sumBy } from "../../base/collections.ts";
import type { Box } from "../../geo/point.ts";
import { boxesOf } from "../../geo/shape.ts";
import { kindsOf } from "../../kinds/catalog.ts";
import { clustersOf, groupBy } from "./clusters.ts";
import type { MapRelation, MapWay, Member } from "./elements.ts";
import { type Feature, featureOf, lineFootprint } from "./feature.ts";
import { boxOfLines, lengthOf } from "./measure.ts";
import type { MemberWays } from "./members.ts";
import { nameIn, usefulTags } from "./place-tags.ts";
import { type Line, linesOf } from "./rings.ts";

const TRAIL_ROUTES = /^(?:hiking|foot|walking|bicycle|mtb|running|horse|via_ferrata|fitness_trail)\b/;
const PATH = /^(?:path|footway|track|steps|bridleway)$/;
const SIDE_ROLES = /alternat|excursion|approach|connection|shortcut|variant|link|guidepost|platform/;
const ONE_WAY_ROLES = /^(?:forward|backward)/;
const SAC_SCALES = `hiking mountain_hiking demanding_mountain_hiking alpine_hiking demanding_alpine_hiking
  difficult_alpine_hiking`.split(/\s+/);
/** A wider gap means that part of the route is not mapped, or was cut away. */
const MAX_GAP_METERS = 100;
/** A measure further than this share from the mapper's own `distance` is of something else. */
const MAX_DISAGREEMENT = 0.3;
const EDGE_METERS = 300;
/** Stages that are nested deeper count as missing. */
const DEEPEST_STAGE = 16;

export function isTrail({ tags }: MapRelation): boolean {
  return (tags.type === "route" || tags.type === "superroute") && TRAIL_ROUTES.test(tags.route ?? "");
}

/** In an extract that hides what it has cut, any trail that nears its edge may go on beyond it. */
export function mayLeave({ box }: Feature, frame: Box): boolean {
  const nearBoxes = boxesOf({ rings: box && [box] }, EDGE_METERS);
  return nearBoxes.some(
    ([south, west, north, east]) =>
      south < frame[0] || west < frame[1] || north > frame[2] || east > frame[3],
  );
}

/** The route as a place, if it has a name and any of it is in the extract. `trailOf` finds its stages. */
export function trailFeature(
  relation: MapRelation,
  trailOf: (id: number) => MapRelation | undefined,
  ways: MemberWays,
): Feature | undefined {
  const { id, tags, timestamp } = relation;
  // A numbered link between two junctions is no trail that anyone sets out to walk.
  const number = tags["network:type"] === "node_network" ? undefined : tags.ref;
  const name = nameIn(tags) ?? (tags.from && tags.to ? `${tags.from} – ${tags.to}` : number);
  if (!name || tags.state === "proposed") return undefined;
  const members = mainWays(relation, trailOf, new Set());
  const present = members.filter((member) => member !== undefined);
  const { lines, whole } = ways.linesOf(present.map((member) => member.id));
  if (lines.length === 0) return undefined;

  const useful = usefulTags(tags);
  const grades = [tags.sac_scale, ...present.map((member) => ways.sacScaleOf(member.id))];
  const hardest = maxBy(grades, (grade) => SAC_SCALES.indexOf(grade ?? ""));
  if (hardest && SAC_SCALES.includes(hardest)) useful.sac_scale = hardest;
  const route = tags.route === "walking" ? "foot" : (tags.route as string);
  const kinds = [...new Set([...kindsOf({ route }, "relation"), ...kindsOf({ ...tags, route }, "relation")])];
  const closed = tags.disused === "yes" || tags.abandoned === "yes";
  const feature = featureOf(lineFootprint(lines), {
    ref: `R${id}`,
    name,
    kinds,
    tags: useful,
    timestamp,
    closed,
  });
  if (whole && present.length === members.length && isUnbroken(lines)) {
    const meters = measure(present, ways, lines);
    if (agrees(meters, tags.distance)) feature.length = Math.round(meters);
  }
  return feature;
}

/** The ways of the main route, through its stages. A stage that the extract lacks is `undefined`. */
function mainWays(
  relation: MapRelation,
  trailOf: (id: number) => MapRelation | undefined,
  visited: Set<number>,
  depth = 1,
): (Member | undefined)[] {
  visited.add(relation.id);
  return relation.members.flatMap((member) => {
    if (member.type === "node" || SIDE_ROLES.test(member.role)) return [];
    if (member.type === "way") return [member];
    if (visited.has(member.id)) return [];
    const stage = trailOf(member.id);
    return stage && depth < DEEPEST_STAGE ? mainWays(stage, trailOf, visited, depth + 1) : [undefined];
  });
}

function isUnbroken(lines: Line[]): boolean {
  const pieces = lines.map((line) => ({ lat: 0, lng: 0, box: boxOfLines([line]) }));
  return clustersOf(pieces, MAX_GAP_METERS).length === 1;
}

/** A way that is listed twice is walked twice. Where the two directions part, each counts for half. */
function measure(members: Member[], ways: MemberWays, lines: Line[]): number {
  const ends = lines.flatMap((line) => [line.slice(0, 2), line.slice(-2)]);
  const forks = groupBy(ends, String).some((meeting) => meeting.length > 2);
  const splits = forks && members.some(({ role }) => !ONE_WAY_ROLES.test(role));
  return sumBy(members, ({ id, role }) => {
    return sumBy(ways.linesOf([id]).lines, lengthOf) * (splits && ONE_WAY_ROLES.test(role) ? 0.5 : 1);
  });
}

function agrees(meters: number, distance = ""): boolean {
  const [, figure, unit] = /^(\d+(?:[.,]\d+)?) ?(km|mi|m)?/.exec(distance) ?? [];
  if (!figure) return meters > 0;
  const stated = Number(figure.replace(",", ".")) * (unit === "m" ? 1 : unit === "mi" ? 1609 : 1000);
  return Math.abs(meters - stated) <= stated * MAX_DISAGREEMENT;
}

/** One way of a named path. */
export interface Stretch {
  meters: number;
  ends: string[];
  sacScale: string | undefined;
}

/** Undefined for a road, or a way that the extract has cut. */
export function stretchOf(way: MapWay): Stretch | undefined {
  if (!PATH.test(way.tags.highway ?? "")) return undefined;
  const [line] = linesOf(way);
  if (line?.length !== 2 * way.lats.length) return undefined;
  const ends = [line.slice(0, 2), line.slice(-2)].map(String);
  return { meters: lengthOf(line), ends, sacScale: way.tags.sac_scale };
}

/** Many trails are only ways with one name. They have a length when they join end to end, with no branch. */
export function measurePath(path: Feature, pieces: (Stretch | undefined)[]): void {
  const stretches = pieces.filter((stretch) => stretch !== undefined);
  const hardest = Math.max(...stretches.map(({ sacScale = "" }) => SAC_SCALES.indexOf(sacScale)));
  if (hardest >= 0) path.tags = { ...path.tags, sac_scale: SAC_SCALES[hardest] as string };
  const meetings = groupBy(
    stretches.flatMap(({ ends }) => ends),
    String,
  ).map(({ length }) => length);
  const isOneLine = meetings.every((ways) => ways <= 2) && meetings.filter((ways) => ways === 1).length <= 2;
  if (isOneLine && stretches.length === pieces.length)
    path.length = Math.round(sumBy(stretches, ({ meters }) => meters));
}
