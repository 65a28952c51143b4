import type { Tags } from "../../pack/records.ts";
import { ACCESS, type Access, type Traveller, VERTEX } from "../../route/graph/format.ts";

const { closed, open, dismount } = ACCESS;

export const TRAVELLERS: Traveller[] = ["foot", "bike", "car"];

/** The keys that speak of each traveller, the most specific first. `access` comes after them all. */
export const ACCESS_KEYS: Record<Traveller, string[]> = {
  foot: ["foot"],
  bike: ["bicycle", "vehicle"],
  car: ["motorcar", "motor_vehicle", "vehicle"],
};

function table<T>(groups: [names: string, value: T][]): Map<string, T> {
  return new Map(groups.flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)));
}

/** In order of freedom, for a list such as `agricultural;destination`. */
const VALUES = table<Access>([
  ["yes designated permissive official public allowed discouraged optional_sidepath", open],
  ["use_sidepath", ACCESS.sidepath],
  ["dismount", dismount],
  ["destination customers customer visitors", ACCESS.destination],
  ["private permit residents delivery employees staff", ACCESS.private],
  ["no agricultural forestry emergency military psv bus restricted", closed],
]);

type Defaults = Record<Traveller, Access>;

/** Who may use each class of way when no tag says. Classes that are not here are not routed on. */
export const ROADS = table<Defaults>([
  ["motorway motorway_link", { foot: closed, bike: closed, car: open }],
  [
    "trunk trunk_link primary primary_link secondary secondary_link tertiary tertiary_link " +
      "unclassified residential living_street service road track",
    { foot: open, bike: open, car: open },
  ],
  ["path cycleway ferry", { foot: open, bike: open, car: closed }],
  ["footway pedestrian steps bridleway platform elevator", { foot: open, bike: dismount, car: closed }],
  ["corridor via_ferrata ladder", { foot: open, bike: closed, car: closed }],
  ["busway", { foot: closed, bike: closed, car: closed }],
]);

function accessOf(value: string | undefined): Access | undefined {
  if (value === undefined) return undefined;
  if (!value.includes(";")) return VALUES.get(value);
  const listed = value.split(";").map((part) => part.trim());
  return [...VALUES].find(([name]) => listed.includes(name))?.[1];
}

/** A tag for the traveller settles it. The general `access` tag can only narrow what is usual. */
function resolve(tags: Tags, traveller: Traveller, usual: Access, suffix = ""): Access {
  const read = (key: string) => (suffix ? accessOf(tags[key + suffix]) : undefined) ?? accessOf(tags[key]);
  for (const key of ACCESS_KEYS[traveller]) {
    const access = read(key);
    if (access !== undefined && !(key === "vehicle" && usual === closed)) return access;
  }
  const general = read("access");
  return usual === closed || general === undefined || general === open ? usual : general;
}

/** 1 along the way, -1 against it, 0 for both. */
const ONE_WAY = table([
  ["yes true 1", 1],
  ["-1 reverse", -1],
  ["no false 0 alternating", 0],
]);

export const CYCLEWAY_KEYS = ["cycleway", "cycleway:both", "cycleway:right", "cycleway:left"];

export function isRoundabout({ junction }: Tags): boolean {
  return junction === "roundabout" || junction === "circular";
}

function hasContraflow(tags: Tags, direction: number): boolean {
  return CYCLEWAY_KEYS.some((key) => {
    const lane = tags[key];
    if (lane === undefined || lane === "no" || lane === "separate") return false;
    const laneDirection = ONE_WAY.get(tags[`${key}:oneway`] ?? "");
    return lane.startsWith("opposite") || laneDirection === 0 || laneDirection === -direction;
  });
}

