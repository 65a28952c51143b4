import type { Tags } from "../../pack/records.ts";
import type { WayFacts, WayNames } from "../../route/graph/format.ts";
import { type Grade, SAC_SCALE } from "../../route/route.ts";
import { remembering } from "../remember.ts";
import { CYCLEWAY_KEYS, isRoundabout, ROADS, wayAccess } from "./access.ts";

/** What the route relations that hold a way say of it. */
export interface Membership {
  trail?: true;
  trailName?: string;
  cycleRoute?: true;
}

const KMH_PER_MPH = 1.609;
const USES = new Set(["sidewalk", "crossing", "driveway", "parking_aisle", "alley", "drive-through"]);

/** The class of a way that can be travelled along; nothing for any other. */
export function roadOf(tags: Tags): string | undefined {
  if (tags.route === "ferry" || tags.route === "shuttle_train") return "ferry";
  if (tags.highway !== undefined) return ROADS.has(tags.highway) ? tags.highway : undefined;
  if (tags.railway === "platform") return "platform";
  return tags.man_made === "pier" ? "footway" : undefined;
}

/** Whether these tags, on a closed way or a multipolygon, make a surface that people walk across. */
export function isSquare({ highway, area, type }: Tags): boolean {
  return (highway === "pedestrian" || highway === "footway") && (area === "yes" || type === "multipolygon");
}

function isSet(value: string | undefined): boolean {
  return value !== undefined && value !== "no";
}

function speedLimit(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (value === "walk" || value.endsWith(":living_street")) return 10;
  if (value.endsWith(":urban")) return 50;
  const [, number, miles] = /^(?:[A-Z]{2}:zone:?)?(\d+)\s*(mph)?/.exec(value) ?? [];
  return Math.round(Number(number) * (miles ? KMH_PER_MPH : 1)) || undefined;
}

/** Reads `mm`, `hh:mm`, `hh:mm:ss` and ISO 8601 durations, as hours. */
function hoursOf(duration: string): number {
  if (/^\d+$/.test(duration)) return Number(duration) / 60;
  const match = /^(\d+):(\d\d)(?::\d\d)?$/.exec(duration) ?? /^PT(?:(\d+)H)?(?:(\d+)M)?/.exec(duration);
  return Number(match?.[1] ?? 0) + Number(match?.[2] ?? 0) / 60;
}

/** A ferry's speed by its `duration` tag, unless that is beyond belief. */
export function ferrySpeed({ duration = "" }: Tags, meters: number): number | undefined {
  const speed = meters / 1000 / hoursOf(duration.trim());
  return speed >= 0.5 && speed <= 120 ? Number(speed.toPrecision(3)) : undefined;
}

/** The hardest of the grades given. A via ferrata needs climbing gear whatever it is tagged. */
function gradeOf({ sac_scale: scale }: Tags, road: string): Grade | undefined {
  if (road === "via_ferrata") return 6;
  if (scale === undefined) return road === "ladder" ? 3 : undefined;
  const names: readonly string[] = SAC_SCALE;
  const grades = scale
    .split(/\s*[;,-]\s*/)
    .map((part) => names.indexOf(part) + 1 || Number(/^T([1-6])/i.exec(part)?.[1] ?? 0));
  return (Math.max(...grades) || undefined) as Grade | undefined;
}

function digitOf(value: string | undefined): number | undefined {
  const digit = value === undefined ? undefined : /\d/.exec(value)?.[0];
  return digit === undefined ? undefined : Number(digit);
}

function cyclewayOf(tags: Tags): WayFacts["cycleway"] {
  let best: WayFacts["cycleway"];
  for (const key of CYCLEWAY_KEYS) {
    const value = tags[key];
    if (value === "track" || value === "opposite_track") return "track";
    if (value === "lane" || value === "opposite_lane") best = "lane";
    if (value === "shared_lane" || value === "share_busway") best ??= "shared";
  }
  return best;
}

