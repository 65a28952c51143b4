import { kindsOf } from "../../kinds/catalog.ts";
import type { Tags } from "../../pack/records.ts";
import type { Footprint } from "./feature.ts";
import { ringArea } from "./measure.ts";
import { nameIn, pickTags } from "./place-tags.ts";

/** Matches the kinds in a list and every sort of them. `key/a,b*` stands for `key/a` and any `key/b…`. */
export function kindsLike(list: string): RegExp {
  const patterns = list
    .split(/\s+/)
    .map((entry) =>
      entry
        .replace(/[^/]*,[^/]*$/, (values) => `(?:${values.replaceAll(",", "|")})`)
        .replaceAll("*", "[^/]*"),
    );
  return new RegExp(`^(?:${patterns.join("|")})(?:/|$)`);
}

/** Worth finding even without a name. */
const SOUGHT =
  kindsLike(`amenity shop tourism historic leisure craft office healthcare education club attraction
  emergency public_transport mountain_pass military/bunker barrier/border_control,city_wall
  natural/peak,volcano,saddle,spring,hot_spring,geyser,beach,cave_entrance,arch,glacier natural/water/lake
  waterway/waterfall,fuel,water_point,sanitary_dump_station,access_point landuse/cemetery
  man_made/pier,water_well,water_tap,drinking_fountain,lighthouse,windmill,watermill,observatory,obelisk,cross
  man_made/tower/observation,bell_tower,defensive,minaret highway/bus_stop,trailhead,services,rest_area,elevator
  railway/station,halt,tram_stop,stop,platform,subway_entrance,train_station_entrance aerialway/station
  aeroway/aerodrome,terminal,helipad building/cathedral,church,chapel,mosque,synagogue,temple,shrine,castle,toilets`);

/** Among the sought kinds, those that are bulk when they have no name. */
const BULK =
  kindsLike(`amenity/parking_space,waste_disposal,hunting_stand,grit_bin,loading_dock,letter_box,game_feeding
  leisure/outdoor_seating,bleachers,common tourism/chalet,apartment tourism/information/route_marker historic/boundary_stone
  emergency/siren,fire_extinguisher,fire_hose,designated,official,destination,private,fire_service_inlet`);

/** Never a place, named or not: track, pipes, street furniture, and lines that only divide the map. */
const NEVER =
  kindsLike(`railway/rail,subway,tram,light_rail,narrow_gauge,monorail,abandoned,razed,disused,dismantled
  railway/proposed,construction,signal,switch,buffer_stop,milestone,*crossing,facility,adjacent,junction
  highway/proposed,construction,street_lamp,traffic_signals,crossing,stop,give_way,turning_*,milestone,speed_camera
  power/line,minor_line,cable,pole,tower,transformer aerialway/pylon natural/coastline indoor
  aeroway/taxiway,taxilane,parking_position,holding_position
  man_made/pipeline,surveillance,survey_point,street_cabinet,manhole,cutline,utility_pole place/plot
  boundary/administrative,postal_code,political,marker,census,statistical,timezone,maritime,religious_administration,place,historic`);

const SIGHT = kindsLike("historic tourism/attraction,viewpoint,artwork natural place");
export const LIFECYCLE = /^(?:disused|abandoned|was|closed|demolished|razed|removed|destroyed):/;
const NOT_PUBLIC = /^(?:private|no|residents|permit)$/;
/** A nameless pool below this many square metres, which nobody has marked as open, is in a back yard. */
const SMALLEST_PUBLIC_POOL = 80;

export interface Identity {
  name?: string;
  kinds: string[];
  closed: boolean;
}

