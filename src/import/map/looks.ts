import type { Look, MapLayer } from "../../pack/map/format.ts";
import type { Tags } from "../../pack/records.ts";
import { isInLatin } from "../gazetteer/area-basics.ts";

type Rule = [layer: MapLayer, kind: string, minzoom: number, tags: string];
/** By key, its rank and the look of each value. */
type Rules = Map<string, { rank: number; looks: Map<string, Look> }>;

/** Tags are written `key=value,value key=value`. `keys` are tried in their order. */
function rulesOf(form: Look["form"], keys: string, rules: Rule[]): Rules {
  const byKey: Rules = new Map(keys.split(" ").map((key, rank) => [key, { rank, looks: new Map() }]));
  for (const [layer, kind, minzoom, tags] of rules) {
    for (const [key = "", values = ""] of tags.split(" ").map((tag) => tag.split("="))) {
      for (const value of values.split(",")) byKey.get(key)?.looks.set(value, { layer, form, kind, minzoom });
    }
  }
  return byKey;
}

/** An area also waits until it is large enough to see. */
const AREAS = rulesOf(
  "area",
  "natural waterway leisure amenity aeroway man_made landuse tourism place highway boundary",
  [
    ["water", "water", 4, "natural=water waterway=riverbank,dock landuse=reservoir,basin,salt_pond"],
    ["water", "pool", 15, "leisure=swimming_pool amenity=fountain"],
    ["cover", "wood", 6, "natural=wood landuse=forest"],
    ["cover", "scrub", 8, "natural=scrub,heath,fell,tundra"],
    ["cover", "grass", 8, "natural=grassland landuse=grass,meadow,village_green,flowerbed"],
    ["cover", "park", 10, "leisure=park,garden,golf_course,common,dog_park landuse=recreation_ground"],
    ["cover", "park", 12, "tourism=zoo,camp_site,caravan_site"],
    ["cover", "pitch", 14, "leisure=pitch,playground,track"],
    ["cover", "cemetery", 12, "landuse=cemetery amenity=grave_yard"],
    ["cover", "farm", 9, "landuse=farmland,farm,orchard,vineyard,allotments,plant_nursery"],
    ["cover", "wetland", 8, "natural=wetland,mud"],
    ["cover", "sand", 8, "natural=beach,sand,dune"],
    ["cover", "rock", 8, "natural=bare_rock,scree,shingle landuse=quarry"],
    ["cover", "ice", 6, "natural=glacier"],
    ["cover", "reef", 8, "natural=reef,shoal"],
    ["cover", "town", 8, "landuse=residential"],
    ["cover", "shops", 11, "landuse=retail,commercial amenity=marketplace"],
    ["cover", "works", 10, "landuse=industrial,railway,construction,landfill aeroway=aerodrome"],
    ["cover", "campus", 12, "amenity=school,university,college leisure=stadium,sports_centre"],
    ["cover", "hospital", 12, "amenity=hospital"],
    ["cover", "parking", 15, "amenity=parking"],
    ["cover", "reserve", 6, "leisure=nature_reserve boundary=national_park"],
    ["roads", "square", 14, "highway=pedestrian,footway place=square"],
    ["roads", "deck", 13, "man_made=pier,breakwater,groyne,bridge waterway=dam"],
    ["roads", "runway", 11, "aeroway=apron,runway,taxiway,helipad"],
  ],
);

const LINES = rulesOf("line", "highway railway waterway aerialway aeroway route man_made natural barrier", [
  ["roads", "motorway", 5, "highway=motorway"],
  ["roads", "trunk", 6, "highway=trunk"],
  ["roads", "primary", 8, "highway=primary"],
  ["roads", "secondary", 9, "highway=secondary"],
  ["roads", "tertiary", 10, "highway=tertiary"],
  ["roads", "street", 12, "highway=residential,unclassified,living_street,road"],
  ["roads", "pedestrian", 13, "highway=pedestrian"],
  ["roads", "service", 14, "highway=service,busway,raceway"],
  ["roads", "track", 13, "highway=track"],
  ["roads", "path", 13, "highway=path,bridleway,via_ferrata"],
  ["roads", "footway", 14, "highway=footway"],
  ["roads", "cycleway", 14, "highway=cycleway"],
  ["roads", "steps", 15, "highway=steps"],
  ["roads", "runway", 10, "aeroway=runway"],
  ["roads", "taxiway", 13, "aeroway=taxiway"],
  ["roads", "deck", 14, "man_made=pier,breakwater,groyne waterway=dam"],
  ["transit", "rail", 8, "railway=rail"],
  ["transit", "rail", 11, "railway=narrow_gauge,light_rail,subway,monorail,funicular,preserved"],
  ["transit", "tram", 14, "railway=tram"],
  ["transit", "ferry", 9, "route=ferry"],
  ["transit", "lift", 12, "aerialway=cable_car,gondola,chair_lift,mixed_lift"],
  ["transit", "lift", 14, "aerialway=drag_lift,t-bar,j-bar,platter,rope_tow"],
  ["waterways", "river", 8, "waterway=river"],
  ["waterways", "river", 11, "waterway=canal"],
  ["waterways", "stream", 13, "waterway=stream"],
  ["waterways", "stream", 15, "waterway=ditch,drain"],
  ["cover", "cliff", 14, "natural=cliff barrier=city_wall"],
]);

const BORDERS = rulesOf("line", "admin_level", [
  ["borders", "country", 4, "admin_level=2"],
  ["borders", "region", 7, "admin_level=3,4"],
]);