function sidewalkOf(tags: Tags): WayFacts["sidewalk"] {
  const value = tags.sidewalk ?? tags["sidewalk:both"] ?? tags["sidewalk:right"] ?? tags["sidewalk:left"];
  if (value === undefined || value === "separate") return value;
  return value === "no" || value === "none" ? "no" : "yes";
}

function useOf(tags: Tags): string | undefined {
  if (isSquare(tags)) return "square";
  if (tags.highway === "steps" && isSet(tags.conveying)) return "escalator";
  const use = tags.service ?? tags.footway ?? tags.cycleway ?? tags.path;
  return use !== undefined && USES.has(use) ? use : undefined;
}

function structureOf(tags: Tags): WayFacts["structure"] {
  if (isSet(tags.bridge) || tags.man_made === "pier") return "bridge";
  return isSet(tags.tunnel) && tags.tunnel !== "building_passage" ? "tunnel" : undefined;
}

function hasDirectedKey(tags: Tags): boolean {
  for (const key in tags) if (key.endsWith("ward")) return true;
  return false;
}

/** Keys that differ from one street to the next, and that `wayFacts` does not read. */
const INCIDENTAL_KEY =
  /(?:^|[_:])(?:name|ref|source|note|fixme|wikidata|wikipedia|destination|check_date)(?:$|[_:])|^(?:tiger|parking|turn|lanes|lit|width|layer|postal_code|created_by|start_date|description|incline)(?:$|:)/;
const isIncidental = remembering((key: string) => INCIDENTAL_KEY.test(key) && !key.endsWith("ward"));

/** Ways with the same gist have the same `wayFacts`, and it is far quicker to find. */
export function gistOf(tags: Tags, membership?: Membership): string {
  let gist = membership ? `${membership.trail} ${membership.cycleRoute}` : "";
  for (const key in tags) if (!isIncidental(key)) gist += `\0${key}\0${tags[key]}`;
  return gist;
}

/** Nothing for a way that is closed to all. */
export function wayFacts(tags: Tags, road: string, membership?: Membership): WayFacts | undefined {
  const directed = hasDirectedKey(tags);
  const foot = wayAccess(tags, road, "foot", directed);
  const bike = wayAccess(tags, road, "bike", directed);
  const car = wayAccess(tags, road, "car", directed);
  if (!(foot[0] || foot[1] || bike[0] || bike[1] || car[0] || car[1])) return undefined;
  const isTrail = isSet(tags.trailblazed) || tags["osmc:symbol"] !== undefined;
  const isCycleRoute = tags.lcn === "yes" || tags.rcn === "yes" || tags.ncn === "yes";
  return {
    road,
    foot,
    bike,
    car,
    use: useOf(tags),
    structure: structureOf(tags),
    roundabout: isRoundabout(tags) || undefined,
    surface: tags.surface,
    track: digitOf(tags.tracktype),
    grade: gradeOf(tags, road),
    mtb: digitOf(tags["mtb:scale"]),
    speed: speedLimit(tags.maxspeed ?? tags["maxspeed:forward"] ?? tags["maxspeed:backward"]),
    cycleway: cyclewayOf(tags),
    sidewalk: sidewalkOf(tags),
    wheelchair: tags.wheelchair === "yes" ? true : tags.wheelchair === "no" ? false : undefined,
    toll: tags.toll === "yes" || undefined,
    trail: membership?.trail ?? (isTrail || undefined),
    cycleRoute: membership?.cycleRoute ?? (isCycleRoute || undefined),
  };
}

export function wayNames(tags: Tags, membership?: Membership): WayNames {
  const english = tags["name:en"];
  const name = tags.name ?? english;
  return {
    name,
    english: english === name ? undefined : english,
    ref: tags.ref,
    towards: tags.oneway === "yes" ? tags.destination : undefined,
    trail: name === undefined ? membership?.trailName : undefined,
  };
}