function oneWayOf(tags: Tags, road: string, traveller: Traveller): number {
  const read = (key: string) => ONE_WAY.get(tags[key] ?? "");
  if (traveller === "foot") {
    const carried = tags.conveying === "forward" ? 1 : tags.conveying === "backward" ? -1 : 0;
    return read("oneway:foot") ?? (carried || (road === "via_ferrata" ? (read("oneway") ?? 0) : 0));
  }
  const general = read("oneway") ?? (isRoundabout(tags) || road === "motorway" ? 1 : 0);
  if (traveller === "car") return read("oneway:motorcar") ?? read("oneway:motor_vehicle") ?? general;
  return read("oneway:bicycle") ?? (general && hasContraflow(tags, general) ? 0 : general);
}

function usualAccess(tags: Tags, road: string, traveller: Traveller): Access {
  if (traveller !== "car") {
    if (tags.motorroad === "yes") return closed;
  } else if (road === "ferry") return ROADS.get(tags.ferry ?? "")?.car ?? closed;
  else if (tags.service === "emergency_access" || tags.smoothness === "impassable") return closed;
  return (ROADS.get(road) as Defaults)[traveller];
}

/** A traveller's right to use a way along it and against it. `directed` says that some key has a direction. */
export function wayAccess(
  tags: Tags,
  road: string,
  traveller: Traveller,
  directed: boolean,
): [Access, Access] {
  // A reversible road's direction depends on the hour, which a route cannot promise.
  if (traveller !== "foot" && tags.oneway === "reversible") return [closed, closed];
  const usual = usualAccess(tags, road, traveller);
  const oneWay = oneWayOf(tags, road, traveller);
  const along = (suffix: string, isWrongWay: boolean): Access => {
    if (!isWrongWay) return resolve(tags, traveller, usual, directed ? suffix : "");
    return (directed ? accessOf(tags[ACCESS_KEYS[traveller][0] + suffix]) : undefined) ?? closed;
  };
  return [along(":forward", oneWay < 0), along(":backward", oneWay > 0)];
}

const PASSABLE: Defaults = { foot: open, bike: open, car: open };

const BARRIERS = table<Defaults>([
  [
    "bollard block cycle_barrier motorcycle_barrier bus_trap sump_buster jersey_barrier chain log planter debris",
    { foot: open, bike: open, car: closed },
  ],
  [
    "stile turnstile full-height_turnstile kissing_gate horse_stile",
    { foot: open, bike: closed, car: closed },
  ],
  ["wicket_gate", { foot: open, bike: open, car: closed }],
  ["wall fence hedge retaining_wall", { foot: closed, bike: closed, car: closed }],
]);
const GATE = /gate$|^(?:toll_booth|border_control|chain|cycle_barrier|sally_port)$|stile$/;
const STEP = /stile$|^(?:kissing_gate|log|step)$/;

/** The `VERTEX` bits that a node's own tags give it. */
export function nodeFlags(tags: Tags): number {
  const { barrier } = tags;
  let flags = tags.highway === "traffic_signals" ? VERTEX.signals : 0;
  const isStep = tags.kerb === "raised" || (barrier !== undefined && STEP.test(barrier));
  const isPassage = barrier !== undefined || tags.highway === "elevator";
  if (isStep ? tags.wheelchair !== "yes" : isPassage && tags.wheelchair === "no") flags |= VERTEX.step;
  // On other nodes, such as a crossing or a car park's entrance, access tags are not about the way.
  if (barrier === undefined || barrier === "kerb") return flags;
  if (GATE.test(barrier)) flags |= VERTEX.gate;
  const usual = (tags.bollard === "rising" ? undefined : BARRIERS.get(barrier)) ?? PASSABLE;
  for (const traveller of TRAVELLERS) {
    const unlocked = tags.bollard === "rising" && traveller === "car" ? ACCESS.private : usual[traveller];
    const access = resolve(tags, traveller, tags.locked === "yes" && unlocked ? ACCESS.private : unlocked);
    if (access === closed) flags |= VERTEX.closed[traveller];
    if (access === ACCESS.private || access === ACCESS.destination) flags |= VERTEX.private[traveller];
  }
  return flags;
}