const BUILDING: Look = { layer: "buildings", form: "area", kind: "building", minzoom: 14 };
const LINK = /^(motorway|trunk|primary|secondary|tertiary)_link$/;
const MAIN_ROADS = new Set(["motorway", "trunk", "primary", "secondary", "tertiary"]);
const FOOT_WAYS = new Set(["path", "footway", "track", "steps"]);
const LATIN_NAME_KEYS = [
  "name:en",
  "int_name",
  "name:ja-Latn",
  "name:ko-Latn",
  "name:zh-Latn-pinyin",
  "name:sr-Latn",
];
const LONGEST_REF = 8;
const TRAIL_ZOOM = 12;

const isSet = (value: string | undefined) => value !== undefined && value !== "no";

function match(rules: Rules, tags: Tags): Look | undefined {
  let best: Look | undefined;
  let bestRank = rules.size;
  // An object has fewer tags than the rules have keys, and asking for one that it lacks is slow.
  for (const key in tags) {
    const rule = rules.get(key);
    const look = rule && rule.rank < bestRank ? rule.looks.get(tags[key] as string) : undefined;
    if (!rule || !look) continue;
    best = look;
    bestRank = rule.rank;
  }
  return best;
}

export function addNames(look: Look, name: string | undefined, tags: Tags): void {
  if (!name) return;
  look.name = name;
  const latin = isInLatin(name) ? undefined : LATIN_NAME_KEYS.map((key) => tags[key]).find(Boolean);
  if (latin && !name.includes(latin)) look.latin = latin;
}

export function borderLook(tags: Tags): Look | undefined {
  return tags.boundary === "administrative" ? match(BORDERS, tags) : undefined;
}

/** How a closed way or a multipolygon is filled. */
export function areaLook(tags: Tags, isRelation: boolean): Look | undefined {
  const isBuried =
    tags.location === "underground" ||
    tags.parking === "underground" ||
    isSet(tags.tunnel) ||
    isSet(tags.indoor);
  if (isBuried) return undefined;
  if (isSet(tags.building)) return Number(tags.layer) < 0 ? undefined : BUILDING;
  // A closed footway or runway is a loop unless it says otherwise.
  const isLoop = (tags.highway || tags.aeroway === "runway" || tags.aeroway === "taxiway") && !isRelation;
  if (tags.area === "no" || (isLoop && tags.area !== "yes")) return undefined;
  const look = match(AREAS, tags);
  return look?.kind === "square" && Number(tags.layer) < 0 ? undefined : look;
}

/** How a way is stroked. `trail` is the name of a walking route along it, which may be empty. */
export function lineLook(tags: Tags, trail: string | undefined): Look | undefined {
  const linked = tags.highway && LINK.exec(tags.highway)?.[1];
  const plain = match(LINES, linked ? { highway: linked } : tags);
  if (!plain || tags.area === "yes" || isSet(tags.indoor)) return undefined;
  if (plain.layer === "cover") return plain;
  const isTunnel = isSet(tags.tunnel) && tags.tunnel !== "building_passage";
  // Culverts, and the passages and sidings under a city, would only clutter what is above them.
  if (isTunnel && (plain.layer === "waterways" || (plain.layer === "transit" && tags.service)))
    return undefined;
  const isTrail = trail !== undefined && FOOT_WAYS.has(plain.kind);
  const look: Look = { layer: plain.layer, form: plain.form, kind: plain.kind, minzoom: plain.minzoom };
  if (plain.layer !== "transit" || !tags.railway) addNames(look, tags.name, tags);
  if (isTunnel) look.level = "tunnel";
  else if (isSet(tags.bridge)) look.level = "bridge";
  if (tags.highway && (tags.oneway === "yes" || tags.oneway === "-1") && !FOOT_WAYS.has(plain.kind))
    look.oneway = true;
  const ref = MAIN_ROADS.has(plain.kind) && !linked && tags.ref?.split(";")[0]?.trim();
  if (ref && ref.length <= LONGEST_REF) look.ref = ref;

  const { service } = tags;
  const isPavement =
    tags.footway === "sidewalk" || tags.footway === "crossing" || tags.cycleway === "crossing";
  if (isTrail) {
    look.trail = true;
    look.minzoom = TRAIL_ZOOM;
    if (trail && !look.name) look.name = trail;
  } else if (linked) makeMinor(look, Math.max(11, look.minzoom + 2));
  else if (service && plain.layer === "transit") makeMinor(look, 14);
  else if (isPavement || (service && service !== "alley")) makeMinor(look, 16);
  else if (isTunnel && tags.railway === "subway") look.minzoom = 14;
  return look;
}

function makeMinor(look: Look, minzoom: number): void {
  look.minor = true;
  look.minzoom = minzoom;
}

/** A line's look without what a level never shows, so that more lines look alike and can be joined. */
export function coarsened(look: Look, level: number): Look {
  if (look.form !== "line") return look;
  const { name, latin, oneway, level: height, ...rest } = look;
  const isNamed =
    look.layer === "waterways" ? level >= 10 : level >= 12 && (MAIN_ROADS.has(look.kind) || look.trail);
  const isRaised = level >= 12 || (level >= 10 && height === "tunnel");
  if (!oneway && (isNamed || !name) && (isRaised || !height)) return look;
  return { ...rest, ...(isNamed && { name, latin }), ...(isRaised && { level: height }) };
}