/** What an object is and whether it has closed, or nothing when it is not a place. */
export function identify(tags: Tags, form: Footprint["form"] | "relation"): Identity | undefined {
  const name = nameIn(tags) ?? (tags.building ? tags["addr:housename"] : undefined);
  const vacant = tags.shop === "vacant";
  const present = vacant && name ? pickTags(tags, (key) => key !== "shop") : tags;
  let kinds = kindsOf(present, form).filter((kind) => !NEVER.test(kind) && kind !== "emergency");
  if (vacant && kinds.length === 0) kinds = ["shop/vacant"];
  const kind = kinds[0];
  if (!kind) return undefined;
  // Buildings' parts and rooms often repeat the building's name.
  if (tags["building:part"] && !tags.building && (kind === "area" || kind === "address")) return undefined;
  if (!name && !kinds.some((each) => isSought(each, tags))) return undefined;

  const flagged = [tags.disused, tags.abandoned, tags.demolished, tags.razed, tags.closed].includes("yes");
  const sights = flagged && !tags.demolished && !tags.razed ? kinds.filter((each) => SIGHT.test(each)) : [];
  // An abandoned hotel that is now a ruin to visit is a ruin, and no longer a hotel.
  if (sights.length > 0 && !isFormer(sights[0] as string, present, form))
    return { name, kinds: sights, closed: false };
  const closed = vacant || flagged || isFormer(kind, present, form);
  return closed && !name ? undefined : { name, kinds, closed };
}

function isSought(kind: string, tags: Tags): boolean {
  if (!SOUGHT.test(kind) || BULK.test(kind) || NOT_PUBLIC.test(tags.access ?? "")) return false;
  return !kind.startsWith("leisure/garden") || isOpenToAll(tags);
}

function isOpenToAll({ access, fee, opening_hours }: Tags): boolean {
  return access === "yes" || access === "public" || access === "permissive" || Boolean(fee ?? opening_hours);
}

/** Whether the kind comes only from a tag such as `disused:amenity`. */
function isFormer(kind: string, tags: Tags, form: Footprint["form"] | "relation"): boolean {
  if (!Object.keys(tags).some((key) => LIFECYCLE.test(key))) return false;
  const current = pickTags(tags, (key) => !LIFECYCLE.test(key));
  return !kindsOf(current, form).includes(kind);
}

/** Too vast for a scrap of its edge to say where it is. */
const VAST = kindsLike(
  "area boundary/land_area natural/peninsula,mountain_range,strait place/continent,country,state,province,region,county,sea,ocean",
);

/** Whether its geometry rules out what its tags would make a place. */
export function isRuledOut(identity: Identity, tags: Tags, footprint: Footprint): boolean {
  const isScrap =
    /^(?:multipolygon|boundary)$/.test(tags.type ?? "") &&
    !footprint.rings &&
    VAST.test(identity.kinds[0] as string);
  return isScrap || isBackyardPool(identity, tags, footprint);
}

function isBackyardPool({ name, kinds }: Identity, tags: Tags, { rings }: Footprint): boolean {
  if (name || kinds[0] !== "leisure/swimming_pool" || isOpenToAll(tags) || !rings?.[0]) return false;
  return ringArea(rings[0]) < SMALLEST_PUBLIC_POOL;
}

const LINEAR_KEYS = new Set([
  "highway",
  "barrier",
  "railway",
  "waterway",
  "aerialway",
  "route",
  "piste:type",
]);
const AREA_KEYS = new Set([
  "building",
  "amenity",
  "shop",
  "tourism",
  "leisure",
  "landuse",
  "place",
  "natural",
  "historic",
]);
const AREA_VALUES = /^(?:services|rest_area|platform|station|riverbank|dock|boatyard|dam|elevator)$/;

/** Whether a closed way stands for what it encloses, as a park does, or is a loop, as a roundabout is. */
export function enclosesArea(tags: Tags): boolean {
  if (tags.area) return tags.area !== "no";
  let [isLinear, isArea] = [false, false];
  for (const key in tags) {
    isLinear ||= LINEAR_KEYS.has(key) && !AREA_VALUES.test(tags[key] as string);
    isArea ||= AREA_KEYS.has(key);
  }
  return !isLinear || (isArea && !tags.highway && tags.barrier !== "city_wall");
}
